"""A site in memory: what the database, the rebuilds and the profile cache do when serving."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import islice

from tagsuggest.engine.arrays import ints
from tagsuggest.engine.evidence import Evidence, Query
from tagsuggest.engine.indexing import build_index
from tagsuggest.engine.parameters import PAPER_VALUES, Parameters
from tagsuggest.engine.posts import PostRecord
from tagsuggest.engine.profile import Profile
from tagsuggest.engine.public import PublicPosts
from tagsuggest.engine.suggester import Suggester
from tagsuggest.engine.text import TITLES, Analyzer


class MemorySite:
    """Knows only the posts that were saved to it. Their ids must differ."""

    def __init__(self, posts: Iterable[PostRecord] = (), analyzer: Analyzer = TITLES) -> None:
        self._analyzer = analyzer
        self._revision = 0
        self._by_page: dict[int, dict[Hashable, PostRecord]] = defaultdict(dict)
        self._unread: dict[Hashable, list[PostRecord]] = defaultdict(list)
        self._withdrawn: list[int] = []
        self._suggesters: dict[Hashable, Suggester] = {}
        for post in posts:
            self.save(post)
        self.rebuild()

    def save(self, post: PostRecord) -> None:
        """Add a post, replacing the user's earlier one of that page."""
        self._revision += 1
        post = post._replace(revision=self._revision)
        if replaced := self._by_page[post.page].pop(post.user, None):
            self._withdrawn.append(replaced.id)
        self._by_page[post.page][post.user] = post
        self._unread[post.user].append(post)

    def posts(self) -> Iterator[PostRecord]:
        return (post for posts in self._by_page.values() for post in posts.values())

    def rebuild(self) -> None:
        self._public = PublicPosts(build_index(self.posts(), self._revision, self._analyzer))
        self._withdrawn = []

    def evidence(
        self, post: PostRecord, parameters: Parameters = PAPER_VALUES, chosen: tuple[str, ...] = ()
    ) -> AbstractContextManager[Evidence]:
        """What the post's user would have been answered from. The post's tags are not read."""
        if self._withdrawn:
            self._public, self._withdrawn = self._public.without(ints(self._withdrawn)), []
        crowd = _MemoryCrowd(self._by_page, post.user)
        if post.user not in self._suggesters:
            self._suggesters[post.user] = Suggester(Profile((), self._analyzer), crowd)
        suggester = self._suggesters[post.user]
        if unread := self._unread.pop(post.user, None):
            suggester.profile.update(unread)
        latest = next(crowd.latest_posts(post.page), None)
        is_fresh = latest is not None and latest.revision > self._public.index.revision
        query = Query(
            post.page, post.url, post.title, post.description, chosen, post.time, is_fresh
        )
        return suggester.evidence(query, self._public, parameters)


class _MemoryCrowd:
    def __init__(self, by_page: dict[int, dict[Hashable, PostRecord]], user: Hashable) -> None:
        self._by_page, self._user = by_page, user

    def latest_posts(self, page: int) -> Iterator[PostRecord]:
        posts = reversed(self._by_page.get(page, {}).values())
        return (post for post in posts if post.user != self._user and post.public_tags)

    def public_tags(self, pages: Sequence[int], posts_per_page: int) -> list[tuple[int, int, str]]:
        return [
            (page, post.id, tag)
            for page in pages
            for post in islice(self.latest_posts(page), posts_per_page)
            for tag in post.public_tags
        ]
