"""Candidates that the user has never used: others' tags, and words of the page."""

from collections.abc import Iterable

from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.identity import tag_id, variant_key
from tagsuggest.engine.learned.history import History
from tagsuggest.engine.learned.mentions import Mentions
from tagsuggest.engine.learned.page_text import URL_NOISE, PageText

_NAMED_TAGS = 12
_TITLE_WORDS = 12
# Words that are nobody's tag yet are offered only to users who have made tags of such words.
_COINED_BEFORE = 5


def new_tags(
    evidence: Evidence, voted: Iterable[int], text: PageText, mentions: Mentions, history: History
) -> dict[int, str]:
    """The variant key of each. `evidence` learns their spellings."""
    public, vocabulary = evidence.visible.public, evidence.profile.vocabulary
    named = public.tags_named((mentions.in_title | mentions.in_url) - URL_NOISE, _NAMED_TAGS)
    spellings = {
        tag: evidence.spellings.get(tag) or public.spelling(tag)
        for tag in (*voted, *named)
        if tag not in vocabulary.spellings
    }
    if history.coined >= _COINED_BEFORE:
        words = [word for word in text.title_words if not word.isdigit() and len(word) < 25]
        words = words[:_TITLE_WORDS] + [word for word in text.url_words[:1] if len(word) < 20]
        spellings = {tag_id(word): word for word in words} | spellings
    evidence.spellings |= spellings
    keys = list(map(variant_key, spellings.values()))
    taken = vocabulary.keys_among(keys).union(map(variant_key, evidence.query.chosen))
    return {tag: key for tag, key in zip(spellings, keys, strict=True) if key not in taken}
