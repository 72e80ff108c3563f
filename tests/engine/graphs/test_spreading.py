import pytest

from tagsuggest.engine.graphs import graph, recommenders
from tagsuggest.engine.graphs.recommenders import GRAPH_RECOMMENDERS
from tagsuggest.engine.parameters import Parameters
from tagsuggest.engine.recommenders import EVALUATION_ONLY, SERVABLE, consult
from tests.engine.graphs import oracle
from tests.engine.graphs.making import Site, post, random_posts

POSTS = random_posts(seed=1)
KNOWN_PAGE = next(p.url for p in POSTS if all(q.user != "u0" for q in POSTS if q.url == p.url))
QUERY = post("u0", KNOWN_PAGE, title="ant bee bee yak")
B = 0.3
CLOSED_FORMS = [name for name in GRAPH_RECOMMENDERS if name in SERVABLE]


def preference_of(site, name):
    if name == "content_folkrank":
        content = oracle.tfidf(POSTS, QUERY.title.split())
    else:
        pages = site.preference(name, QUERY, Parameters(known_page_posters=0)).content
        content = {p.url: pages.value(p.page) for p in POSTS}
    return {QUERY.user: B} | {node: (1 - B) * share for node, share in content.items() if share}


@pytest.mark.parametrize("d", [0.1, 0.85])
@pytest.mark.parametrize(
    ("name", "model", "reading"),
    [
        ("folkrank", "folksonomy", "posts"),
        ("folkrank_ag", "adapted", "posts"),
        ("folkrank_pg", "post", "posts"),
        ("folkrank_pg", "post", "tags"),
        ("content_folkrank", "word", "posts"),
        ("simfolkrank", "folksonomy", "posts"),
        ("simfolkrank_pg", "post", "posts"),
    ],
)
def test_folkrank_is_personalised_pagerank(name, model, reading, d):
    site, plain = Site(POSTS), oracle.graph_of(model, POSTS)
    values = {"b": B, "d": d, "post_graph_scores": reading, "known_page_posters": 0}
    personal = oracle.page_rank(plain, preference_of(site, name), d)
    general = oracle.page_rank(plain, None, d)
    for differential, weights in [
        (False, personal),
        (True, {node: personal[node] - general[node] for node in plain}),
    ]:
        expected = oracle.tag_scores(weights, POSTS, model == "post" and reading == "posts")
        found = site.scores(name, QUERY, differential=differential, **values)
        assert found == pytest.approx(expected, abs=1e-5 * d)


@pytest.mark.parametrize("length", [1, 2, 3, 5, 1_000])
@pytest.mark.parametrize("name", CLOSED_FORMS)
def test_pathrank_follows_shortest_paths(name, length):
    site, by_posts = Site(POSTS), name.endswith("_pg")
    plain = oracle.graph_of("post" if by_posts else "folksonomy", POSTS)
    weights = oracle.path_rank(plain, preference_of(site, name), length)
    found = site.scores(name, QUERY, b=B, path_length=length, known_page_posters=0)
    assert found == pytest.approx(oracle.tag_scores(weights, POSTS, by_posts), rel=1e-5)


@pytest.mark.parametrize("name", CLOSED_FORMS)
@pytest.mark.parametrize(("seed", "indexed"), [(0, 60), (1, 40), (2, 0)])
def test_pathrank_at_length_one_is_the_closed_form_that_serves(name, seed, indexed):
    site = Site(random_posts(seed, 60, private=True), indexed)
    for number in range(12):
        query = post(f"u{number % 6}", f"d{2 * number}", title="cat dog eel")
        with site.memory.evidence(query, Parameters(b=B)) as evidence:
            [(_, served)] = consult(name, evidence)
        assert site.scores(name, query, b=B) == pytest.approx(site.named(served), rel=1e-5)


@pytest.mark.parametrize("name", ["simfolkrank_pg", "content_folkrank", "simpathrank"])
def test_queries_in_a_batch_do_not_affect_each_other(name, monkeypatch):
    monkeypatch.setattr(graph, "_MAX_COLUMNS", 3)
    monkeypatch.setattr(recommenders, "_MAX_SCORES_HELD", 50)
    site, parameters = Site(POSTS), Parameters(path_length=2)
    queries = [post(f"u{n % 7}", "new", title=["ant", "fox hen"][n % 2]) for n in range(16)]
    preferences = [site.preference(name, query, parameters) for query in queries]
    together = dict(GRAPH_RECOMMENDERS[name].scores(site.view(queries[0]), preferences, parameters))
    for position, query in enumerate(queries):
        alone = site.scores(name, query, path_length=2)
        assert site.named(together[position]) == pytest.approx(alone, abs=1e-6)


@pytest.mark.parametrize("name", GRAPH_RECOMMENDERS)
@pytest.mark.parametrize("differential", [False, True])
@pytest.mark.parametrize("posts", [[], [post("u1", "d1", "t1", "ant", public=False)], POSTS])
def test_a_stranger_with_an_unknown_page_gets_nothing(name, differential, posts):
    query = post("stranger", "new", title="yak")
    scores = Site(posts).scores(name, query, differential=differential)
    assert not [score for score in scores.values() if score > 0]


def test_the_names_that_cannot_serve_are_those_without_a_closed_form():
    without = [n for n, r in GRAPH_RECOMMENDERS.items() if not r.has_closed_form(Parameters())]
    assert sorted(without) == sorted(EVALUATION_ONLY)
