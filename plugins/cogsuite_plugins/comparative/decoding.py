"""Choose the word with the least expected edit distance from the right one.

This is minimum Bayes risk decoding (Goel and Byrne 2000). The likeliest choice in each column is
not always best. A gap is one choice while rival sounds split their chances, and a sound may be
sure to stand in one of two columns while it is unlikely in either.
"""

import functools
from collections.abc import Sequence

import numpy as np

from cogsuite.plugin import Floats, Ints, numbered
from cogsuite_plugins.comparative.symbols import Symbols

_SAMPLES = 96
# A rival is tried if it has this share of the best one's chance.
_CLOSE = 0.35


def decoded(symbols: Symbols, sets: Ints, candidates: Ints, chances: Floats) -> Floats:
    """Return the chances, with that of each row's best choice made the greatest by a swap.

    The rows are those of whole sets. Only rivals of another length are tried, since among those of
    one length the likeliest is best.
    """
    rows, best, sizes = np.arange(len(sets)), chances.argmax(axis=1), symbols.size[candidates]
    close = chances > _CLOSE * chances[rows, best, None]
    doubtful = (close & (sizes != sizes[rows, best, None])).any(axis=1)
    # A last choice stands for every sound that is no candidate.
    spelled = np.column_stack([_letters(symbols)[candidates], np.full(len(sets), "?", object)])
    totals, chosen = chances.cumsum(axis=1), best.copy()
    for number in np.unique(sets[doubtful]).tolist():
        own = slice(*sets.searchsorted([number, number + 1]))
        drawn = (_quantiles(own.stop - own.start) > totals[own, None]).sum(axis=2)
        samples = list(map("".join, spelled[rows[own, None], drawn].T.tolist()))
        rivals = np.argwhere(close[own] & doubtful[own, None]).tolist()
        chosen[own] = _least_risk(spelled[own].tolist(), best[own].tolist(), rivals, samples)
    swapped = chances.copy()
    swapped[rows, best], swapped[rows, chosen] = chances[rows, chosen], chances[rows, best]
    return swapped


def _least_risk(
    spelled: list[list[str]], start: list[int], rivals: list[list[int]], samples: Sequence[str]
) -> list[int]:
    """Change one row's choice at a time, for as long as that brings the word nearer the samples."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    while True:
        others = ([*start[:row], k, *start[row + 1 :]] for row, k in rivals if start[row] != k)
        tried = [start, *others]
        words = ["".join(map(list.__getitem__, spelled, each)) for each in tried]
        risks = cdist(words, samples, scorer=Levenshtein.normalized_distance).sum(axis=1)
        if not (nearest := risks.argmin()):
            return start
        start = tried[nearest]


def _letters(symbols: Symbols) -> np.ndarray:
    """Each symbol with one character for each of its segments."""
    parts = [text.split()[:size] for text, size in zip(symbols.texts, symbols.size, strict=True)]
    codes = iter(numbered(segment for own in parts for segment in own)[1].tolist())
    return np.array(["".join(chr(256 + next(codes)) for _ in own) for own in parts], object)


@functools.cache
def _quantiles(rows: int) -> Floats:
    """Evenly spread draws for each row, the same for every word, so that none affects another."""
    even = np.tile((np.arange(_SAMPLES) + 0.5) / _SAMPLES, (rows, 1))
    return np.random.default_rng(0).permuted(even, axis=1)[..., None]
