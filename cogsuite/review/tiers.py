"""An analysis has two tiers of sets: those of whole words, and those of morphemes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cogsuite.arrays import Flags, Ints, Texts
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.cognates.sets import CognateSets
from cogsuite.edits.analysis import Analysis
from cogsuite.edits.edit import WHOLE, Edit
from cogsuite.wordlist.morphemes import by_morpheme, morphemes_of
from cogsuite.wordlist.spans import ROOT
from cogsuite.wordlist.words import Wordlist


@dataclass(frozen=True, eq=False)
class Tier:
    """The words of an analysis, or else their `morphemes`, so that one review serves for both.

    Each array has an item for each *unit*, which is a word or a morpheme.

    >>> tier = Tier(analysis, morphemes=True)
    >>> analysis.wordlist.form[tier.owner[tier.sets.labels == "12"]]
    """

    analysis: Analysis
    morphemes: bool = False

    @property
    def owner(self) -> Ints:
        """The row of each unit's word."""
        return self._units[1]

    @cached_property
    def places(self) -> Ints:
        """Each morpheme's place in its word, from 0. A word has `WHOLE`."""
        owner = self.owner
        own = np.arange(len(owner)) - np.searchsorted(owner, owner)
        return own if self.morphemes else np.full(len(owner), WHOLE)

    @cached_property
    def sets(self) -> CognateSets:
        """The units in their sets, as if each were a word. Morphemes have no confidence."""
        whole = self.analysis.sets
        if not self.morphemes:
            return whole
        size, labels = len(self.owner), self.spread(whole.morpheme_sets)
        none, unknown = np.full(size, None, object), np.full(size, np.nan)
        loan = whole.loan[self.owner]
        return CognateSets(self._units[0], whole.source, labels, none, unknown, loan, self.placed)

    @cached_property
    def edits(self) -> list[Edit | None]:
        """The edit by which the user put each unit in its set, or confirmed it there, if any."""
        ids, placed = self.analysis.wordlist.id[self.owner], self.analysis.decisions.placed
        return list(map(placed.get, zip(ids.tolist(), self.places.tolist(), strict=True)))

    @cached_property
    def placed(self) -> Flags:
        return np.fromiter((edit is not None for edit in self.edits), bool)

    @property
    def coded(self) -> Texts:
        """The source's label for each unit's set, or None."""
        words = self.analysis.wordlist
        return self.spread(words.morpheme_sets) if self.morphemes else words.cognate_set

    @property
    def aligned(self) -> SetAlignments:
        analysis = self.analysis
        return analysis.morpheme_alignments[0] if self.morphemes else analysis.alignments

    @property
    def inherited(self) -> SetAlignments:
        """The same alignments, less the loans and the morphemes that are affixes."""
        if not self.morphemes:
            return self.aligned.without(self.sets.loan)
        roles = self.spread(self.analysis.wordlist.morpheme_roles)
        return self.aligned.without(self.sets.loan | (roles.astype(bool) & (roles != ROOT)))

    def spread(self, items: Texts) -> Texts:
        """Each unit's own item, from a column that has those of a word's morphemes together."""
        return by_morpheme(items, np.bincount(self.owner)) if self.morphemes else items

    @cached_property
    def _units(self) -> tuple[Wordlist, Ints]:
        words = self.analysis.wordlist
        return morphemes_of(words) if self.morphemes else (words, np.arange(len(words)))
