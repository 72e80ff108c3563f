"""The named combinations of graph model, spreading method and content."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from tagsuggest.engine.arrays import Floats
from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.graphs import models
from tagsuggest.engine.graphs.folk_rank import folk_rank
from tagsuggest.engine.graphs.folksonomy import View
from tagsuggest.engine.graphs.graph import Graph, Kind
from tagsuggest.engine.graphs.path_rank import path_rank
from tagsuggest.engine.graphs.preferences import (
    Preference,
    page_alone,
    page_and_similar,
    page_words,
    preference_matrices,
)
from tagsuggest.engine.parameters import Parameters
from tagsuggest.engine.scoring import Ground, Reason, Scores
from tagsuggest.engine.sparse import Tally

_MAX_SCORES_HELD = 1 << 25


def _iterative(graph: Graph, preferences: dict[Kind, csc_array], parameters: Parameters) -> Floats:
    return folk_rank(graph, preferences, parameters.d, parameters.differential)


def _by_paths(graph: Graph, preferences: dict[Kind, csc_array], parameters: Parameters) -> Floats:
    return path_rank(graph, preferences, parameters.path_length)


class GraphRecommender(NamedTuple):
    model: Callable[[View], Graph]
    spreading: Callable[[Graph, dict[Kind, csc_array], Parameters], Floats]
    content: Callable[[Evidence], Tally]  # The page's half of the preference.

    def scores(
        self, view: View, preferences: Sequence[Preference], parameters: Parameters
    ) -> Iterator[tuple[int, Scores]]:
        """Each preference's position and scores, in any order. Equal ones are spread only once."""
        model = models.post_graph_read_at_tags if self._reads_tags(parameters) else self.model
        graph = model(view)
        alike = defaultdict(list)
        for position, (user, content) in enumerate(preferences):
            alike[user, content.keys.tobytes(), content.values.tobytes()].append(position)
        groups = list(alike.values())
        uses = view.post_tags.sum(axis=0)

        def reason(place: int) -> Reason:
            return Reason(Ground.ALL_POSTS, int(uses[place]))

        step = _MAX_SCORES_HELD // (graph.tag_count + 1) + 1
        for start in range(0, len(groups), step):
            batch = groups[start : start + step]
            matrices = preference_matrices(
                view, graph, [preferences[group[0]] for group in batch], parameters
            )
            for group, row in zip(batch, self.spreading(graph, matrices, parameters), strict=True):
                scores = Scores(view.whole.tags, row.astype(np.float64), reason)
                yield from ((position, scores) for position in group)

    def has_closed_form(self, parameters: Parameters) -> bool:
        """Whether the serving recommender of the same name computes the same."""
        return (
            self.spreading is _by_paths
            and parameters.path_length == 1
            and not parameters.original_b
            and not self._reads_tags(parameters)
        )

    def _reads_tags(self, parameters: Parameters) -> bool:
        return self.model is models.post_graph and parameters.post_graph_scores == "tags"


GRAPH_RECOMMENDERS = {
    "folkrank": GraphRecommender(models.folksonomy_graph, _iterative, page_alone),
    "folkrank_ag": GraphRecommender(models.adapted_graph, _iterative, page_alone),
    "folkrank_pg": GraphRecommender(models.post_graph, _iterative, page_alone),
    "content_folkrank": GraphRecommender(models.word_graph, _iterative, page_words),
    "simfolkrank": GraphRecommender(models.folksonomy_graph, _iterative, page_and_similar),
    "simfolkrank_pg": GraphRecommender(models.post_graph, _iterative, page_and_similar),
    "pathrank": GraphRecommender(models.folksonomy_graph, _by_paths, page_alone),
    "pathrank_pg": GraphRecommender(models.post_graph, _by_paths, page_alone),
    "simpathrank": GraphRecommender(models.folksonomy_graph, _by_paths, page_and_similar),
    "simpathrank_pg": GraphRecommender(models.post_graph, _by_paths, page_and_similar),
}
