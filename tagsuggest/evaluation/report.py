"""One self-contained HTML page. It holds figures only: no user's name, URL or tag."""

from collections.abc import Iterable, Iterator
from html import escape

from tagsuggest.evaluation import plots, tables
from tagsuggest.evaluation.results import Evaluation, Sweep
from tagsuggest.evaluation.tables import Table
from tagsuggest.evaluation.tuning import Outcome
from tagsuggest.evaluation.verdict import best_blends, comparisons, verdict

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff;
       max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2.5rem; }
p { margin: .2rem 0; }
figure { margin: 1.5rem 0; }
.scrolling { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
figcaption { font-weight: 600; padding-bottom: .3rem; }
th, td { padding: .25rem .7rem; text-align: right; white-space: nowrap;
         border-bottom: 1px solid #ddd; }
th:first-child { text-align: left; padding-left: 0; }
tbody th { font-weight: 400; }
svg { max-width: 100%; height: auto; }
"""


def evaluation_report(evaluation: Evaluation) -> str:
    body = [
        *_paragraphs(tables.description(evaluation)),
        _table(tables.summary(evaluation)),
        *_details(evaluation),
    ]
    if evaluation.sweeps:
        body += ["<h2>Sweeps</h2>", *_sweeps(evaluation.sweeps)]
    return _page(f"Tag suggestions on {evaluation.data}", body)


def tuning_report(outcome: Outcome, applying: bool) -> str:
    body = [
        *_paragraphs(tables.description(outcome.test)),
        "<h2>Outcome</h2>",
        *_paragraphs(verdict(outcome, applying)),
        *map(_table, comparisons(outcome)),
        "<h2>Sweeps on the validation posts</h2>",
        plots.blends(outcome.blends),
        *_sweeps(outcome.validation.sweeps),
        _table(best_blends(outcome)),
        *_details(outcome.test),
    ]
    return _page(f"Tuning on {outcome.test.data}", body)


def _details(evaluation: Evaluation) -> Iterator[str]:
    yield "<h2>Test posts by length of the list</h2>"
    yield plots.curves(evaluation)
    for title, measure in [("Precision", "precision"), ("Recall", "recall"), ("F1", "f1")]:
        yield _table(tables.at_each_length(evaluation, f"{title} at N suggestions", measure))
    yield "<h2>Breakdowns</h2>"
    yield from map(_table, [*tables.breakdowns(evaluation), *tables.given_tag(evaluation)])
    results = evaluation.algorithms.items()
    if calibrations := {name: each.calibration for name, each in results if each.calibration}:
        yield "<h2>Scores as probabilities</h2>"
        yield plots.calibration(calibrations)
        yield from map(_table, tables.confidence(evaluation))


def _sweeps(sweeps: list[Sweep]) -> list[str]:
    return [*map(plots.sweep, sweeps), *(_table(tables.sweep_table(each)) for each in sweeps)]


def _paragraphs(lines: Iterable[str]) -> list[str]:
    return [f"<p>{escape(line)}</p>" for line in lines]


def _table(table: Table) -> str:
    def cells(tag: str, texts: Iterable[str]) -> str:
        return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)

    rows = "".join(f"<tr>{cells('th', row[:1])}{cells('td', row[1:])}</tr>" for row in table.rows)
    # A <caption> would wrap at the table's width, which may be far from the screen's.
    return (
        f'<figure><figcaption>{escape(table.title)}</figcaption><div class="scrolling"><table>'
        f"<thead><tr>{cells('th', table.header)}</tr></thead><tbody>{rows}</tbody>"
        "</table></div></figure>"
    )


def _page(title: str, body: Iterable[str]) -> str:
    head = [
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title><style>{_STYLE}</style></head>",
    ]
    return "\n".join([*head, f"<body><h1>{escape(title)}</h1>", *body, "</body></html>\n"])
