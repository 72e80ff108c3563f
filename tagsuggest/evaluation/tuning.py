"""Choosing what should serve on a validation split, and confirming it on the test split."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tagsuggest.engine.parameters import Parameters
from tagsuggest.engine.recommenders import SERVABLE
from tagsuggest.evaluation.experiment import Experiment, settable
from tagsuggest.evaluation.hybrid_grid import WEIGHTS, Blend, blends
from tagsuggest.evaluation.metrics import AT_5, Interval, interval, resampled_means
from tagsuggest.evaluation.problems import CannotEvaluate
from tagsuggest.evaluation.refitting import LEARNED, refitted
from tagsuggest.evaluation.results import Evaluation, Sweep
from tagsuggest.evaluation.runner import Contender
from tagsuggest.evaluation.splits import Split
from tagsuggest.evaluation.sweeps import Plan, sweep

PRESENT = "present"
REFITTED = f"{LEARNED}, refitted"
MAX_HELD_OUT = 3_000  # By default, no more posts of each split are asked about.

_MIN_HELD_OUT = 10
_SERVABLE_PLANS = (
    Plan("simpathrank_pg", "b", [step / 10 for step in range(11)]),
    Plan("simpathrank_pg", "similar", [0, 10, 25, 50, 100, 200]),
    Plan("hybrid", "k", [1, 5, 10, 15, 20, 30, 40]),
)
# These show what serving forgoes. They are slow, so they run frozen and on fewer posts.
_WHOLE_GRAPH_PLANS = (
    Plan("simfolkrank_pg", "d", [0.1, 0.3, 0.5, 0.7, 0.9]),
    Plan("simpathrank", "path_length", [1, 2, 3, 4]),
)
_WHOLE_GRAPH_POSTS = 300


class Present(NamedTuple):
    """What serves now, and how much of it the settings fix."""

    recommender: str = "default"
    parameters: Parameters = Parameters()
    recommender_is_fixed: bool = False
    fixed_parameters: Collection[str] = ()


@dataclass(frozen=True)
class Outcome:
    """`dataclasses.asdict` of it is the JSON output."""

    validation: Evaluation
    blends: list[Blend]
    test: Evaluation  # Of the present setting and the winner.
    winner: str
    recommender: str
    parameters: dict[str, Any]  # The winner's, where they are not the defaults.
    gain: float  # In recall@5 on the test split.
    gain_interval: Interval


def tune(
    experiment: Experiment,
    present: Present,
    recommenders: Sequence[str] = SERVABLE,
    whole_graph: bool = True,
) -> tuple[Outcome, Contender]:
    """Nothing is chosen by the test split, and nothing is fitted on it."""
    say, seed = experiment.progress.say, experiment.splitting.seed
    test, validation = _splits(experiment)

    say(f"Sweeping parameters on {len(validation.test):,} validation posts.")
    tuned, sweeps, grid = _tuned_parameters(experiment, validation, present)
    if whole_graph:
        frozen = replace(experiment, protocol=experiment.protocol._replace(replay=False))
        sample = validation.at_most(_WHOLE_GRAPH_POSTS, seed)
        sweeps += sweep(frozen, sample, _WHOLE_GRAPH_PLANS, tuned)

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
    defaults = settable(Parameters())
    outcome = Outcome(
        validation=replace(compared, sweeps=sweeps),
        blends=grid,
        test=confirmed,
        winner=winner.label,
        recommender=winner.recommender,
        parameters={k: v for k, v in settable(winner.parameters).items() if v != defaults[k]},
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


def _tuned_parameters(
    experiment: Experiment, validation: Split, present: Present
) -> tuple[Parameters, list[Sweep], list[Blend]]:
    """Each parameter at its best value. It moves only if that is better than where it is."""
    now = settable(present.parameters)
    plans = [
        plan._replace(values=sorted({*plan.values, now[plan.parameter]}))
        for plan in _SERVABLE_PLANS
    ]
    sweeps = sweep(experiment, validation, plans, present.parameters)
    best = {
        each.parameter: max(
            zip(each.values, each.recall_at_5, strict=True),
            key=lambda point: (point[1], point[0] == now[each.parameter]),
        )[0]
        for each in sweeps
        if each.parameter not in present.fixed_parameters
    }
    grid = blends(experiment, validation, present.parameters.changed(best))
    if not any(name in present.fixed_parameters for name in WEIGHTS):

        def merit(blend: Blend) -> tuple[float, float]:
            distance = sum(abs(weight - now[name]) for name, weight in blend.weights.items())
            return round(blend.recall_at_5, 12), -distance

        best |= max(grid, key=merit).weights
    return present.parameters.changed(best), sweeps, grid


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
