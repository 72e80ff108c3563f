"""Whatever the bytes, reading ends, with entries that can be stored or with a refusal."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagsuggest import limits
from tagsuggest.importers import Entry, RefusedFile
from tagsuggest.importers.fields import ALIASES
from tests.importers.samples import SAMPLES, json_lines, netscape, read

FRAGMENTS = [
    *"<>\"'=,;|\t\n\r\0&[]{}:/\\",
    *(
        "<DL>",
        "</DL>",
        "<DT>",
        "<DD>",
        "<A ",
        "</A>",
        "<!--",
        "&#",
        "&#xD800;",
        "\\ud800",
        "9" * 30,
    ),
]
splices = st.tuples(
    st.integers(0, 400),
    st.integers(0, 30),
    st.sampled_from(FRAGMENTS).map(str.encode) | st.binary(max_size=4),
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=20),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)
dates = st.lists(
    st.sampled_from([*"0129-+:/., TZ٣²", "2024", "31", "99", "Mar", "pm", "GMT", "e9", "h"])
).map("".join)


def check(data, **options):
    try:
        entries = read(data, **options)
    except RefusedFile as refusal:
        entries = []
        assert str(refusal).encode()  # noqa: PT017
    lines = [entry.line for entry in entries]
    assert lines == sorted(lines)
    for entry in entries:
        if not isinstance(entry, Entry):
            assert entry.reason.encode()
            continue
        assert limits.clean_url(entry.url) == entry.url
        assert limits.clean_title(entry.title) == entry.title
        assert limits.clean_description(entry.description) == entry.description
        assert limits.clean_tagging(entry.tags, entry.private_tags) == entry[5:7]
        assert entry.time is None or not entry.time.utcoffset()


@given(st.binary(max_size=200))
def test_any_bytes(data):
    check(data)


@settings(max_examples=400)
@given(st.sampled_from(list(SAMPLES.values())), st.lists(splices, max_size=4), st.booleans())
def test_damaged_exports(sample, damage, folders_as_tags):
    data = sample.encode()
    for start, length, insert in damage:
        data = data[:start] + insert + data[start + length :]
    check(data, folders_as_tags=folders_as_tags)


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(list(ALIASES)), json_values, max_size=3))
def test_any_json_in_any_field(fields):
    check(json_lines({"url": "https://a.example/", **fields}), folders_as_tags=True)


@settings(max_examples=300)
@given(dates, st.sampled_from([None, True, False]))
def test_any_date(date, day_first):
    check(json_lines({"url": "https://a.example/", "time": date}), day_first=day_first)


@pytest.mark.parametrize(
    "unit", ["<!--", '<a "="', "<a x='", "<", " ", "&#1", '"', '",', "=", "<dd><a ", "a-", "<?"]
)
def test_repetition_does_not_hang(unit):
    """A reader that is quadratic takes minutes over these."""
    run = unit * (200_000 // len(unit))
    for text in [run, netscape(f"<DT><A HREF=a {run}")[:-8], f"url\n{run}", f"<posts>{run}"]:
        check(text)
