"""What the engine reads from the database.

These queries are plain, portable SQL: the ORM takes longer to build one than the engine takes
to answer a request.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from tagsuggest.engine.posts import PostRecord
from tagsuggest.models import Change, Post
from tagsuggest.models.database import database
from tagsuggest.models.posts import in_chunks

_POSTS_PER_READ = 1_000

# Each takes the asking user. A post counts for others only if it has a public tag.
_OTHERS_POSTS = """
    FROM tagsuggest_post p
    WHERE p.document_id = {page} AND p.public = TRUE AND p.user_id <> %s
    AND EXISTS (SELECT 1 FROM tagsuggest_tagging t WHERE t.post_id = p.id AND t.private = FALSE)
    ORDER BY p.revision DESC LIMIT {limit}"""
_STATE = f"""
    SELECT generation, index_revision, public_revision, withdrawal_revision,
        (SELECT MAX(created) FROM tagsuggest_tuning),
        (SELECT MAX(revision) FROM tagsuggest_change WHERE user_id = %s),
        (SELECT p.revision {_OTHERS_POSTS.format(page="%s", limit=1)})
    FROM tagsuggest_sitestate"""
_LAST_POSTED = f"""
    SELECT d.id, (SELECT p.revision {_OTHERS_POSTS.format(page="d.id", limit=1)})
    FROM tagsuggest_document d WHERE d.id IN ({{pages}})"""


class State(NamedTuple):
    """All that a request must check; while it stays the same, what is cached is current."""

    generation: str = ""
    index_revision: int = 0
    public_revision: int = 0
    withdrawal_revision: int = 0
    tuned: Any = None  # When the tuning that serves was adopted.
    user_revision: int | None = None
    last_posted: int | None = None  # The revision of others' latest public post of the page.


def raw_user_key(user: Hashable) -> Any:
    """A user's primary key as plain SQL takes and gives it: on SQLite a UUID is text."""
    return Post._meta.get_field("user").get_db_prep_value(user, database())


class UserReader:
    """Reads on behalf of one user. It is the engine's `Crowd`."""

    def __init__(self, user: Hashable) -> None:
        self._user = raw_user_key(user)

    def state(self, page: int = 0) -> State:
        rows = _fetch(_STATE, [self._user, page, self._user])
        return State._make(rows[0]) if rows else State()

    def last_posted(self, pages: Sequence[int]) -> dict[int, int | None]:
        return {
            page: revision
            for chunk in in_chunks(pages)
            for page, revision in _fetch(
                _LAST_POSTED.format(pages=", ".join(["%s"] * len(chunk))), [self._user, *chunk]
            )
        }

    def posts(self, after: int = -1, whole: bool = False) -> list[PostRecord]:
        """The user's tagged posts written after a revision, oldest first."""
        posts = _posts("p.user_id = %s AND p.revision > %s", [self._user, after], whole)
        return sorted(posts, key=lambda post: (post.time, post.id))

    def changes(self, since: int) -> list[tuple[int, list[int]]]:
        return _changes("user_id = %s", [self._user, since])

    def muted_tags(self) -> frozenset[int]:
        sql = "SELECT m.key FROM tagsuggest_mutedtag m WHERE m.user_id = %s"
        return frozenset(tag for (tag,) in _fetch(sql, [self._user]))

    def public_tags(self, pages: Sequence[int], posts_per_page: int) -> list[tuple[int, int, str]]:
        parameters = [value for page in pages for value in (page, self._user)]
        return _fetch(_public_tags_sql(len(pages), posts_per_page), parameters)


def withdrawals(since: int) -> list[tuple[int, list[int]]]:
    """(revision, post ids) of each change from this revision on that withdrew a public post."""
    return _changes("withdraws = TRUE", [since])


def public_posts(up_to_revision: int) -> Iterator[PostRecord]:
    """What an index of this revision holds."""
    return _scan("p.public = TRUE AND p.revision <= %s", [up_to_revision], whole=False)


def all_posts() -> Iterator[PostRecord]:
    """Every tagged post, private ones included."""
    return _scan("TRUE", [], whole=True)


def _scan(condition: str, parameters: list[Any], whole: bool) -> Iterator[PostRecord]:
    """Reads a range of ids at a time, so that memory is bounded and no lock is held for long."""
    next_id = "SELECT MIN(id) FROM tagsuggest_post WHERE id >= %s"
    end = 0
    while (start := _fetch(next_id, [end])[0][0]) is not None:
        end = start + _POSTS_PER_READ
        yield from _posts(
            f"p.id >= %s AND p.id < %s AND {condition}", [start, end, *parameters], whole
        )


def _posts(condition: str, parameters: list[Any], whole: bool) -> list[PostRecord]:
    """Tagged posts; their descriptions are read only if `whole`."""
    # A post that changes between the two queries has a later revision, and is read again then.
    text = "p.description" if whole else "''"
    rows = _fetch(
        f"""SELECT p.id, p.user_id, p.document_id, p.url, p.title, {text},
            p.created, p.public, p.revision
        FROM tagsuggest_post p WHERE {condition}""",
        parameters,
    )
    if not rows:
        return []
    tags: dict[int, tuple[str, ...]] = defaultdict(tuple)
    private_tags: dict[int, tuple[str, ...]] = defaultdict(tuple)
    interned = {}.setdefault  # type: ignore[var-annotated]
    for post, spelling, private in _fetch(
        f"""SELECT t.post_id, t.spelling, t.private
        FROM tagsuggest_post p JOIN tagsuggest_tagging t ON t.post_id = p.id WHERE {condition}""",
        parameters,
    ):
        tags[post] += (interned(spelling, spelling),)
        if private:
            private_tags[post] += (spelling,)
    zone = database().timezone
    return [
        PostRecord(
            pk,
            user,
            page,
            url,
            title,
            description,
            tags[pk],
            (created if created.tzinfo else created.replace(tzinfo=zone)).timestamp(),
            bool(public),
            private_tags.get(pk, ()),
            revision,
        )
        for pk, user, page, url, title, description, created, public, revision in rows
        if pk in tags
    ]


def _changes(condition: str, parameters: list[Any]) -> list[tuple[int, list[int]]]:
    rows = _fetch(
        f"""SELECT revision, replaced FROM tagsuggest_change
        WHERE {condition} AND revision >= %s ORDER BY revision""",
        parameters,
    )
    decode: Any = Change._meta.get_field("replaced").from_db_value
    return [(revision, decode(replaced, None, None)) for revision, replaced in rows]


@cache
def _public_tags_sql(pages: int, posts_per_page: int) -> str:
    # A LIMIT for each page, so that one popular page costs no more than another.
    latest = f"SELECT p.id, p.document_id {_OTHERS_POSTS.format(page='%s', limit=posts_per_page)}"
    union = " UNION ALL ".join(f"SELECT * FROM ({latest}) page{n}" for n in range(pages))
    return f"""
        SELECT p.document_id, p.id, t.spelling
        FROM ({union}) p JOIN tagsuggest_tagging t ON t.post_id = p.id WHERE t.private = FALSE"""


def _fetch(sql: str, parameters: list[Any]) -> list[Any]:
    with database().cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall()
