"""The sweeps of `tune_tagrec`."""

from collections.abc import Collection
from dataclasses import replace

from tagsuggest.engine.parameters import Parameters
from tagsuggest.evaluation.experiment import Experiment, settable
from tagsuggest.evaluation.hybrid_grid import WEIGHTS, Blend, blends
from tagsuggest.evaluation.results import Sweep
from tagsuggest.evaluation.splits import Split
from tagsuggest.evaluation.sweeps import Plan, sweep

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


def best_parameters(
    experiment: Experiment, validation: Split, present: Parameters, fixed: Collection[str]
) -> tuple[Parameters, list[Sweep], list[Blend]]:
    """Each parameter at its best value. It moves only if that is better than where it is."""
    now = settable(present)
    plans = [
        plan._replace(values=sorted({*plan.values, now[plan.parameter]}))
        for plan in _SERVABLE_PLANS
    ]
    sweeps = sweep(experiment, validation, plans, present)
    best = {
        each.parameter: max(
            zip(each.values, each.recall_at_5, strict=True),
            key=lambda point: (point[1], point[0] == now[each.parameter]),
        )[0]
        for each in sweeps
        if each.parameter not in fixed
    }
    grid = blends(experiment, validation, present.changed(best))
    if not any(name in fixed for name in WEIGHTS):

        def merit(blend: Blend) -> tuple[float, float]:
            distance = sum(abs(weight - now[name]) for name, weight in blend.weights.items())
            return round(blend.recall_at_5, 12), -distance

        best |= max(grid, key=merit).weights
    return present.changed(best), sweeps, grid


def whole_graph_sweeps(
    experiment: Experiment, validation: Split, around: Parameters
) -> list[Sweep]:
    frozen = replace(experiment, protocol=experiment.protocol._replace(replay=False))
    sample = validation.at_most(_WHOLE_GRAPH_POSTS, experiment.splitting.seed)
    return sweep(frozen, sample, _WHOLE_GRAPH_PLANS, around)
