"""Getting one recommender's answers at one moment."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from time import perf_counter
from typing import NamedTuple

from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.graphs.folksonomy import Folksonomy
from tagsuggest.engine.graphs.preferences import Preference
from tagsuggest.engine.graphs.recommenders import GRAPH_RECOMMENDERS, GraphRecommender
from tagsuggest.engine.parameters import Parameters
from tagsuggest.engine.posts import PostRecord
from tagsuggest.engine.ranking import rank
from tagsuggest.engine.recommenders import consult
from tagsuggest.engine.scoring import Scores
from tagsuggest.engine.text import Analyzer
from tagsuggest.evaluation.splits import Split
from tagsuggest.evaluation.timeline import Moment, Protocol


class Contender(NamedTuple):
    label: str
    recommender: str
    parameters: Parameters = Parameters()
    # If set, it is asked only about these posts, each with this tag already chosen.
    given_tags: Mapping[int, str] | None = None

    @property
    def analyzer(self) -> Analyzer:
        return Analyzer(self.parameters.content, self.parameters.word_rule)

    def is_asked(self, post: PostRecord) -> bool:
        return self.given_tags is None or post.id in self.given_tags

    def chosen(self, post: PostRecord) -> tuple[str, ...]:
        return () if self.given_tags is None else (self.given_tags[post.id],)


class Answer(NamedTuple):
    tags: tuple[str, ...]
    probabilities: tuple[float | None, ...] = ()  # None where a score is no probability.
    seconds: float = 0


class Asker:
    """Scores by the serving code where there is one and else on the graph; ranks as served."""

    def __init__(self, split: Split, protocol: Protocol, analyzer: Analyzer) -> None:
        self._split, self._protocol, self._analyzer = split, protocol, analyzer

    def answers(self, moment: Moment, contender: Contender) -> Iterator[tuple[PostRecord, Answer]]:
        posts = list(filter(contender.is_asked, moment.posts))
        on_graph = GRAPH_RECOMMENDERS.get(contender.recommender)
        if on_graph and not on_graph.has_closed_form(contender.parameters):
            yield from self._from_graph(moment, contender, on_graph, posts)
            return
        for post in posts:
            started = perf_counter()
            with moment.site.evidence(post, contender.parameters, contender.chosen(post)) as known:
                answer = self._ranked(consult(contender.recommender, known), known, post)
            yield post, answer._replace(seconds=perf_counter() - started)

    @cached_property
    def _folksonomy(self) -> Folksonomy:
        return Folksonomy(self._protocol.saved_posts(self._split), self._analyzer)

    def _from_graph(
        self,
        moment: Moment,
        contender: Contender,
        on_graph: GraphRecommender,
        asked: list[PostRecord],
    ) -> Iterator[tuple[PostRecord, Answer]]:
        """Posts with the same sight are answered together, and share the time that it takes."""
        whole, site, parameters = self._folksonomy, moment.site, contender.parameters
        by_sight = defaultdict(list)
        for post in asked:
            by_sight[whole.sight(post.user, post.page, moment.saved, moment.indexed)].append(post)
        for sight, posts in by_sight.items():
            started, preferences, answers = perf_counter(), [], []
            for post in posts:
                with site.evidence(post, parameters) as known:
                    preferences.append(Preference(post.user, on_graph.content(known)))
            for position, scores in on_graph.scores(whole.view(sight), preferences, parameters):
                post = posts[position]
                with site.evidence(post, parameters, contender.chosen(post)) as known:
                    answer = self._ranked([(contender.recommender, scores)], known, post)
                answers.append((post, answer))
            seconds = (perf_counter() - started) / len(posts)
            yield from ((post, answer._replace(seconds=seconds)) for post, answer in answers)

    def _ranked(
        self, scored: Iterable[tuple[str, Scores]], evidence: Evidence, post: PostRecord
    ) -> Answer:
        are_probabilities = {}

        def noted() -> Iterator[tuple[str, Scores]]:
            for source, scores in scored:
                are_probabilities[source] = scores.are_probabilities
                yield source, scores

        ranked = rank(noted(), evidence, self._protocol.rules(post.user))
        return Answer(
            tuple(offer.tag for offer in ranked),
            tuple(offer.score if are_probabilities[offer.source] else None for offer in ranked),
        )
