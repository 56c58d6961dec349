"""From a coded wordlist to training pairs and their alignments."""

import bisect
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cogsuite.arrays import Flags, Ints, groups_of, pairs_within
from cogsuite.errors import CogError
from cogsuite.learning.counts import PairCounts
from cogsuite.learning.seeds import seed_matrix
from cogsuite.scoring.aligner import Alignments, KernelAligner
from cogsuite.scoring.matrix import Matrix
from cogsuite.sounds.alphabets import BIGRAMS, Alphabet, Sequences
from cogsuite.wordlist.coding import Coding
from cogsuite.wordlist.joins import combine, separate
from cogsuite.wordlist.words import Wordlist

log = logging.getLogger(__name__)

MOST_BIGRAMS = 2000
MOST_PAIRS = 2_000_000


@dataclass(frozen=True, eq=False)
class Training:
    """What a learner learns from. Each part is worked out when first asked for."""

    sources: tuple[Wordlist, ...]
    alphabet: Alphabet
    seed: Matrix | None = None

    @classmethod
    def of(
        cls,
        wordlists: Wordlist | Sequence[Wordlist],
        alphabet: str | None = None,
        seed: Matrix | None = None,
        bigrams: bool = False,
    ) -> "Training":
        """Prepare to learn from one wordlist or several.

        The `alphabet` is by default that of the `seed` matrix. Without a seed it is Latin letters
        for spelling, and ASJP for sounds. Either the seed or the model may be over that alphabet's
        bigrams.
        """
        sources = (wordlists,) if isinstance(wordlists, Wordlist) else tuple(wordlists)
        usual = seed.alphabet if seed else Alphabet.suited_to(sources[0].notation)
        chosen = Alphabet.named(alphabet or usual.base)
        if seed and chosen.base != seed.alphabet.base:
            raise CogError(f"the seed matrix is over {seed.alphabet.name}, not {alphabet}.")
        return cls(sources, Alphabet.named(chosen.base + BIGRAMS) if bigrams else chosen, seed)

    def varied(self, seed: Matrix | None = None, bigrams: bool = False) -> "Training":
        """The same pairs, without choosing them again, with another seed or as bigrams."""
        other = Training.of(self.sources, self.alphabet.name, seed, bigrams)
        vars(other).update(wordlist=self.wordlist, letters=self.letters, pairs=self.pairs)
        return other

    @cached_property
    def wordlist(self) -> Wordlist:
        return combine(self.sources)

    @property
    def datasets(self) -> list[Wordlist]:
        """The wordlists apart, since nobody has judged one's words against another's."""
        return [dataset for source in self.sources for dataset in separate(source)]

    @cached_property
    def words(self) -> Sequences:
        if not self.alphabet.of_bigrams:
            return self.letters
        words = self.alphabet.encode(self.wordlist)
        if len(words.alphabet) > MOST_BIGRAMS:
            raise CogError(
                f"{self.wordlist.name} has {len(words.alphabet):,} {self.alphabet.name}, and a "
                f"matrix may have {MOST_BIGRAMS:,}. Choose a coarser alphabet, such as sca."
            )
        return words

    @cached_property
    def letters(self) -> Sequences:
        """The words in the plain alphabet. They differ from `words` only if those are bigrams."""
        plain = Alphabet.named(self.alphabet.base) if self.alphabet.of_bigrams else self.alphabet
        return plain.encode(self.wordlist)

    @cached_property
    def pairs(self) -> tuple[Ints, Ints]:
        """The pairs of certain cognates, with one word from each language of a set."""
        coding = Coding(self.wordlist)
        chosen = representatives(self.wordlist, self.letters, coding.certain)
        first, second = pairs_within(coding.sets[chosen])
        if not len(first):
            coding.require("learning")
            raise CogError(
                f"{self.wordlist.name} has no cognate pairs to learn from in these languages: "
                "no two of them share a set, loans and doubtful words aside. Select more."
            )
        return chosen[first], chosen[second]

    @cached_property
    def alignments(self) -> Alignments:
        """The pairs aligned globally with the seed matrix."""
        seed = self.seed or seed_matrix(self.letters.alphabet, self.wordlist.notation)
        words = seed.alphabet.encode(self.wordlist) if seed.alphabet.of_bigrams else self.letters
        return replace(KernelAligner(words, seed).align(*self.pairs, rotate=True), words=self.words)

    def counts(self, gaps: bool = True) -> PairCounts:
        return PairCounts.of(self.alignments, gaps)


def representatives(wordlist: Wordlist, words: Sequences, eligible: Flags) -> Ints:
    """Choose one of each language's `eligible` words in each set: the nearest to the set's others.

    Dyen codes a whole line of synonyms, though only one of them need be cognate.
    """
    coding = Coding(wordlist)
    rows = _thinned(np.flatnonzero(eligible), coding.sets)
    sets, language = coding.sets[rows], wordlist.language[rows]
    cells = sets * len(wordlist.languages) + language
    _, cell, sizes = np.unique(cells, return_inverse=True, return_counts=True)
    first, second = pairs_within(sets)
    wanted = (cell[first] != cell[second]) & (sizes[cell[first]] + sizes[cell[second]] > 2)
    first, second = first[wanted], second[wanted]
    unit_costs = Matrix.of(words.alphabet, np.eye(len(words.alphabet)) - 1)
    edits = -KernelAligner(words, unit_costs).pairs(rows[first], rows[second])
    distance = np.bincount(first, edits, len(rows)) + np.bincount(second, edits, len(rows))
    order = np.lexsort((distance, cell))
    nearest: Ints = order[np.diff(cell[order], prepend=-1) != 0]
    return rows[nearest]


def _thinned(rows: Ints, sets: Ints) -> Ints:
    """Sample the largest sets, if they would give more pairs than any matrix can profit from."""
    sizes = np.bincount(sets[rows])

    def pairs_up_to(size: int) -> int:
        kept = np.minimum(sizes, size)
        return int((kept * (kept - 1) // 2).sum())

    largest = sizes.max(initial=0)
    most = max(2, bisect.bisect(range(largest + 1), MOST_PAIRS, key=pairs_up_to) - 1)
    if most >= largest:
        return rows
    log.info(f"To keep to {MOST_PAIRS:,} training pairs, a set gives {most:,} words at most.")
    shuffled = np.random.default_rng(0).permutation(rows)
    return np.sort(np.concatenate([shuffled[own[:most]] for own in groups_of(sets[shuffled])]))
