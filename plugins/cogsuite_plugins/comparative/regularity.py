"""Sound change is regular: the same pattern in the same environment has one proto-sound."""

from typing import NamedTuple

import numpy as np

from cogsuite.plugin import EDGE_CODE, GAP_CODE, Columns, Flags, Floats, Ints, connected
from cogsuite_plugins.comparative.counts import likeliest
from cogsuite_plugins.comparative.symbols import BOUNDARY, TONE, Symbols
from cogsuite_plugins.comparative.witnesses import nearest


class Ranking(NamedTuple):
    """The `candidates` of every row, with their `chances`. A known row's sound comes first."""

    columns: Columns
    symbols: Symbols
    candidates: Ints
    chances: Floats


def regularised(ranking: Ranking) -> tuple[Ints, Floats]:
    """Average the chances of the rows that must agree. Returns new candidates, and their chances.

    Two rows must agree if they have the same cells, and either the same columns or the same
    proto-sounds beside them. Where known forms themselves disagree there, the environment must be
    a wider one, and the rows keep their own chances.
    """
    cells = np.ascontiguousarray(ranking.columns.cells)
    patterns = np.unique(cells.view(f"V{cells[0].nbytes}").ravel(), return_inverse=True)[1]
    size, inner = len(cells), np.flatnonzero((cells != EDGE_CODE).all(axis=1))
    groups: Ints = np.arange(size)
    order = np.argsort(-ranking.chances, axis=1, kind="stable")
    candidates = np.take_along_axis(ranking.candidates, order, 1)
    chances = np.take_along_axis(ranking.chances, order, 1)
    while True:
        before, sounds = groups, candidates[:, 0]
        for values, heard in ((patterns, sounds >= 0), (sounds, sounds != GAP_CODE)):
            left, right = (values[side] for side in _beside(ranking, heard, sounds))
            keys = (patterns * (values.max() + 1) + left) * (values.max() + 1) + right
            _, firsts, alike = np.unique(keys[inner], return_index=True, return_inverse=True)
            links = np.append(groups, inner[firsts][alike]), np.append(np.arange(size), inner)
            groups = connected(size, *links)
        if (groups == before).all():
            return candidates, chances
        rows, averages = _averaged(ranking, groups)
        candidates[rows], chances[rows] = averages


def _beside(ranking: Ranking, heard: Flags, sounds: Ints) -> tuple[Ints, Ints]:
    """The nearest rows that are heard. What conditions a tone is its syllable's two ends."""
    starts = np.diff(ranking.columns.sets, prepend=-1) > 0
    ends, kind = np.roll(starts, -1), ranking.symbols.kind[sounds]
    before, after = nearest(heard | starts | ends, starts, ends)
    onset = after[nearest((kind == TONE) | (kind == BOUNDARY) | starts, starts, ends)[0]]
    return before, np.where(kind == TONE, onset, after)


def _averaged(ranking: Ranking, groups: Ints) -> tuple[Ints, tuple[Ints, Floats]]:
    """The rows that are not alone in their group, with their candidates and chances."""
    size, known, count = len(groups), ~ranking.columns.sought, len(ranking.symbols)
    rows = np.flatnonzero((np.bincount(groups)[groups] > 1) & (known | ranking.columns.wanted))
    attested = np.unique(groups[known] * count + ranking.candidates[known, 0]) // count
    apart = (np.bincount(attested, minlength=size) > 1)[groups[rows]]
    if not len(rows):
        return rows, (ranking.candidates[rows], ranking.chances[rows])
    _, own, sizes = np.unique(
        np.where(apart, rows, groups[rows]), return_inverse=True, return_counts=True
    )
    shares = ranking.chances[rows] / sizes[own, None]
    candidates, chances = likeliest(own[:, None], ranking.candidates[rows], shares, len(sizes))
    return rows, (candidates[own], chances[own])
