import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

import tagsuggest
from tagsuggest import limits

PAGE = {"url": "https://new.example/", "title": "Sourdough bread at home"}


@pytest.fixture(autouse=True)
def _posts(ann, bob):
    tagsuggest.save_post(ann, "https://a.example/", "Sourdough bread", ["Baking", "bread"])
    tagsuggest.save_post(ann, "https://b.example/", "Rye bread", ["bread", "nat_tree"])
    tagsuggest.save_post(bob, "https://new.example/", "Sourdough bread", ["bob's secret"])


def suggested(api, **more):
    response = api.post("/tagsuggest/suggest/", PAGE | more)
    assert response.status_code == 200
    return response.json()["suggestions"]


def tags(suggestions):
    return [suggestion["tag"] for suggestion in suggestions]


@pytest.mark.parametrize(
    "options",
    [{}, {"limit": 1}, {"tags": ["bread"]}, {"recommender": "pop_user"}, {"description": "rye"}],
)
def test_rest_and_python_agree(api, ann, options):
    expected = tagsuggest.suggest(ann, **PAGE, **options)
    assert expected
    assert suggested(api, **options) == [each._asdict() for each in expected]


def test_min_score_drops_what_learned_doubts(api):
    everything = suggested(api, recommender="learned", min_score=0)
    threshold = (everything[0]["score"] + everything[-1]["score"]) / 2
    kept = suggested(api, recommender="learned", min_score=threshold)
    assert 0 < len(kept) < len(everything)


def test_the_user_is_never_a_parameter(api, bob):
    assert suggested(api, user=bob.pk) == suggested(api)
    assert "bob's secret" not in tags(suggested(api, user="bob"))


def test_suggesting_writes_nothing(api):
    with CaptureQueriesContext(connection) as queries:
        suggested(api)
    assert {query["sql"].split()[0] for query in queries} <= {"SELECT", "SAVEPOINT", "RELEASE"}


def test_a_batch_answers_each_page_in_order(api):
    other = {"url": "https://c.example/", "title": "Rye", "tags": ["bread"]}
    results = api.post("/tagsuggest/suggest/batch/", {"pages": [PAGE, other]}).json()["results"]
    expected = [suggested(api), suggested(api, **other)]
    assert [tags(result["suggestions"]) for result in results] == list(map(tags, expected))


def test_completion_finds_substrings_among_what_the_user_may_see(api):
    def complete(**body):
        return api.post("/tagsuggest/complete/", body).json()["completions"]

    assert complete(text="tree") == [{"tag": "nat_tree", "is_new": False}]
    assert complete(text="tree", tags=["NAT_TREE"]) == []
    assert complete(text="secret") == []


def test_muting_and_taking_it_back(api, bob):
    assert api.post("/tagsuggest/mute/", {"tag": "BREAD"}).json() == {"muted": ["BREAD"]}
    assert api.get("/tagsuggest/muted/").json() == {"muted": ["BREAD"]}
    assert "bread" not in tags(suggested(api))
    assert tagsuggest.muted_tags(bob) == []
    assert api.post("/tagsuggest/unmute/", {"tag": "bread"}).json() == {"muted": []}
    assert "bread" in tags(suggested(api))


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("suggest/", {}, "url"),
        ("suggest/", {"url": 7}, "url"),
        ("suggest/", {"url": "x" * (limits.MAX_URL_LENGTH + 1)}, "url"),
        ("suggest/", PAGE | {"title": "a\0b"}, "title"),
        ("suggest/", PAGE | {"description": "\ud800"}, "description"),
        ("suggest/", PAGE | {"tags": "bread"}, "tags"),
        ("suggest/", PAGE | {"tags": ["a"] * (limits.MAX_TAGS + 1)}, "tags"),
        ("suggest/", PAGE | {"limit": True}, "limit"),
        ("suggest/", PAGE | {"min_score": float("nan")}, "min_score"),
        ("suggest/", PAGE | {"recommender": "folkrank"}, "recommender"),
        ("suggest/", PAGE | {"recommender": ["default"]}, "recommender"),
        ("suggest/batch/", {"pages": [PAGE] * (limits.MAX_BATCH + 1)}, "pages"),
        ("suggest/batch/", {"pages": [PAGE, {"title": "No URL"}]}, "pages[1].url"),
        ("suggest/batch/", {"pages": None}, "pages"),
        ("complete/", {"text": ["a"]}, "text"),
        ("mute/", {"tag": " "}, "tag"),
    ],
)
def test_bad_input_is_a_400_that_names_the_field(client, ann, path, body, field):
    client.force_login(ann)
    response = client.post(f"/tagsuggest/{path}", body, "application/json")
    assert (response.status_code, list(response.json())) == (400, [field])
