"""Awkward users, pages and states of a site. Each leaves the site changed."""

from collections.abc import Callable
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model

import tagsuggest
from benchmarks.generating import as_page, made_up_posts, word
from benchmarks.over_http import Asked
from benchmarks.site import manage
from benchmarks.timing import Timing, as_long, seconds, show
from tagsuggest.engine.posts import PostRecord

RECOMMENDERS = ("default", "learned")
_ELSEWHERE = "https://example.org/elsewhere"


def once_loaded(user: Any, call: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    """The seconds of a call for a user whose profile is in the cache."""
    tagsuggest.suggest(user, _ELSEWHERE, word(5), recommender=options.get("recommender"))
    return seconds(call, user, *arguments, **options)


def warm(asked: Asked, recommender: str) -> Timing:
    by_user = sorted(asked, key=lambda each: each[0].pk)
    return Timing.of(
        once_loaded(user, tagsuggest.suggest, **page, recommender=recommender)
        for user, page in by_user
    )


def odd_queries(asked: Asked) -> None:
    titles: dict[str, Callable[[int], str]] = {
        "a title of 500 words": lambda n: " ".join(word(n + 7 * step) for step in range(500)),
        "the commonest words": lambda n: " ".join(word((n + step) % 30) for step in range(10)),
        "a CJK title": lambda n: "".join(chr(0x4E00 + n + 3 * step) for step in range(30)),
    }
    for what, title in titles.items():
        pages = [(user, {**page, "title": title(n)}) for n, (user, page) in enumerate(asked[:200])]
        for name in RECOMMENDERS:
            show(f"{what}, {name}", warm(pages, name))


def private_collection(size: int) -> None:
    """One user, all of whose posts are private."""
    user = get_user_model().objects.create(username=f"collector{size}")
    posts = (post for post in made_up_posts(seed=size) if post.id % 10)
    _write([(user, post) for post in islice(posts, size)], public=False)
    for name in RECOMMENDERS:

        def ask(post: PostRecord, name: str = name) -> float:
            return seconds(tagsuggest.suggest, user, **as_page(post), recommender=name)

        cold, floor = [], []
        for post in islice(posts, 5):
            _forget_profiles()
            cold.append(ask(post))
            floor.append(seconds(_fetch_rows, user))
        usual = Timing.of(map(ask, islice(posts, 300)))
        after_saving = []
        for post in islice(posts, 100):
            tagsuggest.save_post(user, post.url, post.title, post.tags)
            after_saving.append(ask(next(posts)))
        first, fetch, after = map(Timing.of, (cold, floor, after_saving))
        what = f"{size:,} private posts, {name}"
        show(f"{what}: uncached", first, as_long(first.median, fetch.median, "fetching the rows"))
        show(f"{what}: warm", usual)
        show(f"{what}: after a save", after, as_long(after.median, usual.median, "warm"))


def popular_page(asked: Asked) -> None:
    users = get_user_model().objects
    users.bulk_create(users.model(username=f"fan{number}") for number in range(10_000))
    page: dict[str, Any] = {
        "url": "https://example.org/famous",
        "title": f"{word(900)} {word(901)}",
    }
    fans = zip(users.filter(username__startswith="fan"), made_up_posts(3), strict=False)
    _write([(user, post._replace(**page)) for user, post in fans], public=True)
    for state in "since the build", "in the index":
        for name in RECOMMENDERS:
            timing = warm([(user, page) for user, _ in asked[:200]], name)
            show(f"a page of 10,000 posts {state}, {name}", timing)
        manage("rebuild_tagrec")


def withdrawals(asked: Asked) -> None:
    posts = apps.get_model("tagsuggest.Post").objects
    posts.filter(pk__in=posts.filter(public=True).order_by("pk")[:20_000]).update(public=False)
    user, page = asked[0]
    show(
        "the first answer after 20,000 withdrawals",
        Timing.of([seconds(tagsuggest.suggest, user, **page)]),
    )
    for name in RECOMMENDERS:
        show(f"with 20,000 withdrawals, {name}", warm(asked, name))


def no_index(asked: Asked, usual: float) -> None:
    apps.get_model("tagsuggest.SiteState").objects.update(generation="")
    posted = [(user, page) for user, page in asked if "popular" in page["url"]]
    for what, pages in ("any page", asked), ("a page that others posted", posted):
        timing = warm(pages, "hybrid")
        show(
            f"the hybrid with no index, {what}",
            timing,
            as_long(timing.p99, usual, "the default's median"),
        )


def _write(posts: list[tuple[Any, PostRecord]], public: bool) -> None:
    from tagsuggest.store.writing import draft, write_posts  # Once Django is set up.

    drafts = [
        draft(
            user.pk,
            p.url,
            p.title,
            p.tags,
            public=public,
            created=datetime.fromtimestamp(p.time, UTC),
        )
        for user, p in posts
    ]
    for start in range(0, len(drafts), 2_000):
        write_posts(drafts[start : start + 2_000])


def _forget_profiles() -> None:
    from tagsuggest.serving.profiles import forget_profiles

    forget_profiles()


def _fetch_rows(user: Any) -> None:
    list(user.tagsuggest_posts.values_list("id", "url", "title", "description", "created"))
    taggings = apps.get_model("tagsuggest.Tagging").objects.filter(post__user=user)
    list(taggings.order_by().values_list("post", "spelling"))
