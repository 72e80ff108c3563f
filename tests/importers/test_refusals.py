import gzip
import io

import pytest

from tagsuggest import limits
from tagsuggest.importers import RefusedFile, json_formats, open_export, read_bookmarks
from tests.importers.samples import SAMPLES, json_lines, netscape, read

ENTITIES = '<?xml version="1.0"?><!DOCTYPE p [<!ENTITY a "aaaa">]><posts><post href="&a;"/></posts>'
REFUSED = {
    "prose": ("Dear diary,\nnothing happened.", "no bookmark export"),
    "web page": ('<html><dl><dt><a href="https://a.example/">A</a></dl>', "no bookmark export"),
    "other csv": ("name,age\nAl,3\n", "no bookmark export"),
    "other json": ('{\n  "roots": {}\n}', "no bookmark export"),
    "other json lines": ('{"level": "info"}\n', "Has no `url`"),
    "image": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "no bookmark export"),
    "zip": (b"PK\3\4" + bytes(30), "Unpack it"),
    "cut gzip": (gzip.compress(SAMPLES["json lines"].encode())[:-9], "cannot be read"),
    "cut utf-16": (SAMPLES["netscape"].encode("utf-16")[:-1], "cut short"),
    "cut xml": (SAMPLES["xml"][:-12], "Line 5: Not valid XML"),
    "cut json": (SAMPLES["pinboard"][:-30], "Line 5: Not valid JSON"),
    "commented json": ('// Mine\n[\n  {\n    "href": "a"\n  }\n]', "text before the start"),
    "entities": (ENTITIES, "DOCTYPE"),
    "deep json": ("[" * 100_000, "nested too deeply"),
    "deep xml": ("<posts>" + "<a>" * 200, "nested over 100"),
    "deep folders": (netscape("<DL>" * 200), "nested over 100"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause_before_any_entry_is_given(name):
    content, cause = REFUSED[name]
    data = content.encode() if isinstance(content, str) else content
    with pytest.raises(RefusedFile, match=cause):
        next(read_bookmarks(io.BytesIO(data)))


def test_size_counts_after_decompression():
    packed = gzip.compress(SAMPLES["json lines"].encode() * 10_000)
    assert len(packed) < 2**20
    with pytest.raises(RefusedFile, match="limit of 1 MiB"):
        read(packed, max_bytes=2**20)


@pytest.mark.parametrize("limit", ["MAX_EXPORT_BYTES", "MAX_EXPORT_ENTRIES"])
def test_only_json_lines_may_pass_the_limits_of_memory(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    assert len(read(SAMPLES["json lines"])) == 2
    with pytest.raises(RefusedFile, match="over the limit"):
        read(SAMPLES["netscape"])


def test_too_many_lines(monkeypatch):
    monkeypatch.setattr(limits, "MAX_EXPORT_LINES", 1)
    with pytest.raises(RefusedFile, match="1 lines"):
        read(SAMPLES["json lines"])


def test_an_endless_line_is_skipped_and_the_next_keeps_its_number(monkeypatch):
    monkeypatch.setattr(json_formats, "MAX_LINE_LENGTH", 50)
    long, short = read(json_lines({"url": "a" * 200}, {"url": "b"}))
    assert ("over 50 characters" in long.reason, short.line) == (True, 2)


def test_missing_files_and_unknown_encodings(tmp_path):
    with pytest.raises(RefusedFile, match="No such file"):
        next(read_bookmarks(tmp_path / "absent"))
    with pytest.raises(RefusedFile, match="no encoding called"):
        read(SAMPLES["xml"], encoding="klingon")


@pytest.mark.parametrize(
    ("data", "note"),
    [
        (b"", "empty"),
        (SAMPLES["netscape"].encode("cp1252"), "Read as cp1252"),
        (b"url,Schlagworte\na.example,x", "left out: 'Schlagworte'"),
        (b"url,tags\na.example,x y", "split at spaces"),
    ],
)
def test_assumptions_are_noted_and_the_stream_stays_open(data, note):
    stream = io.BytesIO(data)
    with open_export(stream) as export:
        assert [note in text for text in export.notes] == [True]
    assert not stream.closed
