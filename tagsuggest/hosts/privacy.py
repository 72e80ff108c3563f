"""Asking the host whether the rows behind an answer are still public. Unsharing may be silent."""

import time
from collections.abc import Collection, Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.core.exceptions import EmptyResultSet
from django.db import connections
from django.db.models import Exists, OuterRef
from django.db.models.expressions import RawSQL

from tagsuggest.hosts.declaration import Host
from tagsuggest.hosts.guards import without_long_waits
from tagsuggest.hosts.mirroring import mirror
from tagsuggest.models import MirroredRow, Post
from tagsuggest.models.posts import in_chunks

POSTS_PER_CLAIM = 50  # Up to this, the count in a reason is exact.
_CLAIMS_PER_QUERY = 200
_MAX_MIRRORED = 500
_MAX_WITHDRAWN = 5_000

# Plain SQL, as in `store.reading`. The ids are integers of our own making.
_ON_PAGES = """SELECT p.id FROM tagsuggest_post p
    WHERE p.document_id IN ({pages}) AND p.public = TRUE AND p.user_id <> %s AND EXISTS (
        SELECT 1 FROM tagsuggest_tagging t WHERE t.post_id = p.id AND t.private = FALSE {tag})"""
_ANYWHERE = """SELECT p.id FROM tagsuggest_tagging t JOIN tagsuggest_post p ON p.id = t.post_id
    WHERE p.public = TRUE AND p.user_id <> %s AND t.private = FALSE {tag}"""


class Claim(NamedTuple):
    """That others have public posts with this tag on these pages."""

    tag: int | None  # None stands for any.
    pages: tuple[int, ...] = ()  # If empty, on any page.


def unshared_rows(
    host: Host, user: Hashable, claims: Collection[Claim], thorough: bool
) -> set[str]:
    """The keys of rows that are no longer public, among those of each claim's first posts."""
    if not claims:
        return set()
    connection = connections[host.database]
    asker = Post._meta.get_field("user").get_db_prep_value(user, connection)
    still_public, parameters = _still_public(host, int(time.monotonic()))
    keys: set[str] = set()
    for chunk in in_chunks(list(claims), _CLAIMS_PER_QUERY):
        posts = " UNION ALL ".join(
            f"SELECT id FROM ({_posts_of(claim, thorough)}) claim{number}"
            for number, claim in enumerate(chunk)
        )
        with connection.cursor() as cursor:
            cursor.execute(
                f"""SELECT m.key FROM tagsuggest_mirroredrow m
                WHERE m.post_id IN ({posts}) AND m.public = TRUE AND {still_public} IS NULL""",
                [*[asker] * len(chunk), *parameters],
            )
            keys.update(key for (key,) in cursor.fetchall())
    return keys


def withdraw(host: Host, keys: Collection[str]) -> None:
    """Mirror these rows, and hide their owners' other unshared posts until a sync has come."""
    keys = list(keys)[:_MAX_MIRRORED]
    links = MirroredRow.objects.using(host.database)
    owners = set(links.filter(pk__in=keys).values_list("post__user", flat=True))
    with without_long_waits(host):
        mirror(host, keys)
        is_public = Exists(host.public_rows().filter(host.has_key(OuterRef("key"))))
        unshared = links.filter(~is_public, public=True, post__user__in=owners, post__public=True)
        for chunk in in_chunks(list(unshared.values_list("post", flat=True)[:_MAX_WITHDRAWN])):
            Post.objects.filter(pk__in=chunk).update(public=False)


def _posts_of(claim: Claim, thorough: bool) -> str:
    # A tag's public posts may lie thinly among private ones, and one is proof enough.
    limit = POSTS_PER_CLAIM if claim.pages or thorough else 1
    return f"{_ON_PAGES if claim.pages else _ANYWHERE} LIMIT {limit}".format(
        pages=", ".join(map(str, claim.pages)),
        tag="" if claim.tag is None else f"AND t.tag_id = {claim.tag:d}",
    )


@lru_cache(maxsize=1)
def _still_public(host: Host, second: int) -> tuple[str, Sequence[Any]]:
    """SQL that is NULL unless row `m` is. Kept for a second: a manager may filter by the time."""
    row = host.public_rows().filter(host.has_key(RawSQL("m.key", ()))).values("pk")[:1]
    try:
        sql, parameters = row.query.get_compiler(host.database).as_sql()
    except EmptyResultSet:
        return "NULL", ()
    return f"({sql})", parameters
