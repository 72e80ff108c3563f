"""Spreading along shortest paths only (Landia et al., 3.2.3), at any path length."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csc_array

from tagsuggest.engine.arrays import Floats, Ints, distinct
from tagsuggest.engine.graphs.graph import Graph, Kind, Matrix


def path_rank(graph: Graph, preferences: Mapping[Kind, csc_array], length: int) -> Floats:
    """Queries × tags, from preferences that are nodes × queries.

    Each preferred node spreads on its own, once for all the queries that prefer it.
    """
    if graph.scored is Kind.TAG and Kind.POST in graph.degrees:
        length += 1  # Tags lie one step behind the posts; at length 1 none would be reached.
    queries = next(iter(preferences.values())).shape[1]
    scores = np.zeros((queries, graph.tag_count), np.float32)
    for kind, preference in preferences.items():
        node_queries, origins = preference.tocsr(), distinct(preference.indices)
        for batch in graph.batches(len(origins)):
            shares = node_queries[origins[batch]]
            asking = distinct(shares.indices)
            scores[asking] += shares[:, asking].T @ _from_each(graph, kind, origins[batch], length)
    return scores


def _from_each(graph: Graph, kind: Kind, origins: Ints, length: int) -> Floats:
    """Origins × tags. A node keeps the first weight that reaches it, and passes it on once."""
    count = len(origins)
    start = csc_array(
        (np.ones(count, np.float32), (origins, np.arange(count))),
        shape=(len(graph.degrees[kind]), count),
    )
    weights: dict[Kind, Floats] = {kind: start.toarray(order="C")}
    frontier: Mapping[Kind, Floats | Matrix] = {kind: start}
    for step in range(1, length + 1):
        arrived: dict[Kind, Floats] = {}
        for sender, sent in frontier.items():
            graph.spread(sender, sent, arrived, only=graph.scored if step == length else None)
        for receiver, received in arrived.items():
            if receiver in weights:
                received *= weights[receiver] == 0
                weights[receiver] = weights[receiver] + received
            else:
                weights[receiver] = received
        frontier = {kind: received for kind, received in arrived.items() if received.any()}
        if not frontier:
            break
    return graph.tag_scores(weights[graph.scored])
