import json
import re

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

import tagsuggest
from tagsuggest.models import Post
from tests.evaluation.making import (
    bookmarks,
    command,
    evaluate,
    predictions,
    save_on_site,
    written,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def path(tmp_path):
    return written(tmp_path / "posts.jsonl", bookmarks())


def test_the_table_shows_what_serves_and_the_baselines(path, configure):
    configure(RECOMMENDER="hybrid", PARAMETERS={"k": 7})
    figures = evaluate("--input", path)
    text, _ = command("evaluate_tagrec", "--input", path)
    names = ["hybrid", "default", "pop_user", "pop_resource", "pop_global"]
    assert list(figures["algorithms"]) == names
    assert (figures["train_posts"], figures["test_posts"]) == (120, 30)
    assert "Parameters: k=7." in text
    for name, result in figures["algorithms"].items():
        assert re.search(rf"^{name} +{result['f1'][4]:.3f} +\[", text, re.MULTILINE)


def test_a_sweep_gives_what_setting_each_value_gives(path):
    options = "--input", path, "--algorithms=simfolkrank_pg"
    by_b, by_rule = evaluate(*options, "--sweep=b=0,1", "--sweep=word_rule=paper,default")["sweeps"]
    for swept, assignment in [(by_b, "b=0"), (by_rule, "word_rule=paper")]:
        result = evaluate(*options, "--set", assignment)["algorithms"]["simfolkrank_pg"]
        assert result["recall"][4] == pytest.approx(swept["recall_at_5"][0])
        assert swept["recall_at_5"][0] != swept["recall_at_5"][1]


def test_a_given_tag_is_worth_nothing_to_a_recommender_that_ignores_it(path):
    found = evaluate("--input", path, "--give-tag")["algorithms"]["default"]["given_tag"]
    assert found["posts"] == 30
    assert found["given"] == found["left_out"] > 0


def test_the_database_is_only_read_and_each_user_sees_what_is_served(tmp_path, configure):
    configure(NEVER_SUGGEST=["subject1"])
    made = bookmarks(60)
    save_on_site([each | {"private": n % 3 == 0 or n % 7 == 0} for n, each in enumerate(made)])
    tagsuggest.mute_tag(Post.objects.latest("created").user, "fav2-0")
    with CaptureQueriesContext(connection) as queries:
        answers = predictions(tmp_path, "--split=last-post", "--algorithms=default,hybrid")
    assert all(query["sql"].lstrip().upper().startswith("SELECT") for query in queries)

    held_out = {post.pk: post for post in Post.objects.filter(pk__in=[pk for _, pk in answers])}
    assert len(held_out) == 3
    for post in held_out.values():
        tagsuggest.delete_post(post.user, post.url)
    call_command("rebuild_tagrec", verbosity=0)
    for (name, pk), tags in answers.items():
        post = held_out[pk]
        served = tagsuggest.suggest(post.user, post.url, post.title, limit=10, recommender=name)
        assert [suggestion.tag for suggestion in served] == tags


def test_the_report_stands_alone_and_keeps_text_as_text(tmp_path):
    pytest.importorskip("matplotlib")
    path, report = written(tmp_path / "<b>posts.jsonl", bookmarks()), tmp_path / "report.html"
    figures = evaluate("--input", path, "--algorithms=default", "--sweep=b=0,1", "--report", report)
    page = report.read_text(encoding="utf-8")
    assert page.count("<svg") == 2
    assert f"{figures['algorithms']['default']['recall'][9]:.3f}" in page
    assert "&lt;b&gt;posts" in page
    assert not re.search(r'<b>|<script|src=|href="[^#]|user0|topic\d', page)


def test_a_bookmark_that_the_site_would_refuse_is_named_and_left_out(tmp_path):
    made = bookmarks(30)
    made[3]["url"] = ""
    out, err = command("evaluate_tagrec", "--json", "--input", written(tmp_path / "a", made))
    assert "line 4. url: Must not be empty." in err
    assert json.loads(out)["train_posts"] + json.loads(out)["test_posts"] == 29


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"url": "https://exam', "line 151: Not valid JSON.* Mend or remove"),
        ("[1, 2]", "line 151: Not a JSON object"),
        ('{"title": "x"}', "line 151: Has no `url`"),
        ('{"url": "https://example.org", "tags": ["a"]}', "line 151: `split` .* missing"),
        ('{"url": "https://example.org", "split": "dev"}', "line 151: `split` .* 'dev'"),
    ],
)
def test_a_broken_line_is_named(path, line, message):
    path.write_text(path.read_text() + line)
    with pytest.raises(CommandError, match=message):
        evaluate("--input", path, "--split=given")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--algorithms=default,folk"], "'folk'.* folkrank"),
        (["--set=b"], "NAME=VALUE"),
        (["--set=b=2"], "b must be a number from 0 to 1"),
        (["--set=bb=0.2"], "Unknown parameter 'bb'"),
        (["--set=refit=maybe"], "true or false"),
        (["--sweep=k=5,0"], "k must be a whole number from 1"),
        (["--post-core=9"], "level 9 is empty.* lower"),
        (["--post-core=0"], "at least 1"),
        (["--split=date", "--test-months=99999"], "no train posts.* --test-months"),
        (["--predictions=/no/such/folder/out"], "Cannot write"),
        (["--input=/no/such/file"], "cannot be read"),
    ],
)
def test_bad_options_say_what_is_wrong(path, options, message):
    with pytest.raises(CommandError, match=message):
        evaluate("--input", path, *options)


def test_the_input_is_never_overwritten(path):
    with pytest.raises(CommandError, match="overwritten"):
        evaluate("--input", path, "--predictions", path)


def test_too_little_data_says_what_to_try():
    with pytest.raises(CommandError, match=r"no tagged posts in the database.* --input"):
        evaluate()
    save_on_site(bookmarks(6))
    with pytest.raises(CommandError, match=r"no test posts.* --split last-post"):
        evaluate()
    with pytest.raises(CommandError, match="needs an --input file"):
        evaluate("--split=given")


def test_a_file_needs_no_migrated_database(path, monkeypatch, configure):
    configure(PARAMETERS={"b": 0.2})
    monkeypatch.setattr(connection.introspection, "table_names", list)
    assert evaluate("--input", path)["parameters"]["b"] == 0.2
    with pytest.raises(CommandError, match="migrate"):
        evaluate()
