"""Undo the NA that R writes in every empty cell when it saves an export."""

from dataclasses import replace
from typing import Any

from cogsuite.edits.exports.marks import Mark, cells_of
from cogsuite.io.sources import Reading
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist.words import Word

_NA = "NA"
_OPTIONAL = ("cell", "comment", "cognate_set", "morpheme_sets", "donor", "donor_form")


def without_na(reading: Reading, notation: Notation) -> Reading:
    """Empty the cells that say NA, if they fill a column and the rows then fit their marks."""
    columns = [[getattr(word, name) for word in reading.words] for name in _OPTIONAL]
    if not any(
        _NA in own and None not in own for own in (*columns, *reading.export_cells.values())
    ):
        return reading
    cells = {
        name: [None if cell == _NA else cell for cell in column]
        for name, column in reading.export_cells.items()
    }
    blanked = replace(reading, words=list(map(_blanked, reading.words)), export_cells=cells)
    return max(reading, blanked, key=lambda each: _unchanged_cells(each, notation))


def _blanked(word: Word) -> Word:
    empty: dict[str, Any] = {name: None for name in _OPTIONAL if getattr(word, name) == _NA}
    return word._replace(**empty)


def _unchanged_cells(reading: Reading, notation: Notation) -> int:
    cells = cells_of(reading.wordlist(notation), reading.export_cells)
    count = 0
    for line, mark in enumerate(map(Mark.read, reading.export_marks)):
        if mark:
            word = reading.words[line]
            count += sum(mark.had(cell, values[line]) for cell, values in cells.items())
            count += bool(word.cognate_set) == bool(mark.cognate_set)
            count += bool(word.morpheme_sets) == bool(mark.morpheme_sets)
    return count
