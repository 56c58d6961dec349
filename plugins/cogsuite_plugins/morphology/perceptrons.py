"""Small neural classifiers, kept by name in a JSON file."""

import json
from importlib.resources import files
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np

from cogsuite.plugin import CogError, Floats, logistic

Weights = Annotated[str, "A file of weights to use in place of the shipped ones."]


class Perceptron(NamedTuple):
    """The last row of each layer is its bias."""

    layers: list[Floats]

    def __call__(self, features: Floats) -> Floats:
        """A probability for each row of features."""
        *hidden, last = self.layers
        for layer in hidden:
            features = np.maximum(features @ layer[:-1] + layer[-1], 0)
        return logistic(features @ last[:-1, 0] + last[-1, 0])


def perceptron(name: str, weights: str = "") -> Perceptron:
    """One of the shipped classifiers, or its namesake in the file `weights`."""
    file = Path(weights) if weights else files(__package__).joinpath("weights.json")
    try:
        layers = json.loads(file.read_text("utf-8"))[name]
        return Perceptron([np.array(layer, np.float32) for layer in layers])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise CogError(
            f'{file} holds no weights for "{name}". Use a file written by '
            "`python -m benchmarks.morphology`, or leave the weights out."
        ) from error


def as_rows(features: list[Floats]) -> Floats:
    """A table with a column for each feature."""
    return np.array(features, np.float32).T
