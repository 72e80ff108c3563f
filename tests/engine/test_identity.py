import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagsuggest.engine.identity import canonical_url, page_id, tag_id, variant_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://Example.ORG/a", "HTTPS://example.org/a"),
        ("https://example.org", "https://example.org:443/"),
        ("https://example.org/a?utm_source=x&id=3&fbclid=y", "https://example.org/a?id=3"),
        ("https://example.org/a?UTM_medium=x", "https://example.org/a?"),
        ("https://user:secret@example.org/a", "https://example.org/a"),
        ("https://example.org/%7eme/caf%c3%a9", "https://example.org/~me/café"),
        ("https://bücher.example/", "https://xn--bcher-kva.example/"),
        ("https://example.org/a#:~:text=quoted", " https://example.org/a# "),
    ],
)
def test_one_page(one, other):
    assert page_id(one) == page_id(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("https://video.example/watch?v=a", "https://video.example/watch?v=b"),
        ("https://example.org/item?id=1", "https://example.org/item?id=2"),
        ("https://example.org/a?ref=main", "https://example.org/a?ref=dev"),
        ("https://example.org/Page", "https://example.org/page"),
        ("https://example.org/a%2Fb", "https://example.org/a/b"),
        ("https://example.org/#/inbox", "https://example.org/#/sent"),
        ("https://example.org:8443/", "https://example.org/"),
        ("http://example.org:443/", "http://example.org/"),
        ("https://straße.example/", "https://strasse.example/"),
        ("https://one.example\\@two.example/", "https://two.example/"),
        ("https://example.org/?next=utm_source", "https://example.org/"),
    ],
)
def test_different_pages(one, other):
    assert page_id(one) != page_id(other)


@given(
    st.sampled_from(["", "http://", "https://a.example/"]), st.text(st.characters(codec="utf-8"))
)
def test_any_text_has_a_canonical_form(start, rest):
    assert page_id(start + rest) == page_id(f" {start}{rest} ")
    assert isinstance(canonical_url(start + rest), str)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("VPN", "vpn"),
        ("Über", "u\u0308ber"),
        ("STRASSE", "straße"),
        ("ＡＩ", "ai"),
        ("a  b", "a b"),
    ],
)
def test_one_tag(one, other):
    assert tag_id(one) == tag_id(other)


def test_plurals_and_symbols_are_tags_of_their_own():
    tags = ["http", "https", "new", "news", "law", "laws", "c", "c++", "c#", "uber", "über"]
    assert len(set(map(tag_id, tags))) == len(tags)


@pytest.mark.parametrize(
    "tags",
    [
        ["web-dev", "web_dev", "WebDev", "web dev"],
        ["law", "Laws"],
        ["library", "libraries"],
        ["movie", "movies"],
        ["box", "boxes"],
        ["cache", "caches"],
        ["class", "classes"],
        ["node.js", "nodejs"],
    ],
)
def test_variants(tags):
    assert len(set(map(variant_key, tags))) == 1


@pytest.mark.parametrize(
    "tags", [["c", "c++", "c#"], ["http", "https"], ["new", "news"], [".net", "net"], ["1.1", "11"]]
)
def test_not_variants(tags):
    assert len(set(map(variant_key, tags))) == len(tags)
