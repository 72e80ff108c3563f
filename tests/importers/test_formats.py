import csv
import gzip
import json
from pathlib import Path

import pytest

from tagsuggest.importers import Entry, Skipped, read_bookmarks, source
from tests.importers.samples import EXPECTED, SAMPLES, json_lines, netscape, read

REAL_EXPORTS = Path(__file__).parents[3] / "shared" / "formats"
SAVED_AS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_the_same_bookmarks_however_it_was_saved(name, saved_as):
    entries = read(SAVED_AS[saved_as](SAMPLES[name]))
    assert [(entry.url, entry.title, entry.tags, entry.time) for entry in entries] == EXPECTED
    assert not any(entry.private or entry.user or entry.description for entry in entries)


@pytest.mark.skipif(not REAL_EXPORTS.exists(), reason="needs ../shared/formats")
def test_real_exports_give_their_known_number_of_entries():
    with (REAL_EXPORTS / "EXPECTED.tsv").open() as table:
        known = {row["file"]: int(row["entries"]) for row in csv.DictReader(table, delimiter="\t")}
    found = {name: list(read_bookmarks(REAL_EXPORTS / name)) for name in known}
    assert {name: len(entries) for name, entries in found.items()} == known
    reasons = {e.reason for entries in found.values() for e in entries if isinstance(e, Skipped)}
    assert reasons == {"A saved search of Firefox, not a page."}


@pytest.mark.parametrize(
    ("name", "lines"),
    [("netscape", [3, 4]), ("xml", [3, 5]), ("pinboard", [2, 4]), ("spreadsheet", [4, 6])],
)
def test_an_entry_knows_the_line_where_it_starts(name, lines):
    assert [entry.line for entry in read(SAMPLES[name])] == lines


def test_an_encoding_shows_even_after_much_ascii():
    rows = "url,title\n" + "https://a.example/,Plain\n" * 9000
    assert read(f"{rows}https://b.example/,Café\n".encode("cp1252"))[-1].title == "Café"
    assert (
        read(f"{rows}https://b.example/,Да\n".encode("koi8-r"), encoding="koi8-r")[-1].title == "Да"
    )


def test_past_the_sample_utf8_is_read_and_other_bytes_are_named(monkeypatch):
    monkeypatch.setattr(source, "_SAMPLE", 64)
    rows = "url,title\n" + "https://a.example/,Plain\n" * 9 + "https://b.example/,Café\n"
    assert read(rows)[-1].title == "Café"
    assert "title: Has bytes of another encoding" in read(rows.encode("cp1252"))[-1].reason
    for start in ("", "x"):  # One of these has the sample end inside a letter.
        assert read(f"url,title\na.example,{start}{'Я' * 99}")[0].title == start + "Я" * 99


def test_a_nul_is_not_blamed_on_the_encoding():
    [skipped] = read(json_lines({"url": "a", "title": "\0"}))
    assert ("NUL" in skipped.reason, "encoding" in skipped.reason) == (True, False)


def test_bad_json_lines_are_skipped_with_their_line_and_reason():
    good = {"user": 7, "url": "https://a.example/", "title": 1984, "split": "test"}
    bad = [{"title": "x"}, {"url": "x", "tags": [1]}, {"url": "x", "title": "\0"}, []]
    first, *skipped, last = read(json_lines(good, *bad) + '\n{"url":\n' + json_lines(good))
    assert (first.user, first.title, first.split, last.line) == ("7", "1984", "test", 8)
    assert [(entry.line, entry.reason.split()[0]) for entry in skipped] == [
        (2, "Has"),
        (3, "tags:"),
        (4, "title:"),
        (5, "Not"),
        (7, "Not"),
    ]


def test_broken_csv_rows_are_skipped_not_misread():
    rows = 'url,title\nhttps://a.example/,A\nhttps://b.example/,B, b\nTotal,2\nc.example,"C\nx,y\n'
    first, extra_cell, footer, open_quote = read(rows)
    assert isinstance(first, Entry)
    assert (extra_cell.line, footer.line, open_quote.line) == (3, 4, 5)
    assert "More cells" in extra_cell.reason
    assert "to line 6" in open_quote.reason


def test_unescaped_html_stays_text():
    [entry] = read(
        netscape(
            '<DT><A HREF="javascript:a>b&amp;&reg=1">if a<b &amp; <i>c</i></A>\n'
            '<DD>See <a href="https://other.example/">this</a>\n<ul><li>too</ul>'
        )
    )
    assert (entry.url, entry.title) == ("javascript:a>b&&reg=1", "if a<b & <i>c</i>")
    assert entry.description == 'See <a href="https://other.example/">this</a>\n<ul><li>too</ul>'


def test_a_link_cut_before_its_private_mark_is_skipped():
    _, cut = read(SAMPLES["netscape"].split(' ADD_DATE="1617')[0])
    assert cut == Skipped(4, "The link is cut short.")


def test_folders_become_tags_only_on_request():
    text = netscape("""<DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Leiste</H3><DL><p>
        <DT><H3>CI/CD</H3><DD>About the folder<DL><p><DT><A HREF="a" TAGS="x">A</A></DL><p>
        <DT><A HREF="b">B</A></DL><p>""")
    assert [(entry.tags, entry.description) for entry in read(text)] == [(("x",), ""), ((), "")]
    assert [entry.tags for entry in read(text, folders_as_tags=True)] == [("x", "CI/CD"), ()]
    filed, unsorted = read(SAMPLES["raindrop"], folders_as_tags=True)
    assert (filed.tags[2:], unsorted.tags) == (("Trips", "France"), ())


@pytest.mark.parametrize(
    ("text", "options", "tags"),
    [
        (netscape('<DT><A HREF="a" PRIVATE="0" TAGS="a b">'), {}, ("a", "b")),
        (netscape('<DT><A HREF="a" PRIVATE="0" TAGS="a b">'), {"tag_separator": ","}, ("a b",)),
        (netscape('<DT><A HREF="a" TAGS="a b">'), {}, ("a b",)),
        ('url,tags\na.example,a b\nb.example,"c,d"', {}, ("a b",)),
        ("url,tags\na.example,a b;c", {}, ("a b", "c")),
        ("url,tags,time_added\na.example,a b,1", {}, ("a b",)),
    ],
)
def test_the_whole_file_shows_what_separates_tags(text, options, tags):
    assert read(text, **options)[0].tags == tags


@pytest.mark.parametrize(
    ("text", "private"),
    [
        (json.dumps([{"href": "a", "extended": "", "tags": "x .net for:al"}]), (".net", "for:al")),
        ('<posts user="u"><post href="a" tag="x .net for:al"/></posts>', (".net", "for:al")),
        (netscape('<DT><A HREF="a" TAGS="x,.net">', "Pinboard Bookmarks"), (".net",)),
        ('<posts total="1"><post href="a" tag="x .net for:al"/></posts>', ("for:al",)),
        (netscape('<DT><A HREF="a" TAGS="x,.net,For:al">'), ("For:al",)),
        (json_lines({"url": "a", "tags": ["x", ".net"], "private_tags": ["X"]}), ("x",)),
    ],
)
def test_private_tags(text, private):
    [entry] = read(text)
    assert entry.private_tags == private
    assert ".net" in entry.tags


@pytest.mark.parametrize(
    "text",
    [
        netscape('<DT><A HREF="a" PRIVATE="1">'),
        netscape("<dt><a href=a private>"),
        '<posts><post href="a" shared="no"/></posts>',
        '<posts><post href="a" private="yes"/></posts>',
        "url,Is Private\na.example,WAHR",
        "url,public\na.example,",
        "url,visibility\na.example,friends",
        json_lines({"url": "a", "shared": False}),
    ],
)
def test_any_mark_short_of_public_is_private(text):
    assert read(text)[0].private


def test_linkding_notes_and_states_are_told_apart():
    link = '<DT><A HREF="a" TAGS="x,linkding:bookmarks.archived">A</A>'
    [entry] = read(netscape(f"{link}<DD>Shown[linkding-notes]Mine[/linkding-notes]"))
    assert (entry.tags, entry.description, entry.notes) == (("x",), "Shown", "Mine")
