"""One evaluation, from a data set to its figures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from tagsuggest.engine.parameters import PAPER_VALUES, Parameters
from tagsuggest.evaluation.asking import Contender
from tagsuggest.evaluation.dataset import Dataset
from tagsuggest.evaluation.given_tag import compare_given_tag, tags_to_give
from tagsuggest.evaluation.progress import Progress
from tagsuggest.evaluation.results import Evaluation, Scorer
from tagsuggest.evaluation.runner import Run, run
from tagsuggest.evaluation.splits import Split, Splitting
from tagsuggest.evaluation.timeline import Protocol


@dataclass(frozen=True)
class Experiment:
    dataset: Dataset
    splitting: Splitting
    protocol: Protocol
    progress: Progress
    precision_of_returned: bool = False

    def evaluate(
        self, split: Split, contenders: Sequence[Contender], give_tag: bool = False
    ) -> tuple[Evaluation, Run]:
        given = tags_to_give(split.test, self.splitting.seed) if give_tag else None
        told = {
            contender.label: contender._replace(label=f"{contender.label}+tag", given_tags=given)
            for contender in contenders
            if given
        }
        done = run(split, [*contenders, *told.values()], self.protocol, self.progress)
        evaluation = Evaluation(
            data=self.dataset.name,
            split=self.splitting.method,
            protocol=self.protocol.name,
            users=len({post.user for post in split.posts}),
            train_posts=len(split.train),
            test_posts=len(split.test),
            rebuilds=done.rebuilds,
            precision_divided_by="returned" if self.precision_of_returned else "n",
            seed=self.splitting.seed,
            parameters=settable(contenders[0].parameters),
        )
        scorer = self.scorer(split, done)
        if not scorer.posts:
            return evaluation, done
        results = {c.label: scorer.result(done.answers[c.label]) for c in contenders}
        for label, contender in told.items():
            answers = done.answers[contender.label], done.answers[label]
            given_tag = compare_given_tag(split.test, given or {}, *answers)
            results[label] = replace(results[label], given_tag=given_tag)
        return replace(evaluation, ceiling=scorer.ceiling(), algorithms=results), done

    def scorer(self, split: Split, done: Run) -> Scorer:
        options = self.precision_of_returned, self.splitting.seed
        return Scorer(split.test, done.circumstances, *options)

    def predictions(
        self, split: Split, done: Run, labels: Sequence[str]
    ) -> Iterator[Mapping[str, Any]]:
        posts = sorted(split.test, key=lambda post: post.id)
        for label in labels:
            for post in posts:
                tags = done.answers[label][post.id].tags
                yield {"algorithm": label, "line": self.dataset.line(post), "tags": tags}


def departures(parameters: Parameters, base: Parameters = PAPER_VALUES) -> dict[str, Any]:
    """Those of the `settable` ones that differ from `base`."""
    usual = settable(base)
    return {name: value for name, value in settable(parameters).items() if value != usual[name]}


def settable(parameters: Parameters) -> dict[str, Any]:
    """The parameters that settings and `--set` can name."""
    values = {field.name: getattr(parameters, field.name) for field in fields(parameters)}
    return {name: value for name, value in values.items() if isinstance(value, str | int | float)}
