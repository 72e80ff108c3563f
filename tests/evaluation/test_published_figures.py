"""The results table in docs/papers.md, measured again. It takes minutes: `pytest -m figures`."""

import re
from collections import defaultdict
from pathlib import Path

import pytest

from tests.evaluation.making import evaluate

ROOT = Path(__file__).parents[2]
DATA = ROOT.parent / "shared" / "data"
SETS = ["people", "lobsters", "lastfm"]
ROW = re.compile(r"^\| `(\w+)` \|(.*?)" + r"\| (\.\d{3})? ?" * len(SETS) + r"\|$", re.MULTILINE)


def published():
    """F1@5 by recommender, for each data set and further options."""
    runs = defaultdict(dict)
    for name, options, *figures in ROW.findall((ROOT / "docs" / "papers.md").read_text("utf-8")):
        for data, figure in zip(SETS, figures, strict=True):
            if figure:
                runs[data, options.strip(" `")][name] = float(figure)
    return runs


def test_the_table_is_found():
    assert all({"default", "folkrank"} < published()[data, ""].keys() for data in SETS)


@pytest.mark.figures
@pytest.mark.django_db
@pytest.mark.skipif(not DATA.is_dir(), reason="The data sets are not beside the checkout.")
@pytest.mark.parametrize(("data", "options"), published())
def test_published_figures(data, options):
    expected = published()[data, options]
    source = "--input", DATA / f"{data}.jsonl.gz", "--split=given"
    results = evaluate(*source, "--algorithms", ",".join(expected), *options.split())["algorithms"]
    measured = {name: result["f1"][4] for name, result in results.items()}
    assert measured == pytest.approx(expected, abs=0.002)
