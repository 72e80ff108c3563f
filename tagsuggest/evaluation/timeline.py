"""What the site knows at the moment when each test post is asked about."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Set
from typing import NamedTuple

from tagsuggest.engine.posts import PostRecord
from tagsuggest.engine.ranking import Rules
from tagsuggest.engine.text import Analyzer
from tagsuggest.evaluation.site import MemorySite
from tagsuggest.evaluation.splits import Split

LIST_LENGTH = 10
REBUILD_SHARE = 0.01


class Protocol(NamedTuple):
    """Frozen: only train posts are known. Replay: all posts before the one that is asked about."""

    replay: bool = False
    # A live site rebuilds within a minute of any public post, which a replay cannot afford.
    # It rebuilds once the index lacks more of others' public posts than this share of its size,
    # so all rebuilds together cost at most 1 / share times the last one.
    rebuild_share: float = REBUILD_SHARE
    never_suggest: Set[int] = frozenset()
    muted: Mapping[Hashable, Set[int]] = {}
    own_tags_only: bool = False

    @property
    def name(self) -> str:
        return "replay" if self.replay else "frozen"

    def rules(self, user: Hashable) -> Rules:
        banned = self.never_suggest | self.muted.get(user, frozenset())
        return Rules(LIST_LENGTH, banned, self.own_tags_only)

    def saved_posts(self, split: Split) -> list[PostRecord]:
        return split.posts if self.replay else split.train


class Moment(NamedTuple):
    site: MemorySite
    posts: list[PostRecord]  # To be asked about now.
    saved: int  # The site has so many of the protocol's `saved_posts`,
    indexed: int  # and its index so many.


def moments(split: Split, protocol: Protocol, analyzer: Analyzer) -> Iterator[Moment]:
    """In the order of `split.test`. Each is valid until the next is taken."""
    if not protocol.replay:
        count = len(split.train)
        yield Moment(MemorySite(split.train, analyzer), split.test, count, count)
        return

    site = MemorySite((), analyzer)
    unasked = {post.id for post in split.test}
    unindexed: Counter[Hashable] = Counter()
    indexed = index_size = public = 0
    for saved, post in enumerate(split.posts):
        if post.id in unasked:
            # The user's own posts are in the profile, so they are no reason to rebuild.
            if public - index_size - unindexed[post.user] > protocol.rebuild_share * index_size:
                site.rebuild()
                indexed, index_size, unindexed = saved, public, Counter()
            yield Moment(site, [post], saved, indexed)
            unasked.remove(post.id)
            if not unasked:
                return
        site.save(post)
        public += post.public
        unindexed[post.user] += post.public
