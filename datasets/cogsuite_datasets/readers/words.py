"""Turn the entries of a table into words. Every table, CLDF among them, ends up here."""

import itertools
import operator
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, repeat

import numpy as np

from cogsuite.plugin import (
    NO_CCN,
    Metadata,
    Notation,
    Reading,
    Word,
    listed,
    notation_of_segments,
    tidy,
)
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.annotations import ANNOTATIONS, annotated
from cogsuite_datasets.readers.cell_notes import account_for_cells
from cogsuite_datasets.readers.cells import Cutter, Form, is_missing, mapped, tidied
from cogsuite_datasets.readers.code_columns import code_words
from cogsuite_datasets.readers.details import DETAILS, metadata_of, typed_values
from cogsuite_datasets.readers.dittos import DITTO
from cogsuite_datasets.readers.entries import Entries
from cogsuite_datasets.readers.forms import (
    exported_forms,
    forms_by_row,
    with_remarks,
    written_cells,
)
from cogsuite_datasets.readers.headings import Role
from cogsuite_datasets.readers.refusals import refuse_dates, refuse_dittos, refuse_long_words

# A wordlist has one value of these for a whole language or set, or drops one that is faulty.
_KEPT_BY_ROW = {*DETAILS, Role.SET_LABEL, Role.IPA, Role.GLOSSES, Role.ROLES, Role.CERTAINTY}


def read_entries(entries: Entries, cutter: Cutter, account: Account) -> Reading:
    """Make words of a table's entries, with their coding, loans and details."""
    refuse_dates(entries, account)
    if not (entries.clean or entries.exported):
        refuse_dittos(entries, DITTO - cutter.marks, account)
    ids = _ids(tidied(entries[Role.ID]))
    alignments = mapped(_alignment, entries[Role.ALIGNMENT])
    if entries.exported:
        cells = list(exported_forms(entries))
    else:
        cells = list(forms_by_row(entries, ids, alignments, with_remarks(cutter, entries), account))
        account_for_cells(written_cells(entries), cells, entries.lines, account)
    refuse_long_words(cells, entries.lines, account)
    _account_for(entries, cells, account)
    rows = np.repeat(np.arange(len(cells)), list(map(len, cells))).tolist()
    if not rows:
        return account.reading([], None)

    def each(column: Sequence[str | None]) -> list[str | None]:
        return [column[row] or None for row in rows] if any(column) else [None] * len(rows)

    forms, comments, segments, marked = zip(*chain.from_iterable(cells), strict=True)
    if Role.COMMENT in entries.columns:
        notes = each(mapped(tidy, entries[Role.COMMENT]))
        pairs = zip(comments, notes, strict=True)
        comments = tuple(f"{a} {b}" if a and b else a or b for a, b in pairs)
    originals = entries.columns.get(Role.VALUE) or entries.columns.get(Role.FORM)
    if originals and entries.exported:  # A space guards a cell such as =sa from spreadsheets.
        originals = [cell.strip(" ") for cell in originals]
    coding = code_words(entries.columns, entries.lines, cells, entries.conventions, account)
    fields = zip(
        *(each(entries[role]) for role in (Role.LANGUAGE, Role.MEANING)),
        *(forms, each(ids), segments, each(originals or entries[Role.IPA]), comments),
        *(coding.labels, coding.morpheme_sets, each(alignments), repeat(NO_CCN)),
        *(map(operator.or_, coding.loan, marked), coding.doubt),
        strict=False,
    )
    words = list(itertools.starmap(Word, fields))
    lines = [entries.lines[row] for row in rows]
    words, metadata = _with_further_columns(words, entries, rows, lines, account)
    if entries.grid:
        words = _without_repeats(words, lines, account)
    reading = account.reading(words, _notation(entries, segments))
    marks = () if entries.grid else each(entries[Role.EXPORTED])
    typed = entries.columns.keys() & _KEPT_BY_ROW if entries.exported else ()
    return replace(
        reading,
        export_marks=marks,
        metadata=metadata,
        export_cells={role.name: typed_values(role, each(entries[role])) for role in typed},
        absent_columns=frozenset(role.name for role in entries.absent),
        unread_columns=entries.unread,
    )


def _ids(cells: Sequence[str]) -> list[str | None]:
    """Read word ids. Once a column of whole numbers has an empty cell, pandas writes 7 as 7.0."""
    if all(cell.endswith(".0") and cell[:-2].isdecimal() for cell in cells if cell):
        return [cell[:-2] or None for cell in cells]
    return [cell or None for cell in cells]


def _with_further_columns(
    words: list[Word], entries: Entries, rows: list[int], lines: list[int], account: Account
) -> tuple[list[Word], Metadata]:
    """Add the annotations and details. `rows` and `lines` say where each word came from."""
    if entries.columns.keys().isdisjoint((*ANNOTATIONS, *DETAILS)):
        return words, Metadata()
    wanted = entries.columns.keys() & {*ANNOTATIONS, *DETAILS, Role.LOAN}
    columns = {role: list(map(entries[role].__getitem__, rows)) for role in wanted}
    if not wanted.isdisjoint(ANNOTATIONS):
        words = annotated(words, columns, lines, account, entries.exported)
    return words, metadata_of(words, columns, lines, account, entries.exported)


def _alignment(cell: str) -> str:
    text = tidy(cell)
    return "" if is_missing(text) or text == "NA" else text


def _account_for(entries: Entries, cells: list[tuple[Form, ...]], account: Account) -> None:
    """Count the rows without a word, and name what is left with none."""
    languages, meanings = entries[Role.LANGUAGE], entries[Role.MEANING]
    empty = [row for row, forms in enumerate(cells) if not forms]
    if entries.grid:
        filled = {(languages[row], meanings[row]) for row, forms in enumerate(cells) if forms}
        account.missing += len({(languages[row], meanings[row]) for row in empty} - filled)
    else:
        account.missing += len(empty)
    for kind, names in (("Languages", languages), ("Meanings", meanings)):
        used = {name for name, forms in zip(names, cells, strict=True) if forms}
        if unused := list(dict.fromkeys(names[row] for row in empty if names[row] not in used)):
            account.note(f"{kind} with no word at all are left out: {listed(unused)}.")


def _without_repeats(words: list[Word], lines: list[int], account: Account) -> list[Word]:
    kept: dict[tuple[str | None, ...], Word] = {}
    for word, line in zip(words, lines, strict=True):
        key = word.language, word.meaning, word.form, word.segments, word.cognate_set
        if kept.setdefault(key, word) is not word:
            account.skip("repeats of a language's word for a meaning", line)
    return list(kept.values())


def _notation(entries: Entries, segments: Sequence[str | None]) -> Notation | None:
    declared = {tidy(cell).lower() for cell in set(entries[Role.NOTATION])} - {""}
    if len(declared) == 1 and declared <= set(Notation):
        return Notation(declared.pop())
    if given := list(filter(None, segments)):
        return notation_of_segments(given)
    return Notation.IPA if entries.columns.keys() & {Role.FORM, Role.IPA} == {Role.IPA} else None
