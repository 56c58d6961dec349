"""Turn features of a word and a set into a probability, by small networks that ship as JSON.

`python -m benchmarks.calibration` learns them from the lists that the pretrained models learned
from, each scored by a model that never saw its family.
"""

import functools
import json
from importlib.resources import files
from typing import Literal

import numpy as np

from cogsuite.arrays import Floats
from cogsuite.probabilities import log_odds, logistic

Question = Literal["confidence", "placement"]


def calibrated(question: Question, features: Floats) -> Floats:
    """Return a probability for each row of features. The network has one hidden layer."""
    hidden, output = _layers()[question]
    return logistic(np.maximum(features @ hidden[:-1] + hidden[-1], 0) @ output[:-1] + output[-1])


def as_feature(chances: Floats) -> Floats:
    """Put probabilities on a scale from about -2 to 2, on which those near 0 and 1 differ too."""
    return log_odds(chances, margin=0.01) / 2


@functools.cache
def _layers() -> dict[str, list[Floats]]:
    """The weights of each question's two layers, whose last rows are their biases."""
    content = json.loads(files(__package__).joinpath("calibration.json").read_text("utf-8"))
    return {question: list(map(np.array, layers)) for question, layers in content.items()}
