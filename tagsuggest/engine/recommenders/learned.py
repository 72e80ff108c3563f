"""The learned ranker as a recommender. Its scores are probabilities."""

from tagsuggest.engine.evidence import Evidence
from tagsuggest.engine.learned.candidates import gather_candidates
from tagsuggest.engine.learned.model import Model
from tagsuggest.engine.scoring import Ground, Reason, Scores
from tagsuggest.engine.sparse import Tally, ints

_MENTIONS = {
    Ground.IN_TITLE: "in_title",
    Ground.IN_URL: "in_url",
    Ground.IN_DESCRIPTION: "in_description",
}
# For each ground, the features that give how many voters had the tag, and how strong that is.
_VOTES = {
    Ground.OWN_WITH_CHOSEN: ("with_chosen_posts", "with_chosen"),
    Ground.OWN_RELATED: ("related_posts", "similar"),
    Ground.OWN_SAME_HOST: ("host_uses", "host_rate"),
    Ground.OWN_RECENT: ("latest_posts", "last_10_posts"),
    Ground.PUBLIC_WITH_CHOSEN: ("public_chosen_pages", "public_chosen"),
    Ground.PUBLIC_SIMILAR: ("public_similar_pages", "public_similar"),
    Ground.PUBLIC_SAME_HOST: ("public_host_pages", "public_host"),
}


def learned(evidence: Evidence) -> Scores:
    candidates = gather_candidates(evidence)
    model = evidence.parameters.model or Model.shipped()
    matrix = candidates.matrix()
    order = candidates.tags.argsort()
    # Rounded to what single precision can tell apart, so that equal evidence ties.
    scores = Tally(candidates.tags[order], model.probabilities(matrix)[order].round(6))

    def reason(tag: int) -> Reason:
        row = matrix[order[scores.keys.searchsorted(tag)]].tolist()
        return _strongest_reason(dict(zip(candidates.of_tags, row, strict=False)), tag, evidence)

    return Scores(scores, reason, are_probabilities=True)


def _strongest_reason(features: dict[str, float], tag: int, evidence: Evidence) -> Reason:
    if features["page_uses"]:
        return Reason(Ground.THIS_PAGE, round(features["page_uses"]))
    for ground, name in _MENTIONS.items():
        if features[name]:
            return Reason(ground, 1)
    votes = [
        (features[strength], Reason(ground, round(features[count])))
        for ground, (count, strength) in _VOTES.items()
        if features[count] > 0.5
    ]
    if votes:
        return max(votes, key=lambda vote: vote[0])[1]
    if features["uses"]:
        return Reason(Ground.OWN_POSTS, round(features["uses"]))
    return Reason(Ground.ALL_POSTS, int(evidence.visible.public.posts_with(ints([tag]))[0]))
