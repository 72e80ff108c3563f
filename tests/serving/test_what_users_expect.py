"""Cases that users of bookmarking tools have reported."""

import pytest

import tagsuggest
from tagsuggest.rebuilding.rebuild import rebuild_index
from tests.serving.conftest import NEW_PAGE


def test_own_tags_stand_in_for_their_variants(ann, bob, save, suggested):
    save(ann, "Neural networks", "ai")
    save(ann, "Contracts", "law")
    save(ann, "Stylesheets", "web-dev")
    save(bob, "New AI laws passed", "AI", "laws", "WebDev", public=True)
    rebuild_index()
    assert sorted(suggested(ann, "AI laws in Europe")) == ["ai", "law", "web-dev"]


def test_an_unknown_page_without_a_title_gets_only_the_users_frequent_tags(ann, bob, save):
    for title in "abc":
        save(bob, title, "strangers", public=True)
        save(ann, title, "mine")
    rebuild_index()
    [only] = tagsuggest.suggest(ann, NEW_PAGE)
    assert (only.tag, only.source, only.is_new) == ("mine", "hybrid", False)
    assert only.reason == "one of your frequent tags, used 3 times"


def test_with_no_evidence_the_list_is_empty(ann, bob, save, suggested):
    save(bob, "Sourdough", "baking", public=True)
    rebuild_index()
    assert suggested(ann, "Quantum chemistry") == []


def test_one_news_site_gets_tags_by_title(ann, save, suggested):
    for number, (title, tag) in enumerate(
        [
            ("Senate passes budget vote", "usa"),
            ("Easy lentil soup recipe", "food"),
            ("President faces Senate inquiry", "usa"),
            ("A recipe for lemon cake", "food"),
            ("Election polls tighten", "usa"),
        ]
    ):
        save(ann, title, tag, url=f"https://news.example/{number}")
    assert suggested(ann, "Tomato soup recipe", "https://news.example/a")[0] == "food"
    assert suggested(ann, "Senate delays vote", "https://news.example/b")[0] == "usa"


def test_one_chip_each_in_the_users_spelling_and_none_once_typed(ann, bob, save, suggested):
    save(ann, "Tunnels", "VPN", "Über", "C")
    save(bob, "Tunnels compared", "vpn", "über", "C++", "C#", public=True)
    rebuild_index()
    assert sorted(suggested(ann, "Tunnels", limit=9)) == ["C", "C#", "C++", "VPN", "Über"]
    assert sorted(suggested(ann, "Tunnels", tags=["vpn", "U\u0308BER", "c"])) == ["C#", "C++"]


def test_titles_without_spaces_are_compared(ann, save, suggested):
    save(ann, "机器学习实战", "机器学习")
    save(ann, "红烧肉的做法", "菜谱")
    assert suggested(ann, "机器学习入门教程")[0] == "机器学习"


def test_a_tag_first_used_just_now_is_offered_with_no_rebuild(ann, save, suggested):
    for title in "Gardens", "Roses", "Compost":
        save(ann, title, "garden")
    assert suggested(ann, "Kayak rolling") == ["garden"]
    save(ann, "Kayak basics", "paddling")
    assert suggested(ann, "Kayak rolling")[0] == "paddling"


def test_a_merged_tag_is_gone_at_the_next_request(ann, save, suggested):
    post = save(ann, "Generators", "py", public=True)
    rebuild_index()
    assert suggested(ann, "Generators") == ["py"]
    save(ann, "Generators", "python", url=post.url, public=True)
    assert suggested(ann, "Generators") == ["python"]


@pytest.mark.parametrize("posts", [1, 5, 17])
def test_a_few_private_bookmarks_are_enough(ann, save, posts):
    for number in range(posts):
        save(ann, f"Topic{number} explained", f"tag{number}")
    first = tagsuggest.suggest(ann, NEW_PAGE, "More on topic0")[0]
    assert (first.tag, first.source) == ("tag0", "simpathrank_pg")
    assert first.reason == "on 1 of your bookmarks with a similar title"


def test_public_completions_that_start_with_the_text_come_first(ann, bob, save):
    for title, tags in enumerate(["numpy pytorch", "numpy pytorch", "numpy pyö py pypy", "px pz"]):
        save(bob, str(title), *tags.split(), public=True)
    rebuild_index()
    completed = [one.tag for one in tagsuggest.complete(ann, "Py")]
    assert completed == ["py", "pytorch", "pypy", "pyö", "numpy"]


def test_completion_is_by_substring_with_own_tags_first(ann, bob, save):
    save(ann, "", "nat_tree", "Trees", "other")
    for title in "ab":
        save(bob, title, "street", "tree", public=True)
    save(bob, "", "b-tree", public=True)
    save(bob, "", "treehouse")
    rebuild_index()
    assert tagsuggest.complete(ann, "TREE") == [
        ("Trees", False),
        ("nat_tree", False),
        ("street", True),
        ("b-tree", True),
    ]
    assert tagsuggest.complete(ann, "tree", tags=["trees"], limit=1) == [("nat_tree", False)]
    assert tagsuggest.complete(ann, ".*") == []
