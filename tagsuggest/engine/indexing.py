"""Building the shared index."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from tagsuggest.engine.arrays import Floats, Ints, ints, numbered, run_starts, slots_of
from tagsuggest.engine.identity import tag_id
from tagsuggest.engine.index import ALL_PAGES, Index
from tagsuggest.engine.postings import Postings
from tagsuggest.engine.posts import PostRecord
from tagsuggest.engine.sparse import Entries, Rows, Tally
from tagsuggest.engine.tag_names import SpellingCounter
from tagsuggest.engine.text import TITLES, Analyzer, host_word, word_counts, word_ids
from tagsuggest.engine.tfidf import idf

# These bound the work that a very common word, host or tag causes, whatever the site's size.
PAGES_PER_WORD = 1_000
_PAGES_PER_GROUP = 60
_LATEST_PAGES = 1_000

_CHUNK = 1_000  # Small enough for the processor's cache, and to spare the garbage collector.
_YEAR = 365 * 86_400


def build_index(
    posts: Iterable[PostRecord] = (), revision: int = -1, analyzer: Analyzer = TITLES
) -> Index:
    """Index what is public of `posts`, which are read once and not kept."""
    spellings = SpellingCounter()
    ids, pages, hosts, times, words, tags = _read(posts, analyzer, spellings)
    by_page, by_id = np.lexsort((ids, pages)), ids.argsort()
    post_rows = np.argsort(by_page)
    words, tags = (Rows.of(rows.entries(by_page), len(ids)) for rows in (words, tags))

    first_posts = run_starts(pages[by_page]).nonzero()[0]
    page_posts = np.append(first_posts, len(ids))
    vocabulary, words = _by_place(words)
    page_words, page_tags = _summed(words, page_posts), _summed(tags, page_posts)
    page_times = np.maximum.reduceat(times[by_page], first_posts)
    word_spread = np.bincount(page_words.keys, minlength=len(vocabulary) + 1).astype(float)
    tag_totals = Tally.of(tags.keys)
    groups, group_pages = _groups(hosts[by_page[first_posts]], page_tags, page_times)
    return Index(
        revision=revision,
        pages=pages[by_page[first_posts]],
        page_posts=np.append(page_posts, len(ids)),
        page_words=page_words.padded(),
        page_tags=page_tags.padded(),
        page_freshness=_freshness(page_times),
        post_ids=ids[by_id],
        post_rows=post_rows[by_id],
        post_words=words,
        post_tags=tags,
        words=vocabulary,
        word_spread=word_spread,
        word_pages=_inverted(page_words, word_spread),
        groups=groups,
        group_pages=group_pages.padded(),
        tags=tag_totals,
        tag_names=spellings.names(tag_totals, post_rows),
    )


def tag_counts(tag_lists: Sequence[Sequence[str]]) -> Entries:
    """Posts × tags."""
    slots = slots_of(map(len, tag_lists))
    keys = ints(map(tag_id, chain.from_iterable(tag_lists)))
    return Entries(slots, keys, np.ones(len(keys), np.float32))


class _Columns(NamedTuple):
    ids: Ints
    pages: Ints
    hosts: Ints
    times: Floats
    words: Rows
    tags: Rows


def _read(posts: Iterable[PostRecord], analyzer: Analyzer, spellings: SpellingCounter) -> _Columns:
    def columns(chunk: list[PostRecord]) -> _Columns:
        tag_lists = [post.public_tags for post in chunk]
        spellings.add(tag_lists)
        texts = (analyzer.words(post.title, post.description) for post in chunk)
        return _Columns(
            ints(post.id for post in chunk),
            ints(post.page for post in chunk),
            word_ids(host_word(post.url) for post in chunk),
            np.array([post.time for post in chunk], float),
            Rows.of(word_counts(texts), len(chunk)),
            Rows.of(tag_counts(tag_lists), len(chunk)),
        )

    public = (post for post in posts if post.public_tags)
    parts = [columns([])]
    while chunk := list(islice(public, _CHUNK)):
        parts.append(columns(chunk))
    ids, pages, hosts, times, words, tags = zip(*parts, strict=True)
    join = np.concatenate
    return _Columns(
        join(ids), join(pages), join(hosts), join(times), _stacked(words), _stacked(tags)
    )


def _stacked(parts: Sequence[Rows]) -> Rows:
    return Rows(
        np.concatenate([[0], *(np.diff(part.starts) for part in parts)]).cumsum(),
        np.concatenate([part.keys for part in parts]),
        np.concatenate([part.counts for part in parts]),
    )


def _by_place(rows: Rows) -> tuple[Ints, Rows]:
    keys, places = numbered(rows.keys)
    return keys, rows._replace(keys=places.astype(np.int32))


def _summed(posts: Rows, page_posts: Ints) -> Rows:
    """Pages × keys, from posts × keys. Works in chunks, which sort faster and in less memory."""
    parts = []
    for first in range(0, len(page_posts), _CHUNK):
        bounds = posts.starts[page_posts[first : first + _CHUNK + 1]]
        slots = np.arange(len(bounds) - 1).repeat(np.diff(bounds))
        span = slice(bounds[0], bounds[-1])
        entries = Entries(slots, posts.keys[span], posts.counts[span])
        parts.append(Rows.of(entries.merged(), len(bounds) - 1))
    return _stacked(parts)


def _inverted(page_words: Rows, word_spread: Floats) -> Postings:
    page_count = len(page_words.starts) - 1
    pages = np.arange(page_count, dtype=np.int32).repeat(np.diff(page_words.starts))
    by_word = page_words.keys.argsort(kind="stable")
    pages, weights = pages[by_word], page_words.counts[by_word]
    del by_word
    lengths = word_spread.astype(np.int64)
    word_idf = idf(word_spread, page_count).astype(np.float32).repeat(lengths)
    weights *= word_idf
    weights /= np.sqrt(np.bincount(pages, weights**2, page_count)).astype(np.float32)[pages]
    weights *= word_idf

    keep = np.ones(len(pages), bool)
    common = lengths > PAGES_PER_WORD
    for end, length in zip(lengths.cumsum()[common], lengths[common], strict=True):
        lightest = np.argsort(-weights[end - length : end], kind="stable")[PAGES_PER_WORD:]
        keep[end - length + lightest] = False
    starts = np.append(0, np.minimum(lengths, PAGES_PER_WORD).cumsum())
    return Postings.of(starts, pages[keep], weights[keep])


def _groups(hosts: Ints, page_tags: Rows, times: Floats) -> tuple[Ints, Rows]:
    newest = np.argsort(-times, kind="stable").astype(np.int32)
    slots, tags, _ = page_tags.entries(newest)
    latest = newest[:_LATEST_PAGES]
    groups = np.concatenate((hosts[newest], tags, np.full(len(latest), ALL_PAGES)))
    order = groups.argsort(kind="stable")
    groups, pages = groups[order], np.concatenate((newest, newest[slots], latest))[order]
    keep = groups == ALL_PAGES
    keep[:_PAGES_PER_GROUP] = True
    keep[_PAGES_PER_GROUP:] |= groups[_PAGES_PER_GROUP:] != groups[:-_PAGES_PER_GROUP]
    groups, pages = groups[keep], pages[keep]
    first = run_starts(groups)
    starts = np.append(first.nonzero()[0], len(groups))
    return groups[first], Rows(starts, pages, np.ones(len(pages), np.float32))


def _freshness(times: Floats) -> Floats:
    # Not the very latest time, which one wrong clock could set.
    present = np.quantile(times, 0.99) if len(times) else 0
    return (1 / (1 + np.maximum(present - times, 0) / _YEAR)).astype(np.float32)
