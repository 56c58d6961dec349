"""What the word-level formats share: columns of text, and labels that they can hold."""

import csv
import datetime
import itertools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from cogsuite.plugin import (
    LANGUAGE_DETAILS,
    NO_SET,
    CogError,
    Flags,
    Notation,
    Wordlist,
    set_columns,
)

Column = Sequence[str | None]

_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CELL = 1_048_576, 16_384, 32_767
# What a spreadsheet takes for a formula. A sign alone is none, and nor is a negative number.
_FORMULA = re.compile(r"(?!-\d+(\.\d+)?$)[-=+@].", re.S)


def write_rows(path: Path, rows: Iterable[Iterable[object]], delimiter: str = ",") -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)


def write_sheet(path: Path, rows: Iterable[Iterable[object]], delimiter: str = ",") -> None:
    """As `write_rows`, for a file that may be opened in a spreadsheet."""
    cells = ([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    write_rows(path, cells, delimiter)


def guarded(text: str) -> str:
    """Put a space before a text that a spreadsheet would take for a formula.

    The usual apostrophe would not do, since it would be read back as part of the word.
    """
    return f" {text}" if _FORMULA.match(text) else text


def new_workbook(path: Path) -> Any:
    """An XlsxWriter workbook, whose rows must be written in order."""
    import xlsxwriter

    book = xlsxwriter.Workbook(path, {"constant_memory": True})
    # A fixed date gives the same file for the same content.
    book.set_properties({"created": datetime.datetime(2000, 1, 1)})
    return book


def write_workbook(path: Path, rows: Sequence[Column], frozen_columns: int = 0) -> None:
    """A workbook whose first row is a header, and in which every cell is text."""
    if len(rows) > _EXCEL_ROWS or len(rows[0]) > _EXCEL_COLUMNS:
        limit = f"{_EXCEL_ROWS:,} rows and {_EXCEL_COLUMNS:,} columns"
        raise CogError(f"a sheet holds {limit}, too few for these words. Use CSV.")
    with new_workbook(path) as book:
        sheet = book.add_worksheet("Words")
        text = book.add_format({"num_format": "@"})
        bold = book.add_format({"num_format": "@", "bold": True})
        for place, column in enumerate(zip(*rows[:1000], strict=True)):
            longest = max(len(cell or "") for cell in column)
            sheet.set_column(place, place, min(longest + 3, 40), text)
        for number, row in enumerate(rows):
            for place, cell in enumerate(row):
                if cell and sheet.write_string(number, place, cell, text if number else bold):
                    cause = f"has more than the {_EXCEL_CELL:,} characters that a cell holds"
                    raise CogError(f'"{cell[:30]}…" {cause}. Use CSV.')
        sheet.freeze_panes(1, frozen_columns)
        sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)


def rows_of(columns: Mapping[str, Column]) -> Iterable[Column]:
    """The header, and then the rows."""
    return itertools.chain([list(columns)], zip(*columns.values(), strict=True))


def filled(columns: Mapping[str, Column]) -> dict[str, Column]:
    """Leave out the columns that are empty."""
    return {name: column for name, column in columns.items() if any(column)}


def booleans(flags: Flags) -> list[str]:
    return ["true" if flag else "false" for flag in flags.tolist()]


def text_of(value: str | float | bool | None) -> str | None:
    """A detail as a cell, which is empty for None and for False."""
    if isinstance(value, bool):
        return "true" if value else None
    if isinstance(value, str) or value is None:
        return value
    return np.format_float_positional(float(value), trim="-")


def details_of(words: Wordlist) -> dict[str, Column]:
    """What is known of each word's morphemes, loan, set, language and meaning, by heading."""
    metadata = words.metadata
    certainty = (text_of(each) if each < 1 else None for each in words.loan_certainty.tolist())
    columns: dict[str, Column] = {
        "MORPHEME_ROLES": words.morpheme_roles.tolist(),
        "DONOR": words.donor.tolist(),
        "DONOR_FORM": words.donor_form.tolist(),
        "LOAN_CERTAINTY": list(certainty),
        **set_columns(words),
    }
    for name in LANGUAGE_DETAILS:
        cells = [text_of(getattr(metadata.language(own), name)) for own in words.languages]
        columns[name.upper()] = [cells[place] for place in words.language.tolist()]
    ids = [metadata.meaning(own).concepticon_id for own in words.meanings]
    columns["CONCEPTICON_ID"] = [ids[place] for place in words.meaning.tolist()]
    return filled(columns)


def cells_if_cut(words: Wordlist) -> Column:
    """The original cells, if any holds more than its form."""
    cut = any(
        cell and cell.strip() != form for cell, form in zip(words.cell, words.form, strict=True)
    )
    return words.cell.tolist() if cut else []


def notation_if_needed(words: Wordlist) -> Column:
    """Return a column that names the notation, unless that is IPA, which readers assume."""
    return [] if words.notation is Notation.IPA else [words.notation.value] * len(words)


def is_number(label: str) -> bool:
    return bool(re.fullmatch(r"[1-9][0-9]{0,14}", label))


def renumbered(labels: Iterable[str | None], fits: Callable[[str], object]) -> dict[str, str]:
    """Map each label to itself if it `fits` the format, and else to a number that no other has."""
    distinct = list(dict.fromkeys(filter(None, labels)))
    fresh = itertools.count(1 + max(map(int, filter(is_number, distinct)), default=0))
    return {label: label if fits(label) else str(next(fresh)) for label in distinct}


def relabelled(labels: Iterable[str | None], fits: Callable[[str], object]) -> list[str | None]:
    """Return the labels, with a number in place of each that does not fit the format."""
    labels = list(labels)
    new = renumbered(labels, fits)
    return [label and new[label] for label in labels]


def morphemes_relabelled(words: Wordlist, fits: Callable[[str], object]) -> list[str | None]:
    """As `relabelled`, for the label of each morpheme. 0 stands for one that is uncoded."""
    parts = [(labels or "").split() for labels in words.morpheme_sets]
    new = renumbered(itertools.chain(*parts), lambda label: label == NO_SET or fits(label))
    return [" ".join(map(new.__getitem__, labels)) or None for labels in parts]


def if_renumbered(real: Column, written: Column) -> Column:
    """Return the real labels or ids if any had to be written otherwise, and else no column."""
    return [] if list(real) == list(written) else real
