"""What a reader left out or assumed, gathered as it goes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cogsuite.plugin import CogError, Notation, Reading, Source, Word


@dataclass
class Account:
    """The notes and counts that tell the user what a reader skipped or assumed.

    `sheet` names the sheet of a workbook that is being read. Its lines are called rows in messages.
    """

    source: Source
    sheet: str = ""
    missing: int = 0
    notes: list[str] = field(default_factory=list)
    _skipped: Counter[str] = field(default_factory=Counter)
    _noticed: Counter[str] = field(default_factory=Counter)
    _first: dict[str, str] = field(default_factory=dict)

    def error(self, cause: str, line: int | None = None) -> CogError:
        if not self.sheet:
            return self.source.error(cause, line)
        row = f", row {line}" if line else ""
        return CogError(f'{self.source.path}, sheet "{self.sheet}"{row}: {cause}')

    def place(self, line: int) -> str:
        return f"{'row' if self.sheet else 'line'} {line}"

    def skip(self, things: str, line: int) -> None:
        """Count one more of some `things` that are left out."""
        self._skipped[things] += 1
        self._first.setdefault(things, self.place(line))

    def notice(self, things: str, line: int) -> None:
        """Count one more of some `things` that are read in a way that the user should know of."""
        self._noticed[things] += 1
        self._first.setdefault(things, self.place(line))

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def in_sheet(self, name: str) -> "Account":
        """Return an account for another sheet, which adds to this one's notes and counts."""
        return replace(self, sheet=name)

    def in_file(self, source: Source) -> "Account":
        return replace(self, source=source)

    def reading(self, words: Sequence[Word], notation: Notation | None) -> Reading:
        """Return the words as a `Reading`, with all that has been noted."""
        skipped = {f"{what} (first at {self._first[what]})": n for what, n in self._skipped.items()}
        noticed = [
            f"{what} (first at {self._first[what]}): {count:,}."
            for what, count in self._noticed.items()
        ]
        notes = [*self.notes, *noticed]
        return Reading(words, notation, missing=self.missing, skipped=skipped, notes=notes)
