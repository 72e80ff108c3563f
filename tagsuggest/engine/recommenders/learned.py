"""The learned ranker as a recommender. Its scores are probabilities."""

from functools import cache

from tagsuggest.engine.arrays import ints
from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.learned.candidates import gather_candidates
from tagsuggest.engine.learned.model import Model
from tagsuggest.engine.scoring import Ground, Reason, Scores

_MENTIONS = (
    (Ground.IN_TITLE, "in_title"),
    (Ground.IN_URL, "in_url"),
    (Ground.IN_DESCRIPTION, "in_description"),
)
# For each ground, the features that give how many voters had the tag, and how strong that is.
_VOTES = (
    (Ground.OWN_WITH_CHOSEN, "with_chosen_posts", "with_chosen"),
    (Ground.OWN_RELATED, "related_posts", "similar"),
    (Ground.OWN_SAME_HOST, "host_uses", "host_rate"),
    (Ground.OWN_RECENT, "latest_posts", "last_10_posts"),
    (Ground.PUBLIC_WITH_CHOSEN, "public_chosen_pages", "public_chosen"),
    (Ground.PUBLIC_SIMILAR, "public_similar_pages", "public_similar"),
    (Ground.PUBLIC_SAME_HOST, "public_host_pages", "public_host"),
)


def learned(evidence: Evidence) -> Scores:
    tags, names, features = gather_candidates(evidence)
    model = evidence.parameters.model or Model.shipped()
    columns = _columns(names)

    def reason(place: int) -> Reason:
        if found := _strongest_reason(features[place].tolist(), columns):
            return found
        posts = evidence.visible.public.posts_with(ints([tags[place]]))
        return Reason(Ground.ALL_POSTS, int(posts[0]))

    # Rounded to what single precision can tell apart, so that equal evidence ties.
    return Scores(tags, model.probabilities(features).round(6), reason, are_probabilities=True)


@cache
def _columns(names: tuple[str, ...]) -> dict[str, int]:
    return {name: column for column, name in enumerate(names)}


def _strongest_reason(features: list[float], at: dict[str, int]) -> Reason | None:
    if posts := features[at["page_uses"]]:
        return Reason(Ground.THIS_PAGE, round(posts))
    for ground, name in _MENTIONS:
        if features[at[name]]:
            return Reason(ground, 1)
    ground, times, strongest = Ground.OWN_POSTS, features[at["uses"]], -1.0
    for voters, count, strength in _VOTES:
        if features[at[count]] > 0.5 and features[at[strength]] > strongest:
            ground, times, strongest = voters, features[at[count]], features[at[strength]]
    return Reason(ground, round(times)) if times else None
