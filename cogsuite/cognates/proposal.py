"""The machine's sets, kept by word id, so that they still fit after the user has changed words."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import repeat
from weakref import WeakKeyDictionary

import numpy as np

from cogsuite.arrays import Floats, Ints, Texts, same_items
from cogsuite.cognates.sets import CognateSets, SetSource
from cogsuite.wordlist import spans
from cogsuite.wordlist.words import Wordlist


@dataclass(frozen=True, eq=False)
class Proposal:
    """Arrays with an item for each word that was clustered.

    `segments` are the word as it was then, and `morphemes` the same with any boundaries found.
    `placements` has the set and confidence of each word that was placed later, by its id and its
    sounds. So taking back a change of form brings the word's earlier set back.
    """

    ids: Texts
    segments: Texts
    morphemes: Texts
    labels: Texts
    morpheme_sets: Texts
    confidence: Floats
    placements: dict[tuple[str, str], tuple[str, float]] = field(default_factory=dict)

    @classmethod
    def of(cls, sets: CognateSets) -> "Proposal":
        words = sets.wordlist
        morphemes = words.segments if sets.morphemes is None else sets.morphemes
        columns = sets.labels, sets.morpheme_sets, sets.confidence
        return cls(words.id, words.segments, morphemes, *columns)

    def sets_for(self, words: Wordlist, segmented: Collection[str] = ()) -> CognateSets:
        """The sets of the words as they are now. A word that was never placed is in none.

        The words whose ids are `segmented` have the user's boundaries, and take no others.
        """
        rows, changed = self._matched(words)
        labels, parts = _taken(self.labels, rows, None), _taken(self.morpheme_sets, rows, None)
        confidence = _taken(self.confidence, rows, np.nan)
        changed = [*changed, *(words.places[word] for word in segmented if word in words.places)]
        for row in dict.fromkeys(changed):
            then, now = self.morphemes[rows[row]], words.segments[row]
            parts[row] = spans.carried_over(parts[row], then, now, spans.NO_SET)
            if placed := self.placements.get((words.id[row], spans.without_boundaries(now))):
                labels[row], confidence[row] = placed
        found = None
        if self._has_own_boundaries:
            found = self.morphemes[rows]
            found[changed] = words.segments[changed]
        no = np.zeros(len(words), bool)
        return CognateSets(
            words, SetSource.INFERRED, labels, parts, confidence, words.loan, no, morphemes=found
        )

    def unplaced(self, words: Wordlist) -> list[int]:
        """The rows of the words that are new, or sound otherwise than when they were placed."""
        (rows, changed), found = self._matched(words), []
        for row in changed:
            sounds = spans.without_boundaries(words.segments[row])
            known = rows[row] >= 0 and sounds == spans.without_boundaries(self.segments[rows[row]])
            if not known and (words.id[row], sounds) not in self.placements:
                found.append(row)
        return found

    @cached_property
    def _has_own_boundaries(self) -> bool:
        return not same_items(self.morphemes, self.segments)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.ids.tolist())}

    @cached_property
    def _matches(self) -> WeakKeyDictionary[Wordlist, tuple[Ints, list[int]]]:
        return WeakKeyDictionary()

    def _matched(self, words: Wordlist) -> tuple[Ints, list[int]]:
        """Each word's place here, or -1, and the rows of the words that are new or changed."""
        if words not in self._matches:
            rows = np.arange(len(words))
            if not same_items(words.id, self.ids):
                rows = np.fromiter(map(self._places.get, words.id.tolist(), repeat(-1)), np.int64)
            changed = (rows < 0) | (self.segments[rows] != words.segments)
            self._matches[words] = rows, np.flatnonzero(changed).tolist()
        return self._matches[words]


def _taken(column: np.ndarray, rows: Ints, missing: object) -> np.ndarray:
    taken = column[rows]
    taken[rows < 0] = missing
    return taken


def under_coding(proposed: CognateSets) -> CognateSets:
    """The source's own sets, with the proposed ones only for the words that it leaves uncoded."""
    words = proposed.wordlist
    coded, partial = words.cognate_set.astype(bool), words.morpheme_sets.astype(bool)
    found = proposed.morphemes
    return replace(
        proposed,
        source=SetSource.EXPERT,
        labels=np.where(coded, words.cognate_set, proposed.labels),
        morpheme_sets=np.where(partial, words.morpheme_sets, proposed.morpheme_sets),
        confidence=np.where(coded, np.nan, proposed.confidence),
        morphemes=None if found is None else np.where(partial, words.segments, found),
    )
