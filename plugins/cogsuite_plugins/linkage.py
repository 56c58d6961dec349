"""Average linkage, for trees of languages and clusters of words alike."""

import numpy as np

from cogsuite.plugin import Floats, Ints, compiled


def average_linkage(distances: Floats) -> tuple[Ints, Floats]:
    """Each node's parent, and the distance at which it formed. Overwrites `distances`.

    It follows chains of nearest neighbours (Murtagh 1983), and so takes quadratic time.
    """
    size = len(distances)
    parents, heights = np.full(2 * size - 1, -1), np.zeros(2 * size - 1)
    # Arrays are made here, as each of NumPy's ways to make one is slow for numba to compile.
    room = np.arange(size), np.ones(size), np.arange(size), np.empty(size, np.int64)
    _link(distances, parents, heights, *room)
    return parents, heights


@compiled
def _link(
    distances: Floats,
    parents: Ints,
    heights: Floats,
    nodes: Ints,
    members: Floats,
    active: Ints,
    chain: Ints,
) -> None:
    size, length = len(distances), 0
    for node in range(size, 2 * size - 1):
        left = 2 * size - node
        if length == 0:
            chain[0], length = active[0], 1
        while True:
            a = chain[length - 1]
            # A tie goes to the previous link, so that the chain cannot loop.
            b = chain[length - 2] if length > 1 else active[1 if active[0] == a else 0]
            least = distances[a, b]
            for other in active[:left]:
                if distances[a, other] < least and other != a:
                    b, least = other, distances[a, other]
            if length > 1 and b == chain[length - 2]:
                break
            chain[length] = b
            length += 1
        length -= 2
        a, b = min(a, b), max(a, b)
        parents[nodes[a]] = parents[nodes[b]] = node
        heights[node], nodes[a] = least, node
        share, kept = members[b] / (members[a] + members[b]), 0
        members[a] += members[b]
        for other in active[:left]:
            mean = (1 - share) * distances[a, other] + share * distances[b, other]
            distances[a, other] = distances[other, a] = mean
            active[kept] = other
            kept += other != b
