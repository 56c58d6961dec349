"""Find words, morphemes and sets in an analysis, and name them as an edit does."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from cogsuite.edits.analysis import Analysis
from cogsuite.edits.edit import WHOLE, Member
from cogsuite.edits.partition import Unit
from cogsuite.errors import CogError
from cogsuite.wordlist import spans
from cogsuite.wordlist.identity import WordKey
from cogsuite.wordlist.lookup import find_word
from cogsuite.wordlist.morphemes import split_morphemes

# A word by its row or by a name that `find_word` knows, or such a word and a morpheme's place.
Named = int | str | tuple[int | str, int]

# So many words are plenty to know a set by, and keep the log of a large family small.
_MOST_WITNESSES = 40


class Finder:
    """Looks things up in an analysis.

    A word is given by its row or its name, and a morpheme as `(word, place)`, counting from 0.
    """

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.words = analysis, analysis.wordlist

    def unit(self, named: Named, beside: Unit | None = None) -> Unit:
        """A word's row, and the place of its morpheme or `WHOLE`."""
        word, place = named if isinstance(named, tuple) else (named, WHOLE)
        row = find_word(self.words, word, beside and beside[0]) if isinstance(word, str) else word
        if not 0 <= row < len(self.words):
            raise CogError(f"{self.words.name} has no row {row}.")
        parts = split_morphemes(self.words.segments[row])
        if not WHOLE <= place < len(parts):
            raise CogError(
                f"{WordKey.of(self.words, row)} has no morpheme {place + 1}: it is "
                f"{' + '.join(parts)}. Place boundaries in its segments first."
            )
        return int(row), place

    def label(self, unit: Unit) -> str | None:
        row, place = unit
        if place == WHOLE:
            return self.analysis.sets.labels[row]  # type: ignore[no-any-return]
        labels = (self.analysis.sets.morpheme_sets[row] or "").split()[place:]
        return labels[0] if labels and labels[0] != spans.NO_SET else None

    def role(self, named: Named) -> str | None:
        """Return whether a morpheme is a "root", an "affix" or a "loan". A word has no role."""
        row, place = self.unit(named)
        return None if place == WHOLE else spans.role_at(self.words.morpheme_roles[row], place)

    def members_of(self, label: str, morphemes: bool = False) -> list[Unit]:
        """The words, or the morphemes, of the set with an id. There are none if no set has it."""
        if not morphemes:
            rows = np.flatnonzero(self.analysis.sets.labels == label).tolist()
            return [(row, WHOLE) for row in rows]
        return [
            (row, place)
            for row, own in enumerate(self.analysis.sets.morpheme_sets.tolist())
            if own and label in own
            for place, each in enumerate(own.split())
            if each == label != spans.NO_SET
        ]

    def set_of(self, named: Named) -> list[Unit]:
        """All the members of the set that a word or morpheme is in, itself first."""
        unit = self.unit(named)
        mates = self.members_of(self.label(unit) or "", unit[1] != WHOLE)
        return [unit, *(each for each in mates if each != unit)]

    def rows_of(self, named: Named) -> dict[Unit, str]:
        """The alignment of the set that a word or morpheme is in, with a row for each member."""
        units = self.set_of(named)
        rows = sorted({row for row, _ in units})
        part = self.analysis.take(np.array(rows))
        if units[0][1] == WHOLE:
            found = dict(zip(((row, WHOLE) for row in rows), part.alignments.rows(), strict=True))
        else:
            aligned, owner = part.morpheme_alignments
            places = np.arange(len(owner)) - np.searchsorted(owner, owner)
            found = dict(
                zip(zip(np.array(rows)[owner], places, strict=True), aligned.rows(), strict=True)
            )
        return {unit: found[unit] for unit in units if found[unit]}

    def taken_ids(self) -> set[str]:
        """Return the ids that a new word cannot have, which include those of removed words."""
        return {*self.words.places, *self.analysis.decisions.words}

    def members(self, units: Iterable[Unit]) -> tuple[Member, ...]:
        segments = self.words.segments
        return tuple(
            Member(WordKey.of(self.words, row), place, "" if place == WHOLE else segments[row])
            for row, place in units
        )

    def witnesses(self, units: list[Unit]) -> tuple[Member, ...]:
        return self.members(units[:: len(units) // _MOST_WITNESSES + 1])

    def _alike(self, words: Sequence[Named]) -> list[Unit]:
        units = list(dict.fromkeys(map(self.unit, words)))
        if len({place == WHOLE for _, place in units}) != 1:
            raise CogError("a set holds either whole words or morphemes. Name some of one kind.")
        return units

    def _sides(
        self, words: Sequence[Named], other: Named, company: Callable[[Unit], list[Unit]]
    ) -> tuple[list[Unit], list[Unit]]:
        """Find some words, and the `company` of another that they are to join or avoid.

        If the words are morphemes, another word that has only one morpheme may stand for that.
        """
        units = self._alike(words)
        row, place = self.unit(other, units[0])
        if units[0][1] != WHOLE == place and not spans.has_boundaries(self.words.segments[row]):
            place = 0
        self._alike([*units, (row, place)])
        if (row, place) in units:
            alone = len(units) == 1
            cause = "cannot be judged against itself" if alone else "is in that set already"
            raise CogError(f"{self.members([(row, place)])[0]} {cause}.")
        return units, [each for each in company((row, place)) if each not in units]

    def _units(self, rows: Iterable[int]) -> list[Unit]:
        parts = self.analysis.sets.morpheme_sets
        return [(int(r), n) for r in rows for n in range(WHOLE, len((parts[r] or "").split()))]
