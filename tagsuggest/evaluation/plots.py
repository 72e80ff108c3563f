"""The report's figures, each as SVG. Needs matplotlib, which is the `report` extra."""

import io
from collections.abc import Mapping, Sequence
from itertools import cycle

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tagsuggest.evaluation.calibration import Calibration
from tagsuggest.evaluation.hybrid_grid import Blend
from tagsuggest.evaluation.metrics import LENGTHS
from tagsuggest.evaluation.results import Evaluation, Sweep
from tagsuggest.evaluation.tables import CEILING

# Distinct to colour-blind readers too (Okabe and Ito). Markers tell apart those that share one.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "os^Dv"
_SMALL = (4.3, 3.2)


def curves(evaluation: Evaluation) -> str:
    figure = Figure((9.6, 4.4), layout="constrained")
    for column, (measure, title) in enumerate([("recall", "Recall"), ("f1", "F1")], 1):
        axes = _axes(figure, title, "suggestions shown", "", (1, 2, column))
        looks = zip(cycle(_COLOURS), cycle(_MARKERS))
        for (name, result), (colour, marker) in zip(
            evaluation.algorithms.items(), looks, strict=False
        ):
            values = getattr(result, measure)
            axes.plot(LENGTHS, values, color=colour, marker=marker, markersize=4, label=name)
        if evaluation.ceiling:
            axes.plot(LENGTHS, getattr(evaluation.ceiling, measure), "--", c="grey", label=CEILING)
        axes.set_xticks(LENGTHS)
        axes.set_ylim(bottom=0)
    handles, labels = axes.get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside right upper", frameon=False, fontsize=9)
    return _svg(figure)


def calibration(calibrations: Mapping[str, Calibration]) -> str:
    figure = Figure((4.3, 4), layout="constrained")
    axes = _axes(figure, "Calibration", "mean score", "share right")
    axes.plot([0, 1], [0, 1], "--", color="grey", label="perfect")
    for (name, found), colour in zip(calibrations.items(), cycle(_COLOURS)):
        scores = [band.mean_score for band in found.bands]
        axes.plot(scores, [band.share_right for band in found.bands], "o-", c=colour, label=name)
    axes.legend(frameon=False)
    return _svg(figure)


def sweep(swept: Sweep) -> str:
    figure = Figure(_SMALL, layout="constrained")
    axes = _axes(figure, swept.recommender, swept.parameter, "recall@5")
    are_numbers = all(type(value) in (int, float) for value in swept.values)
    values = swept.values if are_numbers else list(map(str, swept.values))
    axes.plot(values, swept.recall_at_5, "o-" if are_numbers else "o", color=_COLOURS[0])
    if len(values) <= 5:
        axes.set_xticks(values)
    return _svg(figure)


def blends(grid: Sequence[Blend]) -> str:
    figure = Figure(_SMALL, layout="constrained")
    axes = _axes(figure, "hybrid (knn_rt has the rest)", "pop_resource_weight", "pop_user_weight")
    x, y, _ = zip(*(blend.weights.values() for blend in grid), strict=True)
    recalls = [blend.recall_at_5 for blend in grid]
    # The few poor blends along the edges would use up the whole range of colours.
    floor = sorted(recalls)[len(recalls) // 5]
    points = axes.scatter(x, y, c=recalls, vmin=floor, marker="s", s=48, linewidths=0)
    axes.grid(False)
    figure.colorbar(points, label="recall@5", extend="min")
    return _svg(figure)


def _axes(
    figure: Figure, title: str, x: str, y: str, place: tuple[int, int, int] = (1, 1, 1)
) -> Axes:
    axes = figure.add_subplot(*place, title=title, xlabel=x, ylabel=y)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e6e6e6")
    return axes


def _svg(figure: Figure) -> str:
    svg = io.StringIO()
    # A fixed salt and no metadata make it repeatable. Text stays text, for screen readers.
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "tagsuggest"}):
        no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        figure.savefig(svg, format="svg", metadata=no_metadata)
    return "<svg" + svg.getvalue().partition("<svg")[2]
