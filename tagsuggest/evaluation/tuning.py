"""Choosing what should serve on a validation split, and confirming it on the test split."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tagsuggest.engine.parameters import Parameters
from tagsuggest.evaluation.asking import Contender
from tagsuggest.evaluation.experiment import Experiment, departures
from tagsuggest.evaluation.hybrid_grid import Blend
from tagsuggest.evaluation.metrics import AT_5, Interval, interval, resampled_means
from tagsuggest.evaluation.parameter_search import best_parameters, whole_graph_sweeps
from tagsuggest.evaluation.problems import CannotEvaluate
from tagsuggest.evaluation.refitting import LEARNED, refitted
from tagsuggest.evaluation.results import Evaluation
from tagsuggest.evaluation.splits import Split

PRESENT = "present"
REFITTED = f"{LEARNED}, refitted"
# Tuning replays the history three times, so by default it asks and rebuilds less.
MAX_HELD_OUT = 3_000
TUNING_REBUILD_SHARE = 0.05

_MIN_HELD_OUT = 10


class Present(NamedTuple):
    """What serves now, and how much of it the settings fix."""

    recommender: str
    parameters: Parameters
    recommender_is_fixed: bool
    fixed_parameters: Collection[str]


@dataclass(frozen=True)
class Outcome:
    """`dataclasses.asdict` of it is the JSON output."""

    validation: Evaluation
    blends: list[Blend]
    best_parameters: dict[str, Any]  # Of the sweeps, where they are not the defaults.
    test: Evaluation  # Of the present setting and the winner.
    winner: str
    recommender: str
    # The winner's, likewise. Also those that go back to their defaults: as settings, these must
    # override a stored tuning.
    parameters: dict[str, Any]
    gain: float  # In recall@5 on the test split.
    gain_interval: Interval


def tune(
    experiment: Experiment,
    present: Present,
    recommenders: Sequence[str],
    whole_graph: bool,
) -> tuple[Outcome, Contender]:
    """Nothing is chosen by the test split, and nothing is fitted on it."""
    say, seed = experiment.progress.say, experiment.splitting.seed
    test, validation = _splits(experiment)

    say(f"Sweeping parameters on {len(validation.test):,} validation posts.")
    tuned, sweeps, grid = best_parameters(
        experiment, validation, present.parameters, present.fixed_parameters
    )
    if whole_graph:
        sweeps += whole_graph_sweeps(experiment, validation, tuned)

    contenders = _contenders(experiment, validation, present, tuned, recommenders)
    say("Comparing recommenders on the validation posts.")
    compared, _ = experiment.evaluate(validation, contenders)
    if present.recommender_is_fixed:
        contenders = [each for each in contenders if each.recommender == present.recommender]
    # Of equals the first wins, which is the present setting.
    winner = max(contenders, key=lambda each: compared.algorithms[each.label].recall[AT_5])
    if winner.label == REFITTED:
        winner = winner._replace(parameters=refitted(experiment, test, present.parameters))

    say(f"Confirming on {len(test.test):,} test posts.")
    finalists = {each.label: each for each in (contenders[0], winner)}
    confirmed, done = experiment.evaluate(test, list(finalists.values()))
    scorer = experiment.scorer(test, done)
    before, after = (scorer.hits(done.answers[each]).recalls() for each in (PRESENT, winner.label))
    gains = (after - before)[:, [AT_5]]
    changes = departures(winner.parameters, present.parameters)
    outcome = Outcome(
        validation=replace(compared, sweeps=sweeps),
        blends=grid,
        best_parameters=departures(tuned),
        test=confirmed,
        winner=winner.label,
        recommender=winner.recommender,
        parameters=departures(winner.parameters) | changes,
        gain=round(float(gains.mean()), 12),
        gain_interval=interval(resampled_means(gains, seed)),
    )
    return outcome, winner


def _splits(experiment: Experiment) -> tuple[Split, Split]:
    test = experiment.splitting.test_split(experiment.dataset)
    validation = experiment.splitting.validation_split(experiment.dataset, test)
    counts = [sum(bool(post.tags) for post in split.test) for split in (validation, test)]
    if min(counts) < _MIN_HELD_OUT:
        raise CannotEvaluate(
            f"Too little data to tune on: {counts[0]} validation and {counts[1]} test posts, "
            f"where each needs {_MIN_HELD_OUT}. Try another --split, or wait for more posts."
        )
    return test, validation


def _contenders(
    experiment: Experiment,
    validation: Split,
    present: Present,
    tuned: Parameters,
    recommenders: Sequence[str],
) -> list[Contender]:
    contenders = [Contender(PRESENT, present.recommender, present.parameters)]
    for name in dict.fromkeys([present.recommender, *recommenders]):
        if name != LEARNED:
            contenders.append(Contender(name, name, tuned))
            continue
        # Its weights were fitted to scores that came from the present parameters.
        if present.recommender != LEARNED:
            contenders.append(Contender(name, name, present.parameters))
        own = refitted(experiment, validation, present.parameters)
        contenders.append(Contender(REFITTED, name, own))
    return contenders
