"""Writes posts as JSON Lines or Netscape HTML, either of which imports as the same posts."""

import html
import io
import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import IO, Any

from django.contrib.auth import get_user_model
from django.utils import timezone

from tagsuggest.limits import InvalidInput
from tagsuggest.models import Post
from tagsuggest.models.database import in_chunks
from tagsuggest.store.api import user_key
from tagsuggest.store.drafts import Draft, stored_drafts

_HTML_HEAD = """<!DOCTYPE NETSCAPE-Bookmark-file-1>
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
<TITLE>Bookmarks</TITLE>
<H1>Bookmarks</H1>
<DL><p>
"""
_PLAIN_TAG = re.compile(r"(?:[^\W_]|[+#.-])+")


def export_bookmarks(stream: IO[Any], user: Any = None, format: str = "jsonl") -> int:
    """Write one user's posts, or everyone's, private ones included. Returns how many.

    A text stream gets text, and any other UTF-8.
    """
    if format not in FORMATS:
        raise InvalidInput("format", f"Must be one of {', '.join(FORMATS)}.")
    head, line_of, foot = FORMATS[format]
    posts = Post.objects.all()
    if user is not None:
        posts = posts.filter(user=user_key(user))

    def write(text: str) -> None:
        stream.write(text if isinstance(stream, io.TextIOBase) else text.encode())

    count = 0
    write(head)
    for batch in _batches(list(posts.order_by("pk").values_list("pk", flat=True))):
        write("".join(line_of(post, name) for post, name in batch))
        count += len(batch)
    write(foot)
    return count


def _batches(ids: list[int]) -> Iterator[list[tuple[Draft, str]]]:
    model: Any = get_user_model()
    for chunk in in_chunks(ids):
        posts = stored_drafts(chunk).values()
        users = model._base_manager.filter(pk__in={post.user for post in posts})
        names = dict(users.values_list("pk", model.USERNAME_FIELD))
        yield [(post, str(names[post.user])) for post in posts if post.user in names]


def _json_line(post: Draft, username: str) -> str:
    fields = {
        "user": username,
        "url": post.url,
        "title": post.title,
        "description": post.description,
        "tags": post.tags,
        "private_tags": post.private_tags,
        "time": _time(post).isoformat().replace("+00:00", "Z"),
        "private": not post.public,
    }
    return json.dumps(fields, ensure_ascii=False) + "\n"


def _html_item(post: Draft, username: str) -> str:
    """Other programs ignore the attributes after TAGS, which say what the format cannot."""
    attributes = {
        "HREF": post.url,
        "ADD_DATE": str(int(_time(post).timestamp())),
        "PRIVATE": "0" if post.public else "1",
        "TAGS": ",".join(post.tags),
        "TIME": _time(post).isoformat(),
        "USER": username,
    }
    if post.private_tags or not all(map(_PLAIN_TAG.fullmatch, post.tags)):
        attributes["TAG_LIST"] = json.dumps(post.tags, ensure_ascii=False)
        attributes["PRIVATE_TAGS"] = json.dumps(post.private_tags, ensure_ascii=False)
    written = " ".join(f'{name}="{_escape(value)}"' for name, value in attributes.items())
    description = f"<DD>{_escape(post.description)}\n" if post.description else ""
    return f"<DT><A {written}>{_escape(post.title)}</A>\n{description}"


def _escape(text: str) -> str:
    # Written plainly, these would come back as a line feed, and as the start of linkding's notes.
    return html.escape(text).replace("\r", "&#13;").replace("[linkding-", "&#91;linkding-")


def _time(post: Draft) -> datetime:
    time = post.created
    assert time is not None
    if timezone.is_naive(time):
        time = timezone.make_aware(time, timezone.get_default_timezone())
    return time.astimezone(UTC)


# What comes first, what each post becomes, and what comes last.
FORMATS = {"jsonl": ("", _json_line, ""), "html": (_HTML_HEAD, _html_item, "</DL><p>\n")}
