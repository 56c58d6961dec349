"""Score morphemes in the light of the words that they stand in."""

from dataclasses import dataclass, replace

import numpy as np

from cogsuite.arrays import Floats, Ints
from cogsuite.probabilities import log_odds, logistic
from cogsuite.scoring.scorer import Scorer

# Weights on the log odds that two morphemes are cognate, chosen on the six training lists that are
# coded by morpheme. The whole words' odds have a share; odds fall as the morphemes differ in their
# place in the word, and in how many meanings use them, which tells an affix from a root.
_WORDS, _PLACE, _USES = 0.25, 1.5, 0.5


@dataclass(frozen=True, eq=False)
class InWords(Scorer):
    """A `scorer` of morphemes and one of their `words`, both giving chances, weighed together.

    Each morpheme has its word's row in `owner`, and the number of meanings that use it in `uses`.
    """

    scorer: Scorer
    words: Scorer
    owner: Ints
    place: Floats
    uses: Floats

    @classmethod
    def of(cls, scorer: Scorer, words: Scorer, owner: Ints, uses: Ints) -> "InWords":
        place = (np.arange(len(owner)) - owner.searchsorted(owner) + 0.5) / np.bincount(owner)[
            owner
        ]
        return cls(scorer, words, owner, place.astype(np.float32), np.log(uses, dtype=np.float32))

    def pairs(self, first: Ints, second: Ints) -> Floats:
        whole = self.words.pairs(self.owner[first], self.owner[second])
        return self._weighed(self.scorer.pairs(first, second), whole, first, second)

    def grid(self, rows: Ints, columns: Ints) -> Floats:
        (a, down), (b, along) = (
            np.unique(self.owner[e], return_inverse=True) for e in (rows, columns)
        )
        whole = self.words.grid(a, b)[np.ix_(down, along)]
        return self._weighed(
            self.scorer.grid(rows, columns), whole, rows[:, None], columns[None, :]
        )

    def taught(self, sets: Ints) -> Scorer:
        return replace(self, scorer=self.scorer.taught(sets))

    def _weighed(self, own: Floats, whole: Floats, first: Ints, second: Ints) -> Floats:
        odds = (1 - _WORDS) * log_odds(own) + _WORDS * log_odds(whole)
        odds -= _PLACE * abs(self.place[first] - self.place[second])
        odds -= _USES * abs(self.uses[first] - self.uses[second])
        return logistic(odds)
