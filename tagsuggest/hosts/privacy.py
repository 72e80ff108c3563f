"""Asking the host whether the rows behind an answer are still public. Unsharing may be silent."""

import time
from collections.abc import Collection, Hashable, Sequence
from functools import lru_cache
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connections
from django.db.models import Exists, OuterRef
from django.db.models.expressions import RawSQL

from tagsuggest.hosts.claims import Claims
from tagsuggest.hosts.declaration import Host
from tagsuggest.hosts.guards import without_long_waits
from tagsuggest.hosts.mirroring import mirror
from tagsuggest.models import MirroredRow, Post
from tagsuggest.models.database import in_chunks
from tagsuggest.store.reading import raw_user_key

_SELECTS_PER_QUERY = 200
_MAX_MIRRORED = 500
_MAX_WITHDRAWN = 5_000


def unshared_rows(host: Host, user: Hashable, claims: Claims, thorough: bool) -> set[str]:
    """The keys of the rows behind these claims that are no longer public."""
    keys: set[str] = set()
    for selects in in_chunks(list(claims.selects(thorough)), _SELECTS_PER_QUERY):
        connection = connections[host.database]
        asker = raw_user_key(user)
        posts = " UNION ALL ".join(f"SELECT id FROM ({sql}) c{n}" for n, sql in enumerate(selects))
        still_public, parameters = _still_public(host, int(time.monotonic()))
        with connection.cursor() as cursor:
            cursor.execute(
                f"""SELECT m.key FROM tagsuggest_mirroredrow m
                WHERE m.post_id IN ({posts}) AND m.public = TRUE AND {still_public} IS NULL""",
                [*[asker] * posts.count("%s"), *parameters],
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


@lru_cache(maxsize=1)
def _still_public(host: Host, second: int) -> tuple[str, Sequence[Any]]:
    """SQL that is NULL unless row `m` is. Kept for a second: a manager may filter by the time."""
    row = host.public_rows().filter(host.has_key(RawSQL("m.key", ()))).values("pk")[:1]
    try:
        sql, parameters = row.query.get_compiler(host.database).as_sql()
    except EmptyResultSet:
        return "NULL", ()
    return f"({sql})", parameters
