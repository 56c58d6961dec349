"""What the daughters alone say of each column, which no known proto-form changes."""

import hashlib
from dataclasses import dataclass

import numpy as np

from cogsuite.plugin import Columns, Flags, Floats, Ints
from cogsuite_plugins.comparative.daughters import Daughters
from cogsuite_plugins.comparative.direction import direction_features
from cogsuite_plugins.comparative.network import Feature, Network, shares_of
from cogsuite_plugins.comparative.phonemes import revised
from cogsuite_plugins.comparative.seams import without_seams
from cogsuite_plugins.comparative.symbols import BOUNDARY, Symbols

# The last result is kept, as a linguist accepts one form after another for the same columns.
_last: dict[object, "Unaided"] = {}
# The revision is too sure of itself, and this much of the first guess keeps its rivals in view.
_FIRST_GUESS = 0.25


@dataclass(frozen=True, eq=False)
class Unaided:
    """For every row its `candidates` with their `shares`, and some signs of `trust` in them."""

    symbols: Symbols
    candidates: Ints
    shares: Floats
    trust: Floats

    @classmethod
    def of(cls, columns: Columns, network: Network) -> "Unaided":
        digest = hashlib.sha256(np.ascontiguousarray(columns.cells).data).digest()
        key = digest, columns.cells.shape, columns.inventory, columns.notation, network
        if not (found := _last.get(key)):
            found = cls.weighed(Daughters(columns), network)
            _last.clear()
            _last[key] = found
        return found

    @classmethod
    def weighed(cls, daughters: Daughters, network: Network) -> "Unaided":
        scores = network.scores(direction_features(daughters))
        first = shares_of(scores, daughters.valid)
        shares = (1 - _FIRST_GUESS) * revised(daughters, scores) + _FIRST_GUESS * first
        shares = without_seams(daughters, shares)
        trust = _trust(daughters, first, shares.argmax(axis=1))
        return cls(daughters.symbols, daughters.candidates, shares, trust)

    @property
    def best(self) -> Ints:
        """The likeliest symbol of each row."""
        best: Ints = self.candidates[np.arange(len(self.shares)), self.shares.argmax(axis=1)]
        return best

    def take(self, rows: Flags) -> "Unaided":
        return Unaided(self.symbols, self.candidates[rows], self.shares[rows], self.trust[rows])

    def features(self, rows: Ints, candidates: Ints) -> Floats:
        """Within a row these go by a candidate's share alone, and say how sure to be of it."""
        same = candidates[:, :, None] == self.candidates[rows, None]
        shares = (same * self.shares[rows, None]).sum(axis=2)
        trusted = shares[..., None] * self.trust[rows, None]
        return np.dstack([np.log(shares + 0.003) / 3, shares, trusted])


def _trust(daughters: Daughters, first: Floats, best: Ints) -> Floats:
    """How far the daughters agree with the best candidate, in its row and in the whole list."""
    at, filled = (np.arange(len(best)), best), daughters.filled
    sound, support = daughters.candidates[at], daughters.support[at]
    witnesses, kind = np.diff(daughters.cells.offsets), daughters.symbols.kind[sound]
    spoken, gap = kind > BOUNDARY, (kind <= BOUNDARY) & (filled > 0)
    # The more the daughters differ, the older the ancestor, and the more they have all lost.
    compared = spoken & (witnesses > 1)
    depth = 4 * (1 - (support[compared].sum() + 7) / (compared.sum() + 10)) - 1
    signs: list[Feature] = [
        first[at],
        spoken * support,
        spoken * (support > 0.99) * (1 - 1 / witnesses),
    ]
    signs += [spoken * np.log(witnesses) / 2, spoken * depth, daughters.symbols.is_vowel[sound]]
    signs += [gap, gap * np.log(filled + 0.03) / -2, filled == 0, (filled == 0) * depth]
    return np.column_stack([*signs, kind == BOUNDARY]).astype(np.float32)
