"""The edits that a file makes to the proto-forms and notes of sets."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cogsuite.edits.edit import WHOLE, Edit
from cogsuite.edits.editor import Editor
from cogsuite.edits.exports.file import CONTRADICTED, EditedFile
from cogsuite.edits.exports.marks import Cell, Decision, plain
from cogsuite.edits.partition import Unit
from cogsuite.io.set_columns import cell_by_morpheme
from cogsuite.wordlist.metadata import SetDetails


class _Remark(NamedTuple):
    """What a line of the file says of the set that a word or morpheme is in."""

    line: int
    unit: Unit
    text: str


def remarks(file: EditedFile, editor: Editor) -> Iterator[Edit]:
    words, morphemes = editor.analysis.details, editor.analysis.morpheme_details
    for cell, find, details, name in (
        (Cell.PROTO_FORM, _of_words, words, "proto_form"),
        (Cell.SET_NOTE, _of_words, words, "note"),
        (Cell.MORPHEME_PROTO_FORMS, _of_morphemes, morphemes, "proto_form"),
        (Cell.MORPHEME_SET_NOTES, _of_morphemes, morphemes, "note"),
    ):
        make = editor.set_note if name == "note" else editor.proto_form
        for label, said in find(file, editor, cell).items():
            present = plain(getattr(details.get(label, SetDetails()), name))
            # A cell for morphemes repeats what is said of those that were not changed.
            first = next((each for each in said if each.text != present), None)
            if not first:
                continue
            yield from file.attempt(first.line, _column(cell), make, first.unit, first.text)
            for each in said:
                if each.text != first.text and (find is _of_words or each.text != present):
                    file.object_to(each.line, _column(cell), CONTRADICTED.format("set"))


def _of_words(file: EditedFile, editor: Editor, cell: Cell) -> Mapping[str, list[_Remark]]:
    rows, lines = file.rows(editor.analysis), defaultdict(list)
    for line, row in rows.items():
        if label := editor.analysis.sets.labels[row]:
            lines[label].append(line)
    return {
        label: [
            _Remark(line, (rows[line], WHOLE), plain(file.cells[cell][line][0]))
            for line in own
            if _says(file, cell, line, own)
        ]
        for label, own in lines.items()
    }


def _says(file: EditedFile, cell: Cell, line: int, mates: list[int]) -> bool:
    """Whether a line gives its set a value. A word that has only moved brings none of its own."""
    values, marks = file.cells[cell][line], (file.marks[mate] for mate in mates)
    if file.is_foreign(line, Decision.REMARKS):
        return True
    if not file.changed(line, cell):
        return False
    return cell.name in file.typed or not any(mark and mark.had(cell, values) for mark in marks)


def _of_morphemes(file: EditedFile, editor: Editor, cell: Cell) -> Mapping[str, list[_Remark]]:
    found = defaultdict(list)
    for line, row in file.rows(editor.analysis).items():
        if not file.speaks(line, cell, Decision.MORPHEME_REMARKS):
            continue
        text = plain(file.cells[cell][line][0])
        parts = cell_by_morpheme(text, editor.analysis.sets.morpheme_sets[row])
        if parts is None:
            cause = f'there must be one for each of "{editor.words.segments[row]}"'
            file.object_to(line, _column(cell), cause)
        for place, part in enumerate(parts or ()):
            if label := editor.label((row, place)):
                found[label].append(_Remark(line, (row, place), part))
    return found


def _column(cell: Cell) -> str:
    return cell.name.lower().replace("_", " ")
