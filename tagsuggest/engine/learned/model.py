"""A small multilayer perceptron, held as plain arrays."""

from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from io import BytesIO
from zipfile import BadZipFile
from zlib import crc32
from zlib import error as ZlibError

import numpy as np

from tagsuggest.engine.arrays import Floats


class UnusableModel(ValueError):
    """The weights are damaged, or were fitted on other features."""


@dataclass(frozen=True, eq=False)
class Model:
    signature: int  # Of the features that it was fitted on.
    scaling: Floats  # Four rows by feature: gain, ceiling, centre and spread.
    weights: tuple[Floats, ...]
    biases: tuple[Floats, ...]

    def inputs(self, features: Floats) -> Floats:
        """Features, which are never negative, on a log scale and held to the range once seen."""
        gain, ceiling, centre, spread = self.scaling
        inputs = np.minimum(np.log1p(features * gain), ceiling)
        inputs -= centre
        inputs /= spread
        return inputs

    def probabilities(self, features: Floats) -> Floats:
        """From candidates × features: the chance that the user chooses each."""
        layer = self.inputs(features)
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            layer = layer @ weights
            layer += biases
            np.maximum(layer, np.zeros(layer.shape, np.float32), out=layer)  # Faster than with 0.
        logits = (layer @ self.weights[-1] + self.biases[-1])[:, 0].astype(float)
        return 1 / (1 + np.exp(-np.maximum(logits, -25)))

    def pruned(self) -> "Model":
        """Without the units that weight decay has silenced.

        Their weights sink to subnormal numbers, which many processors multiply very slowly.
        """
        weights = [np.where(abs(layer) < 1e-8, 0, layer) for layer in self.weights]
        biases = [np.where(abs(layer) < 1e-8, 0, layer) for layer in self.biases]
        for layer in reversed(range(len(weights) - 1)):
            loudness = abs(weights[layer + 1]).max(axis=1)
            heard = loudness >= min(1e-4, loudness.max())
            weights[layer], biases[layer] = weights[layer].compress(heard, 1), biases[layer][heard]
            weights[layer + 1] = weights[layer + 1][heard]
        return replace(self, weights=tuple(weights), biases=tuple(biases))

    def to_bytes(self) -> bytes:
        file = BytesIO()
        layers = [array for layer in zip(self.weights, self.biases, strict=True) for array in layer]
        np.savez_compressed(file, np.array(self.signature), self.scaling, *layers)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Model":
        try:
            signature, scaling, *layers = np.load(BytesIO(data), allow_pickle=False).values()
        except (ValueError, EOFError, BadZipFile, ZlibError) as error:
            raise UnusableModel(f"The weights cannot be read: {error}") from error
        return cls(int(signature), scaling, tuple(layers[::2]), tuple(layers[1::2]))

    @classmethod
    @cache
    def shipped(cls) -> "Model":
        return cls.from_bytes(files(__package__).joinpath("weights.npz").read_bytes())


def signature_of(feature_names: tuple[str, ...]) -> int:
    return crc32(" ".join(feature_names).encode())
