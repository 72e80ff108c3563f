import json
import time
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

import tagsuggest
from tagsuggest.models import Job, Post, Tuning
from tagsuggest.rebuilding.rebuild import rebuild_index
from tests.indexed_site import published_file, share_posts, truncate

pytestmark = pytest.mark.django_db


def inspect(*arguments):
    """The output and the exit status."""
    output = StringIO()
    try:
        call_command("inspect_tagrec", *arguments, stdout=output)
    except CommandError as error:
        return output.getvalue(), error.returncode
    return output.getvalue(), 0


def report(*arguments):
    output, status = inspect("--json", *arguments)
    found = json.loads(output)
    assert found["healthy"] == (status == 0)
    return found


def test_a_new_site_is_healthy():
    found = report()
    assert (found["healthy"], found["index"]["health"]) == (True, "not built")


def test_it_describes_the_index_and_what_is_pending(ann, bob):
    share_posts(bob)
    rebuild_index()
    tagsuggest.save_post(ann, "https://example.org/a", tags=["a"], public=True)
    tagsuggest.save_post(ann, "https://example.org/b", tags=["b"])
    Post.objects.filter(url__endswith="/0").delete()
    Tuning.objects.create(recommender="hybrid")
    found = report()
    assert found["healthy"]
    assert found["recommender"] == "hybrid"
    assert found["index"]["posts"] == 3
    assert found["index"]["bytes"] == published_file("arrays").stat().st_size
    assert found["pending"]["changes"] == 2
    assert "3 public posts" in inspect()[0]


def test_a_damaged_index_is_a_problem(bob):
    share_posts(bob)
    rebuild_index()
    truncate(published_file("arrays"))
    found = report()
    assert found["index"]["health"] == "damaged"
    assert "bytes" in found["problems"][0]


def test_an_overdue_rebuild_is_a_problem(bob, monkeypatch):
    share_posts(bob)
    later = time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert "run rebuild_tagrec" in report()["problems"][0]
    assert report("--max-lag", "7200")["healthy"]


def test_an_error_is_a_problem_until_a_run_succeeds():
    Job.objects.create(name="rebuild", error="Disk full", failed=time.time() - 7200, failures=1)
    assert "Disk full" in report()["problems"][0]
    rebuild_index()
    output, status = inspect()
    assert "Disk full (2\xa0hours ago, since mended)" in output
    assert status == 0


def test_a_failed_sync_is_a_problem_only_while_there_is_a_host(configure):
    Job.objects.create(name="sync", error="No such table", failed=time.time(), failures=1)
    assert report()["healthy"]
    configure(HOST={"model": "links.Link"})
    assert "No such table" in report()["problems"][0]


def test_a_task_that_no_worker_took_is_a_problem():
    Job.objects.create(name="rebuild", due=time.time() - 3600)
    assert "never started" in report()["problems"][0]


@pytest.mark.parametrize(
    ("posts", "options", "reason"),
    [
        ([], {}, "no posts"),
        ([("Secret", [])], {}, "None of their posts has a tag"),
        ([("", ["secret"])], {}, "has a title"),
        ([("Secret", ["secret"])], {"NEVER_SUGGEST": ["SECRET"]}, "NEVER_SUGGEST"),
        ([("Secret", ["secret"])] * 5, {}, "few tagged posts"),
        ([], {"OWN_TAGS_ONLY": True}, "OWN_TAGS_ONLY"),
        ([], {"RECOMMENDER": "pop_resource"}, "no one else has posted"),
    ],
)
def test_it_says_why_a_user_gets_nothing(ann, configure, posts, options, reason):
    configure(**options)
    for number, (title, tags) in enumerate(posts):
        tagsuggest.save_post(ann, f"https://example.org/{number}", title, tags)
    output, _ = inspect("--user", "ann")
    assert reason in output
    assert "secret" not in output.lower()


def test_it_says_when_the_index_is_what_is_lacking(ann, bob):
    share_posts(bob)
    assert "The index is not built" in report("--user", "ann")["user"][-1]


def test_an_unknown_user_is_an_error():
    with pytest.raises(CommandError, match="no user called 'nobody'"):
        call_command("inspect_tagrec", "--user", "nobody")


def test_a_name_is_found_in_any_unicode_form(django_user_model):
    django_user_model.objects.create_user("zoe\u0308")
    assert report("--user", "zoe\u0308")["user"]
