"""Count the quartets of languages that two trees resolve alike, in quadratic time.

A tree resolves ab|cd at two nodes: at one, c and d lie down one branch while a and b lie down
two others, and the other is its mirror. So it is enough to know, for each branch of one tree
and each of the other, how many languages lie down both (Christiansen et al. 2006).
"""

from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Ints, offsets_of
from cogsuite.runtime.compiling import compiled
from cogsuite.trees.tree import Tree


class _Branches(NamedTuple):
    """The branches at each inner node. Each leads to a run of the tip order, read as a circle."""

    offsets: Ints
    starts: Ints
    sizes: Ints


def resolved_quartets(tree: Tree) -> int:
    """How many sets of four languages the tree divides into two pairs."""
    offsets, _, sizes = _branches(tree)
    squares = np.repeat(np.add.reduceat(sizes**2, offsets[:-1]), np.diff(offsets))
    apart = ((len(tree.languages) - sizes) ** 2 - squares + sizes**2) // 2
    return int((sizes * (sizes - 1) // 2 * apart).sum()) // 2


def shared_quartets(first: Tree, second: Tree) -> int:
    """How many sets of four languages two trees of the same languages divide in the same way."""
    places = {first.languages[tip]: place for place, tip in enumerate(first.tip_order)}
    in_first = np.array([places[second.languages[tip]] for tip in second.tip_order])
    return _count_shared(*_branches(first), *_branches(second), in_first) // 2


def _branches(tree: Tree) -> _Branches:
    size, inner = len(tree.languages), np.arange(len(tree.languages), tree.root)
    owners = np.concatenate([tree.parents[:-1], inner]) - size
    starts = np.concatenate([tree.starts[:-1], (tree.starts + tree.sizes)[inner] % size])
    sizes = np.concatenate([tree.sizes[:-1], size - tree.sizes[inner]])
    order = np.argsort(owners, kind="stable")
    return _Branches(offsets_of(np.bincount(owners)), starts[order], sizes[order])


@compiled
def _count_shared(
    offsets: Ints,
    starts: Ints,
    sizes: Ints,
    other_offsets: Ints,
    other_starts: Ints,
    other_sizes: Ints,
    in_first: Ints,
) -> int:
    """Two nodes make a table of the languages down each branch of one and each of the other.

    A cell's pairs combine with the pairs that share no row or column with it or each other.
    The tables of one node with all others are built a row at a time: first for the columns'
    sums, then for the count. Memory thus stays linear however many branches a node has.
    """
    size, total = len(in_first), 0
    running, row = np.zeros(2 * size + 1, np.int64), np.zeros(len(other_sizes), np.int64)
    for node in range(len(offsets) - 1):
        squares, rests = np.zeros(len(row), np.int64), np.zeros(len(row), np.int64)
        for counting in (False, True):
            for branch in range(offsets[node], offsets[node + 1]):
                own = sizes[branch]
                if counting and own < 2:
                    continue
                _overlaps(in_first, starts[branch], own, other_starts, other_sizes, running, row)
                if counting:
                    total += _count_row(row, own, size, other_offsets, other_sizes, squares, rests)
                    continue
                for column in range(len(row)):
                    squares[column] += row[column] ** 2
                    rests[column] += (own - row[column]) ** 2
    return total


@compiled
def _overlaps(
    in_first: Ints, start: int, own: int, starts: Ints, sizes: Ints, running: Ints, row: Ints
) -> None:
    """Fill `row` with how many languages of one branch lie down each branch of the other tree."""
    size = len(in_first)
    for place in range(size):
        ahead = in_first[place] - start
        running[place + 1] = running[place] + ((ahead + size if ahead < 0 else ahead) < own)
    for place in range(1, size + 1):
        running[size + place] = own + running[place]
    for column in range(len(row)):
        row[column] = running[starts[column] + sizes[column]] - running[starts[column]]


@compiled
def _count_row(
    row: Ints, own: int, size: int, offsets: Ints, sizes: Ints, squares: Ints, rests: Ints
) -> int:
    total = 0
    for node in range(len(offsets) - 1):
        other_squares = column_rests = 0
        for column in range(offsets[node], offsets[node + 1]):
            other_squares += squares[column] - row[column] ** 2
            column_rests += (sizes[column] - row[column]) ** 2
        for column in range(offsets[node], offsets[node + 1]):
            cell = row[column]
            everyone = (size - own - sizes[column] + cell) ** 2
            same_row = rests[column] - (own - cell) ** 2
            same_column = column_rests - (sizes[column] - cell) ** 2
            same_cell = other_squares - squares[column] + cell**2
            total += cell * (cell - 1) // 2 * ((everyone - same_row - same_column + same_cell) // 2)
    return total
