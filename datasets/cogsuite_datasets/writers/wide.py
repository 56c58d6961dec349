"""A comparative table as papers print it, with meanings in rows and languages in columns."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

from cogsuite.plugin import Reading, Word, Wordlist
from cogsuite_datasets.readers.cells import Cutter, Form
from cogsuite_datasets.writers.columns import (
    Column,
    is_number,
    relabelled,
    write_sheet,
    write_workbook,
)

_Cells = dict[str, Callable[[Word], str]]


def wide(
    words: Wordlist,
    path: Path,
    *,
    forms_only: Annotated[bool, "Leave out the columns of sets and of segments."] = False,
) -> None:
    """A row for each meaning and a column for each language, as xlsx, CSV or TSV."""
    cells: _Cells = {"": lambda word: word.form}
    if not forms_only and not _forms_suffice(words):
        cells[" segments"] = lambda word: word.segments or ""
    if not forms_only and (words.cognate_set.any() or words.loan.any()):
        cells[" COGID"] = _code
    header = ["Meaning", *(name + suffix for name in words.languages for suffix in cells)]
    rows = [header, *_rows(words, cells)]
    if path.suffix.lower() == ".xlsx":
        write_workbook(path, rows, frozen_columns=1)
    else:
        write_sheet(path, rows, "\t" if path.suffix.lower() == ".tsv" else ",")


def _rows(words: Wordlist, cells: _Cells) -> Iterator[Column]:
    slots: dict[tuple[str, str], list[Word]] = {}
    for word, label in zip(words.words(), relabelled(words.cognate_set, is_number), strict=True):
        slots.setdefault(word[:2], []).append(word._replace(cognate_set=label))
    for meaning in words.meanings:
        lines = (_lines(slots.get((language, meaning), [])) for language in words.languages)
        for line in itertools.zip_longest(*lines, fillvalue=()):
            yield [meaning, *(", ".join(map(cell, own)) for own in line for cell in cells.values())]


def _lines(synonyms: list[Word]) -> list[Sequence[Word]]:
    """Put synonyms in one cell, or in a row each if that cell would be misread."""
    return [synonyms] if len(synonyms) < 2 or _read_back(synonyms) else [[w] for w in synonyms]


def _read_back(synonyms: Sequence[Word]) -> bool:
    forms = [word.form for word in synonyms]
    return list(Cutter().forms(", ".join(forms))) == list(map(Form, forms))


def _forms_suffice(words: Wordlist) -> bool:
    """Whether the forms alone would be read as the same words, with the same segments."""
    bare = [Word(*word[:3]) for word in words.words()]
    again = Reading(bare).wordlist()
    same = again.notation is words.notation and (again.segments == words.segments).all()
    return bool(same) and all(_read_back([word]) for word in bare)


def _code(word: Word) -> str:
    """Write a word's set as LingPy does: negative for a loan, and 0 if it is uncoded."""
    if not word.cognate_set:
        return "loan" if word.loan else "0"
    return f"{'-' * word.loan}{word.cognate_set}{'?' * word.doubt}"
