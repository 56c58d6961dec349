"""Logistic regression, for a few features."""

import numpy as np

from cogsuite.plugin import Floats, logistic

_NEWTON_STEPS = 12


def fitted(
    features: Floats, targets: Floats, usual: Floats, firmness: float, shares: Floats | float = 1.0
) -> Floats:
    """The weights that predict the targets best, drawn towards the `usual` ones.

    `shares` says how much each row counts.
    """
    weights = usual.astype(float)
    for _ in range(_NEWTON_STEPS):
        chances = logistic(np.einsum("nf,f", features, weights))
        gradient = np.einsum("nf,n", features, shares * (targets - chances)) - firmness * (
            weights - usual
        )
        spread = shares * chances * (1 - chances)
        curvature = np.einsum("nf,ng", features * spread[:, None], features)
        step = np.linalg.solve(curvature + firmness * np.eye(len(usual)), gradient)
        weights += step / max(1, np.abs(step).max())
    return weights
