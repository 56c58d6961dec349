"""How often each two symbols share a column of the training alignments."""

from dataclasses import dataclass, replace

import numpy as np

from cogsuite.arrays import Floats, numbered
from cogsuite.errors import CogError
from cogsuite.scoring.aligner import Alignments
from cogsuite.scoring.matrix import Matrix
from cogsuite.sounds.alphabets import Alphabet

# How many occurrences of each bigram the letters' own counts are worth.
BIGRAM_PRIOR = 100


@dataclass(frozen=True, eq=False)
class PairCounts:
    """Symmetric counts C + Cᵀ, so identities count twice, over the symbols that were seen.

    If gaps were counted and seen, they are one more row and column after the alphabet's.
    """

    alphabet: Alphabet
    table: Floats

    @classmethod
    def of(cls, alignments: Alignments, gaps: bool, weights: Floats | None = None) -> "PairCounts":
        """Count columns, each pair of words with its weight if there are any."""
        alphabet, table = alignments.words.alphabet, alignments.counts(weights)
        if not gaps:
            table[-1] = table[:, -1] = 0
        seen = np.flatnonzero(table.any(axis=0))
        if not len(seen):
            raise CogError("no sounds of the cognate pairs could be aligned with each other.")
        symbols = tuple(alphabet.symbols[code] for code in seen if code < len(alphabet))
        found = cls(replace(alphabet, symbols=symbols), table[np.ix_(seen, seen)])
        return found._smoothed() if alphabet.of_bigrams else found

    def _smoothed(self) -> "PairCounts":
        """Mix in the counts of the bigrams' last letters, as most pairs of bigrams are never seen.

        Each bigram keeps its number of occurrences.
        """
        _, letter = numbered([*self.alphabet.letters, None][: len(self.table)])
        size = letter.max() + 1
        cells = np.add.outer(letter * size, letter).ravel()
        plain = np.bincount(cells, self.table.ravel()).reshape(size, size)
        share = self.occurrences / plain.sum(axis=0)[letter]
        expected = np.outer(share, share) * plain[np.ix_(letter, letter)]
        prior = BIGRAM_PRIOR * len(letter)
        trust = self.table.sum() / (self.table.sum() + prior)
        return replace(self, table=trust * self.table + (1 - trust) * expected)

    @property
    def unordered(self) -> Floats:
        """The table with identities counted once."""
        return self.table - np.diag(self.table.diagonal() / 2)

    @property
    def occurrences(self) -> Floats:
        """How often each symbol occurs."""
        totals: Floats = self.table.sum(axis=0)
        return totals

    def matrix(self, scores: Floats) -> Matrix:
        """A matrix from scores laid out like `table`, to two decimals as in the thesis.

        Minus infinity, the logarithm of a pair never seen, becomes the lowest other score.
        """
        lowest = min(scores[np.isfinite(scores)].min(initial=0), -1.0)
        return Matrix.of(self.alphabet, np.where(np.isneginf(scores), lowest, scores).round(2))
