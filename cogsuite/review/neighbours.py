"""Which languages are close, by the cognate sets that they share. It is far quicker than a tree."""

import numpy as np

from cogsuite.arrays import Flags, Floats
from cogsuite.cognates.sets import CognateSets
from cogsuite.wordlist.coding import UNCODED


def rough_distances(sets: CognateSets) -> Floats:
    """Return a table of distances: 1 - shared sets / shared meanings, for each two languages."""
    from scipy.sparse import csr_array

    words, numbers = sets.wordlist, sets.inherited
    rows = np.flatnonzero(numbers != UNCODED)
    shape = len(words.languages), numbers.max(initial=0) + 1
    member = csr_array((np.ones(len(rows), bool), (words.language[rows], numbers[rows])), shape)
    counts, present = member.astype(np.float32), (words.coverage > 0).astype(np.float32)
    shared = (counts @ counts.T).toarray() / np.maximum(present @ present.T, 1)
    distances: Floats = 1 - np.minimum(shared, 1)
    return distances


def chained_order(distances: Floats) -> list[int]:
    """An order of the languages in which close relatives stand together."""
    from scipy.cluster.hierarchy import leaves_list, linkage

    if len(distances) < 3:
        return list(range(len(distances)))
    order: list[int] = leaves_list(
        linkage(distances[np.triu_indices(len(distances), 1)], "average")
    ).tolist()
    return order


def nearest_pairs(distances: Floats, most: int) -> Flags:
    """Every two languages if those are at most `most` pairs, and else each with its nearest.

    The table is symmetric.
    """
    size = len(distances)
    others = ~np.eye(size, dtype=bool)
    if size * (size - 1) // 2 <= most:
        return others
    ranks = np.argsort(np.argsort(np.where(others, distances, np.inf), stable=True))
    chosen: Flags = ranks < max(1, most // size)
    return chosen | chosen.T
