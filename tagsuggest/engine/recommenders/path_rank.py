"""PathRank at path length 1, in closed form (Landia et al., 3.2.3 and 4.3)."""

import numpy as np

from tagsuggest.engine.arrays import Floats, Groups, find, sums_by
from tagsuggest.engine.evidence import Evidence, PagePreference
from tagsuggest.engine.scoring import Ground, Reason, Scores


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
    b = evidence.parameters.b
    per_page = preference.weights * (1 - b) / preference.tags.posts
    return _sum(evidence, preference, b / max(evidence.profile.post_count, 1), per_page)


def _on_folksonomy_graph(evidence: Evidence, preference: PagePreference) -> Scores:
    """Shares of tag assignments, halved: as much flows between user and page as to the tags."""
    b = evidence.parameters.b
    slots, _, counts = preference.tags.entries
    per_page = preference.weights * (1 - b) / 2 / sums_by(slots, counts)
    per_use = b / 2 / (evidence.profile.tag_counts.values.sum() or 1)
    return _sum(evidence, preference, per_use, per_page)


def _sum(
    evidence: Evidence, preference: PagePreference, per_use: float, per_page: Floats
) -> Scores:
    """Given what each use of a tag weighs: the user's, and those on each preferred page."""
    entries, _, own = preference.tags
    slots, tags, counts = entries
    by_tag = Groups.by(tags)
    from_pages = by_tag.sums(per_page[slots] * counts)

    # The user's tags come first. One that the pages have too is scored in their half.
    own_tags, uses = evidence.profile.tag_counts
    from_user = uses * per_use
    places, is_own = find(own_tags, by_tag.keys)
    shared = is_own.nonzero()[0]
    places = places[shared]
    totals = from_pages.copy()
    totals[shared] += from_user[places]
    from_user[places] = 0

    posts_by_tag, own_uses = by_tag.sums(counts), own.keys.tolist()
    of_page = entries.where(slots == 0) if evidence.indexed_posters else None

    def reason(place: int) -> Reason:
        if place < len(uses):
            return Reason(Ground.OWN_POSTS, int(uses.item(place)))
        place -= len(uses)
        tag = by_tag.keys.item(place)
        if of_page and (posts := of_page.total(tag)):
            return Reason(Ground.THIS_PAGE, posts)
        # A favourite tag is on some faintly similar page too, but that is not why it leads.
        if totals.item(place) >= 5 * from_pages.item(place):
            return Reason(Ground.OWN_POSTS, evidence.profile.vocabulary.uses(tag))
        own_posts, posts = own_uses.count(tag), int(posts_by_tag.item(place))
        if 4 * own_posts >= posts:
            return Reason(Ground.OWN_SIMILAR, own_posts)
        return Reason(Ground.PUBLIC_SIMILAR, posts - own_posts)

    return Scores(
        np.concatenate((own_tags, by_tag.keys)), np.concatenate((from_user, totals)), reason
    )
