"""Growth from a tenth of a large site to all of it, and awkward cases on the whole.

python -m benchmarks.scale [--posts 1000000]
"""

import argparse
import subprocess
import sys
from itertools import islice
from pathlib import Path
from typing import Any

from django.contrib.auth import get_user_model

import tagsuggest
from benchmarks import cases
from benchmarks.generating import as_page, made_up_posts, write_json_lines
from benchmarks.over_http import Asked, post
from benchmarks.site import gunicorn, manage, temporary_site, workers_megabytes
from benchmarks.timing import Timing, as_long, seconds, show

_FIRST_ANSWER = """if True:
    import time, django
    django.setup()
    from django.contrib.auth.models import User
    user = User.objects.get(username="user300")
    started = time.perf_counter()
    import tagsuggest
    tagsuggest.suggest(user, "https://example.org/", "babe bebe dobe")
    print(time.perf_counter() - started)"""
_IMPORTS = """if True:
    import time
    started = time.perf_counter()
    import numpy, scipy.sparse
    print(time.perf_counter() - started)"""


def questions(count: int, seed: int) -> Asked:
    """Users as often as they post, each about a page as they would post it."""
    users = get_user_model().objects.in_bulk(field_name="username")
    posts = (post for post in made_up_posts(seed) if post.user in users)
    return [(users[post.user], as_page(post)) for post in islice(posts, count)]


def measure(folder: Path, posts: Any, count: int) -> dict[str, float]:
    """Add posts to the site, and time it."""
    write_json_lines(folder / "posts.jsonl", islice(posts, count))
    imported, _ = manage("import_bookmarks", folder / "posts.jsonl", "--public")
    rebuilt, megabytes = manage("rebuild_tagrec")
    size = sum(file.stat().st_size for file in (folder / "index").iterdir()) / 2**20
    show(f"import_bookmarks, {count:,} more posts and a rebuild", f"{imported:.1f} s")
    show("rebuild_tagrec", f"{rebuilt:.1f} s", f"{megabytes:.0f} MB at most; index {size:.0f} MB")
    figures = {"import": imported - rebuilt, "rebuild": rebuilt}
    for name in "default", "learned":
        timing = cases.warm(questions(1_500, seed=count), name)
        show(f"suggest(), {name}", timing)
        figures[name] = timing.median
    return figures


def time_new_process() -> None:
    def run(script: str) -> float:
        return float(subprocess.check_output([sys.executable, "-c", script]))

    first, floor = (Timing.of(map(run, [script] * 7)) for script in (_FIRST_ANSWER, _IMPORTS))
    comparison = as_long(first.median, floor.median, "importing NumPy and SciPy")
    show("a new process's first answer", first, comparison)


def measure_worker_memory(asked: Asked) -> None:
    for name in "default", "learned":
        with gunicorn() as port:
            post(port, asked[0][0], "empty", {})
            [bare] = workers_megabytes()
            for user, page in asked:
                post(port, user, "suggest", {**page, "recommender": name})
            what = f"a worker after {len(dict(asked)):,} users, {name}"
            [used] = workers_megabytes()
            show(what, f"{used - bare:.0f} MB more", f"than {bare:.0f} MB before any")


def time_cases(usual: float) -> None:
    """`usual` is the warm default's median."""
    asked = questions(1_500, seed=2)
    typed = [
        (user, page["title"][-3:]) for user, page in sorted(asked, key=lambda each: each[0].pk)
    ]
    timing = Timing.of(cases.once_loaded(user, tagsuggest.complete, text) for user, text in typed)
    show("complete()", timing, as_long(timing.p99, usual, "the default's median"))
    cases.odd_queries(asked)
    for size in 200, 10_000, 50_000:
        cases.private_collection(size)
    cases.popular_page(asked)
    cases.withdrawals(asked)
    cases.no_index(asked, usual)
    show("export_bookmarks", f"{seconds(manage, 'export_bookmarks'):.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time a large site of made-up posts.")
    parser.add_argument("--posts", type=int, default=1_000_000)
    total = parser.parse_args().posts
    with temporary_site() as folder:
        posts = made_up_posts()
        small = measure(folder, posts, total // 10)
        large = measure(folder, posts, total - total // 10)
        large["import"] += small["import"]
        for name in small:
            show(f"growth of {name}", as_long(large[name], small[name], "for ten times the posts"))
        time_new_process()
        measure_worker_memory(questions(4_000, seed=1))
        time_cases(large["default"])


if __name__ == "__main__":
    main()
