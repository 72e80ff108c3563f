"""The preference vector: b on the user, and 1 - b on what stands for the page."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from tagsuggest.engine.arrays import Floats, Ints, find, ints
from tagsuggest.engine.evidence import Evidence, PagePreference
from tagsuggest.engine.graphs.folksonomy import View
from tagsuggest.engine.graphs.graph import Graph, Kind
from tagsuggest.engine.parameters import Parameters
from tagsuggest.engine.sparse import Tally


class Preference(NamedTuple):
    user: Hashable
    content: Tally  # Pages or words by id, on any scale.


def page_alone(evidence: Evidence) -> Tally:
    return _pages(evidence.page_alone)


def page_and_similar(evidence: Evidence) -> Tally:
    """Section 4.3."""
    return _pages(evidence.page_and_similar)


def page_words(evidence: Evidence) -> Tally:
    """Section 4.2: the page's words by TF-IDF."""
    words, counts = evidence.words
    return Tally(words, counts * evidence.visible.idf(words))


def preference_matrices(
    view: View, graph: Graph, preferences: Sequence[Preference], parameters: Parameters
) -> dict[Kind, csc_array]:
    """Nodes × queries. The half of a user or a page that is not in the graph is left out."""
    whole, b = view.whole, parameters.b
    if parameters.original_b:
        b = view.user_count / max(view.user_count + view.page_count, 1)
    kind, ids = (Kind.WORD, whole.words) if Kind.WORD in graph.degrees else (Kind.PAGE, whole.pages)
    queries = np.arange(len(preferences))

    def half(kind: Kind, nodes: Ints, columns: Ints, weights: Floats, total: float) -> csc_array:
        degrees = graph.degrees[kind]
        present = (nodes >= 0).nonzero()[0]
        present = present[(degrees[nodes[present]] > 0) & (weights[present] > 0)]
        nodes, columns, weights = nodes[present], columns[present], weights[present]
        shares = (total * weights / np.bincount(columns, weights)[columns]).astype(np.float32)
        cells = nodes.astype(np.int32), columns.astype(np.int32)
        return csc_array((shares, cells), shape=(len(degrees), len(queries)))

    users = ints(whole.users.get(user, -1) for user, _ in preferences)
    contents = [content for _, content in preferences]
    places, known = find(ids, np.concatenate([content.keys for content in contents]))
    columns = queries.repeat([len(content.keys) for content in contents])
    weights = np.concatenate([content.values for content in contents])
    return {
        Kind.USER: half(Kind.USER, users, queries, np.ones(len(users)), b),
        kind: half(kind, np.where(known, places, -1), columns, weights, 1 - b),
    }


def _pages(preference: PagePreference) -> Tally:
    return Tally.of(preference.pages.ids, preference.weights)
