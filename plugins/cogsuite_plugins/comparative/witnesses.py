"""The witnesses' sounds one by one, each with its neighbours in its own word."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from cogsuite.plugin import ABSENT, EDGE_CODE, GAP_CODE, Columns, Flags, Floats, Ints
from cogsuite_plugins.comparative.symbols import BOUNDARY, TONE, Symbols

# So many gaps in a row are a missing morpheme more often than a sound change.
_LONG_GAP = 3


@dataclass(frozen=True, eq=False)
class Cells:
    """The cells of `Columns` in which a language has a word, row by row.

    `key` numbers a language and its sound together, and tells a gap in a missing morpheme from
    a lost sound. `before` and `after` are the nearest sounds. `behind` is the vowel before, or
    for a tone its syllable's first sound. `ahead` is the syllable's tone, or else the next vowel.
    A gap is `in_run` if the word has another beside it.
    """

    row: Ints
    language: Ints
    sound: Ints
    key: Ints
    before: Ints
    after: Ints
    behind: Ints
    ahead: Ints
    in_run: Flags
    in_affix: Flags
    after_boundary: Flags

    @classmethod
    def of(cls, columns: Columns, symbols: Symbols) -> "Cells":
        # Language by language, the cells are whole words from edge to edge.
        language, row = np.nonzero(columns.cells.T != ABSENT)
        sound = columns.cells[row, language].astype(np.int64)
        kind, edge = symbols.kind[sound], sound == EDGE_CODE
        starts = edge & (row == columns.offsets[columns.sets[row]])
        ends = edge & ~starts

        def around(wanted: Flags) -> tuple[Ints, Ints]:
            return nearest(wanted | edge, starts, ends)

        before, after = around(sound != GAP_CODE)
        vowel_before, vowel_after = around(symbols.is_vowel[sound])
        tone_after = around(kind == TONE)[1]
        onset = after[around((kind == TONE) | (kind == BOUNDARY))[0]]
        behind = np.where(kind == TONE, onset, vowel_before)
        ahead = np.where(edge[tone_after], vowel_after, tone_after)
        run = after - before - 1 + (edge[before] | edge[after])
        in_run = (sound == GAP_CODE) & (after - before > 2)
        in_affix = (sound == GAP_CODE) & (run >= _LONG_GAP)
        after_boundary = kind[around(kind == BOUNDARY)[0]] == BOUNDARY
        # The two edges and the long gap get codes of their own, beyond the symbols'.
        own = np.select([in_affix, starts], [len(symbols), len(symbols) + 1], sound)
        key = language * (len(symbols) + 2) + own
        near = sound[before], sound[after], sound[behind], sound[ahead]
        cells = cls(row, language, sound, key, *near, in_run, in_affix, after_boundary)
        return cells.take(np.argsort(row, kind="stable"))

    def take(self, places: Ints | Flags) -> "Cells":
        return Cells(*(getattr(self, field.name)[places] for field in fields(self)))

    def best(self, weights: Floats, most: int) -> "Cells":
        """In each row the cells of the `most` languages of greatest weight, the greatest first."""
        rank = np.argsort(np.argsort(-weights, kind="stable"))
        order = np.argsort(self.row * len(rank) + rank[self.language], kind="stable")
        return self.take(order[np.arange(len(order)) - self.offsets[self.place] < most])

    @cached_property
    def offsets(self) -> Ints:
        """Where the cells of each row start, followed by where the last row ends."""
        return np.flatnonzero(np.diff(self.row, prepend=-1, append=-1))

    @cached_property
    def place(self) -> Ints:
        """Each cell's row, counting only the rows that are here."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))

    @cached_property
    def copied(self) -> Ints:
        """What the target would have if it copied each cell."""
        return np.where(self.sound == EDGE_CODE, GAP_CODE, self.sound)

    def shares(self, weights: Floats) -> Floats:
        """The weights of the cells, scaled to add up to 1 in each row."""
        scaled: Floats = weights / np.bincount(self.place, weights)[self.place]
        return scaled.astype(np.float32)

    def total(self, values: Floats | Flags, weights: Floats) -> Floats:
        """The weighted sum over each row's cells. `values` may have a second axis."""
        from scipy.sparse import csr_array

        summing = csr_array((weights.astype(np.float32), np.arange(len(weights)), self.offsets))
        totals: Floats = summing @ values.astype(np.float32, copy=False)
        return totals

    def mixture(self, table: Floats, rows: Ints, weights: Floats) -> Floats:
        """The same as `total(table[rows], weights)`, in far less memory."""
        from scipy.sparse import csr_array

        shape = len(self.offsets) - 1, len(table)
        mixed: Floats = csr_array((weights.astype(np.float32), rows, self.offsets), shape) @ table
        return mixed


def nearest(wanted: Flags, starts: Flags, ends: Flags) -> tuple[Ints, Ints]:
    """For each place, the nearest wanted place before it and after it. An edge is its own."""
    places = np.arange(len(wanted))
    before = np.roll(np.maximum.accumulate(np.where(wanted, places, 0)), 1)
    after = np.roll(np.minimum.accumulate(np.where(wanted, places, len(places))[::-1])[::-1], -1)
    return np.where(starts, places, before), np.where(ends, places, after)
