"""When two URLs are one page, and two spellings one tag.

Both get a 64-bit id derived from their text. The database, the index and every profile thus
agree on ids without asking one another, and no id depends on what anyone else has saved.
The ids are stored: changing a rule here needs a data migration.
"""

import re
import unicodedata
from functools import lru_cache
from hashlib import blake2b

_ORIGIN = re.compile(r"(?ai:(https?))://(?:[^/\\?#]*@)?([^/\\?#]*)")
_URL = re.compile(_ORIGIN.pattern + r"([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.DOTALL)
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
# Only names that never select content: `ref`, `source` and `id` sometimes do.
_TRACKING = re.compile(
    r"(?:utm_\w+|fbclid|gclid|gclsrc|dclid|gbraid|wbraid|gad_source|msclkid|yclid|twclid|ttclid"
    r"|igshid|mc_cid|mc_eid|mkt_tok|_hsenc|_hsmi|_ga|_gl|srsltid|ref_src)(?:=|$)",
    re.IGNORECASE,
)
_ESCAPE_OR_UNSAFE = re.compile(r"%[0-9a-fA-F]{2}|[^!-~]+")
_UNRESERVED = re.compile(r"[\w.~-]", re.ASCII)
_SEPARATORS = re.compile(r"(?<=[^\W\d])[\s_./-]+(?=\w)|(?<=\d)[\s_./-]+(?=[^\W\d])")
# Words that end in s without being the plural of what is left.
_NOT_PLURAL = frozenset({"ftps", "https", "news", "rails", "windows"})


def canonical_url(url: str) -> str:
    """Drop what cannot change the page: host case, default port, credentials, tracking.

    The scheme, `www.`, a trailing slash, parameter order and the fragment all can, so they stay.
    """
    url = url.strip()
    parts = _URL.fullmatch(url)
    if parts is None:
        return url
    scheme, host, path, query, fragment = parts.groups("")
    scheme = scheme.lower()
    host = host.lower().removesuffix(_DEFAULT_PORTS[scheme])
    if not host.isascii():
        host = ".".join(map(_punycode, unicodedata.normalize("NFC", host).split(".")))
    rest = path or "/"
    if query := "&".join(pair for pair in query.split("&") if pair and not _TRACKING.match(pair)):
        rest += "?" + query
    if fragment := fragment.partition(":~:")[0]:  # A text highlight follows `:~:`.
        rest += "#" + fragment
    return f"{scheme}://{host}{_ESCAPE_OR_UNSAFE.sub(_canonical_escape, rest)}"


def page_id(url: str) -> int:
    return _digest(canonical_url(url))


def host_of(url: str) -> str:
    """The host without `www.`, or "" for what is no web address."""
    parts = _ORIGIN.match(url)
    return parts[2].lower().removeprefix("www.") if parts else ""


def fold(text: str) -> str:
    """Case-folded and Unicode-normalised."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


def tag_key(spelling: str) -> str:
    """The form in which tags are compared and ordered."""
    return " ".join(fold(spelling).split())


@lru_cache(maxsize=1 << 15)
def tag_id(spelling: str) -> int:
    return _digest(tag_key(spelling))


@lru_cache(maxsize=1 << 15)
def variant_key(spelling: str) -> str:
    """What a tag shares with its case, separator and plural variants. Only the index stores it."""
    return singular(_SEPARATORS.sub("", tag_key(spelling)))


def singular(word: str) -> str:
    """A stem that an English noun shares with its regular plural; not always a word."""
    if len(word) < 4 or word in _NOT_PLURAL:
        return word
    if word[-1] == "s" and word[-2] != "s":
        word = word[:-1]
    if len(word) > 4 and word.endswith("ie"):
        return word[:-2] + "y"
    if len(word) > 3 and word.endswith(("che", "she", "sse", "xe")):
        return word[:-1]
    return word


def _digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


def _punycode(label: str) -> str:
    # The "idna" codec would merge straße.de with strasse.de. Labels end at 63 characters.
    if label.isascii() or len(label) > 63:
        return label
    return "xn--" + label.encode("punycode").decode()


def _canonical_escape(match: re.Match[str]) -> str:
    text = match[0]
    if text[0] != "%":
        return "%" + text.encode().hex("%").upper()
    character = chr(int(text[1:], 16))
    return character if _UNRESERVED.match(character) else text.upper()
