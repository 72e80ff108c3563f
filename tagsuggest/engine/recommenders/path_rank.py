"""PathRank at path length 1, in closed form (Landia et al., 3.2.3 and 4.3)."""

import numpy as np

from tagsuggest.engine.evidence import Evidence, PagePreference
from tagsuggest.engine.scoring import Ground, Reason, Scores
from tagsuggest.engine.sparse import Tally


def simpathrank_pg(evidence: Evidence) -> Scores:
    return _on_post_graph(evidence, evidence.page_and_similar)


def pathrank_pg(evidence: Evidence) -> Scores:
    return _on_post_graph(evidence, evidence.page_alone)


def simpathrank(evidence: Evidence) -> Scores:
    return _on_folksonomy_graph(evidence, evidence.page_and_similar)


def pathrank(evidence: Evidence) -> Scores:
    return _on_folksonomy_graph(evidence, evidence.page_alone)


def _on_post_graph(evidence: Evidence, preference: PagePreference) -> Scores:
    """b · (share of the user's posts with the tag) + (1 - b) · Σ sim(d) · (share of d's posts)."""
    b, profile = evidence.parameters.b, evidence.profile
    (slots, tags, counts), posts, _ = preference.tags
    per_post = preference.weights * (1 - b) / np.maximum(posts, 1)
    per_use = b / max(profile.post_count, 1)
    return _sum(evidence, preference, per_use, Tally.of(tags, per_post[slots] * counts))


def _on_folksonomy_graph(evidence: Evidence, preference: PagePreference) -> Scores:
    """Shares of tag assignments, halved: as much flows between user and page as to the tags."""
    b = evidence.parameters.b
    slots, tags, counts = preference.tags.entries
    shares = counts / np.bincount(slots, counts)[slots]
    per_use = b / 2 / (evidence.profile.tag_counts.values.sum() or 1)
    from_pages = Tally.of(tags, preference.weights[slots] * shares * (1 - b) / 2)
    return _sum(evidence, preference, per_use, from_pages)


def _sum(
    evidence: Evidence, preference: PagePreference, per_use: float, from_pages: Tally
) -> Scores:
    """Adds the user's half, in which each use of a tag weighs `per_use`, to the pages' half."""
    entries, _, own = preference.tags
    own_tags = own.keys.tolist()
    of_page = entries.where(entries.slots == 0) if evidence.indexed_posters else None

    def reason(tag: int) -> Reason:
        if of_page and (posts := of_page.total(tag)):
            return Reason(Ground.THIS_PAGE, posts)
        # A favourite tag is on some faintly similar page too, but that is not why it leads.
        uses = evidence.profile.vocabulary.uses(tag)
        if uses and uses * per_use >= 4 * from_pages.value(tag):
            return Reason(Ground.OWN_POSTS, uses)
        own_posts, posts = own_tags.count(tag), entries.total(tag)
        if 4 * own_posts >= posts:
            return Reason(Ground.OWN_SIMILAR, own_posts)
        return Reason(Ground.PUBLIC_SIMILAR, posts - own_posts)

    return Scores(evidence.profile.tag_counts.times(per_use).plus(from_pages), reason)
