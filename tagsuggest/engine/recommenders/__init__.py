"""The recommenders that read only the neighbourhood of a query, and so can serve."""

from collections.abc import Iterator

from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.recommenders import hybrid, learned, path_rank
from tagsuggest.engine.scoring import Recommender, Scores

_RECOMMENDERS: dict[str, Recommender] = {
    "simpathrank_pg": path_rank.simpathrank_pg,
    "simpathrank": path_rank.simpathrank,
    "pathrank_pg": path_rank.pathrank_pg,
    "pathrank": path_rank.pathrank,
    "hybrid": hybrid.hybrid,
    "pop_resource": hybrid.pop_resource,
    "pop_user": hybrid.pop_user,
    "knn_rt": hybrid.knn_rt,
    "pop_global": hybrid.pop_global,
    "learned": learned.learned,
}
SERVABLE = ("default", *_RECOMMENDERS)
# These spread weight over the whole graph, which takes too long for a request.
EVALUATION_ONLY = (
    "simfolkrank_pg",
    "simfolkrank",
    "content_folkrank",
    "folkrank_pg",
    "folkrank_ag",
    "folkrank",
)


def consult(name: str, evidence: Evidence) -> Iterator[tuple[str, Scores]]:
    """The named recommender's scores, then those that fill a short list, with their names."""
    if name != "default":
        yield name, _RECOMMENDERS[name](evidence)
    if name in ("default", "learned"):
        for source in _default_chain(evidence):
            yield source, _RECOMMENDERS[source](evidence)


def _default_chain(evidence: Evidence) -> list[str]:
    if evidence.query.posted_since_build or not len(evidence.page_and_similar.weights):
        return ["hybrid"]
    return ["simpathrank_pg", "hybrid"]
