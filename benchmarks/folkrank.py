"""FolkRank over a test set, against one SciPy power iteration for each query.

    python -m benchmarks.folkrank DATA [RECOMMENDER]

DATA is JSON Lines with a `split` field. Both sides get the same graph, preferences and tolerance,
and give every tag's score for every test post. Only the batched side's time includes building
the graph.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from time import process_time

import numpy as np
from scipy.sparse import block_array, csr_array, diags_array

from tagsuggest.engine.arrays import Floats
from tagsuggest.engine.graphs.folk_rank import TOLERANCE
from tagsuggest.engine.graphs.folksonomy import Folksonomy, Sight, View
from tagsuggest.engine.graphs.graph import Graph
from tagsuggest.engine.graphs.preferences import Preference, preference_matrices
from tagsuggest.engine.graphs.recommenders import GRAPH_RECOMMENDERS, GraphRecommender
from tagsuggest.engine.parameters import Parameters
from tagsuggest.engine.recommenders import EVALUATION_ONLY
from tagsuggest.engine.text import Analyzer
from tagsuggest.evaluation.dataset import read_dataset
from tagsuggest.evaluation.site import MemorySite
from tagsuggest.evaluation.splits import Splitting

PARAMETERS = Parameters()


class PowerIteration:
    """w <- d·A·w + (1 - d)·p from w = p, until a step moves less than the tolerance."""

    def __init__(self, view: View, graph: Graph, preferences: list[Preference]) -> None:
        kinds = list(graph.degrees)
        blocks = [[graph.towards[sender].get(kind) for sender in kinds] for kind in kinds]
        weights = block_array(blocks, format="csr", dtype=np.float64)
        self._steps = csr_array(weights @ diags_array(1 / np.maximum(weights.sum(axis=0), 1e-30)))
        ends = np.cumsum([len(graph.degrees[kind]) for kind in kinds])
        self._starts = dict(zip(kinds, [0, *ends], strict=False))
        self._graph = graph
        self._preferences = preference_matrices(view, graph, preferences, PARAMETERS)

    def scores(self, query: int) -> Floats:
        preference = np.zeros(self._steps.shape[0])
        for kind, matrix in self._preferences.items():
            span = slice(*matrix.indptr[query : query + 2])
            preference[self._starts[kind] + matrix.indices[span]] = matrix.data[span]
        weights, moved, kept = preference, np.inf, (1 - PARAMETERS.d) * preference
        while moved >= TOLERANCE:
            previous, weights = weights, PARAMETERS.d * (self._steps @ weights) + kept
            moved = np.abs(weights - previous).sum()
        scored = self._graph.scored
        nodes = weights[self._starts[scored] :][: len(self._graph.degrees[scored])]
        return self._graph.tag_scores(nodes)


def questions(data: Path, recommender: GraphRecommender) -> tuple[View, list[Preference]]:
    split = Splitting("given").test_split(read_dataset(data))
    site, count = MemorySite(split.train), len(split.train)

    def preferences() -> Iterator[Preference]:
        for post in split.test:
            with site.evidence(post) as evidence:
                yield Preference(post.user, recommender.content(evidence))

    return Folksonomy(split.train, Analyzer()).view(Sight(count, count)), list(preferences())


def main() -> None:
    parser = argparse.ArgumentParser(description="Time FolkRank against a power iteration.")
    parser.add_argument("data", type=Path)
    parser.add_argument("recommender", nargs="?", default="folkrank", choices=EVALUATION_ONLY)
    arguments = parser.parse_args()
    recommender = GRAPH_RECOMMENDERS[arguments.recommender]
    view, preferences = questions(arguments.data, recommender)
    baseline = PowerIteration(view, recommender.model(view), preferences)

    started = process_time()
    for _ in recommender.scores(view, preferences, PARAMETERS):
        pass
    batched_seconds = process_time() - started
    plain_seconds = difference = 0.0
    for query, scores in recommender.scores(view, preferences, PARAMETERS):
        started = process_time()
        plain = baseline.scores(query)
        plain_seconds += process_time() - started
        difference = max(difference, np.abs(plain - scores.values).max())

    print(f"{arguments.recommender}, {len(preferences):,} test posts, tolerance {TOLERANCE:g}")
    print(f"power iteration  {plain_seconds:7.2f} s of CPU")
    print(f"batched          {batched_seconds:7.2f} s of CPU")
    print(f"speed-up         {plain_seconds / batched_seconds:7.1f} times")
    print(f"largest difference in a tag's score: {difference:.1e}")


if __name__ == "__main__":
    main()
