"""Varying one parameter at a time, by recall@5 as Landia et al. do."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from tagsuggest.engine.parameters import Parameters
from tagsuggest.evaluation.asking import Contender
from tagsuggest.evaluation.experiment import Experiment
from tagsuggest.evaluation.results import Sweep
from tagsuggest.evaluation.runner import run
from tagsuggest.evaluation.splits import Split


class Plan(NamedTuple):
    recommender: str
    parameter: str
    values: Sequence[Any]

    def contenders(self, around: Parameters) -> list[Contender]:
        name, parameter = self.recommender, self.parameter
        return [
            Contender(f"{name} {parameter}={value}", name, around.changed({parameter: value}))
            for value in self.values
        ]


def sweep(
    experiment: Experiment, split: Split, plans: Sequence[Plan], around: Parameters
) -> list[Sweep]:
    by_analyzer = defaultdict(list)
    for plan in plans:
        for contender in plan.contenders(around):
            by_analyzer[contender.analyzer].append(contender)
    recall: dict[str, float] = {}
    for contenders in by_analyzer.values():
        done = run(split, contenders, experiment.protocol, experiment.progress)
        scorer = experiment.scorer(split, done)
        recall |= {label: scorer.hits(its).recall_at_5() for label, its in done.answers.items()}
    return [
        Sweep(
            plan.recommender,
            plan.parameter,
            list(plan.values),
            [recall[contender.label] for contender in plan.contenders(around)],
            experiment.protocol.name,
            len(split.test),
        )
        for plan in plans
    ]
