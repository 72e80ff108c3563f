"""Mirroring a host's model, from a tenth of a large site to all of it.

python -m benchmarks.mirror [--rows 1000000]
"""

import argparse
from collections.abc import Iterable
from itertools import islice
from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model

from benchmarks import cases
from benchmarks.generating import made_up_posts
from benchmarks.scale import questions
from benchmarks.site import manage, temporary_site
from benchmarks.timing import as_long, show
from tagsuggest.engine.posts import PostRecord


def add_rows(posts: Iterable[PostRecord], users: dict[Any, int], labels: dict[str, int]) -> None:
    """In bulk, so that no signal is sent. `users` and `labels` hold the ids given out so far."""
    user, label, link = get_user_model(), *map(apps.get_model, ("site.Label", "site.Link"))
    posts = iter(posts)
    while chunk := list(islice(posts, 20_000)):
        for model, field, ids, names in (
            (user, "username", users, {post.user for post in chunk}),
            (label, "name", labels, {tag for post in chunk for tag in post.tags}),
        ):
            new: dict[Any, int] = {
                name: n for n, name in enumerate(names - ids.keys(), len(ids) + 1)
            }
            model.objects.bulk_create(model(pk=pk, **{field: name}) for name, pk in new.items())
            ids.update(new)
        link.objects.bulk_create(link(p.id, users[p.user], p.url, p.title) for p in chunk)
        labelled = link.labels.through
        labelled.objects.bulk_create(labelled(None, p.id, labels[t]) for p in chunk for t in p.tags)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time sync_tagrec on made-up rows.")
    parser.add_argument("--rows", type=int, default=1_000_000)
    total = parser.parse_args().rows
    with temporary_site("benchmarks.site.host_settings"):
        posts, backfills, reconciles = made_up_posts(), [], []
        ids: tuple[dict[Any, int], dict[str, int]] = {}, {}
        for count in total // 10, total - total // 10:
            add_rows(islice(posts, count), *ids)
            backfills.append(manage("sync_tagrec")[0])
            taken, megabytes = manage("sync_tagrec")
            reconciles.append(taken)
            show(f"sync_tagrec, {count:,} more rows", f"{backfills[-1]:.1f} s")
            show("sync_tagrec, with no change", f"{taken:.1f} s", f"{megabytes:.0f} MB at most")
            manage("rebuild_tagrec")
            for name in cases.RECOMMENDERS:
                show(f"suggest(), {name}", cases.warm(questions(1_000, seed=count), name))
        show(
            "growth of the backfill",
            as_long(sum(backfills), backfills[0], "for ten times the rows"),
        )
        show(
            "growth with no change", as_long(reconciles[1], reconciles[0], "for ten times the rows")
        )


if __name__ == "__main__":
    main()
