"""What the users of bookmarking tools ask for, where a host's model holds the bookmarks."""

import tagsuggest
from tagsuggest.rebuilding.rebuild import rebuild_index
from tests.hosts.shapes import only, sync

A, NEW = "https://a.example/", "https://new.example/"


def suggested(user, url=NEW, title="", **options):
    return [each.tag for each in tagsuggest.suggest(user, url, title, **options)]


def test_a_tag_used_a_moment_ago_is_offered_with_no_worker(host, ann):
    host.add(ann, A + "1", "Oak trees", ["garden"])
    assert suggested(ann, title="Sourdough bread") == ["garden"]
    host.add(ann, A + "2", "Sourdough starter", ["baking"])
    assert suggested(ann, title="Sourdough bread")[0] == "baking"


def test_a_private_rows_tags_are_not_completed_from_a_shared_tag_table(host, ann, bob):
    host.add(ann, A + "1", "Oak trees", ["nat_tree"])
    host.add(ann, A + "2", "Elm trees", ["street"], shared=True)
    rebuild_index()
    assert {each.tag for each in tagsuggest.complete(ann, "tree")} == {"nat_tree", "street"}
    assert [each.tag for each in tagsuggest.complete(bob, "tree")] == ["street"]
    assert suggested(bob, A + "1", "Oak trees") == ["street"]


def test_a_merge_of_tags_counts_at_once_or_after_a_sync(host, ann):
    for number, tag in enumerate(["py", "python", "py3"]):
        row = host.add(ann, f"{A}{number}", "Python tips", [tag])
    (python,) = host.tags(row, ["python"])
    links = host.model.tags.through.objects
    links.filter(tag__name="py").update(tag=python)
    sync()
    assert suggested(ann, title="Python tricks") == ["python", "py3"]

    # As linkding does it: links moved in bulk, then the old tag deleted.
    links.filter(tag__name="py3").update(tag=python)
    host.tag_model.objects.filter(name="py3").delete()
    assert suggested(ann, title="Python tricks") == ["python"]
    assert "3" in tagsuggest.suggest(ann, NEW, "Python tricks")[0].reason


@only("linkding")
def test_each_user_keeps_their_spelling(host, ann, bob):
    host.add(bob, A, "Tunnels", ["vpn", "über", "C", "C++"], shared=True)
    host.add(ann, A + "own", "Oak", ["VPN", "Über", "C#"])
    assert sorted(suggested(ann, A)) == ["C", "C#", "C++", "VPN", "Über"]
    assert "VPN" not in suggested(ann, A, tags=["vpn"])
