"""The papers' ways of making a data set cleaner, denser or smaller."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from tagsuggest.engine.identity import tag_id, tag_key
from tagsuggest.engine.posts import PostRecord

_LANDIA_NOISE = re.compile(
    r"^(?:no-tag|bibtex-import|jabrefnokeywordassigned|myown)$|file-import|import-"
)
_GEMMELL_NOISE = frozenset({"imported", "public", "systemimported", "nn", "systemunfiled"})


def _as_landia(key: str) -> str:
    return "" if _LANDIA_NOISE.search(key) else key


def _as_gemmell(key: str) -> str:
    key = "".join(filter(str.isalnum, key))
    return "" if key in _GEMMELL_NOISE else key


TAG_CLEANINGS = {"landia": _as_landia, "gemmell": _as_gemmell}


def with_clean_tags(posts: Iterable[PostRecord], paper: str) -> list[PostRecord]:
    """Tags in lower case, less those that programs add. Posts that have none left are dropped."""

    def cleaned(tags: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(TAG_CLEANINGS[paper], map(tag_key, tags)))))

    posts = (p._replace(tags=cleaned(p.tags), private_tags=cleaned(p.private_tags)) for p in posts)
    return [post for post in posts if post.tags]


def post_core(posts: Sequence[PostRecord], level: int) -> list[PostRecord]:
    """The most posts such that each one's user, page and every tag are in `level` of them."""

    def nodes(post: PostRecord) -> list[Hashable]:
        return [("user", post.user), ("page", post.page), *map(tag_id, post.tags)]

    kept = {post.id: post for post in posts if post.tags}
    posts_with = defaultdict(set)
    for post in kept.values():
        for node in nodes(post):
            posts_with[node].add(post.id)
    rare = [node for node, ids in posts_with.items() if len(ids) < level]
    while rare:
        for dropped in list(posts_with[rare.pop()]):
            for node in nodes(kept.pop(dropped)):
                posts_with[node].remove(dropped)
                if len(posts_with[node]) == level - 1:
                    rare.append(node)
    return list(kept.values())


def sample_by_page(posts: Sequence[PostRecord], size: int, seed: int) -> list[PostRecord]:
    """About `size` posts: all those of a sample of pages, stratified by their number of posts."""
    if len(posts) <= size:
        return list(posts)
    random = np.random.default_rng(seed)
    counts = Counter(post.page for post in posts)
    pages = sorted(random.permutation(list(counts)).tolist(), key=counts.__getitem__)
    # Even steps through the sorted pages take the same share of every stratum.
    steps = np.arange(random.random(), size) * len(posts) / size
    chosen = {pages[int(step)] for step in steps if step < len(pages)}
    return [post for post in posts if post.page in chosen]
