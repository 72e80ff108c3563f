"""The public functions that suggest."""

import time
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django.utils.translation import get_language

from tagsuggest import limits
from tagsuggest.conf import config
from tagsuggest.engine import completion
from tagsuggest.engine.evidence import Query
from tagsuggest.engine.identity import page_id
from tagsuggest.engine.ranking import Rules, rank
from tagsuggest.engine.recommenders import consult
from tagsuggest.serving.audit import Audit
from tagsuggest.serving.confirming import confirmed
from tagsuggest.serving.profiles import CachedUser, cached_user
from tagsuggest.serving.reasons import in_words
from tagsuggest.serving.setup import Setup, cached_setup
from tagsuggest.serving.shared_index import NO_PUBLIC_POSTS, shared_index
from tagsuggest.store.api import user_key
from tagsuggest.store.reading import State, UserReader


class Suggestion(NamedTuple):
    tag: str
    score: float
    source: str  # The recommender that gave it.
    reason: str
    is_new: bool  # The user has never used the tag.


class Completion(NamedTuple):
    tag: str
    is_new: bool


def suggest(
    user: Any,
    url: str,
    title: str = "",
    description: str = "",
    tags: Iterable[str] = (),
    limit: int = 5,
    recommender: str | None = None,
    min_score: float | None = None,
) -> list[Suggestion]:
    """Tags for a page, best first. `tags` are those already chosen. Raises InvalidInput."""
    return _answer(user, [_query(url, title, description, tags)], limit, recommender, min_score)[0]


def suggest_many(
    user: Any,
    pages: Iterable[Mapping[str, Any]],
    limit: int = 5,
    recommender: str | None = None,
    min_score: float | None = None,
) -> list[list[Suggestion]]:
    """`suggest` for each page: a mapping of "url" and optionally "title", "description", "tags"."""
    if isinstance(pages, str | Mapping) or not isinstance(pages, Iterable):
        raise limits.InvalidInput("pages", "Must be a list of pages.")
    queries = [_query_of_page(number, page) for number, page in enumerate(pages)]
    return _answer(user, queries, limit, recommender, min_score)


def complete(user: Any, text: str, tags: Iterable[str] = (), limit: int = 10) -> list[Completion]:
    """Tags that hold `text`, other than `tags`: the user's own, then popular public ones."""
    text = limits.clean_text("text", text, limits.MAX_TAG_LENGTH)
    return _complete(user, text, limits.clean_tags(tags), limits.clean_limit(limit))


@confirmed
def _complete(
    audit: Audit, user: Any, text: str, chosen: tuple[str, ...], limit: int
) -> list[Completion]:
    cached = cached_user(user_key(user))
    state = cached.reader.state()
    public = shared_index.current(state) if audit.may_use_others else NO_PUBLIC_POSTS
    with cached.lock:
        cached.catch_up(state.user_revision)
        rules = _rules(cached, cached_setup(state.tuned), limit)
        found = completion.complete(
            text, chosen, cached.suggester.profile.vocabulary, public, rules
        )
    audit.completed(found, text, public)
    return list(map(Completion._make, found))


@confirmed
def _answer(
    audit: Audit,
    user: Any,
    queries: list[Query],
    limit: int,
    recommender: str | None,
    min_score: float | None,
) -> list[list[Suggestion]]:
    limit = limits.clean_limit(limit)
    min_score = config().MIN_SCORE if min_score is None else limits.clean_min_score(min_score)
    if recommender is not None:
        limits.clean_recommender(recommender)
    cached = cached_user(user_key(user))
    if not queries:
        return []

    state = cached.reader.state(queries[0].page)
    setup = cached_setup(state.tuned)
    name = recommender or setup.recommender
    public = shared_index.current(state) if audit.may_use_others else NO_PUBLIC_POSTS
    if audit.may_use_others:
        queries = _noting_fresh_posts(queries, cached.reader, state, public.index.revision)
    language = get_language()
    answers = []
    with cached.lock:
        cached.catch_up(state.user_revision, with_habits=name == "learned")
        rules = _rules(cached, setup, limit, min_score)
        for query in queries:
            with cached.suggester.evidence(query, public, setup.parameters) as evidence:
                ranked = rank(consult(name, evidence), evidence, rules)
                audit.ranked(ranked, evidence)
            answers.append(
                [
                    Suggestion(tag, score, source, in_words(reason, language), is_new)
                    for tag, score, source, reason, is_new in ranked
                ]
            )
    return answers


def _noting_fresh_posts(
    queries: list[Query], reader: UserReader, state: State, built: int
) -> list[Query]:
    """Marks the pages that others have posted since the build. `state` was read for the first."""
    if len(queries) == 1 and (state.page_revision is None or state.page_revision <= built):
        return queries
    fresh = reader.posted_after(built, [query.page for query in queries])
    return [q._replace(posted_since_build=True) if q.page in fresh else q for q in queries]


def _rules(cached: CachedUser, setup: Setup, limit: int, min_score: float = 0) -> Rules:
    return Rules(limit, cached.muted | setup.never_suggest, config().OWN_TAGS_ONLY, min_score)


def _query(url: Any, title: Any, description: Any, tags: Any) -> Query:
    url = limits.clean_url(url)
    title, description = limits.clean_title(title), limits.clean_description(description)
    return Query(page_id(url), url, title, description, limits.clean_tags(tags), time.time())


def _query_of_page(number: int, page: Any) -> Query:
    if not isinstance(page, Mapping):
        raise limits.InvalidInput(f"pages[{number}]", 'Must be a mapping with a "url".')
    try:
        return _query(
            page.get("url", ""),
            page.get("title", ""),
            page.get("description", ""),
            page.get("tags", ()),
        )
    except limits.InvalidInput as error:
        raise limits.InvalidInput(f"pages[{number}].{error.field}", error.problem) from None
