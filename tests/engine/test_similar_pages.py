"""Similar titles on a site that is too large for every page to be compared."""

from random import Random

import pytest

from tagsuggest.engine import indexing, similar
from tagsuggest.engine.posts import PostRecord
from tagsuggest.evaluation.site import MemorySite
from tests import plain_formulas as plain


def post(number, title, public=True, user="ann"):
    return PostRecord(number, user, number, f"u{number}", title, "", ("tag",), number, public)


@pytest.mark.parametrize("share_public", [0, 0.5, 1])
def test_the_shortlist_holds_the_truly_nearest(share_public):
    random = Random(0)

    def title():
        return " ".join(f"w{int(random.paretovariate(0.5))}" for _ in range(5))

    posts = [post(number, title(), random.random() < share_public) for number in range(600)]
    query = post(-1, title())
    plain_posts = [plain.PlainPost("ann", one.page, one.title, ["tag"], True, ()) for one in posts]
    expected = plain.page_preference(-1, query.title, plain_posts, with_similar=True)
    assert len(expected) > 300

    with MemorySite(posts).evidence(query) as evidence:
        (pages, _), cosines = evidence.similar_pages()
    found = sorted((expected[page] for page in pages.tolist()), reverse=True)
    assert found[:50] == pytest.approx(sorted(expected.values(), reverse=True)[:50])
    assert cosines / cosines.sum() == pytest.approx([expected[p] / sum(found) for p in pages])


def test_a_common_word_keeps_its_shortest_titles_and_still_counts_for_the_others(monkeypatch):
    for module in indexing, similar:
        monkeypatch.setattr(module, "PAGES_PER_WORD", 3)
    posts = [post(number, f"common filler{number}") for number in range(10)]
    posts += [post(10, "common"), post(11, "common rare one two"), post(12, "rare one two")]
    posts += [post(number, f"other{number}") for number in range(13, 200)]
    with MemorySite(posts).evidence(post(-1, "common rare")) as evidence:
        pages, found = evidence.similar_pages()
    cosines = dict(zip(pages.ids, found, strict=True))
    assert len(cosines) == 5
    assert 10 in cosines
    assert cosines[11] > cosines[12]
