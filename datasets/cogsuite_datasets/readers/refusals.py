"""Refuse the cells that cannot be read safely: dates, unclear ditto marks and endless words."""

from collections.abc import Sequence

from cogsuite.plugin import (
    MAX_SEGMENTS,
    Notation,
    segment,
)
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cells import (
    Form,
    either,
)
from cogsuite_datasets.readers.details import DETAILS
from cogsuite_datasets.readers.dittos import DITTO
from cogsuite_datasets.readers.entries import Entries
from cogsuite_datasets.readers.headings import FORM_ROLES, Role
from cogsuite_datasets.readers.workbooks import DATE_MARK


def refuse_dates(entries: Entries, account: Account) -> None:
    """Refuse a cell that a spreadsheet has turned into a date, since its text is lost."""
    for role in (Role.MEANING, Role.FORM, Role.IPA, Role.COGNATE, Role.PARTIAL):
        for cell, line in zip(entries[role] if account.sheet else (), entries.lines, strict=False):
            if cell.startswith(DATE_MARK):
                cause = f"the spreadsheet has turned a {role} into the date or time"
                remedy = "Format the cell as text and type it again."
                raise account.error(f"{cause} {cell.removeprefix(DATE_MARK)}. {remedy}", line)


def refuse_dittos(entries: Entries, marks: frozenset[str], account: Account) -> None:
    """Refuse a ditto mark that is still there, unless it has sounds of its own and so is a word."""
    for role in sorted(entries.columns.keys() - {Role.ID, Role.COMMENT, Role.ALIGNMENT, *DETAILS}):
        if marks.isdisjoint(map(str.strip, entries[role])):
            continue
        sounds = either(entries[Role.SEGMENTS], entries[Role.IPA])
        for cell, own, line in zip(
            map(str.strip, entries[role]), sounds, entries.lines, strict=True
        ):
            if cell in marks and not (role in FORM_ROLES and own.strip() not in ("", *DITTO)):
                cause = f"it is unclear which cell the ditto mark {cell} repeats"
                remedy = f", or [{cell}] if that is the word" if cell.isalpha() else ""
                raise account.error(f"{cause}. Write the {role} out{remedy}.", line)


def refuse_long_words(
    cells: list[tuple[Form, ...]], lines: Sequence[int], account: Account
) -> None:
    """Refuse a form with more segments than any word has."""
    for forms, line in zip(cells, lines, strict=True):
        for text, _, segments, _ in forms:
            if len(segments or text) > MAX_SEGMENTS and _size(text, segments) > MAX_SEGMENTS:
                cause = f'"{text[:30]}…" has more than {MAX_SEGMENTS} segments, which is the limit.'
                raise account.error(f"{cause} Is it a comment in the wrong column?", line)


def _size(form: str, segments: str | None) -> int:
    return len((segments or segment(form, Notation.IPA)).split())
