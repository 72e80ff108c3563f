import numpy as np
import pytest

from tagsuggest.engine.learned.model import Model


def test_pruning_drops_silent_units_and_keeps_the_scores():
    random = np.random.default_rng(0)
    weights = [random.normal(size=shape).astype(np.float32) for shape in [(3, 5), (5, 4), (4, 1)]]
    weights[2][0] = 1e-40
    weights[1][1] = 1e-40
    weights[1][2, 1:] = 0  # It speaks only to a silent unit.
    biases = [random.normal(size=layer.shape[1]).astype(np.float32) for layer in weights]
    scaling = np.array([[1] * 3, [9] * 3, [0] * 3, [1] * 3], np.float32)
    model = Model(0, scaling, tuple(weights), tuple(biases))
    features = random.random((20, 3), np.float32)

    pruned = model.pruned()
    assert [layer.shape for layer in pruned.weights] == [(3, 3), (3, 3), (3, 1)]
    assert pruned.probabilities(features) == pytest.approx(model.probabilities(features), abs=1e-6)


def test_the_shipped_weights_hold_no_subnormal_numbers():
    sizes = abs(np.concatenate([layer.ravel() for layer in Model.shipped().weights]))
    assert sizes[sizes > 0].min() > np.finfo(np.float32).tiny
