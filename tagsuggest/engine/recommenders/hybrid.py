"""Popularity, nearest neighbours and their blend (Gemmell et al.). They need no index."""

import numpy as np

from tagsuggest.engine.arrays import ABSENT, Ints, best, ints, place_in
from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.identity import tag_id
from tagsuggest.engine.neighbours import rows_to_compare
from tagsuggest.engine.profile import Profile
from tagsuggest.engine.scoring import Ground, Reason, Scores
from tagsuggest.engine.sparse import Entries, Tally

# KNN_RT reads at most so many pages of the profile, and so many posts of each.
PAGES_COMPARED = 40
POSTS_READ_OF_NEIGHBOUR = 15


def pop_resource(evidence: Evidence) -> Scores:
    """The tag's share of the page's tag assignments."""
    return Scores.counted(evidence.page_posts.tags, Ground.THIS_PAGE)


def pop_user(evidence: Evidence) -> Scores:
    """The tag's share of the user's tag assignments."""
    return Scores.counted(evidence.profile.tag_counts, Ground.OWN_POSTS)


def pop_global(evidence: Evidence) -> Scores:
    """The tag's share of all tag assignments: a baseline, which does read the index."""
    return Scores.counted(evidence.visible.tag_counts(), Ground.ALL_POSTS)


def knn_rt(evidence: Evidence) -> Scores:
    """Σ cos(r, s) / k over those of the k pages s nearest to r that the user gave the tag.

    Pages are vectors of tag counts. Empty if nobody has posted r.
    """
    profile, page = evidence.profile, evidence.page_posts.tags
    rows = rows_to_compare(profile, page, PAGES_COMPARED)
    if not len(rows):
        return Scores.counted(Tally(), Ground.OWN_TAGGED_ALIKE)
    evidence.note_read(profile.pages[rows])
    pages = profile.pages[rows].tolist()
    slots = {page: slot for slot, page in enumerate(pages)}
    posted = list(evidence.crowd.public_tags(pages, POSTS_READ_OF_NEIGHBOUR))
    others = Entries(
        ints([slots[page] for page, _, _ in posted]),
        ints([tag_id(spelling) for _, _, spelling in posted]),
        np.ones(len(posted)),
    )
    vectors = others.plus(profile.tags.rows.entries(rows)).merged()
    return _nearest_by_tags(profile, page, rows, vectors, evidence.parameters.k)


def hybrid(evidence: Evidence) -> Scores:
    """The weighted sum of PopRes, KNN_RT and PopUser, each scaled to a maximum of 1."""
    parameters = evidence.parameters
    parts = [
        (parameters.pop_resource_weight, pop_resource(evidence)),
        (parameters.knn_rt_weight, knn_rt(evidence)),
        (parameters.pop_user_weight, pop_user(evidence)),
    ]
    total = Tally()
    for weight, part in parts:
        total = total.plus(scaled_to_max(part).times(weight))

    def reason(place: int) -> Reason:
        places = ((part, place_in(part.tags, total.keys[place])) for _, part in parts)
        return next(part.reason(place) for part, place in places if place != ABSENT)

    return Scores(*total, reason)


def scaled_to_max(part: Scores) -> Tally:
    """One of the hybrid's parts, whose tags are in order."""
    return Tally(part.tags, part.values / part.values.max(initial=0))


def _nearest_by_tags(profile: Profile, page: Tally, rows: Ints, vectors: Entries, k: int) -> Scores:
    """KNN_RT, given the merged tag counts of the pages in the profile's `rows`."""
    slots, tags, counts = vectors
    norms = np.sqrt(np.bincount(slots, counts * counts) * page.values.dot(page.values))
    cosines = (np.bincount(slots, counts * page.get(tags)) / norms).round(12)
    nearest = best(cosines, profile.pages[rows], k)
    nearest = nearest[cosines[nearest] > 0]
    slots, tags, _ = profile.tags.rows.entries(rows[nearest])
    scores = Tally.of(tags, cosines[nearest][slots] / k)

    def reason(place: int) -> Reason:
        return Reason(Ground.OWN_TAGGED_ALIKE, int((tags == scores.keys[place]).sum()))

    return Scores(*scores, reason)
