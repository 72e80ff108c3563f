"""Reading the host's rows."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Value
from xxhash import xxh3_64_intdigest

from tagsuggest import limits
from tagsuggest.hosts.declaration import Host, row_key
from tagsuggest.models.posts import in_chunks


class Row(NamedTuple):
    """What the host has stored, which may be past our limits."""

    owner: Any  # The primary key.
    url: str
    title: str
    description: str
    tags: tuple[str, ...]
    time: date | None  # Mostly a datetime.
    public: bool

    @property
    def digest(self) -> int:
        return xxh3_64_intdigest(ascii(tuple(self)).encode()) - (1 << 63)


def read_rows(host: Host, keys: Iterable[str]) -> dict[str, Row]:
    """Those of these rows that exist, and have an owner and a URL that a post can have."""
    return {
        row_key(pk): row
        for chunk in in_chunks(list(host.primary_keys(keys)))
        for pk, row in _read(host, chunk)
        if row.owner is not None and 0 < len(row.url) <= limits.MAX_URL_LENGTH
    }


def _read(host: Host, primary_keys: Collection[Any]) -> Iterator[tuple[Any, Row]]:
    owner_key = host.paths["owner"].removesuffix("_id") + "__pk"
    columns = [host.paths.get(name, Value("")) for name in ("url", "title", "description", "time")]
    rows = host.rows().filter(pk__in=primary_keys)

    # Asked before and after, so that nothing read while a row was private counts as public.
    public = _public_among(host, primary_keys)
    values = list(rows.values_list("pk", owner_key, *columns))
    tags = defaultdict(list)
    for pk, tag in rows.values_list("pk", host.paths["tags"]):
        if tag:
            tags[pk].append(tag)
    public = _public_among(host, public)

    for pk, owner, url, title, description, time in values:
        text = limits.storable(url or "").strip(), title or "", description or ""
        yield pk, Row(owner, *text, tuple(sorted(tags[pk])), time or None, pk in public)


def _public_among(host: Host, primary_keys: Collection[Any]) -> set[Any]:
    # Not a subquery of the rows, for which PostgreSQL would scan the whole table in each batch.
    if not primary_keys:
        return set()
    return set(host.public_rows().filter(pk__in=primary_keys).values_list("pk", flat=True))
