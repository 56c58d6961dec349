"""Partial cognates: sets of morphemes, which may differ between the parts of one word."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cogsuite.arrays import Floats, Ints, Texts, numbered
from cogsuite.cognates.across import joined_across_meanings
from cogsuite.cognates.labels import labels_for
from cogsuite.cognates.partition import partition
from cogsuite.cognates.segmentation import find_morphemes
from cogsuite.cognates.sets import CognateSets
from cogsuite.cognates.surroundings import InWords
from cogsuite.methods.method import Method
from cogsuite.scoring.scorer import Scorer
from cogsuite.scoring.scoring import Scoring
from cogsuite.sounds.phones import TONE_MARKS
from cogsuite.wordlist.coding import set_numbers
from cogsuite.wordlist.morphemes import by_morpheme, by_word, morpheme_counts, morphemes_of
from cogsuite.wordlist.words import Wordlist

_TONE = re.compile(f" [{TONE_MARKS}0-9₀-₉]\\S*")


def rich_in_morphemes(wordlist: Wordlist) -> bool:
    """Whether a tenth of the words have a boundary, so that morphemes are worth clustering."""
    return 10 * int((morpheme_counts(wordlist) > 1).sum()) >= len(wordlist)


@dataclass(frozen=True, eq=False)
class Morphemes:
    """A wordlist with all its boundaries, and arrays that have a row for each morpheme.

    `kin` numbers each language by its group, if some groups are to be kept apart.
    """

    words: Wordlist
    keep_coded: bool
    kin: Ints | None = None

    @classmethod
    def found_in(
        cls, wordlist: Wordlist, segmenter: Method | str, keep_coded: bool, kin: Ints | None = None
    ) -> "Morphemes":
        """A word whose morpheme sets are to be kept is not cut further."""
        whole = wordlist.morpheme_sets.astype(bool) if keep_coded else None
        segments = find_morphemes(wordlist, segmenter, whole)
        same = (segments == wordlist.segments).all()
        return cls(wordlist if same else replace(wordlist, segments=segments), keep_coded, kin)

    @cached_property
    def _cut(self) -> tuple[Wordlist, Ints]:
        return morphemes_of(self.words)

    @property
    def parts(self) -> Wordlist:
        """Each morpheme as a word of its own."""
        return self._cut[0]

    @property
    def owner(self) -> Ints:
        """The row of each morpheme's word."""
        return self._cut[1]

    @cached_property
    def roles(self) -> Texts:
        return by_morpheme(self.words.morpheme_roles, np.bincount(self.owner))

    @cached_property
    def coded(self) -> Texts | None:
        """The labels that are to be kept, if any are."""
        if not (self.keep_coded and self.words.morpheme_sets.any()):
            return None
        return by_morpheme(self.words.morpheme_sets, np.bincount(self.owner))

    @cached_property
    def uses(self) -> Ints:
        """In how many meanings its language has each morpheme, whatever its tone."""
        parts = self.parts
        toneless = (_TONE.sub("", each) for each in parts.segments)
        forms = numbered(zip(parts.language.tolist(), toneless, strict=True))[1]
        meanings = len(parts.meanings)
        return np.bincount(np.unique(forms * meanings + parts.meaning) // meanings)[forms]

    def clustered(
        self, scoring: Scoring, words: Scorer | None, clusterer: Method, threshold: float
    ) -> Ints:
        """A number for each morpheme's set within its meaning.

        `words` gives the chances that whole words are cognate, if the scoring has chances.
        """
        scorer = scoring.prepare(self.parts)
        if words:
            forms = numbered(zip(self.parts.language.tolist(), self.parts.segments, strict=True))[1]
            scorer = _WithTwins(InWords.of(scorer, words, self.owner, self.uses), forms)
        if (self.roles == "affix").any():
            scorer = _ByRole(scorer, (self.roles == "root") * 1 - (self.roles == "affix"))
        fixed = None if self.coded is None else set_numbers(self.parts.meaning, self.coded)
        return partition(self.parts, scorer, clusterer, threshold, fixed, self.owner, self.kin)[0]

    def added_to(self, sets: CognateSets, numbers: Ints, linker: Method | None) -> CognateSets:
        """The sets of words, with these boundaries and the morphemes' sets from `clustered`."""
        if linker:
            numbers = joined_across_meanings(self.words, numbers, linker, self.coded, self.kin)
        labels = by_word(labels_for(numbers, self.coded), self.owner)
        if self.coded is not None:
            # Coding that does not fit a word's boundaries is the user's all the same.
            given = self.words.morpheme_sets
            fits = np.bincount(self.owner) == [len((own or "").split()) for own in given]
            labels = np.where(given.astype(bool) & ~fits, given, labels)
        found = None if self.words is sets.wordlist else self.words.segments
        return replace(sets, morpheme_sets=labels, morphemes=found)


@dataclass(frozen=True, eq=False)
class _WithTwins(Scorer):
    """A scorer that gives 1 to two morphemes with the same segments in the same language.

    Such a pair comes from two synonyms, and is one morpheme however the words differ.
    """

    scorer: Scorer
    form: Ints

    def pairs(self, first: Ints, second: Ints) -> Floats:
        return np.where(self.form[first] == self.form[second], 1, self.scorer.pairs(first, second))

    def grid(self, rows: Ints, columns: Ints) -> Floats:
        twins = np.equal.outer(self.form[rows], self.form[columns])
        return np.where(twins, 1, self.scorer.grid(rows, columns))

    def taught(self, sets: Ints) -> Scorer:
        return replace(self, scorer=self.scorer.taught(sets))


@dataclass(frozen=True, eq=False)
class _ByRole(Scorer):
    """What the user calls an affix (-1) is not cognate with what they call a root (1)."""

    scorer: Scorer
    role: Ints

    def pairs(self, first: Ints, second: Ints) -> Floats:
        return self.scorer.pairs(first, second) * (self.role[first] * self.role[second] >= 0)

    def grid(self, rows: Ints, columns: Ints) -> Floats:
        return self.scorer.grid(rows, columns) * (
            np.outer(self.role[rows], self.role[columns]) >= 0
        )

    def taught(self, sets: Ints) -> Scorer:
        return replace(self, scorer=self.scorer.taught(sets))
