"""This process's cache of users' profiles."""

from collections.abc import Hashable
from functools import cache
from threading import Lock

from cachetools import LRUCache

from tagsuggest.conf import config
from tagsuggest.engine.profile import Profile
from tagsuggest.engine.suggester import Suggester
from tagsuggest.store.reading import UserReader

_cache_lock = Lock()


class CachedUser:
    """Hold `lock` while using it, and call `catch_up` first."""

    def __init__(self, user: Hashable) -> None:
        self.lock = Lock()
        self.reader = UserReader(user)
        self.muted: frozenset[int] = frozenset()
        self.suggester: Suggester
        self._user = user
        self._revision: int | None = None
        self._is_sound = False
        self._with_habits = False

    def catch_up(self, revision: int | None, with_habits: bool = False) -> None:
        """Bring the profile up to the user's latest revision, or past it."""
        if with_habits and not self._with_habits:
            self._with_habits, self._is_sound = True, False
        if self._is_sound and revision == self._revision:
            return
        was_sound, self._is_sound = self._is_sound, False  # In case a query fails halfway.
        if not (was_sound and self._apply_changes()):
            posts = self.reader.posts(whole=self._with_habits)
            self.suggester = Suggester(Profile(posts, with_habits=self._with_habits), self.reader)
            self._revision = revision
        self.muted = self.reader.muted_tags()
        self._is_sound = True
        with _cache_lock:
            _users(config().PROFILE_CACHE_MB)[self._user] = self

    def _apply_changes(self) -> bool:
        profile, seen = self.suggester.profile, self._revision
        if seen is None or profile.is_wasteful:
            return False
        changes = self.reader.changes(seen)
        if not changes or changes[0][0] != seen:  # Rolled back, or pruned from the log.
            return False
        replaced = [post for revision, posts in changes if revision > seen for post in posts]
        profile.update(self.reader.posts(seen, whole=self._with_habits), replaced)
        self._revision = changes[-1][0]
        return True


def cached_user(user: Hashable) -> CachedUser:
    with _cache_lock:
        return _users(config().PROFILE_CACHE_MB).get(user) or CachedUser(user)


def forget_profiles() -> None:
    _users.cache_clear()


@cache
def _users(megabytes: int) -> LRUCache[Hashable, CachedUser]:
    # A profile larger than the cache is kept alone, rather than loaded for every request.
    size = megabytes << 20
    return LRUCache(size, lambda user: min(user.suggester.profile.nbytes, size))
