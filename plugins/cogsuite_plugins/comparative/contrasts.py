"""Which of two corresponding sounds can be derived from the other, judged over the whole list."""

from dataclasses import dataclass

import numpy as np

from cogsuite.plugin import EDGE_CODE, GAP_CODE, Floats, Ints, ranges
from cogsuite_plugins.comparative.counts import crossed, numbers_of
from cogsuite_plugins.comparative.symbols import KINDS, Symbols
from cogsuite_plugins.comparative.witnesses import Cells

# In a large set, a cell is compared with twice so many others, or fewer in a very large list.
_REACH, _MOST_PAIRS = 6, 1_200_000


@dataclass(frozen=True, eq=False)
class Contrasts:
    """`branches` has each language's weight, and `figures` some figures for each cell."""

    branches: Floats
    figures: Floats

    @classmethod
    def of(cls, cells: Cells, symbols: Symbols, languages: int) -> "Contrasts":
        one, other = _pairs(cells)
        differ = cells.sound[one] != cells.sound[other]
        branches, central = _branches(cells.language[one], cells.language[other], differ, languages)
        weights = branches[cells.language[other]]

        def mean(values: np.ndarray, weights: Floats) -> Floats:
            size = len(cells.row)
            return np.bincount(one, values * weights, size) / (
                np.bincount(one, weights, size) + 1e-3
            )

        count, plain, best = _predictions(cells, symbols, one, other, languages)
        plain_back, back = (np.roll(each, len(one) // 2) for each in (plain, best))
        forward, backward = mean(plain, weights), mean(plain_back, weights)
        regular, lost = (count - 1) / (count + 3), cells.sound[other] == GAP_CODE
        # What counts is a sound that recurs and tells the other, but cannot be told from it.
        telling = [best - back, np.log(best / back) / 3, back - plain_back, best - plain]
        telling += [regular * (best - back), regular * best * (1 - back), regular]
        telling += [np.minimum(best, back), lost * best, lost * regular * (1 - back)]
        dissent = weights * differ
        figures = [mean(each, dissent) for each in (*telling, cells.in_affix[other])]
        gaps = (cells.sound == GAP_CODE) & ~cells.in_affix
        sizes = np.bincount(cells.language, cells.sound != EDGE_CODE, languages) + 1
        habits = (forward - backward, gaps, cells.in_affix)
        scores = [
            *(np.bincount(cells.language, each, languages) / sizes for each in habits),
            central,
        ]
        figures += [((s - s.mean()) / (s.std() + 0.02))[cells.language] for s in scores]
        return cls(branches, np.column_stack([*figures, 3 * forward, 3 * backward]))


def _pairs(cells: Cells) -> tuple[Ints, Ints]:
    """Cells of one column, two by two. The second half has the same pairs the other way round."""
    sizes = np.diff(cells.offsets)[cells.place]
    half = np.where(cells.sound == EDGE_CODE, 0, sizes // 2)
    partners = np.minimum(half, np.clip(_MOST_PAIRS // len(half), 1, _REACH))
    one, turn = np.repeat(np.arange(len(sizes)), partners), ranges(0 * partners, partners)
    start, step = cells.offsets[cells.place[one]], 1 + turn * half[one] // partners[one]
    other = start + (one - start + step) % sizes[one]
    once = (2 * step != sizes[one]) | (one < other)
    return np.append(one[once], other[once]), np.append(other[once], one[once])


def _branches(first: Ints, second: Ints, differ: np.ndarray, count: int) -> tuple[Floats, Floats]:
    """Each language's share of a branch's one vote, and its mean agreement with the others."""
    shared = crossed(first, second, (count, count))
    alike = crossed(first[~differ], second[~differ], (count, count))
    mean = (alike.sum() + 1) / (shared.sum() + 2)
    agreement = (alike + 5 * mean) / (shared + 5)
    np.fill_diagonal(agreement, 1)
    branches = 1 / (((agreement - mean) / (1 - mean)).clip(0) ** 1.5).sum(axis=1)
    return branches, (agreement - np.eye(count)) @ branches / (branches.sum() - branches + 1e-9)


def _predictions(
    cells: Cells, symbols: Symbols, one: Ints, other: Ints, languages: int
) -> tuple[Ints, Floats, Floats]:
    """How often each pair recurs, and the chance of its second sound given its first.

    The last result is that chance in whichever of the first sound's environments raises it most.
    """
    ids = numbers_of(cells.key)
    pair = numbers_of(ids[one] * (ids.max() + 1) + ids[other])
    given = numbers_of(ids[one] * languages + cells.language[other])
    count = np.bincount(pair)[pair]
    best = plain = (count - 0.9) / np.bincount(given)[given]
    for side in (cells.before, cells.after):
        keys = (each * len(KINDS) + symbols.kind[side][one] for each in (pair, given))
        together, alone = (np.bincount(each)[each] for each in keys)
        best = np.maximum(best, (together - 1 + plain) / alone)
    return count, plain, best
