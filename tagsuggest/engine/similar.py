"""The pages whose titles are nearest to a text, by the cosine of their TF-IDF vectors."""

from math import sqrt

import numpy as np

from tagsuggest.engine.arrays import NO_FLOATS, Floats, Groups, Ints, best, places_in
from tagsuggest.engine.indexing import PAGES_PER_WORD
from tagsuggest.engine.sparse import Tally
from tagsuggest.engine.visible import Pages, VisiblePosts

_WORDS_SEARCHED = 64  # Of a very long text, the weightiest words choose the shortlist.


def similar_pages(visible: VisiblePosts, words: Tally, count: int) -> tuple[Pages, Floats]:
    """The `count` pages nearest to these word counts, with their cosines.

    The index's own weights give them if they are current and whole. Otherwise those only
    choose a shortlist, for which the cosines are worked out afresh.
    """
    if not (len(words.keys) and count and visible.page_count):
        return Pages(), NO_FLOATS
    index = visible.public.index
    places = places_in(index.words, words.keys)
    word_idf = visible.idf(words.keys, places)
    weights = words.values * word_idf
    length = sqrt(weights.dot(weights))
    if visible.is_as_built and _is_whole(index.word_spread[places].tolist()):
        pages, products = _indexed(visible, places, words.values, count)
        return pages, products.astype(float) / length

    searched = best(weights, words.keys, _WORDS_SEARCHED)
    shortlist = count + count // 4 + 8
    pages, _ = _indexed(visible, places[searched], words.values[searched], shortlist)
    if visible.profile.unindexed_count:
        own = _unindexed(visible, words.keys[searched], (weights * word_idf)[searched], shortlist)
        pages = pages.plus(visible.pages(own))
        by_id = Groups.by(pages.ids)
        pages = pages.where(by_id.order[by_id.starts])
    return _nearest(visible, pages, Tally(words.keys, weights / length), count)


def _is_whole(spreads: list[float]) -> bool:
    return len(spreads) <= _WORDS_SEARCHED and max(spreads) <= PAGES_PER_WORD


def _indexed(
    visible: VisiblePosts, places: Ints, counts: Floats, limit: int
) -> tuple[Pages, Floats]:
    if not visible.public.page_count:
        return Pages(), NO_FLOATS
    rows, products = visible.public.pages_matching(places, counts, limit)
    return Pages(visible.public.index.pages[rows], rows), products


def _unindexed(visible: VisiblePosts, words: Ints, weights: Floats, shortlist: int) -> Ints:
    profile = visible.profile
    slots, rows, counts = profile.words.rows_with(words, PAGES_PER_WORD)
    rows, products = Tally.of(rows, weights[slots] * counts)
    if profile.unindexed_count < len(profile.ids):
        unindexed = profile.unindexed[rows]
        rows, products = rows[unindexed], products[unindexed]
    pages = profile.pages[rows]
    # A title's number of words is a rough stand-in for its norm, so take twice as many.
    return pages[best(products / np.sqrt(profile.words.rows.lengths(rows)), pages, 2 * shortlist)]


def _nearest(visible: VisiblePosts, pages: Pages, query: Tally, count: int) -> tuple[Pages, Floats]:
    slots, words, weights = visible.tfidf(pages)
    products = np.bincount(slots, weights * query.get(words))
    norms = np.sqrt(np.bincount(slots, weights * weights))
    matching = products.nonzero()[0]  # A withdrawn title may have been the only match.
    # Rounded, so that ties do not depend on the order of addition.
    cosines = (products[matching] / norms[matching]).round(12)
    nearest = best(cosines, pages.ids[matching], count)
    return pages.where(matching[nearest]), cosines[nearest]
