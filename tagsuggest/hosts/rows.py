"""Reading the host's rows."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Q, Value
from xxhash import xxh3_64_intdigest

from tagsuggest import limits
from tagsuggest.engine.identity import page_id
from tagsuggest.hosts.declaration import Host, row_key
from tagsuggest.models.database import in_chunks
from tagsuggest.store.drafts import PostKey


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
    def post_key(self) -> PostKey:
        return self.owner, page_id(self.url)

    @property
    def digest(self) -> int:
        return xxh3_64_intdigest(ascii(tuple(self)).encode()) - (1 << 63)


def read_rows(host: Host, keys: Iterable[str]) -> dict[str, Row]:
    """Those of these rows that exist, and have an owner and a URL that a post can have."""
    rows: dict[str, Row] = {}
    for chunk in in_chunks(list(host.primary_keys(keys))):
        rows |= read_rows_where(host, Q(pk__in=chunk))
    return rows


def read_rows_where(host: Host, which: Q) -> dict[str, Row]:
    """Likewise, by a filter on the primary key that a few thousand rows meet at most."""
    owner_key = host.paths["owner"].removesuffix("_id") + "__pk"
    columns = [host.paths.get(name, Value("")) for name in ("url", "title", "description", "time")]
    rows = host.rows().filter(which)
    # Not a subquery of the rows, for which PostgreSQL would scan the whole table in each batch.
    public_keys = host.public_rows().filter(which).values_list("pk", flat=True)

    # Asked before and after, so that nothing read while a row was private counts as public.
    public = set(public_keys)
    values = list(rows.values_list("pk", owner_key, *columns))
    tags = defaultdict(list)
    for pk, tag in rows.values_list("pk", host.paths["tags"]):
        if tag:
            tags[pk].append(tag)
    if public:
        public &= set(public_keys.all())

    read = {}
    for pk, owner, stored_url, title, description, time in values:
        url = limits.storable(stored_url or "").strip()
        if owner is not None and 0 < len(url) <= limits.MAX_URL_LENGTH:
            text = url, title or "", description or ""
            names = tuple(sorted(tags[pk]))
            read[row_key(pk)] = Row(owner, *text, names, time or None, pk in public)
    return read
