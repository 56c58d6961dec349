"""How far each language's distances are from those of a tree."""

import numpy as np

from cogsuite.arrays import Floats
from cogsuite.runtime.compiler import compiled

# Of the mean distance. Sums that differ by less than this differ only by rounding.
_NOISE = np.float32(4e-6)


def treeness(distances: Floats) -> tuple[Floats, Floats]:
    """Each language's delta score and Q-residual, which are 0 on a tree, and NaN below four.

    Four languages can be paired off in three ways, whose distances sum to m1 >= m2 >= m3. On a tree
    m1 = m2. Delta is (m1 - m2) / (m1 - m3) (Holland et al. 2002), and the Q-residual is (m1 - m2)²,
    with the distances scaled to a mean of 1 (Gray, Bryant and Greenhill 2010). A language's score
    is the mean over all the quartets that it is in.
    """
    size = len(distances)
    if size < 4:
        return np.full(size, np.nan), np.full(size, np.nan)
    mean = distances.sum(dtype=np.float64) / (size * (size - 1))
    scaled = np.ascontiguousarray(distances / (mean or 1), np.float32)
    sums = _quartet_sums(scaled) + _quartet_sums(scaled[::-1, ::-1].copy())[:, ::-1]
    delta, residual = sums / ((size - 1) * (size - 2) * (size - 3) / 6)
    return delta, residual


@compiled
def _quartet_sums(d: Floats) -> Floats:
    """Sum the delta scores (row 0) and the Q-residuals (row 1) of all quartets by language.

    A quartet's scores go in full to its first language, and by half to its middle two. A second
    call with the languages in reverse gives the rest, since a sum for the last language here would
    keep the inner loop from being vectorised.
    """
    sums, zero = np.zeros((2, len(d))), np.float32(0)
    deltas, residuals = np.zeros(len(d), np.float32), np.zeros(len(d), np.float32)
    for j in range(len(d)):
        for k in range(j):
            for i in range(j + 1, len(d)):
                ij, ik, jk = d[i, j], d[i, k], d[j, k]
                for m in range(k):
                    a, b, c = ij + d[k, m], ik + d[j, m], jk + d[i, m]
                    most, least = max(a, b, c), min(a, b, c)
                    gap = most - max(min(a, b), min(max(a, b), c))
                    deltas[m] += gap / (most - least) if gap > _NOISE else zero
                    residuals[m] += gap * gap
            for m in range(k):
                for score, value in enumerate((deltas[m], residuals[m])):
                    sums[score, m] += value
                    sums[score, j] += value / 2
                    sums[score, k] += value / 2
                deltas[m] = residuals[m] = 0
    return sums
