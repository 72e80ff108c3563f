"""Making the posts of some host rows agree with those rows."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery

from tagsuggest.engine.identity import tag_id
from tagsuggest.hosts.declaration import Host
from tagsuggest.hosts.merging import merged_post
from tagsuggest.hosts.rows import Row, read_rows
from tagsuggest.models import MirroredRow, Post, Tagging
from tagsuggest.models.changes import Revision, revising
from tagsuggest.models.database import in_chunks
from tagsuggest.store.drafts import PostKey, stored_drafts, stored_ids
from tagsuggest.store.inserting import insert_rows
from tagsuggest.store.writing import apply_drafts


def differing(host: Host, keys: Collection[str], rows: Mapping[str, Row]) -> list[str]:
    """Those of `keys` whose `rows` are not as they were mirrored. It takes no lock."""
    links = MirroredRow.objects.using(host.database)
    # Not a join, for which PostgreSQL may scan every post.
    post_revision = Subquery(Post.objects.filter(pk=OuterRef("post")).values("revision"))
    mirrored = {
        key: digest if revision >= written else "edited"
        for chunk in in_chunks(list(keys))
        for key, digest, revision, written in links.filter(pk__in=chunk).values_list(
            "key", "digest", "revision", post_revision
        )
    }
    return [key for key in keys if mirrored.get(key) != (rows[key].digest if key in rows else None)]


def rows_that_lost(host: Host, tags: Iterable[str]) -> QuerySet[Any, str]:
    """The keys of rows that lack one of these tags, while their post has it."""
    taggings = Tagging.objects.using(host.database).filter(tag__in=list(map(tag_id, tags)))
    taggings = taggings.annotate(key=F("post__mirrored_rows__key")).order_by()
    tagged = host.rows().filter(
        host.has_key(OuterRef("key")), **{host.paths["tags"]: OuterRef("spelling")}
    )
    return taggings.filter(~Exists(tagged), key__isnull=False).values_list("key", flat=True)


def mirror(host: Host, keys: Collection[str]) -> None:
    """Write these rows' posts, in one transaction. Pass at most a few thousand."""
    # Rows are read under the lock, or an older reading could overwrite a newer one.
    with revising() as revision:
        emptied = _write(host, set(keys), revision)
        for chunk in in_chunks(emptied):
            Post.objects.filter(pk__in=chunk).delete_in(revision)


def _write(host: Host, keys: set[str], revision: Revision) -> list[int]:
    """Returns the ids of the posts that are left with no row."""
    groups: dict[PostKey, dict[str, Row]] = defaultdict(dict)
    for key, row in read_rows(host, keys).items():
        groups[row.post_key][key] = row
    posts = {*stored_ids(groups).values(), *_links("post", key__in=keys)}
    stored = stored_drafts(posts)
    ids = {post.key: pk for pk, post in stored.items()}

    # A sibling that has moved elsewhere without a signal is left for the next sync.
    siblings = set(_links("key", post__in=posts)) - keys
    for key, row in read_rows(host, siblings).items():
        if (post := row.post_key) in ids or post in groups:
            groups[post][key] = row

    drafts = [merged_post(post, list(rows.values())) for post, rows in groups.items()]
    ids |= apply_drafts(drafts, stored, revision)
    for chunk in in_chunks(list(posts)):
        MirroredRow.objects.filter(post__in=chunk).delete()
    insert_rows(
        MirroredRow,
        ["key", "post", "public", "digest", "revision"],
        [
            (key, ids[post], row.public, row.digest, revision.number)
            for post, rows in groups.items()
            for key, row in rows.items()
        ],
    )
    return [pk for post, pk in ids.items() if post not in groups]


def _links(column: str, **among: Iterable[Any]) -> Iterator[Any]:
    ((lookup, values),) = among.items()
    for chunk in in_chunks(list(values)):
        yield from MirroredRow.objects.filter(**{lookup: chunk}).values_list(column, flat=True)
