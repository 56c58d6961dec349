"""What the expert coding says about words and pairs of words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cogsuite.arrays import Flags, Ints, Texts, numbered
from cogsuite.errors import CogError
from cogsuite.wordlist.columns import NO_CCN
from cogsuite.wordlist.words import Wordlist

UNCODED = -1


def label_prefixes(meaning: str) -> tuple[str, str]:
    """Return what keeps a meaning's labels apart from others: for words, and for morphemes.

    The labels of a word's morphemes are parted by spaces, and so can hold none.
    """
    return f"{meaning}:", f"{meaning.replace(' ', '_')}:"


def set_numbers(meaning: Ints, labels: Texts) -> Ints:
    _, numbers = numbered(zip(meaning.tolist(), labels, strict=True))
    return np.where(labels.astype(bool), numbers, UNCODED)


def label_numbers(labels: Texts) -> Ints:
    """A number for each label, whatever the meaning of its word, or `UNCODED` for None."""
    return np.where(labels.astype(bool), numbered(labels.tolist())[1], UNCODED)


@dataclass(frozen=True)
class Coding:
    """Answers questions about the experts' coding of a wordlist, such as which words it covers.

    >>> Coding(words).coded.sum()
    """

    wordlist: Wordlist

    @cached_property
    def sets(self) -> Ints:
        """A number for each word's meaning and cognate set together, or `UNCODED`."""
        return set_numbers(self.wordlist.meaning, self.wordlist.cognate_set)

    @property
    def coded(self) -> Flags:
        return self.sets > UNCODED

    @property
    def certain(self) -> Flags:
        """Words that are surely inherited members of their set. For Dyen, that is CCN 2-99."""
        words = self.wordlist
        plain = (words.ccn == NO_CCN) | ((words.ccn >= 2) & (words.ccn <= 99))
        certain: Flags = self.coded & plain & ~words.loan & ~words.doubt
        return certain

    def require(self, job: str) -> None:
        if not self.coded.any():
            raise CogError(
                f"{job} needs expert cognate coding, and {self.wordlist.name} has none. Use a "
                "file with a column of cognate sets, which the cognate-column option can name."
            )

    def judge(self, first: Ints, second: Ints) -> tuple[Flags, Flags]:
        """Tell whether the experts judged each pair of same-meaning words, and whether as cognate.

        Pairwise judgements outrank the sets made from them, since they need not be transitive.
        """
        words = self.wordlist
        judged = self.coded[first] & self.coded[second]
        if words.judgements:
            return judged, np.isin(self._pair_keys(first, second), self._judged_pairs)
        cognate = self.sets[first] == self.sets[second]
        if words.relationships:
            keys = self._class_keys(words.meaning[first], words.ccn[first], words.ccn[second])
            cognate |= np.isin(keys, self._related_classes(doubt=False))
            judged &= ~np.isin(keys, self._related_classes(doubt=True))
        return judged, cognate & judged

    def _pair_keys(self, first: Ints, second: Ints) -> Ints:
        keys: Ints = np.minimum(first, second) * len(self.wordlist) + np.maximum(first, second)
        return keys

    @cached_property
    def _judged_pairs(self) -> Ints:
        places = self.wordlist.places
        pairs = [
            (places[first], places[second])
            for first, second, doubt in self.wordlist.judgements
            if not doubt and first in places and second in places
        ]
        return self._pair_keys(*np.array(pairs, np.int64).reshape(-1, 2).T)

    @staticmethod
    def _class_keys(meaning: Ints, first: Ints, second: Ints) -> Ints:
        keys: Ints = (meaning * 1000 + np.minimum(first, second)) * 1000 + np.maximum(first, second)
        return keys

    def _related_classes(self, doubt: bool) -> Ints:
        places = {name: place for place, name in enumerate(self.wordlist.meanings)}
        lines = [
            (places[line.meaning], line.first, line.second)
            for line in self.wordlist.relationships
            if line.doubt == doubt and line.meaning in places
        ]
        return self._class_keys(*np.array(lines, np.int64).reshape(-1, 3).T)
