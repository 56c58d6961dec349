"""The permutation test of Oswalt (1970) and Kessler (2001).

Two lists are as alike as their words of the same meaning are. To see what chance would give, the
meanings of one list are shuffled many times. A group's languages are all shuffled together, so
their kinship with each other cannot pass for evidence (Kessler and Lehtonen 2006).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Floats, Ints, groups_of
from cogsuite.runtime.threads import in_parallel
from cogsuite.scoring.scorer import Scorer

# Tables are shuffled together, in amounts that fit a core's cache.
_CELLS_AT_ONCE, _TABLES_AT_ONCE, _SHUFFLES_AT_ONCE = 4_000_000, 32, 2_500
# Sums in single precision differ by about this share of themselves with the order of their terms.
_ROUNDING = 1e-5
# More meanings are shuffled in equal blocks, so that the work grows no faster than the list.
_MOST_IN_A_BLOCK = 300


class Sides(NamedTuple):
    """The rows of the words on each side of a comparison, sorted by meaning."""

    first: Ints
    second: Ints

    @classmethod
    def of(cls, meaning: Ints, first: Ints, second: Ints) -> "Sides":
        """Keep the words whose meaning the other side has too."""
        a, b = (rows[np.argsort(meaning[rows], kind="stable")] for rows in (first, second))
        return cls(a[np.isin(meaning[a], meaning[b])], b[np.isin(meaning[b], meaning[a])])

    def blocks(self, meaning: Ints) -> list["Sides"]:
        """Cut the comparison into blocks of equally many meanings, and drop any left over."""
        shared = np.unique(meaning[self.first])
        count = max(math.ceil(len(shared) / _MOST_IN_A_BLOCK), 1)
        parts = np.split(shared[: len(shared) - len(shared) % count], count)
        return [Sides(*(rows[np.isin(meaning[rows], own)] for rows in self)) for own in parts]


@dataclass(frozen=True, eq=False)
class Outcome:
    """The result of one comparison.

    `effect` is the likeness above chance, in standard deviations of the shuffles. `shares` has
    each shared meaning's part of it, and `words` the rows of that meaning's most alike words.
    """

    p_value: float
    effect: float
    shares: Floats
    words: Ints


def shuffled(
    comparisons: Sequence[Sides], meaning: Ints, scorer: Scorer, permutations: int, seed: int
) -> tuple[list[Outcome], Floats]:
    """Make each comparison, and correct the p-values for the number of them.

    The correction is Westfall and Young's (1993): how often does any comparison at all reach
    such an effect in a shuffle?
    """
    blocks = [each.blocks(meaning) for each in comparisons]
    sizes = np.array([len(np.unique(meaning[own[0].first])) for own in blocks], int)
    outcomes = [Outcome(1.0, 0.0, np.empty(0), np.empty((0, 2), int))] * len(comparisons)
    orders = _orders(int(sizes.max(initial=0)), permutations, seed)
    batches = [
        same[start : start + step]
        for same in groups_of(sizes)
        if (size := int(sizes[same[0]]))
        for step in [min(_CELLS_AT_ONCE // size**2 + 1, _TABLES_AT_ONCE)]
        for start in range(0, len(same), step)
    ]

    def compare(batch: Ints) -> tuple[list[Outcome], Floats]:
        return _compared([blocks[number] for number in batch], meaning, scorer, orders)

    greatest = np.full(permutations, -np.inf)
    for batch, (found, effects) in zip(
        batches, in_parallel(compare, batches, "Shuffling meanings"), strict=True
    ):
        greatest = np.maximum(greatest, effects)
        for number, outcome in zip(batch, found, strict=True):
            outcomes[number] = outcome
    beaten = permutations - np.searchsorted(np.sort(greatest), [each.effect for each in outcomes])
    own = [each.p_value for each in outcomes]
    return outcomes, np.maximum((beaten + 1) / (permutations + 1), own)


def _orders(size: int, permutations: int, seed: int) -> Ints:
    """Random orders of the meanings. Without its higher numbers, each is an order of fewer."""
    orders = np.tile(np.arange(size, dtype=np.min_scalar_type(size)), (permutations, 1))
    return np.random.default_rng(seed).permuted(orders, axis=1, out=orders)


def _compared(
    comparisons: list[list[Sides]], meaning: Ints, scorer: Scorer, orders: Ints
) -> tuple[list[Outcome], Floats]:
    """Test comparisons whose blocks are equally large.

    Returns the outcome of each, and the greatest effect that any of them has in each shuffle.
    """
    tables, gains, words = zip(
        *(_pooled(each, meaning, scorer) for each in comparisons), strict=True
    )
    sums, outcomes = _shuffled_sums(tables, orders), []
    greatest = np.full(len(orders), -np.inf)
    for table, gain, pairs, chance in zip(tables, gains, words, sums.T, strict=True):
        noise = _ROUNDING * float(np.abs(table).mean()) * len(table)
        observed, expected = float(table.trace()), table.sum(dtype=float) / len(table)
        p_value = ((chance >= observed - noise).sum() + 1) / (len(orders) + 1)
        rest = table - table.mean(axis=0) - table.mean(axis=1)[:, None] + table.mean()
        # The exact variance over all orders (Hoeffding 1951).
        spread = np.sqrt(np.square(rest).sum(dtype=float) / max(len(table) - 1, 1))
        spread = spread if spread > noise else np.inf
        greatest = np.maximum(greatest, (chance - expected) / spread)
        effect = float((observed - expected) / spread)
        outcomes.append(Outcome(float(p_value), effect, gain / spread, pairs))
    return outcomes, greatest


def _pooled(blocks: list[Sides], meaning: Ints, scorer: Scorer) -> tuple[Floats, Floats, Ints]:
    """The sum of the blocks' tables, each meaning's score above chance, and the best pairs.

    To shuffle the sum is to shuffle every block in the same way, which is as exact a test.
    """
    tables, words = zip(*(_table(each, meaning, scorer) for each in blocks), strict=True)
    gains = [own.diagonal() - own.mean(axis=0) - own.mean(axis=1) + own.mean() for own in tables]
    return np.sum(tables, axis=0), np.concatenate(gains), np.vstack(words)


def _table(sides: Sides, meaning: Ints, scorer: Scorer) -> tuple[Floats, Ints]:
    """The mean score of each meaning on one side with each on the other, and the best pairs."""
    scores = scorer.grid(*sides).astype(np.float32, copy=False)
    a, b = (meaning[rows] for rows in sides)
    first, second = np.nonzero(np.equal.outer(a, b))
    order = np.lexsort((-scores[first, second], a[first]))
    best = order[np.unique(a[first][order], return_index=True)[1]]
    for axis, own in enumerate((a, b)):
        _, starts, counts = np.unique(own, return_index=True, return_counts=True)
        if len(starts) < len(own):
            scores = np.add.reduceat(scores, starts, axis)
            scores /= np.expand_dims(counts, 1 - axis)
    return scores, np.column_stack([sides.first[first[best]], sides.second[second[best]]])


def _shuffled_sums(tables: Sequence[Floats], orders: Ints) -> Floats:
    """Shuffles by tables. A shuffle picks one cell from each row, of all the tables at once."""
    size, rows = len(tables[0]), np.stack(tables, axis=-1)
    sums = np.zeros((len(orders), len(tables)), np.float32)
    for start in range(0, len(orders), _SHUFFLES_AT_ONCE):
        some, own = (each[start : start + _SHUFFLES_AT_ONCE] for each in (orders, sums))
        some = some if size == orders.shape[1] else some[some < size].reshape(-1, size)
        for row, picked in zip(rows, some.T, strict=True):
            own += row.take(picked, axis=0)
    return sums
