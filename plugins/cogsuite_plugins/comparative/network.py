"""A small neural network that gives each candidate of a row its chance of being right."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogsuite.plugin import Flags, Floats

# Numbers or flags: one for each row, or one or several for each candidate.
Feature = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Network:
    """Layers of rectified units, each with its biases as its last row, and then a softmax.

    Every candidate is scored against a fixed rival, which stands for all other sounds. So the
    chances of a row add up to less than 1 where none of its candidates is convincing.
    """

    layers: tuple[Floats, ...]

    def activations(self, features: Floats) -> list[Floats]:
        """The input of each layer and then the scores, with a row for each candidate."""
        found = [features.reshape(-1, features.shape[-1])]
        for layer in self.layers:
            if found[1:]:
                np.maximum(found[-1], 0, out=found[-1])
            found.append(found[-1] @ layer[:-1])
            found[-1] += layer[-1]
        return found

    def scores(self, features: Floats) -> Floats:
        return self.activations(features)[-1].reshape(features.shape[:-1])

    def __call__(self, features: Floats, valid: Flags) -> Floats:
        return softmax(self.scores(features), valid)


def softmax(scores: Floats, valid: Flags) -> Floats:
    odds = np.exp(np.clip(scores, -40, 40)) * valid
    chances: Floats = odds / (odds.sum(axis=1, keepdims=True) + 1)
    return chances


def shares_of(scores: Floats, valid: Flags) -> Floats:
    """A softmax with no fixed rival, in which the candidates share all the chance."""
    scores = np.where(valid, scores, -np.inf)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


def stacked(parts: Sequence[Feature], shape: tuple[int, ...]) -> Floats:
    """Join features of rows, of candidates, and blocks of either along a third axis."""
    blocks = [part.reshape(*part.shape, *(1,) * (3 - part.ndim)) for part in parts]
    whole = [np.broadcast_to(block, (*shape, block.shape[2])) for block in blocks]
    return np.concatenate(whole, axis=2, dtype=np.float32)


def to_json(networks: Mapping[str, Network]) -> str:
    content = {
        name: [layer.astype(float).round(3).tolist() for layer in network.layers]
        for name, network in networks.items()
    }
    return json.dumps(content, separators=(",", ":")) + "\n"


def from_json(text: str) -> dict[str, Network]:
    return {
        name: Network(tuple(np.array(layer, np.float32) for layer in layers))
        for name, layers in json.loads(text).items()
    }
