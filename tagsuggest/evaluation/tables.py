"""An evaluation in words and tables, for the terminal and for the report."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tagsuggest.engine.parameters import Parameters
from tagsuggest.evaluation.calibration import CONFIDENT
from tagsuggest.evaluation.experiment import departures
from tagsuggest.evaluation.metrics import AT_5, LENGTHS, Interval
from tagsuggest.evaluation.results import Curves, Evaluation, Result, Sweep

CEILING = "known-tag ceiling"


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def as_text(self) -> str:
        rows = [self.header, *self.rows]
        first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = [[row[0].ljust(first), *map(str.rjust, row[1:], others)] for row in rows]
        return "\n".join([self.title, *("  ".join(line).rstrip() for line in lines)])


def description(evaluation: Evaluation) -> list[str]:
    rebuilds = f" (index builds: {evaluation.rebuilds})" * (evaluation.protocol == "replay")
    divisor = "N" if evaluation.precision_divided_by == "n" else "the number of tags returned"
    changed = departures(Parameters(**evaluation.parameters))
    return [
        f"Data: {evaluation.data}. Users: {evaluation.users:,}. "
        f"Train posts: {evaluation.train_posts:,}. Test posts: {evaluation.test_posts:,}.",
        f"Split: {evaluation.split}. Protocol: {evaluation.protocol}{rebuilds}. "
        f"Parameters: {listed(changed)}.",
        f"Precision@N divides by {divisor}. Brackets hold 95% bootstrap intervals.",
    ]


def listed(parameters: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={value}" for name, value in parameters.items()) or "the defaults"


def summary(evaluation: Evaluation, title: str = "Results") -> Table:
    def row(name: str, curves: Curves, intervals: Sequence[str], *more: str) -> list[str]:
        f1, first = _figures(curves.f1[AT_5], curves.precision[0])
        at_5 = _figures(curves.precision[AT_5], curves.recall[AT_5])
        return [name, f1, intervals[0], first, intervals[1], *at_5, *more]

    rows = []
    for name, result in evaluation.algorithms.items():
        intervals = [_bracketed(result.intervals[measure]) for measure in ("f1@5", "precision@1")]
        rows.append(row(name, result, intervals, f"{result.mrr:.3f}", f"{result.median_ms:.2f}"))
    if evaluation.ceiling:
        rows.append(row(CEILING, evaluation.ceiling, ["", ""], "", ""))
    return Table(title, ["", "F1@5", "", "P@1", "", "P@5", "R@5", "MRR", "median ms"], rows)


def at_each_length(evaluation: Evaluation, title: str, measure: str) -> Table:
    rows = [[name, *_figures(*getattr(r, measure))] for name, r in evaluation.algorithms.items()]
    return Table(title, ["N", *map(str, LENGTHS)], rows)


def breakdowns(evaluation: Evaluation) -> list[Table]:
    def table(title: str, groups_of: Callable[[Result], Mapping[str, Curves]]) -> Table:
        by_name = {name: groups_of(result) for name, result in evaluation.algorithms.items()}
        groups = next(iter(by_name.values()))
        rows = [[n, *_figures(*(g.f1[AT_5] for g in its.values()))] for n, its in by_name.items()]
        sizes = ["(test posts)", *(f"{group.posts:,}" for group in groups.values())]
        return Table(title, ["", *groups], [*rows, sizes])

    return [
        table("F1@5 by whether others had posted the page", lambda result: result.by_page),
        table("F1@5 by how many posts the user had", lambda result: result.by_user_posts),
    ]


def confidence(evaluation: Evaluation) -> Iterator[Table]:
    """Nothing, unless some scores are probabilities."""
    rows = [
        [name, f"{band.suggestions:,}", *_figures(band.mean_score, band.share_right)]
        if (band := result.calibration.confident)
        else [name, "0", "", ""]
        for name, result in evaluation.algorithms.items()
        if result.calibration
    ]
    if rows:
        header = ["", "suggestions", "mean score", "share right"]
        yield Table(f"Suggestions scored above {CONFIDENT}", header, rows)


def given_tag(evaluation: Evaluation) -> Iterator[Table]:
    rows = [
        [
            name,
            f"{found.posts:,}",
            *_figures(found.left_out, found.given),
            f"{found.given / found.left_out - 1:+.1%}" if found.left_out else "",
        ]
        for name, result in evaluation.algorithms.items()
        if (found := result.given_tag)
    ]
    if rows:
        header = ["", "posts", "left out", "given", "gain"]
        yield Table("Recall@5 on the other tags, when one true tag is chosen", header, rows)


def sweep_table(sweep: Sweep) -> Table:
    return Table(
        f"{sweep.recommender} by {sweep.parameter} ({sweep.protocol}, {sweep.posts:,} posts)",
        [sweep.parameter, *map(str, sweep.values)],
        [["recall@5", *_figures(*sweep.recall_at_5)]],
    )


def evaluation_text(evaluation: Evaluation) -> str:
    tables = [
        summary(evaluation),
        at_each_length(evaluation, "F1 at N suggestions", "f1"),
        *breakdowns(evaluation),
        *confidence(evaluation),
        *given_tag(evaluation),
        *map(sweep_table, evaluation.sweeps),
    ]
    return "\n\n".join(["\n".join(description(evaluation)), *map(Table.as_text, tables)])


def _figures(*values: float) -> list[str]:
    return [f"{value:.3f}" for value in values]


def _bracketed(interval: Interval) -> str:
    return "[{}, {}]".format(*_figures(*interval))
