"""What the engine reads from the database.

These queries are plain SQL: the ORM takes longer to build one than the engine takes
to answer a request.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from tagsuggest.engine.posts import PostRecord
from tagsuggest.models import Change, Post
from tagsuggest.models.database import database, in_chunks

_POSTS_PER_READ = 1_000

# PostgreSQL spends longer planning this than running it, and joins and MAX() cost it most.
_STATE = """SELECT generation, index_revision, public_revision, withdrawal_revision,
(SELECT created FROM tagsuggest_tuning ORDER BY created DESC LIMIT 1),
(SELECT revision FROM tagsuggest_change WHERE user_id = %s ORDER BY revision DESC LIMIT 1),
(SELECT revision FROM tagsuggest_post WHERE document_id = %s AND public = TRUE
    ORDER BY revision DESC LIMIT 1)
FROM tagsuggest_sitestate"""
# The latest posts of the page `d`, other than a user's. A post counts only if it has a public tag.
_OTHERS_POSTS = """FROM tagsuggest_post p
    WHERE p.document_id = d.id AND p.public = TRUE AND p.user_id <> %s
    AND EXISTS (SELECT 1 FROM tagsuggest_tagging WHERE post_id = p.id AND private = FALSE)
    ORDER BY p.revision DESC LIMIT %s"""


class State(NamedTuple):
    """All that a request must check; while it stays the same, what is cached is current."""

    generation: str = ""
    index_revision: int = 0
    public_revision: int = 0
    withdrawal_revision: int = 0
    tuned: Any = None  # When the tuning that serves was adopted.
    user_revision: int | None = None
    page_revision: int | None = None  # Of the page's latest public post, tagged or not.


def raw_user_key(user: Hashable) -> Any:
    """A user's primary key as plain SQL takes and gives it: on SQLite a UUID is text."""
    return Post._meta.get_field("user").get_db_prep_value(user, database())


class UserReader:
    """Reads on behalf of one user. It is the engine's `Crowd`."""

    def __init__(self, user: Hashable) -> None:
        self._user = raw_user_key(user)

    def state(self, page: int = 0) -> State:
        rows = _fetch(_STATE, [self._user, page])
        return State._make(rows[0]) if rows else State()

    def posted_after(self, revision: int, pages: Sequence[int]) -> set[int]:
        """Those of the pages that others have publicly posted since a revision."""
        return {
            page
            for chunk in in_chunks(pages)
            for (page,) in _fetch(
                f"""SELECT d.id FROM tagsuggest_document d
                WHERE (SELECT p.revision {_OTHERS_POSTS}) > %s AND d.id IN ({_marks(chunk)})""",
                [self._user, 1, revision, *chunk],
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
        # A LIMIT for each page, so that one popular page costs no more than another.
        latest = f"(SELECT p.id {_OTHERS_POSTS})"
        # For IN, PostgreSQL would test every tagging rather than look the posts up.
        among = f"= ANY(ARRAY{latest})" if database().vendor == "postgresql" else f"IN {latest}"
        return _fetch(
            f"""SELECT d.id, t.post_id, t.spelling
            FROM tagsuggest_document d CROSS JOIN tagsuggest_tagging t
            WHERE t.post_id {among} AND t.private = FALSE AND d.id IN ({_marks(pages)})""",
            [self._user, posts_per_page, *pages],
        )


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
    # Without the range, PostgreSQL scans all taggings. CROSS has SQLite start from the posts.
    for post, spelling, private in _fetch(
        f"""SELECT t.post_id, t.spelling, t.private
        FROM tagsuggest_post p CROSS JOIN tagsuggest_tagging t
        WHERE t.post_id = p.id AND t.post_id BETWEEN %s AND %s AND {condition}""",
        [min(rows)[0], max(rows)[0], *parameters],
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


def _marks(values: Sequence[Any]) -> str:
    return ", ".join(["%s"] * len(values))


def _fetch(sql: str, parameters: list[Any]) -> list[Any]:
    with database().cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall()
