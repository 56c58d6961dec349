"""Neighbour joining (Saitou and Nei 1987)."""

import numpy as np

from cogsuite.plugin import Distances, Floats, Ints, Tree, compiled


def nj(distances: Distances) -> Tree:
    """Neighbour joining. Allows languages to change at different rates."""
    parents, lengths = _join(np.ascontiguousarray(distances.values, np.float32))
    return Tree(distances.languages, parents, np.maximum(lengths, 0), rooted=False)


@compiled
def _cell(i: int, j: int) -> int:
    """The place of a distance in the packed lower triangle."""
    return i * (i - 1) // 2 + j if i > j else j * (j - 1) // 2 + i


def _join(square: Floats) -> tuple[Ints, Floats]:
    """Join the pair with the least d(i, j) - u(i) - u(j), where u is the net divergence.

    Each row keeps a lower bound on its least d(i, j) - u(j), and is searched only if the bound
    could beat the best pair so far. The result is exact, in about quadratic time.
    """
    size = len(square)
    parents, lengths = np.full(2 * size - 1, -1), np.zeros(2 * size - 1)
    # Arrays are made here, as each of NumPy's ways to make one is slow for numba to compile.
    room = np.empty(size * (size - 1) // 2), np.zeros((3, size)), np.arange(size)
    _join_all(square, parents, lengths, *room)
    return parents, lengths


@compiled
def _join_all(
    square: Floats, parents: Ints, lengths: Floats, d: Floats, rows: Floats, nodes: Ints
) -> None:
    size, totals, bounds, u = len(square), rows[0], rows[1], rows[2]
    for i in range(size):
        for j in range(i):
            d[_cell(i, j)] = square[i, j]
            totals[i] += square[i, j]
            totals[j] += square[i, j]
    for i in range(size):
        bounds[i], u[i] = -np.inf, totals[i] / max(size - 2, 1)
    for left in range(size, 1, -1):
        a, b = _closest(d, u, bounds, left)
        node, apart, last = 2 * size - left, d[_cell(a, b)], left - 1
        parents[nodes[a]] = parents[nodes[b]] = node
        lengths[nodes[a]] = min(max((apart + u[a] - u[b]) / 2, 0), apart)
        lengths[nodes[b]] = apart - lengths[nodes[a]]
        totals[a] = 0
        for k in range(left):
            if k != a and k != b:
                both = d[_cell(a, k)] + d[_cell(b, k)]
                d[_cell(a, k)] = joined = (both - apart) / 2
                totals[k] += joined - both
                totals[a] += joined
        # The new node takes a's place, and the last node moves into b's.
        for k in range(last):
            if k != b:
                d[_cell(b, k)] = d[_cell(last, k)]
        nodes[a], nodes[b], totals[b], u[b] = node, nodes[last], totals[last], u[last]
        _loosen(d, u, bounds, totals, last, a, b)


@compiled
def _closest(d: Floats, u: Floats, bounds: Floats, left: int) -> tuple[int, int]:
    likeliest = 1
    for i in range(2, left):
        if bounds[i] - u[i] < bounds[likeliest] - u[likeliest]:
            likeliest = i
    a, b, least = 0, 1, np.inf
    for step in range(left):
        i = step if step else likeliest
        if bounds[i] - u[i] < least:
            row, nearest, bound = d[i * (i - 1) // 2 :], 0, np.inf
            for j in range(i):
                if row[j] - u[j] < bound:
                    nearest, bound = j, row[j] - u[j]
            bounds[i] = bound
            if bound - u[i] < least:
                a, b, least = nearest, i, bound - u[i]
    return a, b


@compiled
def _loosen(
    d: Floats, u: Floats, bounds: Floats, totals: Floats, left: int, a: int, b: int
) -> None:
    """Update u after a join, and lower the bounds by as much as any row's least could fall."""
    rise = -np.inf
    for k in range(left):
        new = totals[k] / max(left - 2, 1)
        if k != a:
            rise = max(rise, new - u[k])
        u[k] = new
    for k in range(left):
        bounds[k] = -np.inf if k in (a, b) else bounds[k] - rise
        for changed in (a, b):
            if changed < k:
                bounds[k] = min(bounds[k], d[_cell(k, changed)] - u[changed])
