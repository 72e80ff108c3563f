"""Fitting the weights of `learned` with scikit-learn."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sklearn.neural_network import MLPClassifier

from tagsuggest.engine.arrays import Floats
from tagsuggest.engine.learned.model import Model, signature_of
from tagsuggest.engine.posts import PostRecord
from tagsuggest.evaluation.training_examples import (
    Example,
    Progress,
    latest_posts,
    replay_examples,
    sample_posts,
)

_POSTS_ASKED = 20_000
_STEPS_PER_EPOCH = 4
_BATCH = 512


def fit_model(
    posts: Sequence[PostRecord], seed: int = 0, progress: Progress | None = None
) -> Model:
    """Weights for a site. They start from the shipped ones, so that few posts are enough."""
    posts = latest_posts(posts)
    examples = list(replay_examples(posts, sample_posts(posts, _POSTS_ASKED, seed), seed, progress))
    return fit_examples(examples, seed, start=Model.shipped())


def fit_examples(
    examples: Sequence[Example],
    seed: int,
    start: Model | None = None,
    hidden: tuple[int, ...] = (128, 48),
    epochs: int = 24,
    alpha: float = 0.1,
) -> Model:
    """Minimise log loss on "did the user choose it", from `start` or else from random weights."""
    if start and sum(len(example.right) for example in examples) < _STEPS_PER_EPOCH * _BATCH:
        return start
    features = np.concatenate([example.features for example in examples])
    right = np.concatenate([example.right for example in examples])
    model = start or Model(signature_of(examples[0].names), _scaling(features[::5]), (), ())
    gain, ceiling, centre, spread = model.scaling
    ceiling = np.maximum(ceiling, np.log1p(features.max(axis=0) * gain))
    model = replace(model, scaling=np.array([gain, ceiling, centre, spread]))
    network = MLPClassifier(
        [len(biases) for biases in start.biases[:-1]] if start else hidden,
        alpha=alpha,
        batch_size=_BATCH,
        learning_rate_init=0.0005 if start else 0.002,
        random_state=seed,
    )
    # The only way to have scikit-learn make its arrays, which it then updates in place.
    network.partial_fit(model.inputs(features[:_BATCH]), right[:_BATCH], classes=[False, True])
    arrays = [*network.coefs_, *network.intercepts_]
    if start:
        for array, values in zip(arrays, (*start.weights, *start.biases), strict=True):
            array[...] = values

    def with_arrays(values: Sequence[Floats]) -> Model:
        half = len(values) // 2
        return replace(model, weights=tuple(values[:half]), biases=tuple(values[half:]))

    random = np.random.default_rng(seed)
    chance = np.where(right, 1, 0.25).astype(np.float32)
    snapshots = []
    for epoch in range(epochs):
        # Most candidates are plainly wrong. Few of those are seen, and weigh more to make up.
        rows = random.permutation((random.random(len(right)) < chance).nonzero()[0])
        for part in np.array_split(rows, np.clip(len(rows) // _BATCH, 1, _STEPS_PER_EPOCH)):
            if len(part) >= _BATCH:
                inputs = model.inputs(features[part])
                network.partial_fit(inputs, right[part], sample_weight=1 / chance[part])
            if 2 * epoch >= epochs:
                snapshots.append([array.copy() for array in arrays])
        if epoch == 0:
            parts = np.array_split(features, len(features) // 50_000 + 1)
            scores = np.concatenate([with_arrays(arrays).probabilities(part) for part in parts])
            chance[~right] = np.clip(12 * scores[~right], 0.04, 1)
    # The mean of late weights predicts better than the last ones, and costs nothing to serve.
    means = [np.mean(history, axis=0) for history in zip(*snapshots, strict=True)]
    return with_arrays(means).pruned()


def _scaling(features: Floats) -> Floats:
    gain = 4 * (np.count_nonzero(features, axis=0) + 1) / (features.sum(axis=0, dtype=float) + 1)
    logs = np.log1p(features * gain)
    spread = np.maximum(logs.std(axis=0), 0.5)
    return np.array([gain, logs.max(axis=0), logs.mean(axis=0), spread], np.float32)
