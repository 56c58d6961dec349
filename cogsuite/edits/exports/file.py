"""Tell which cells of an edited export are edits, and gather those that cannot be taken."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from cogsuite.edits.analysis import Analysis
from cogsuite.edits.edit import Edit
from cogsuite.edits.exports.marks import Cell, Decision, cells_of, export_marks
from cogsuite.edits.exports.rows import LastRead, MarkedRows
from cogsuite.errors import CogError
from cogsuite.io.sources import Reading
from cogsuite.wordlist.identity import WordKey
from cogsuite.wordlist.placeholders import is_spreadsheet_error
from cogsuite.wordlist.words import Wordlist

UNCHANGED = "the cell is as it was exported, and the analysis is otherwise"
CONTRADICTED = "another row of its {} has a different one"
# The field of `Word` that each column fills, and its cell, by a `Reading`'s name for the column.
_FIELDS = {
    "FORM": ("form", Cell.FORM),
    "SEGMENTS": ("segments", Cell.SEGMENTS),
    "COMMENT": ("comment", Cell.NOTE),
    "ROLES": ("morpheme_roles", Cell.ROLES),
    "DONOR": ("donor", Cell.DONOR),
    "DONOR_FORM": ("donor_form", Cell.DONOR),
    "CERTAINTY": ("loan_certainty", Cell.DONOR),
}


class Objection(NamedTuple):
    """A cell of the file that the analysis does not follow, and why."""

    word: WordKey
    column: str
    cause: str


class EditedFile(MarkedRows):
    """A file's cells, beside what its marks say was exported.

    A cell counts as an edit if it was changed in the file, or holds a decision that was made in
    another store. Other cells overrule nothing, so an old copy undoes no later work. `reshaped` has
    the lines whose sounds were changed, and `objections` is an ordered set.
    """

    def __init__(self, wordlist: Wordlist, reading: Reading, log: Sequence[Edit]) -> None:
        super().__init__(wordlist, reading.export_marks, log)
        self.wordlist, self.words = wordlist, wordlist.words()
        self.typed, self.absent = reading.export_cells, reading.absent_columns
        self.cells = cells_of(wordlist, self.typed)
        self.reshaped: set[int] = set()
        self.objections: dict[Objection, None] = {}

    def fill_absent_columns(self, analysis: Analysis) -> None:
        """Give the words their present values for any column that was deleted from the file."""
        now, absent = analysis.wordlist, [_FIELDS[name] for name in self.absent & _FIELDS.keys()]
        for line, row in self.rows(analysis).items():
            mark, word = self._exported[line], self.words[line]
            for field, cell in absent:
                if not (mark and mark.had(cell, self.cells[cell][line])):
                    word = word._replace(**{field: getattr(now, field).item(row)})
            if "LOAN" in self.absent and now.loan[row]:
                word = word._replace(loan=True)
            self.words[line] = word

    def as_read(self) -> LastRead:
        marks = export_marks(self.wordlist, self.cells)
        return {word: (self._text(line), marks[line]) for line, word in self.ids.items()}

    def changed(self, line: int, cell: Cell) -> bool:
        """Whether a cell differs from what was exported."""
        mark, values = self.marks[line], self.cells[cell][line]
        if cell.name in self.absent and cell != Cell.DONOR:
            return False
        if mark and mark.checksums:
            return not mark.had(cell, values)
        # Without a checksum, an empty cell may be of a column that the file never had.
        return cell != Cell.ALIGNMENT and any(isinstance(value, str) for value in values)

    def left_from_another_word(self, line: int, cell: Cell) -> bool:
        """Whether a cell is as it was exported, in a row that has another language or meaning."""
        mark = self._exported[line]
        if not mark or mark.had(Cell.NAMES, self.cells[Cell.NAMES][line]):
            return False
        return mark.had(cell, self.cells[cell][line])

    def speaks(self, line: int, cell: Cell, decision: Decision = Decision.WORD) -> bool:
        """Whether the file has the last word on a cell."""
        return self.changed(line, cell) or self.is_foreign(line, decision)

    def object_to(self, line: int, column: str, cause: str) -> None:
        self.objections[Objection(self.keys[line], column, cause)] = None

    def attempt(
        self, line: int, column: str, make: Callable[..., Edit], *arguments: Any
    ) -> Iterator[Edit]:
        """Yield the edit that `make` returns, or record an objection to the cell if it fails."""
        if any(is_spreadsheet_error(str(each).strip()) for each in arguments):
            self.object_to(line, column, "the spreadsheet has taken the cell for a formula")
            return
        try:
            yield make(*arguments)
        except CogError as error:
            self.object_to(line, column, str(error).rstrip("."))
