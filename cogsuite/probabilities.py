"""Probabilities and their log odds."""

import numpy as np

from cogsuite.arrays import Floats


def log_odds(chances: Floats, margin: float = 0.003) -> Floats:
    """Turn probabilities into log odds. The `margin` keeps those of 0 and 1 finite.

    >>> log_odds(np.array([0, 0.5, 0.9])).round(1).tolist()
    [-5.8, 0.0, 2.2]
    """
    bounded = np.clip(chances, 0, 1)
    odds: Floats = np.log((bounded + margin) / (1 + margin - bounded))
    return odds


def logistic(odds: Floats) -> Floats:
    """Turn log odds into probabilities.

    >>> logistic(np.array([-1000, 0, 2.2])).round(1).tolist()
    [0.0, 0.5, 0.9]
    """
    chances: Floats = 1 / (1 + np.exp(-np.clip(odds, -20, 20)))
    return chances
