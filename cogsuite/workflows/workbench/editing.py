"""The edits that the page can ask for, by the names that it gives them.

The page names a word by its id, and a morpheme by that and its place. Each method returns the
edits of one step of the log.
"""

from cogsuite.edits.edit import WHOLE, Edit
from cogsuite.edits.editor import Editor
from cogsuite.edits.partition import Unit
from cogsuite.errors import CogError

Member = tuple[str, int | None]

_CHANGED = "It was changed elsewhere a moment ago, so look again."


class Requests:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._words = editor, editor.analysis.wordlist

    def move(self, members: list[Member], set: str | None) -> list[Edit]:
        """Move some members to a set. Without a `set`, they become a new one."""
        editor, units = self._editor, self._units(members)
        if set is None:
            whole = editor.label(units[0]) and sorted(editor.set_of(units[0])) == sorted(units)
            return [] if whole else [editor.split(units)]
        moving = [unit for unit in units if editor.label(unit) != set]
        return [editor.move(moving, self._one_of(set, units[0][1] != WHOLE))] if moving else []

    def accept(self, moves: list[tuple[list[Member], str | None]]) -> list[Edit]:
        """Move each group of members to its set, as the machine proposed."""
        return [edit for members, to in moves for edit in self.move(members, to)]

    def merge(self, set: str, into: str, morphemes: bool) -> list[Edit]:
        return [self._editor.merge(self._one_of(set, morphemes), self._one_of(into, morphemes))]

    def confirm(self, members: list[Member], confirmed: bool) -> list[Edit]:
        """Confirm or reopen a set, if its `members` are still those that the user saw."""
        units = self._units(members)
        if sorted(self._editor.set_of(units[0])) != sorted(units):
            raise CogError(f"that set has other words now. {_CHANGED}")
        return [(self._editor.confirm if confirmed else self._editor.reopen)(units[0])]

    def confirm_meaning(self, meaning: str) -> list[Edit]:
        return [self._editor.confirm_meaning(meaning)]

    def align(self, rows: list[tuple[str, int | None, str]]) -> list[Edit]:
        units = self._units([(word, place) for word, place, _ in rows])
        return [self._editor.align({unit: row[2] for unit, row in zip(units, rows, strict=True)})]

    def form(
        self, word: str, form: str, segments: str | None, language: str = "", meaning: str = ""
    ) -> list[Edit]:
        """Change a word. Without `segments`, those that spelled the old form follow the new."""
        editor, words, row = self._editor, self._words, self._row(word)
        edits = []
        if form != words.form[row] or segments is None:
            edits.append(editor.form(row, form, segments))
        elif segments != words.segments[row]:
            edits.append(editor.segments(row, segments))
        if language not in ("", words.language_names[row]):
            edits.append(editor.reassign(row, "language", language))
        if meaning not in ("", words.meaning_names[row]):
            edits.append(editor.reassign(row, "meaning", meaning))
        return edits

    def affix(self, word: str, morpheme: int, affix: bool) -> list[Edit]:
        return [self._editor.affix((self._row(word), morpheme), affix)]

    def loan(
        self,
        members: list[Member],
        loan: bool,
        donor: str = "",
        form: str = "",
        certainty: float = 1,
    ) -> list[Edit]:
        editor, units = self._editor, self._units(members)
        return [
            editor.loan(u, donor, form, certainty) if loan else editor.inherited(u) for u in units
        ]

    def note(self, word: str, text: str) -> list[Edit]:
        row = self._row(word)
        return [] if text == (self._words.comment[row] or "") else [self._editor.note(row, text)]

    def set_note(self, set: str, text: str, morphemes: bool) -> list[Edit]:
        return [self._editor.set_note(self._one_of(set, morphemes), text)]

    def proto_form(self, set: str, text: str, morphemes: bool = False) -> list[Edit]:
        return [self._editor.proto_form(self._one_of(set, morphemes), text)]

    def add(self, language: str, meaning: str, form: str) -> list[Edit]:
        return [self._editor.add(language, meaning, form)]

    def remove(self, words: list[str]) -> list[Edit]:
        return [self._editor.remove(self._row(word)) for word in words]

    def rename_meaning(self, old: str, name: str) -> list[Edit]:
        return [] if name == old else [self._editor.rename("meaning", old, name)]

    def language(
        self, old: str, name: str, details: dict[str, str | float | bool | None]
    ) -> list[Edit]:
        known = vars(self._words.metadata.language(old))
        changed = [each for each in details.items() if each[1] != known.get(each[0])]
        edits = [self._editor.describe(old, *each) for each in changed]
        return edits if name == old else [*edits, self._editor.rename("language", old, name)]

    def _row(self, word: str) -> int:
        if word not in self._words.places:
            raise CogError(f"there is no word {word} any more. {_CHANGED}")
        return self._words.places[word]

    def _units(self, members: list[Member]) -> list[Unit]:
        if not members:
            raise CogError("an edit needs a word.")
        return [self._editor.unit((self._row(w), WHOLE if n is None else n)) for w, n in members]

    def _one_of(self, label: str, morphemes: bool) -> Unit:
        if not (members := self._editor.members_of(label, morphemes)):
            raise CogError(f"there is no set {label} any more. {_CHANGED}")
        return members[0]
