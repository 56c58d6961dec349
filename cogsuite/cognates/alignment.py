"""Multiple alignments: the words of each cognate set, laid out in columns."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cogsuite.arrays import Flags, Ints, Texts, offsets_of, ranges, texts
from cogsuite.cognates.sets import CognateSets
from cogsuite.errors import require_type
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.sounds.alphabets import GAP
from cogsuite.sounds.notations import guess_notation
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist.coding import UNCODED
from cogsuite.wordlist.spans import aligned_cells
from cogsuite.wordlist.words import Word, Wordlist

DEFAULT_SET_ALIGNER = "profile"


@dataclass(frozen=True, eq=False)
class SetAlignments:
    """`sets` numbers each word's set, and is `UNCODED` for a word that is not aligned.

    `columns` holds, for each segment in `wordlist.tokens`, its column within its set.
    """

    wordlist: Wordlist
    sets: Ints
    columns: Ints

    @classmethod
    def parse(cls, wordlist: Wordlist, sets: Ints, rows: Texts) -> "SetAlignments":
        """The sets whose every word has a row of its own segments, all of one width."""
        offsets = wordlist.tokens.offsets
        columns = np.zeros(offsets[-1], np.int64)
        widths: dict[int, int] = {}
        faulty = set(sets[~rows.astype(bool)].tolist())
        for word in np.flatnonzero(rows.astype(bool)).tolist():
            number = sets[word]
            found = columns_of(rows[word], wordlist.segments[word])
            if found and widths.setdefault(number, found[1]) == found[1]:
                columns[offsets[word] : offsets[word + 1]] = found[0]
            else:
                faulty.add(number)
        return cls(wordlist, np.where(np.isin(sets, list(faulty)), UNCODED, sets), columns)

    def take(self, words: Ints) -> "SetAlignments":
        offsets = self.wordlist.tokens.offsets
        columns = self.columns[ranges(offsets[words], np.diff(offsets)[words])]
        return SetAlignments(self.wordlist.take(words), self.sets[words], columns)

    def without(self, words: Flags) -> "SetAlignments":
        require_type(words, np.ndarray)
        return replace(self, sets=np.where(words, UNCODED, self.sets))

    @property
    def aligned(self) -> Flags:
        return self.sets > UNCODED

    @cached_property
    def words(self) -> Ints:
        """The word that each segment belongs to."""
        return np.repeat(np.arange(len(self.sets)), np.diff(self.wordlist.tokens.offsets))

    @cached_property
    def sites(self) -> Ints:
        """Each segment's column, numbered through all sets. Columns of gaps alone are left out."""
        keys = self.sets[self.words] * (self.columns.max() + 1) + self.columns
        return np.unique(keys, return_inverse=True)[1]

    @cached_property
    def cells(self) -> tuple[Ints, Ints]:
        """All rows end to end, and where each starts. The gap's code follows the segments'."""
        inventory, codes, _ = self.wordlist.tokens
        _, sets = np.unique(self.sets, return_inverse=True)
        set_of_site = np.empty(self.sites.max() + 1, np.int64)
        set_of_site[self.sites] = sets[self.words]
        widths = np.bincount(set_of_site)
        starts = offsets_of(widths[sets])
        cells = np.full(starts[-1], len(inventory))
        cells[starts[self.words] + self.sites - offsets_of(widths)[sets[self.words]]] = codes
        return cells, starts

    def rows(self) -> Texts:
        """Each word's segments and gaps, space-separated, or None if it is not aligned."""
        cells, starts = self.cells
        written = texts([*self.wordlist.tokens.inventory, GAP])[cells].tolist()
        rows = texts(" ".join(written[a:b]) for a, b in itertools.pairwise(starts.tolist()))
        rows[~self.aligned] = None
        return rows


def columns_of(row: str, segments: str) -> tuple[list[int], int] | None:
    """The column of each segment in a row, and the row's width. None if it spells another word."""
    cells = aligned_cells(row)
    filled = [column for column, cell in enumerate(cells) if cell != GAP]
    return (filled, len(cells)) if " ".join(cells[n] for n in filled) == segments else None


def align_sets(
    wordlist: Wordlist, sets: CognateSets | Ints, aligner: Method | str = DEFAULT_SET_ALIGNER
) -> SetAlignments:
    """Align the words of each cognate set in columns, so that corresponding sounds line up.

    `sets` is a `CognateSets`, or an array with a set's number for each word. Any alignments that
    the wordlist has are ignored. In the result, `rows()` gives each word's segments and gaps.

    >>> align_sets(words, sets).rows()[:2]
    """
    require_type(wordlist, Wordlist)
    if not isinstance(sets, np.ndarray):
        require_type(sets, CognateSets)
        sets = sets.restricted_to(wordlist).set_numbers
    method, coded = find("set aligner", aligner), sets != UNCODED
    lengths = np.diff(wordlist.tokens.offsets)
    columns = np.zeros(lengths.sum(), np.int64)
    if coded.any():
        words = wordlist.uncoded() if coded.all() else wordlist.uncoded().take(coded)
        found = method(words, np.unique(sets[coded], return_inverse=True)[1])
        columns[np.repeat(coded, lengths)] = _checked(found, lengths[coded], method)
    return SetAlignments(wordlist, sets, columns)


def _checked(found: object, lengths: Ints, method: Method) -> Ints:
    columns = method.expect_numbers(found, (int(lengths.sum()),)).astype(np.int64)
    rising = np.diff(columns, prepend=-1) > 0
    rising[offsets_of(lengths)[:-1]] = True
    if not rising.all() or columns.min() < 0:
        raise method.fault("returned columns that do not rise from 0 along each word.")
    return columns


def align_words(
    forms: Sequence[str],
    notation: Notation | None = None,
    aligner: Method | str = DEFAULT_SET_ALIGNER,
) -> list[str]:
    """Align some words with each other, and return a row of segments and gaps for each.

    A form is cut into its sounds, unless spaces part them already. The notation is guessed if it is
    not given.

    >>> align_words(["dɔːtər", "tɔxtər"])
    ['d ɔː - t ə r', 't ɔ x t ə r']
    """
    wordlist = typed_words(forms, notation)
    return list(align_sets(wordlist, np.zeros(len(forms), np.int64), aligner).rows())


def typed_words(forms: Sequence[str], notation: Notation | None = None) -> Wordlist:
    """Words of one meaning, each in a language of its own."""
    if isinstance(forms, str) or not all(isinstance(form, str) for form in forms):
        raise TypeError('expected a list of forms, such as ["hand", "hant"].')
    words = [Word(str(n), "", form, segments=_given(form)) for n, form in enumerate(forms, 1)]
    return Wordlist.of(words, notation or guess_notation(forms))


def _given(form: str) -> str | None:
    segments = form.split()
    return " ".join(segment for segment in segments if segment != GAP) if segments[1:] else None
