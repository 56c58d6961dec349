"""The pairs of words that are scored, in two orders: by meaning, and by pair of languages."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cogsuite.plugin import Flags, Floats, Ints, Matrix, Wordlist, groups_of, offsets_of, ranges
from cogsuite_plugins.adaptive.candidates import Budget, choose_pairs, choose_witnesses
from cogsuite_plugins.adaptive.lexicon import Lexicon

# Work is cut into pieces of about these sizes. Smaller ones make threads wait for each other, and
# larger ones do not stay in the processor's cache.
BATCH_PAIRS = 16_000
_STACK_CELLS = 100_000


class Batch(NamedTuple):
    """Some pairs: their numbers, their two words, and the number of their pair of languages."""

    numbers: Ints
    first: Ints
    second: Ints
    language_pair: Ints
    synonyms: Flags

    def take(self, rows: Ints) -> "Batch":
        return Batch._make(column[rows] for column in self)


@dataclass(frozen=True, eq=False)
class Pairs:
    """The chosen pairs of a wordlist that is sorted by meaning and then by language.

    A pair's number is its place in that order, where the pairs of word `w` with later words start
    at `starts[w]`. A `witness` is paired with every other word of its meaning. `languages` has a
    column for each pair of languages that occurs, `language_pair` says which is each pair's, and
    `per_language_pair` how many each has. Each of the `batches` holds the numbers of whole pairs of
    languages, in order of meaning.
    """

    wordlist: Wordlist
    first: Ints
    second: Ints
    starts: Ints
    witness: Flags
    languages: Ints
    language_pair: Ints
    per_language_pair: Ints
    batches: list[Ints]

    @classmethod
    def of(cls, wordlist: Wordlist, lexicon: Lexicon, matrix: Matrix, budget: Budget) -> "Pairs":
        witness, size = choose_witnesses(wordlist, budget), len(wordlist.languages)
        first, second = choose_pairs(wordlist.meaning, witness, lexicon, matrix, budget.neighbours)
        starts = np.searchsorted(first, np.arange(len(wordlist) + 1, dtype=np.int32))
        order, keys, bounds = _grouped(wordlist.language[first] * size + wordlist.language[second])
        language_pair, counts = np.empty(len(first), np.int32), np.diff(bounds)
        language_pair[order] = np.repeat(np.arange(len(keys), dtype=np.int32), counts)
        cuts = bounds[np.flatnonzero(np.diff(bounds // BATCH_PAIRS)) + 1]
        batches = [batch for batch in np.split(order, cuts) if len(batch)]
        languages = np.array(np.divmod(keys, size), np.int32)
        return cls(
            wordlist, first, second, starts, witness, languages, language_pair, counts, batches
        )

    def __len__(self) -> int:
        return len(self.first)

    def batch(self, numbers: Ints) -> Batch:
        numbers = numbers.astype(np.intp)  # Any other index would be converted on every use.
        first, second = self.first[numbers].astype(np.intp), self.second[numbers].astype(np.intp)
        synonyms = self.wordlist.language[first] == self.wordlist.language[second]
        return Batch(numbers, first, second, self.language_pair[numbers].astype(np.intp), synonyms)

    def of_words(self, words: Ints) -> Ints:
        """The numbers of the pairs that these words come first in."""
        return ranges(self.starts[words], self.starts[words + 1] - self.starts[words])

    def numbers(self, first: Ints, second: Ints) -> Ints:
        """The number of each pair of words, or -1 if it was not chosen."""
        keys = np.minimum(first, second) * len(self.wordlist) + np.maximum(first, second)
        places = np.searchsorted(self._keys, keys)
        return np.where(self._keys[places] == keys, places, -1)

    def weights(self, chances: Floats) -> Floats:
        """Weights under which every word counts alike, as in B-cubed, however large its set."""
        sides = self.first, self.second
        sizes = 1 + np.add(*(np.bincount(side, chances, len(self.wordlist)) for side in sides))
        weights: Floats = 1 / sizes[self.first] + 1 / sizes[self.second]
        return weights

    @cached_property
    def _keys(self) -> Ints:
        size = len(self.wordlist)
        return np.append(self.first.astype(np.int64) * size + self.second, size * size)

    @cached_property
    def meaning_starts(self) -> Ints:
        return offsets_of(np.bincount(self.wordlist.meaning))

    @cached_property
    def stacks(self) -> list[Ints]:
        """The words of meanings that have equally many, a meaning to a row, some at a time."""
        sizes, stacks = np.diff(self.meaning_starts), []
        for meanings in groups_of(sizes):
            size = int(sizes[meanings[0]])
            words = self.meaning_starts[meanings, None] + np.arange(size)
            step = _STACK_CELLS // size**2 + 1
            stacks += [words[start : start + step] for start in range(0, len(words), step)]
        return [words for words in stacks if words.shape[1] > 1]


def _grouped(keys: Ints) -> tuple[Ints, Ints, Ints]:
    """The stable order of the keys, the distinct keys, and where each starts. Overwrites `keys`."""
    # Sorting each key together with its place is several times as fast as a stable argsort.
    bits = len(keys).bit_length()
    keys <<= bits
    keys |= np.arange(len(keys))
    keys.sort()
    order = (keys & (1 << bits) - 1).astype(np.int32)
    keys >>= bits
    starts = np.flatnonzero(np.append(len(keys) > 0, keys[1:] != keys[:-1]))
    return order, keys[starts], np.append(starts, len(keys))
