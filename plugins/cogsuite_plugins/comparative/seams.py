"""Keep a proto-form from being pieced together out of sounds that no daughter has together.

Where buːdi and buːda have their last vowels in two columns, each column alone looks like a sound
that the other daughter lost, which gives *buːdia. A seam is such a place: two neighbouring sounds
of the proto-form, whose columns are neighbours in no daughter's word.
"""

from collections.abc import Callable

import numpy as np

from cogsuite.plugin import GAP_CODE, Flags, Floats, Ints
from cogsuite_plugins.comparative.daughters import Daughters
from cogsuite_plugins.comparative.symbols import BOUNDARY
from cogsuite_plugins.comparative.witnesses import nearest

# The logarithm of the odds against a seam. Some are right, as in *kla from ka and la.
_COST = 4.0
_ROUNDS = 3


def without_seams(daughters: Daughters, shares: Floats) -> Floats:
    """Return the candidates' shares, changed so that the likeliest ones make fewer seams.

    Each round chooses anew in the one row of each set that gains most. A new choice then swaps its
    share with that of the row's former best candidate.
    """
    columns, rows, best = daughters.columns, np.arange(len(shares)), shares.argmax(axis=1)
    silent = (daughters.candidates == GAP_CODE) | (
        daughters.symbols.kind[daughters.candidates] == BOUNDARY
    )
    starts = np.diff(columns.sets, prepend=-1) > 0
    ends, chosen, seam = np.roll(starts, -1), best, _seams(daughters)
    own = np.where(daughters.valid, np.log(shares + 1e-6), -np.inf)
    for _ in range(_ROUNDS):
        before, after = nearest(~silent[rows, chosen] | starts | ends, starts, ends)
        saved = 1.0 * seam(before, rows) + seam(rows, after) - seam(before, after)
        scores = own + _COST * saved[:, None] * silent
        gains = scores.max(axis=1) - scores[rows, chosen]
        firsts = np.lexsort((-gains, columns.sets))[starts]
        chosen = np.where(np.isin(rows, firsts), scores.argmax(axis=1), chosen)
    swapped = shares.copy()
    swapped[rows, best], swapped[rows, chosen] = shares[rows, chosen], shares[rows, best]
    return swapped


def _seams(daughters: Daughters) -> Callable[[Ints, Ints], Flags]:
    """A test of which pairs of rows are neighbours in no daughter's word."""
    cells, size = daughters.cells, len(daughters.filled)
    heard = (cells.sound != GAP_CODE) & (daughters.symbols.kind[cells.sound] != BOUNDARY)
    rows = cells.row[heard][np.argsort(cells.language[heard], kind="stable")]
    links = np.unique(rows[:-1] * size + rows[1:])
    return lambda first, second: np.isin(first * size + second, links, invert=True)
