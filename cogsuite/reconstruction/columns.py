"""Aligned cognate sets as one table, with a row for each column of an alignment."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Flags, Floats, Ints, Texts, group_sizes, offsets_of
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.sounds.alphabets import GAP
from cogsuite.sounds.segments import Notation

# The cell of a language that has no word in the set.
ABSENT = -1
# The first two items of every inventory. No segment has a space, so none is taken for an edge.
GAP_CODE, EDGE_CODE = 0, 1
EDGE = " "


@dataclass(frozen=True, eq=False)
class Columns:
    """What the witnesses have in each column of each set, and what is known of the target.

    The target is the language whose sounds are sought: an ancestor, or a sister. `cells` has a
    row for each column and an item for each of `languages`: a place in `inventory`, or `ABSENT`.
    Set `k` has the rows from `offsets[k]` to `offsets[k + 1]`. Its first and last rows hold
    `EDGE_CODE`, and stand for whatever the target has before and after all the witnesses' sounds.
    `known` has the target's segments in each row, space-separated, or `-` for none. It is None
    where they are sought, which may be in only some rows of a set. If `needed` is given, the
    guesses for other rows are not looked at, so a method may save itself the work.
    """

    languages: tuple[str, ...]
    notation: Notation
    inventory: tuple[str, ...]
    cells: Ints
    offsets: Ints
    known: Texts
    needed: Flags | None = None

    def take(self, rows: Flags) -> "Columns":
        """The table of some whole sets."""
        offsets = np.flatnonzero(np.diff(self.sets[rows], prepend=-1, append=-1))
        names = self.languages, self.notation, self.inventory
        needed = None if self.needed is None else self.needed[rows]
        return Columns(*names, self.cells[rows], offsets, self.known[rows], needed)

    @cached_property
    def sets(self) -> Ints:
        """The set that each row belongs to, counting from 0."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))

    @cached_property
    def wanted(self) -> Flags:
        """The rows of the sets that have a row which is both sought and needed."""
        own = self.sought if self.needed is None else self.sought & self.needed
        wanted: Flags = (np.bincount(self.sets, own) > 0)[self.sets]
        return wanted

    @cached_property
    def sought(self) -> Flags:
        """The rows in which the target's sound is not known."""
        return ~self.known.astype(bool)


class Guesses(NamedTuple):
    """Some rival sounds for each sought row of `Columns`, and the chance that each is right.

    Both arrays have a row for each sought row. A sound is written as in `Columns.known`. The
    chances of a row add up to 1 or less, and a sound with a chance of 0 is passed over.
    """

    sounds: Texts
    chances: Floats


@dataclass(frozen=True, eq=False)
class Layout:
    """`Columns` with the way back to the alignments that they were made from.

    `numbers` has each set's number there, `rows` each segment's row or `ABSENT`, and `places`
    each row's value of `SetAlignments.columns`.
    """

    columns: Columns
    numbers: Ints
    rows: Ints
    places: Ints

    @classmethod
    def of(cls, aligned: SetAlignments) -> "Layout":
        """Lay out the aligned words, with one for each language in each set."""
        wordlist = aligned.wordlist
        tokens = np.flatnonzero(representatives(aligned)[aligned.words])
        words = aligned.words[tokens]
        numbers, sets = np.unique(aligned.sets[words], return_inverse=True)
        width = aligned.columns.max(initial=0) + 1
        sites, site_of = np.unique(sets * width + aligned.columns[tokens], return_inverse=True)
        offsets = offsets_of(np.bincount(sites // width, minlength=len(numbers)) + 2)
        rows, places = np.full(len(aligned.words), ABSENT), np.full(offsets[-1], ABSENT)
        rows[tokens] = site_of + 2 * sets + 1
        places[rows[tokens]] = aligned.columns[tokens]

        spoken, language = np.unique(wordlist.language[words], return_inverse=True)
        present = np.full((len(numbers), len(spoken)), ABSENT, np.int32)
        present[sets, language] = GAP_CODE
        cells = np.repeat(present, np.diff(offsets), axis=0)
        cells[offsets[:-1]] = cells[offsets[1:] - 1] = np.where(present < 0, ABSENT, EDGE_CODE)
        # In alphabetical order, ties fall alike whatever the order of the words.
        segments, codes = np.unique(
            np.array(wordlist.tokens.inventory, object), return_inverse=True
        )
        cells[rows[tokens], language] = codes[wordlist.tokens.codes[tokens]] + 2
        names = tuple(wordlist.languages[place] for place in spoken)
        unknown = np.full(len(cells), None, object)
        columns = Columns(names, wordlist.notation, (GAP, EDGE, *segments), cells, offsets, unknown)
        return cls(columns, numbers, rows, places)


def representatives(aligned: SetAlignments) -> Flags:
    """Choose one word for each language in each set: the one that agrees most with the others."""
    wordlist, words = aligned.wordlist, np.flatnonzero(aligned.aligned)
    keys = aligned.sets * len(wordlist.languages) + wordlist.language
    chosen = aligned.aligned.copy()
    if len(np.unique(keys[words])) < len(words):
        alike = group_sizes(aligned.sites * len(wordlist.tokens.inventory) + wordlist.tokens.codes)
        # A segment counts for its word if over a third of the set has it, and else against it.
        agreement = np.bincount(aligned.words, 3 * alike - group_sizes(aligned.sets)[aligned.words])
        spelling = np.unique(wordlist.segments[words], return_inverse=True)[1]
        order = words[np.lexsort((spelling, -agreement[words], keys[words]))]
        chosen[order[1:][np.diff(keys[order]) == 0]] = False
    return chosen
