"""The outcome of tuning in words and tables."""

from collections.abc import Iterator

from tagsuggest.evaluation import tables
from tagsuggest.evaluation.hybrid_grid import WEIGHTS
from tagsuggest.evaluation.metrics import AT_5
from tagsuggest.evaluation.tables import Table
from tagsuggest.evaluation.tuning import PRESENT, REFITTED, Outcome


def verdict(outcome: Outcome, applying: bool) -> list[str]:
    """Ends with how to adopt a winner, unless the caller is `applying` it."""
    recalls = {name: each.recall[AT_5] for name, each in outcome.validation.algorithms.items()}
    best = max(recalls, key=recalls.__getitem__)
    lines = [f"Best parameters in the sweeps: {tables.listed(outcome.best_parameters)}."]
    if recalls[best] > recalls[outcome.winner]:
        lines.append(f'On validation "{best}" did best, but settings fix the RECOMMENDER.')
    if outcome.winner == PRESENT:
        return [*lines, "Nothing that may serve beat the present setting on validation. Keep it."]
    before, after = (outcome.test.algorithms[n].recall[AT_5] for n in (PRESENT, outcome.winner))
    low, high = outcome.gain_interval
    lines.append(
        f'"{outcome.winner}" won on validation. On the test posts its recall@5 is {after:.3f}, '
        f"against {before:.3f} at present: {outcome.gain:+.3f} [{low:+.3f}, {high:+.3f}]."
    )
    if outcome.gain <= 0:
        return [*lines, "That is no gain, so keep the present setting."]
    return lines if applying else [*lines, *_how_to_adopt(outcome)]


def best_blends(outcome: Outcome) -> Table:
    best = sorted(outcome.blends, key=lambda blend: -blend.recall_at_5)[:5]
    rows = [[*map("{:.2f}".format, b.weights.values()), f"{b.recall_at_5:.3f}"] for b in best]
    return Table("The hybrid's best weights", [*WEIGHTS, "recall@5"], rows)


def comparisons(outcome: Outcome) -> list[Table]:
    posts = outcome.validation.test_posts
    return [
        tables.summary(
            outcome.validation, f"On {posts:,} validation posts, with the best parameters"
        ),
        tables.summary(outcome.test, "On the test posts"),
    ]


def outcome_text(outcome: Outcome, applying: bool) -> str:
    sweeps = map(tables.sweep_table, outcome.validation.sweeps)
    shown = map(Table.as_text, [*sweeps, best_blends(outcome), *comparisons(outcome)])
    opening, closing = tables.description(outcome.test), verdict(outcome, applying)
    return "\n\n".join(["\n".join(opening), *shown, "\n".join(closing)])


def _how_to_adopt(outcome: Outcome) -> Iterator[str]:
    settings: dict[str, object] = {"RECOMMENDER": outcome.recommender}
    if outcome.parameters:
        settings["PARAMETERS"] = outcome.parameters
    # No value has a quote in it, and settings files are usually written with double ones.
    yield "Settings to adopt: TAGSUGGEST = " + repr(settings).replace("'", '"')
    if outcome.winner == REFITTED:
        yield "Only --apply can adopt the refitted weights."
