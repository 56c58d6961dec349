"""The edits that a file makes to the alignments of sets."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cogsuite.cognates.alignment import columns_of
from cogsuite.edits.alignments import split_row
from cogsuite.edits.edit import WHOLE, Edit
from cogsuite.edits.editor import Editor
from cogsuite.edits.exports.file import EditedFile
from cogsuite.edits.exports.marks import Cell, Decision, plain
from cogsuite.edits.partition import Unit
from cogsuite.wordlist.morphemes import split_morphemes
from cogsuite.wordlist.spans import aligned_cells


def alignments(file: EditedFile, editor: Editor) -> Iterator[Edit]:
    """Make an edit for each set in which a row of the alignment was changed.

    The edit has the set's other rows too, to which the changed one was fitted. Those are the
    present rows if they are as wide, since the file's may be out of date.
    """
    analysis, rows = editor.analysis, file.rows(editor.analysis)
    if not (changed := {n for n in rows if file.speaks(n, Cell.ALIGNMENT, Decision.ALIGNMENT)}):
        return
    near = analysis.take(analysis.around(np.array([rows[line] for line in changed])))
    present = dict(zip(near.wordlist.id, near.rows, strict=True))
    sets = defaultdict(list)
    for line, row in rows.items():
        if (text := file.words[line].alignment) and file.ids[line] in present:
            pieces, now = (_pieces(editor, row, own) for own in (text, present[file.ids[line]]))
            if line in changed and not pieces:
                cause = f'it does not spell the segments "{editor.words.segments[row]}"'
                file.object_to(line, "alignment", cause)
            if line in changed and aligned_cells(text) != text.split():
                file.object_to(line, "brackets in the alignment", "every column counts here")
            for unit, piece in pieces.items():
                own = _Row(line, unit, _unbracketed(piece), _unbracketed(now.get(unit)))
                sets[unit[1] == WHOLE, editor.label(unit)].append(own)
    for (_, label), own_rows in sets.items():
        if label and (edited := [r for r in own_rows if r.line in changed and r.typed != r.now]):
            width = edited[0].typed.count(" ")
            stale = {r for r in own_rows if r.line not in changed and r.now.count(" ") == width}
            taken = {r.unit: r.now if r in stale and r.now else r.typed for r in own_rows}
            yield from file.attempt(edited[0].line, "alignment", editor.align, taken)


class _Row(NamedTuple):
    line: int
    unit: Unit
    typed: str
    now: str


def _unbracketed(row: str | None) -> str:
    return " ".join(aligned_cells(plain(row)))


def _pieces(editor: Editor, row: int, cell: str | None) -> dict[Unit, str]:
    """A cell of alignment as a row for the word, or else as one for each of its morphemes."""
    segments, text = editor.words.segments[row], cell or ""
    if not editor.analysis.sets.morpheme_sets[row]:
        return {(row, WHOLE): text} if columns_of(text, segments) else {}
    pieces, parts = split_row(text), split_morphemes(segments)
    fitting = len(pieces) == len(parts) and all(map(columns_of, pieces, parts))
    return {(row, place): piece for place, piece in enumerate(pieces)} if fitting else {}
