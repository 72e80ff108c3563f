"""Each interface on real data, beside Annif or a floor.

    python -m benchmarks.peer DATA --annif PYTHON

DATA is JSON Lines with a `split` field. The site gets its train posts, and is asked about its
test posts. PYTHON is the interpreter of an environment that has `annif[omikuji]`.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management import call_command

import tagsuggest
from benchmarks.annif_timer import trained_annif
from benchmarks.cases import RECOMMENDERS
from benchmarks.generating import as_page, write_json_lines
from benchmarks.over_http import Asked, time_rest, time_widget
from benchmarks.site import gunicorn, manage, temporary_site
from benchmarks.timing import Timing, as_fast, seconds, show, timed
from tagsuggest.engine.posts import PostRecord
from tagsuggest.engine.ranking import Rules, rank
from tagsuggest.engine.recommenders import consult
from tagsuggest.evaluation.dataset import read_dataset
from tagsuggest.evaluation.site import MemorySite
from tagsuggest.evaluation.splits import Splitting


def engine_calls(train: Any, test: Any) -> Iterator[float]:
    def top_five(post: PostRecord) -> None:
        with site.evidence(post) as evidence:
            rank(consult("simpathrank_pg", evidence), evidence, Rules(5))

    site = MemorySite(train)
    for post in test:
        site.evidence(post)  # Loads the profile, which is not the engine's time.
        yield seconds(top_five, post)


def single_calls(asked: Asked, recommender: str) -> Iterator[float]:
    for user, pages in _by_user(asked).items():
        tagsuggest.suggest(user, "https://example.org/", "warm up", recommender=recommender)
        for page in pages:
            yield seconds(tagsuggest.suggest, user, **page, recommender=recommender)


def time_batches(asked: Asked) -> None:
    """For one user, every other page singly and the rest in batches."""
    by_user = _by_user(asked)
    user = max(by_user, key=lambda user: len(by_user[user]))
    pages = [page for _, page in asked[:2_000]]
    for name in RECOMMENDERS:
        alone, together = [], []
        for start in range(0, len(pages), 200):
            singly, batch = pages[start : start + 200 : 2], pages[start + 1 : start + 200 : 2]
            times = [seconds(tagsuggest.suggest, user, **p, recommender=name) for p in singly]
            alone.append(fmean(times))
            together.append(seconds(tagsuggest.suggest_many, user, batch, 5, name) / len(batch))
        timing = Timing.of(together)
        comparison = as_fast(timing.median, Timing.of(alone).median, "single calls")
        show(f"suggest_many(), {name}, a page of 100", timing, comparison)


def _by_user(asked: Asked) -> dict[Any, list[dict[str, Any]]]:
    by_user = defaultdict(list)
    for user, page in asked:
        by_user[user].append(page)
    return by_user


def main() -> None:
    parser = argparse.ArgumentParser(description="Time each interface beside Annif or a floor.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--annif", type=Path, required=True, metavar="PYTHON")
    arguments = parser.parse_args()
    split = Splitting("given").test_split(read_dataset(arguments.data))
    with (
        temporary_site() as folder,
        trained_annif(arguments.annif, folder, split.train, split.test) as annif,
    ):
        annif.compare("the engine, simpathrank_pg", engine_calls(split.train, split.test))

        write_json_lines(folder / "train.jsonl", split.train)
        taken, _ = manage("import_bookmarks", folder / "train.jsonl", "--public")
        show(f"import_bookmarks, {len(split.train):,} posts", f"{taken:.1f} s")
        taken, _ = manage("rebuild_tagrec")
        show("rebuild_tagrec, with Python's start-up", f"{taken:.2f} s")
        taken = seconds(call_command, "rebuild_tagrec", verbosity=0)
        show(
            "rebuild_tagrec, in process like Annif",
            f"{taken:.2f} s",
            as_fast(taken, annif.training, "Annif"),
        )

        users = get_user_model().objects
        asked = [(users.get_or_create(username=p.user)[0], as_page(p)) for p in split.test]
        for name in RECOMMENDERS:
            annif.compare(f"suggest(), {name}", single_calls(asked, name))
        time_batches(asked)
        typed = [
            (user, post.tags[0][:3]) for (user, _), post in zip(asked, split.test, strict=True)
        ]
        show("complete()", timed(lambda each: tagsuggest.complete(*each), typed))
        with gunicorn() as port:
            time_rest(port, asked)
            time_widget(port, asked)

        apps.get_model("tagsuggest.Post").objects.update(public=False)
        manage("rebuild_tagrec")
        for name in RECOMMENDERS:
            annif.compare(f"suggest(), {name}, all private", single_calls(asked, name))


if __name__ == "__main__":
    main()
