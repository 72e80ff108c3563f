"""The user's pages that people tag like this one, for a page that others have posted."""

import numpy as np

from tagsuggest.engine.arrays import Floats, Ints, find, sums_by
from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.learned.history import History
from tagsuggest.engine.learned.voting import Features, shares
from tagsuggest.engine.neighbours import rows_to_compare
from tagsuggest.engine.sparse import Entries, Tally

_PAGES_COMPARED = 100
_NAMES = (
    *("alike", "most_alike", "alike_lately", "alike_best"),
    *("others_gave", "takes_when_given", "takes_any_given", "given_when_taken"),
)


def tagged_alike(evidence: Evidence, history: History, page: Tally, tags: Ints) -> Features:
    """KNN_RT's votes for the candidates, and how far the user's tags followed others' there."""
    rows = rows_to_compare(evidence.profile, page, _PAGES_COMPARED)
    if not len(rows) or not len(tags):
        return Features.blank(_NAMES, len(tags))
    pages = evidence.profile.pages[rows]
    evidence.note_read(pages)
    entries, posts, own_entries = evidence.visible.tags(evidence.visible.pages(pages))
    entries, order = entries.merged(), tags.argsort()

    def by_candidate(entries: Entries) -> Floats:
        places, present = find(tags[order], entries.keys)
        table = np.zeros((len(rows), len(tags)))
        table[entries.slots[present], order[places[present]]] = entries.counts[present]
        return table

    taken = by_candidate(own_entries)
    given = (by_candidate(entries) - taken) / np.maximum(posts - 1, 1)[:, None]
    # On the square roots of the counts, so that one dominant tag does not decide.
    slots, their_tags, counts = entries
    products = sums_by(slots, np.sqrt(counts * page.get(their_tags)))
    cosines = products / np.sqrt(sums_by(slots, counts) * page.values.sum())
    voters = {
        "alike": shares(cosines**2),
        "most_alike": shares(cosines**6),
        "alike_lately": shares(cosines**2 * 0.85 ** history.ages[rows]),
    }
    followed, offered = (given * taken).sum(axis=0), given.sum(axis=0)
    features = {name: weights @ taken for name, weights in voters.items()} | {
        "alike_best": (taken * cosines[:, None]).max(axis=0),
        "others_gave": offered,
        "takes_when_given": followed / (offered + 0.3),
        "takes_any_given": np.full(len(tags), followed.sum() / (offered.sum() + 1)),
        "given_when_taken": (taken * (given > 0)).sum(axis=0) / (taken.sum(axis=0) + 1),
    }
    return Features.of(features)
