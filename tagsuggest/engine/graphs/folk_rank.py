"""Iterative spreading (Landia et al., 2.1): the fixed point of w <- d·A·w + (1 - d)·p."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csc_array

from tagsuggest.engine.arrays import Floats
from tagsuggest.engine.graphs.graph import Graph, Kind

# Spreading ends when a step moves less than this share of the total weight.
TOLERANCE = 1e-6


def folk_rank(
    graph: Graph, preferences: Mapping[Kind, csc_array], d: float, differential: bool = False
) -> Floats:
    """Queries × tags, from preferences that are nodes × queries and sum to 1 for each query.

    Nodes outside the preference get none of it. If `differential`, the scores that an equal
    preference for all nodes gives are subtracted.
    """
    queries = next(iter(preferences.values())).shape[1]
    scores = np.empty((queries, graph.tag_count), np.float32)
    for batch in graph.batches(queries):
        scores[batch] = _fixed_point(graph, {k: p[:, batch] for k, p in preferences.items()}, d)
    if differential:
        scores -= _fixed_point(graph, _uniform(graph), d)
    return scores


def _fixed_point(graph: Graph, preferences: Mapping[Kind, csc_array], d: float) -> Floats:
    """Sums the series (1 - d) · Σ (d·A)ⁿ·p, for one kind of node at a time.

    Weight that reaches a node waits there, and the kind with the most waiting passes it on next.
    So a node passes on several terms together, and half as many products are needed as in a
    power iteration that ends with the same error.
    """
    waiting: dict[Kind, Floats] = {}
    for kind, preference in preferences.items():
        graph.spread(kind, preference, waiting, d * (1 - d))
    queries = next(iter(waiting.values())).shape[1]
    kept = np.zeros((len(graph.degrees[graph.scored]), queries), np.float32)
    if graph.scored in preferences:
        kept += (1 - d) * preferences[graph.scored].toarray()
    while True:
        # A product is several times faster than `sum(axis=0)`.
        totals = {kind: np.ones(len(w), w.dtype) @ w for kind, w in waiting.items()}
        if d * np.sum(list(totals.values()), axis=0).max() < TOLERANCE:
            break
        kind = max(totals, key=lambda kind: totals[kind].max())
        weights = waiting.pop(kind)
        if kind is graph.scored:
            kept += weights
        graph.spread(kind, weights, waiting, d)
    # The last step, which moves less than the tolerance, matters only where scores are read.
    last = {graph.scored: kept + waiting.pop(graph.scored, 0)}
    for kind, weights in waiting.items():
        graph.spread(kind, weights, last, d, only=graph.scored)
    return graph.tag_scores(last[graph.scored])


def _uniform(graph: Graph) -> dict[Kind, csc_array]:
    present = {kind: (sums > 0).astype(np.float32) for kind, sums in graph.degrees.items()}
    nodes = max(sum(np.count_nonzero(flags) for flags in present.values()), 1)
    return {kind: csc_array(flags[:, None] / np.float32(nodes)) for kind, flags in present.items()}
