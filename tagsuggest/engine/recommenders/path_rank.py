"""PathRank at path length 1, in closed form (Landia et al., 3.2.3 and 4.3)."""

from collections.abc import Callable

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
    user = profile.tag_counts.times(b / max(profile.post_count, 1))
    return Scores(
        user.plus(Tally.of(tags, per_post[slots] * counts)), _reasons(evidence, preference)
    )


def _on_folksonomy_graph(evidence: Evidence, preference: PagePreference) -> Scores:
    """Shares of tag assignments, halved: as much flows between user and page as to the tags."""
    b = evidence.parameters.b
    slots, tags, counts = preference.tags.entries
    shares = counts / np.bincount(slots, counts)[slots]
    user = evidence.profile.tag_counts.scaled_to_sum().times(b / 2)
    pages = Tally.of(tags, preference.weights[slots] * shares * (1 - b) / 2)
    return Scores(user.plus(pages), _reasons(evidence, preference))


def _reasons(evidence: Evidence, preference: PagePreference) -> Callable[[int], Reason]:
    entries, _, own = preference.tags
    own_tags = own.keys.tolist()
    of_page = entries.where(entries.slots == 0) if evidence.indexed_posters else None

    def reason(tag: int) -> Reason:
        if of_page and (posts := of_page.total(tag)):
            return Reason(Ground.THIS_PAGE, posts)
        if posts := own_tags.count(tag):
            return Reason(Ground.OWN_SIMILAR, posts)
        if posts := entries.total(tag):
            return Reason(Ground.PUBLIC_SIMILAR, posts)
        return Reason(Ground.OWN_POSTS, evidence.profile.vocabulary.uses(tag))

    return reason
