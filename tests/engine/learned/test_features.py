from importlib.resources import files

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tagsuggest.engine.identity import page_id
from tagsuggest.engine.learned.candidates import gather_candidates
from tagsuggest.engine.learned.model import Model, signature_of
from tagsuggest.engine.posts import PostRecord
from tagsuggest.evaluation.site import MemorySite
from tagsuggest.limits import clean_tags

texts = st.sampled_from(["", "rust", "the", "机器学习", "C++"]) | st.text(
    st.characters(codec="utf-8", exclude_characters="\0"), max_size=12
)
fields = st.tuples(
    st.sampled_from("ab"),
    texts.map("https://example.org/".__add__) | texts,
    texts,
    texts,
    st.lists(texts, max_size=3).map(clean_tags),
    st.floats(-1e10, 1e11),
    st.booleans(),
)


def record(number, user, url, *rest):
    return PostRecord(number, user, page_id(url), url, *rest)


def test_the_shipped_weights_are_small_and_fit_the_features():
    with MemorySite().evidence(record(1, "a", "url", "", "", (), 0)) as evidence:
        assert Model.shipped().signature == signature_of(gather_candidates(evidence).names)
    assert len(files("tagsuggest.engine.learned").joinpath("weights.npz").read_bytes()) < 300_000


@given(st.lists(fields, max_size=6), fields)
def test_features_are_finite_and_never_negative(saved, asked):
    site = MemorySite(record(number, *post) for number, post in enumerate(saved))
    post = record(99, *asked)
    with site.evidence(post, chosen=post.tags) as evidence:
        candidates = gather_candidates(evidence)
    matrix = candidates.features
    assert np.isfinite(matrix).all()
    assert (matrix >= 0).all()
    assert len(set(candidates.tags.tolist())) == len(matrix)
