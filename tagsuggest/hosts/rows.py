"""Reading the host's rows."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import F, Value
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
    columns = [
        F(host.paths[name]) if name in host.paths else Value("")
        for name in ("url", "title", "description", "time")
    ]
    owner_key = host.paths["owner"].removesuffix("_id") + "__pk"
    found = {}
    for chunk in in_chunks(list(host.primary_keys(keys))):
        rows = host.rows().filter(pk__in=chunk)
        values = list(rows.values_list("pk", owner_key, *columns, host.is_public()))
        tags = defaultdict(list)
        # Publicity is read with the tags too, in case a row was unshared and tagged meanwhile.
        private = set()
        for pk, tag, public in rows.values_list("pk", host.paths["tags"], host.is_public()):
            if tag:
                tags[pk].append(tag)
            if not public:
                private.add(pk)
        for pk, owner, url, title, description, time, public in values:
            url = limits.storable(url or "").strip()
            if owner is not None and 0 < len(url) <= limits.MAX_URL_LENGTH:
                found[row_key(pk)] = Row(
                    owner,
                    url,
                    title or "",
                    description or "",
                    tuple(sorted(tags.get(pk, ()))),
                    time or None,
                    bool(public) and pk not in private,
                )
    return found
