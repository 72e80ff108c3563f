"""The few HTML tags that give a bookmark file its structure.

An HTML parser would not do. These files leave `<` unescaped in titles and never close most
elements, and `html.parser` turns `&copy=2` in a URL into `©=2`.
"""

import html
import re
from collections.abc import Iterator
from html.entities import html5
from typing import NamedTuple

# A tag or comment that has begun always matches, so there is no backtracking.
_TAG = re.compile(
    r"""<!--.*?(?:-->|(?=<dt><a\s)|\Z)
    |<(/?(?:a|body|d[dlt]|h[13r]|html|li|title|ul))(?=[\s/>])
      ((?:=\s*"[^"]*"|=\s*'[^']*'|[^<>=]+|=){0,200})>?""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL | re.ASCII,
)
_ATTRIBUTE = re.compile(r"""([^\s=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_REFERENCE = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|(\w{1,32}));")


class HtmlTag(NamedTuple):
    line: int
    name: str  # Lower case, with its slash if it closes; empty for a comment.
    attributes: str
    source: str  # The tag as written.
    text: str  # From here to the next tag, still escaped.


def html_tags(text: str) -> Iterator[HtmlTag]:
    line, counted = 1, 0
    matches = _TAG.finditer(text)
    match = next(matches, None)
    while match:
        following = next(matches, None)
        line += text.count("\n", counted, match.start())
        counted = match.start()
        after = text[match.end() : following.start() if following else None]
        yield HtmlTag(line, (match[1] or "").lower(), match[2] or "", match[0], after)
        match = following


def attributes_of(tag: HtmlTag) -> dict[str, str]:
    return {
        name.lower(): unescape(double or single or bare)
        for name, double, single, bare in _ATTRIBUTE.findall(tag.attributes)
    }


def unescape(text: str) -> str:
    """Only references that end in a semicolon count."""
    return _REFERENCE.sub(_character, text) if "&" in text else text


def _character(match: re.Match[str]) -> str:
    return html5.get(match[0][1:], match[0]) if match[1] else html.unescape(match[0])
