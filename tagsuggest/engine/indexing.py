"""Building the shared index."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from tagsuggest.engine.identity import tag_id, tag_key
from tagsuggest.engine.index import Index
from tagsuggest.engine.posts import PostRecord
from tagsuggest.engine.sparse import NO_INTS, Entries, Ints, Rows, Tally, distinct, ints, run_starts
from tagsuggest.engine.text import Analyzer, word_counts
from tagsuggest.engine.tfidf import idf

# Bounds the work that a very common word causes, whatever the size of the site.
PAGES_PER_WORD = 1_000
_CHUNK = 20_000


def build_index(
    posts: Iterable[PostRecord] = (), revision: int = -1, analyzer: Analyzer = Analyzer()
) -> Index:
    """Index what is public of `posts`, which are read once and not kept."""
    ids, pages, words, tags, spellings = _read(posts, analyzer)
    by_page = np.lexsort((ids, pages))
    post_rows = np.argsort(by_page)
    post_words, post_tags = _reordered(words, by_page), _reordered(tags, by_page)
    del words, tags

    first_of_page = run_starts(pages[by_page])
    page_posts = np.append(first_of_page.nonzero()[0], len(ids))
    page_words = _summed(post_words, page_posts)
    word_totals = Tally.of(page_words.keys)
    tag_totals = Tally.of(post_tags.keys)
    by_id = ids.argsort()
    return Index(
        revision=revision,
        pages=distinct(pages),
        page_posts=page_posts,
        page_words=page_words,
        page_tags=_summed(post_tags, page_posts),
        post_ids=ids[by_id],
        post_rows=post_rows[by_id],
        post_words=post_words,
        post_tags=post_tags,
        words=word_totals,
        word_pages=_inverted(page_words, word_totals),
        tags=tag_totals,
        **_tag_names(tag_totals, spellings, post_rows),
    )


def tag_counts(tag_lists: Sequence[Sequence[str]]) -> Entries:
    """Posts × tags."""
    slots = np.arange(len(tag_lists)).repeat(ints(map(len, tag_lists)))
    keys = ints(map(tag_id, chain.from_iterable(tag_lists)))
    return Entries(slots, keys, np.ones(len(keys), np.float32))


class _Spellings:
    """How often each spelling occurs, and on which post last."""

    def __init__(self) -> None:
        self.uses: Counter[str] = Counter()
        self.posts: dict[str, int] = {}

    def add(self, tag_lists: list[tuple[str, ...]], posts: Ints) -> None:
        spellings = list(chain.from_iterable(tag_lists))
        self.uses.update(spellings)
        self.posts.update(zip(spellings, posts.tolist(), strict=True))

    def commonest(self) -> dict[int, str]:
        ascending = sorted(self.uses, key=lambda spelling: (self.uses[spelling], spelling))
        return {tag_id(spelling): spelling for spelling in ascending}


def _read(
    posts: Iterable[PostRecord], analyzer: Analyzer
) -> tuple[Ints, Ints, Rows, Rows, _Spellings]:
    ids, pages, words, tags = [NO_INTS], [NO_INTS], [], []
    spellings, count = _Spellings(), 0
    public = (post for post in posts if post.public_tags)
    while chunk := list(islice(public, _CHUNK)):
        ids.append(ints(post.id for post in chunk))
        pages.append(ints(post.page for post in chunk))
        texts = [analyzer.words(post.title, post.description) for post in chunk]
        words.append(Rows.of(word_counts(texts), len(chunk)))
        tag_lists = [post.public_tags for post in chunk]
        entries = tag_counts(tag_lists)
        tags.append(Rows.of(entries, len(chunk)))
        spellings.add(tag_lists, entries.slots + count)
        count += len(chunk)
    return np.concatenate(ids), np.concatenate(pages), _stacked(words), _stacked(tags), spellings


def _stacked(parts: list[Rows]) -> Rows:
    parts = parts or [Rows.of(Entries(), 0)]
    return Rows(
        np.concatenate([[0], *(np.diff(part.starts) for part in parts)]).cumsum(),
        np.concatenate([part.keys for part in parts]),
        np.concatenate([part.counts for part in parts]),
    )


def _reordered(rows: Rows, order: Ints) -> Rows:
    return Rows.of(rows.entries(order), len(order))


def _summed(posts: Rows, page_posts: Ints) -> Rows:
    """Pages × keys, from posts × keys. Works in chunks, which sort faster and in less memory."""
    parts = []
    for first in range(0, len(page_posts) - 1, _CHUNK):
        bounds = posts.starts[page_posts[first : first + _CHUNK + 1]]
        slots = np.arange(len(bounds) - 1).repeat(np.diff(bounds))
        span = slice(bounds[0], bounds[-1])
        entries = Entries(slots, posts.keys[span], posts.counts[span])
        parts.append(Rows.of(entries.merged(), len(bounds) - 1))
    return _stacked(parts)


def _inverted(page_words: Rows, words: Tally) -> Rows:
    page_count = len(page_words.starts) - 1
    pages = np.arange(page_count, dtype=np.int32).repeat(np.diff(page_words.starts))
    by_word = page_words.keys.argsort(kind="stable")
    pages, weights = pages[by_word], page_words.counts[by_word]
    del by_word
    lengths = words.values.astype(np.int64)
    word_idf = idf(words.values, page_count).astype(np.float32).repeat(lengths)
    weights *= word_idf
    weights /= np.sqrt(np.bincount(pages, weights**2, page_count)).astype(np.float32)[pages]
    weights *= word_idf

    keep = np.ones(len(pages), bool)
    common = lengths > PAGES_PER_WORD
    for end, length in zip(lengths.cumsum()[common], lengths[common], strict=True):
        lightest = np.argsort(-weights[end - length : end], kind="stable")[PAGES_PER_WORD:]
        keep[end - length + lightest] = False
    starts = np.append(0, np.minimum(lengths, PAGES_PER_WORD).cumsum())
    return Rows(starts, pages[keep], weights[keep])


def _tag_names(tags: Tally, spellings: _Spellings, post_rows: Ints) -> dict[str, Any]:
    commonest = spellings.commonest()
    ranked = sorted(
        (-count, tag_key(commonest[tag]), tag)
        for tag, count in zip(tags.keys.tolist(), tags.values.tolist(), strict=True)
    )
    ranked_tags = ints(tag for _, _, tag in ranked)
    keys = [f"{key}\n".encode() for _, key, _ in ranked]
    spelled = [f"{commonest[tag]}\n".encode() for _, _, tag in ranked]
    return {
        "tag_ranks": ranked_tags.argsort(),
        "ranked_tags": ranked_tags,
        "tag_key_text": np.frombuffer(b"".join(keys), np.uint8),
        "tag_spelling_text": np.frombuffer(b"".join(spelled), np.uint8),
        "tag_lines": np.array([[0, *map(len, lines)] for lines in (keys, spelled)]).cumsum(axis=1),
        "spelling_posts": post_rows[ints(spellings.posts[commonest[tag]] for _, _, tag in ranked)],
    }
