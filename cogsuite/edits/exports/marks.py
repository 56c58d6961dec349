"""The cell AS_EXPORTED, which travels with a word's row and tells what the user changed in it.

So the edits can be told from the file alone, whatever has happened to the store since. The parts
of a mark such as `s12m3.4n80-…-i-sw-…` are:

- the word's set, after `s`, or after `l` for a loan; and its morphemes' sets, after `m`;
- how many words were exported, after `n`;
- a checksum of each `Cell`;
- whose sets were exported;
- which `Decision`s of the user's the row holds, and a checksum of the time of the last.
"""

import functools
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum, StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from cogsuite.edits.edit import WHOLE, Edit
from cogsuite.io.set_columns import set_columns
from cogsuite.wordlist.identity import WordKey
from cogsuite.wordlist.metadata import LANGUAGE_DETAILS
from cogsuite.wordlist.names import tidy
from cogsuite.wordlist.spans import NO_SET
from cogsuite.wordlist.words import Wordlist

if TYPE_CHECKING:
    from cogsuite.edits.analysis import Analysis


class Cell(IntEnum):
    """The cells that have a checksum.

    The donor goes together with its word and the certainty, and `LANGUAGE_DETAILS` are one cell.
    """

    NAMES, FORM, SEGMENTS, ALIGNMENT, NOTE, ROLES, DONOR, PROTO_FORM, SET_NOTE = range(9)
    MORPHEME_PROTO_FORMS, MORPHEME_SET_NOTES, SET_LABEL, LANGUAGE_DETAILS = range(9, 13)


class Decision(StrEnum):
    SET, MORPHEMES, CONFIRMED, ALIGNMENT, WORD, REMARKS, MORPHEME_REMARKS, LANGUAGE = "smcawrpl"


Cells = dict[Cell, list[tuple[object, ...]]]
VIEWS = {"i": "inferred", "e": "expert", "d": None}
# A set whose id is no plain number may have been renumbered for the file, so it gets a stand-in.
STAND_IN = "x"

_CHECKSUM, _TIME = 4, 8
_MARK = re.compile(
    r"([sl])(x?\d+)(?:m([x\d.]+))?(?:n(\d+)-([0-9a-f]{52})(?:-([ied])(?:-([a-z]+)-(\w+))?)?)?"
)


class Mark(NamedTuple):
    """A mark as read. Those that the first release wrote have only the set and the loan."""

    text: str
    loan: bool
    cognate_set: str | None
    morpheme_sets: str | None
    exported: int
    checksums: str
    view: str | None
    decided: str
    time: str

    @classmethod
    def read(cls, cell: str | None) -> "Mark | None":
        if not (found := _MARK.fullmatch((cell or "").strip().lower())):
            return None
        kind, label, parts, count, sums, view, decided, time = found.groups("")
        own = None if label == NO_SET else label if sums else STAND_IN + label
        sets = own, parts.replace(".", " ") if sums and parts else None
        return cls(
            found[0], kind == "l", *sets, int(count or 0), sums, VIEWS.get(view), decided, time
        )

    @property
    def word(self) -> str:
        """The checksums of the word's names and form, as `word_checksum` gives them."""
        return self.checksums[: 2 * _CHECKSUM]

    def is_like(self, word: WordKey) -> bool:
        """Whether the row had this word's language and meaning, or else its form."""
        return self.had(Cell.NAMES, word[1:3]) or self.had(Cell.FORM, (word.form,))

    def had(self, cell: Cell, values: tuple[object, ...]) -> bool:
        """Whether a cell had these values when it was exported."""
        return self.checksums.startswith(_checksum(values), cell * _CHECKSUM)


def export_marks(words: Wordlist, cells: Cells | None = None) -> list[str]:
    """Return each word's cell for the column AS_EXPORTED, by which `cog judge` finds changes."""
    stand_ins: dict[str, str] = {}

    @functools.cache
    def number(label: str | None) -> str:
        if not label or re.fullmatch("0|[1-9][0-9]*", label):
            return label or NO_SET
        return stand_ins.setdefault(label, f"{STAND_IN}{len(stand_ins) + 1}")

    checksum, marks = functools.cache(_checksum), []
    sums = zip(*(map(checksum, own) for own in (cells or cells_of(words)).values()), strict=True)
    columns = words.id, words.loan, words.cognate_set, words.morpheme_sets
    for word, loan, label, labels, own in zip(*columns, sums, strict=True):
        parts = "m" + ".".join(map(number, labels.split())) if labels else ""
        sets = f"{'l' if loan else 's'}{number(label)}{parts}n{len(words)}"
        marks.append(f"{sets}-{''.join(own)}{words.marks.get(word, '')}")
    return marks


def cells_of(words: Wordlist, typed: Mapping[str, Sequence[Any]] | None = None) -> Cells:
    """Return each word's values for each `Cell`.

    What is said of a word's set or language comes from its own row, if that was `typed`.
    """
    typed = typed or {}
    columns = {
        Cell.NAMES: (words.language_names, words.meaning_names),
        Cell.FORM: (words.form,),
        Cell.SEGMENTS: (words.segments,),
        Cell.ALIGNMENT: (words.alignment,),
        Cell.NOTE: (words.comment,),
        Cell.ROLES: (words.morpheme_roles,),
        Cell.DONOR: (words.donor, words.donor_form, words.loan_certainty),
    }
    cells = {
        cell: list(zip(*(c.tolist() for c in own), strict=True)) for cell, own in columns.items()
    }
    for name, said in (set_columns(words) | {"SET_LABEL": words.cognate_set.tolist()}).items():
        cells[Cell[name]] = [(text,) for text in typed.get(name) or said]
    if "ROLES" in typed:  # The reader drops roles that no longer match the morphemes in number.
        pairs = zip(words.morpheme_roles.tolist(), typed["ROLES"], strict=True)
        cells[Cell.ROLES] = [(read or text,) for read, text in pairs]
    languages = list(map(words.metadata.language, words.languages))
    details = (
        typed.get(name.upper()) or [getattr(languages[n], name) for n in words.language.tolist()]
        for name in LANGUAGE_DETAILS
    )
    cells[Cell.LANGUAGE_DETAILS] = list(zip(*details, strict=True))
    return dict(sorted(cells.items()))


def decision_marks(analysis: "Analysis") -> dict[str, str]:
    """The end of each word's mark, by id: whose sets these are, and what the user decided."""
    made, found = analysis.decisions, defaultdict(list)
    for word, edit in made.words.items():
        found[word].append((Decision.WORD, edit))
    for part, edit in made.placed.items():
        found[part[0]].append((Decision.SET if part[1] == WHOLE else Decision.MORPHEMES, edit))
        if part in made.confirmed and part[1] == WHOLE:
            found[part[0]].append((Decision.CONFIRMED, edit))
    for (word, _), (_, edit) in made.aligned.items():
        found[word].append((Decision.ALIGNMENT, edit))
    words = dict(zip(analysis.sets.labels[::-1], analysis.sets.wordlist.id[::-1], strict=True))
    for (label, _), edit in made.remarks.items():
        found[words.get(label, "")].append((Decision.REMARKS, edit))
    if made.morpheme_remarks:
        parts = zip(analysis.sets.morpheme_sets[::-1], analysis.sets.wordlist.id[::-1], strict=True)
        words = {label: word for labels, word in parts for label in (labels or "").split()}
        for (label, _), edit in made.morpheme_remarks.items():
            found[words.get(label, "")].append((Decision.MORPHEME_REMARKS, edit))
    if made.languages:
        every = analysis.sets.wordlist
        words = dict(zip(every.language_names[::-1], every.id[::-1], strict=True))
        for language, edit in made.languages.items():
            found[words.get(language, "")].append((Decision.LANGUAGE, edit))
    letter = next(letter for letter, name in VIEWS.items() if name == analysis.view)
    marks = dict.fromkeys(analysis.sets.wordlist.id.tolist(), f"-{letter}")
    for word in found.keys() & marks.keys():
        kinds, edits = zip(*found[word], strict=True)
        last = max(edits, key=lambda edit: edit.number)
        marks[word] += f"-{''.join(sorted(set(kinds)))}-{time_checksum(last)}"
    return marks


def word_checksum(word: WordKey) -> str:
    return _checksum(word[1:3]) + _checksum([word.form])


def time_checksum(edit: Edit) -> str:
    return _checksum([edit.time], _TIME)


def plain(cell: object) -> str:
    """A cell without the differences that saving a file may make."""
    if cell is None or cell is False:
        return ""
    return tidy(f"{cell:.10g}" if isinstance(cell, float) else str(cell))


def _checksum(cells: Iterable[object], length: int = _CHECKSUM) -> str:
    number = zlib.crc32("\t".join(map(plain, cells)).encode("utf-8", "replace"))
    return f"{number:08x}"[-length:]
