"""An edited export: which of its rows are which words, and which of its cells are edits."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cogsuite.edits.analysis import Analysis
from cogsuite.edits.edit import Edit
from cogsuite.edits.exports.marks import (
    Cell,
    Decision,
    Mark,
    cells_of,
    export_marks,
    time_checksum,
    word_checksum,
)
from cogsuite.edits.words import EditedWords
from cogsuite.errors import CogError
from cogsuite.io.sources import Reading
from cogsuite.wordlist.identity import WordKey, match_words
from cogsuite.wordlist.placeholders import SPREADSHEET_ERROR
from cogsuite.wordlist.words import Wordlist

# By word id: the mark that a row was exported with, and a mark of the row as it was last read.
LastRead = Mapping[str, Sequence[str]]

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


class EditedFile:
    """A file's words, beside what its marks say was exported. A `line` is a word's place in it.

    A cell counts as an edit if it was changed in the file, or holds a decision that was made in
    another store. Other cells overrule nothing, so an old copy undoes no later work. `ids` has
    the dataset's id for the word of each line, and `reshaped` the lines whose sounds were changed.
    """

    def __init__(self, wordlist: Wordlist, reading: Reading, log: Sequence[Edit]) -> None:
        self.wordlist, self.words, self.keys = wordlist, wordlist.words(), WordKey.all_of(wordlist)
        self.typed, self.absent = reading.export_cells, reading.absent_columns
        self.cells = cells_of(wordlist, self.typed)
        self._exported = list(map(Mark.read, reading.export_marks)) or [None] * len(wordlist)
        self.marks, self.marked = list(self._exported), any(self._exported)
        self.ids: dict[int, str] = {}
        self.reshaped: set[int] = set()
        self.objections: list[Objection] = []
        self._copies = Counter(mark.text for mark in self._exported if mark)
        self._times = set(map(time_checksum, log))

    @property
    def tells_view(self) -> bool:
        """Whether the marks say whose sets were exported. Those of release 0.1.0 do not."""
        return any(mark and mark.checksums for mark in self._exported)

    @property
    def view(self) -> str | None:
        """Whose sets were exported: "expert", "inferred", or None for the usual ones."""
        views = Counter(mark.view for mark in self._exported if mark)
        return views.most_common(1)[0][0] if views else None

    def match(self, words: EditedWords) -> None:
        """Find the lines' words by what they say, or by their ids if the marks bear that out."""
        keys = WordKey.all_of(words.wordlist)
        # A row that the user added may have been given any id.
        added = [self.marked and not mark for mark in self.marks]
        own = [
            key._replace(id="") if new else key for key, new in zip(self.keys, added, strict=True)
        ]
        found = match_words(own, keys, complete=False, same_ids=True).places
        self.ids = {line: keys[row].id for line, row in found.items()}
        free = {key.id: key for key in keys}
        for word in self.ids.values():
            del free[word]
        for line, key in enumerate(own):
            now = None if line in self.ids else free.get(key.id)
            if now and any(self._was(line, each) for each in (now, words.logged_key(now))):
                self.ids[line] = free.pop(key.id).id

    def shuffled(self) -> list[int]:
        """Return the lines whose word is that of another line's mark, and not that of their own."""
        owners = {mark.word for mark in self._exported if mark}
        return [
            line
            for line, (key, mark) in enumerate(zip(self.keys, self._exported, strict=True))
            if mark and mark.word != word_checksum(key) in owners and self._exported_once(mark)
        ]

    def go_on_from(self, last: LastRead, words: Wordlist) -> None:
        """If this very export was read before, count only what has changed in it since then."""
        lines = {line: last[word] for line, word in self.ids.items() if word in last}
        if not lines or any(self._text(line) != own[0] for line, own in lines.items()):
            return
        # A row that the user added has no mark to be known by, once its form has been mended.
        lost = [word for word in last.keys() - self.ids.values() if word in words.places]
        for line in sorted(set(range(len(self.keys))) - self.ids.keys()) if lost else ():
            found = [word for word in lost if self._was_read_as(line, *last[word])]
            if len(found) == 1:
                self.ids[line], lines[line] = found[0], last[found[0]]
                lost.remove(found[0])
        for line, (_, then) in lines.items():
            self.marks[line] = Mark.read(then)

    def fill_absent_columns(self, analysis: Analysis) -> None:
        """A column that was deleted from the file says nothing, so give it the present values."""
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

    def rows(self, analysis: Analysis) -> dict[int, int]:
        """The row in the analysis of each line's word."""
        places = analysis.sets.wordlist.places
        return {line: places[word] for line, word in sorted(self.ids.items()) if word in places}

    def missing(self, words: Wordlist) -> list[int]:
        """The rows of the words that the file lacks, though it has their language."""
        there, keys = set(self.ids.values()), WordKey.all_of(words)
        languages = {*self.wordlist.languages, *(key.language for key in keys if key.id in there)}
        return [
            n for n, key in enumerate(keys) if key.id not in there and key.language in languages
        ]

    def deleted_rows(self) -> int | None:
        """How many rows of the export the file lacks, if its marks tell."""
        marks = {line: m for line, m in enumerate(self._exported) if m and m.exported}
        # A row that was copied has a mark too, but no word of the dataset.
        copies = [n for n, m in marks.items() if n not in self.ids and not self._exported_once(m)]
        return next((mark.exported - len(marks) + len(copies) for mark in marks.values()), None)

    def is_foreign(self, line: int, decision: Decision) -> bool:
        """Whether a line was exported with a kind of decision that this store has not seen."""
        mark = self.marks[line]
        return bool(mark and decision in mark.decided and mark.time not in self._times)

    def changed(self, line: int, cell: Cell) -> bool:
        """Whether a cell differs from what was exported."""
        mark, values = self.marks[line], self.cells[cell][line]
        if cell.name in self.absent and cell != Cell.DONOR:
            return False
        if mark and mark.checksums:
            return not mark.had(cell, values)
        # Without a checksum, an empty cell may be of a column that the file never had.
        return cell != Cell.ALIGNMENT and any(isinstance(value, str) for value in values)

    def speaks(self, line: int, cell: Cell, decision: Decision = Decision.WORD) -> bool:
        """Whether the file has the last word on a cell."""
        return self.changed(line, cell) or self.is_foreign(line, decision)

    def object_to(self, line: int, column: str, cause: str) -> None:
        if (objection := Objection(self.keys[line], column, cause)) not in self.objections:
            self.objections.append(objection)

    def attempt(
        self, line: int, column: str, make: Callable[..., Edit], *arguments: Any
    ) -> Iterator[Edit]:
        """The edit that a cell asks for, or else an objection to the cell."""
        if any(SPREADSHEET_ERROR.fullmatch(str(each).strip()) for each in arguments):
            self.object_to(line, column, "the spreadsheet has taken the cell for a formula")
            return
        try:
            yield make(*arguments)
        except CogError as error:
            self.object_to(line, column, str(error).rstrip("."))

    def _was(self, line: int, key: WordKey) -> bool:
        mark = self.marks[line]
        if not mark or not mark.checksums:
            return self.keys[line][1:3] == key[1:3]
        # In another store, the word may have been given both a new name and a new form.
        alike = self.keys[line].language == key.language or self.keys[line].meaning == key.meaning
        edited = alike and self.is_foreign(line, Decision.WORD) and not key.id.startswith("added-")
        return edited or mark.had(Cell.NAMES, key[1:3]) or mark.had(Cell.FORM, (key.form,))

    def _was_read_as(self, line: int, exported: str, read: str) -> bool:
        key, then = self.keys[line], Mark.read(read)
        if not then or exported != self._text(line):
            return False
        return then.had(Cell.NAMES, key[1:3]) or then.had(Cell.FORM, (key.form,))

    def _exported_once(self, mark: Mark) -> bool:
        return self._copies[mark.text] == 1

    def _text(self, line: int) -> str:
        mark = self._exported[line]
        return mark.text if mark else ""
