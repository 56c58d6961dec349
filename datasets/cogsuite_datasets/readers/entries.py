"""From cells whose roles are known to words. Every table, whatever its layout, ends up here."""

import itertools
import operator
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, repeat
from unicodedata import category

import numpy as np

from cogsuite.plugin import (
    MAX_SEGMENTS,
    NO_CCN,
    Metadata,
    Notation,
    Reading,
    Word,
    listed,
    notation_of_segments,
    notes_on_segmenting,
    recurring_phrases,
    segment,
    segment_forms,
)
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.annotations import ANNOTATIONS, annotated
from cogsuite_datasets.readers.cell_notes import account_for_cells
from cogsuite_datasets.readers.cells import (
    Cutter,
    Form,
    either,
    is_missing,
    mapped,
    tidied,
    tidy,
    unaligned,
)
from cogsuite_datasets.readers.code_columns import Conventions, code_words
from cogsuite_datasets.readers.details import DETAILS, OF_MORPHEME_SETS, OF_SETS, metadata_of
from cogsuite_datasets.readers.dittos import DITTO
from cogsuite_datasets.readers.headings import FORM_ROLES, Role
from cogsuite_datasets.readers.workbooks import DATE_MARK


@dataclass(frozen=True)
class Entries:
    """A row for each cell of forms, with tidy languages and meanings.

    `clean` forms have no comments to take out. In a `grid` every language has a cell in every
    row, so an empty or repeated one beside a synonym says nothing.
    """

    columns: Mapping[Role, Sequence[str]]
    lines: Sequence[int]
    conventions: Conventions = field(default_factory=Conventions)
    clean: bool = False
    grid: bool = False

    def __getitem__(self, role: Role) -> Sequence[str]:
        return self.columns.get(role) or [""] * len(self.lines)

    @property
    def exported(self) -> bool:
        """Whether the table is an export of ours, in which nothing is to be guessed."""
        return Role.EXPORTED in self.columns and not self.grid


def read_entries(entries: Entries, cutter: Cutter, account: Account) -> Reading:
    _refuse_dates(entries, account)
    if not (entries.clean or entries.exported):
        _refuse_dittos(entries, DITTO - cutter.marks, account)
    ids = _ids(tidied(entries[Role.ID]))
    alignments = mapped(_alignment, entries[Role.ALIGNMENT])
    if entries.exported:
        cells = list(_exported_forms(entries))
    else:
        cells = list(_forms(entries, ids, alignments, _with_remarks(cutter, entries), account))
        account_for_cells(_written(entries), cells, entries.lines, account)
    _refuse_long_words(cells, entries.lines, account)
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
    typed = (*OF_SETS, *OF_MORPHEME_SETS, Role.SET_LABEL, Role.IPA) if entries.exported else ()
    own = {role.name: each(entries[role]) for role in typed if role in entries.columns}
    return replace(reading, export_marks=marks, metadata=metadata, export_cells=own)


def _ids(cells: Sequence[str]) -> list[str | None]:
    """Once a column of whole numbers has an empty cell, pandas writes them all as 7.0."""
    if all(cell.endswith(".0") and cell[:-2].isdecimal() for cell in cells if cell):
        return [cell[:-2] or None for cell in cells]
    return [cell or None for cell in cells]


def _with_further_columns(
    words: list[Word], entries: Entries, rows: list[int], lines: list[int], account: Account
) -> tuple[list[Word], Metadata]:
    """`rows` and `lines` have the place that each word came from."""
    if entries.columns.keys().isdisjoint((*ANNOTATIONS, *DETAILS)):
        return words, Metadata()
    wanted = entries.columns.keys() & {*ANNOTATIONS, *DETAILS, Role.LOAN}
    columns = {role: list(map(entries[role].__getitem__, rows)) for role in wanted}
    if not wanted.isdisjoint(ANNOTATIONS):
        words = annotated(words, columns, lines, account, entries.exported)
    return words, metadata_of(words, columns, lines, account, entries.exported)


def _written(entries: Entries) -> Sequence[str]:
    """The cells that hold the forms."""
    present = [role for role in (Role.FORM, Role.IPA, Role.VALUE) if role in entries.columns]
    written = entries[present[0] if present else Role.FORM]
    return either(written, entries[Role.VALUE]) if Role.FORM in present else written


def _with_remarks(cutter: Cutter, entries: Entries) -> Cutter:
    """The cutter, with this table's own remarks for a missing word among its marks."""
    written = tidied(_written(entries))
    if entries.clean or any(entries[Role.SEGMENTS]) or _is_spaced(written):
        return cutter
    remarks = recurring_phrases(written, entries[Role.LANGUAGE], entries[Role.MEANING])
    return replace(cutter, marks=cutter.marks | remarks)


def _exported_forms(entries: Entries) -> Iterator[tuple[Form, ...]]:
    """In an export of ours, each row is one word and each cell is just what it says."""
    for text, given in zip(tidied(_written(entries)), tidied(entries[Role.SEGMENTS]), strict=True):
        yield (Form(text or given.replace(" ", ""), None, given or None),) if text or given else ()


def _forms(
    entries: Entries, ids: list[str | None], alignments: list[str], cutter: Cutter, account: Account
) -> Iterator[tuple[Form, ...]]:
    """Each row's forms. A row with an id, or with one word's segments, is never split."""
    written, segments = _written(entries), tidied(entries[Role.SEGMENTS])
    segments = (
        [
            "" if " " not in given and (given == "NA" or cutter.lacks_word(given)) else given
            for given in segments
        ]
        if any(segments)
        else segments
    )
    segments = [
        unaligned(alignment) if alignment and given in ("", alignment) else given
        for given, alignment in zip(segments, alignments, strict=True)
    ]
    spoken = _transcriptions(entries, segments, ids, cutter, account)
    columns = written, tidied(written), entries[Role.IPA], spoken, segments, ids, entries.lines
    for cell, text, ipa, sounds, given, own_id, line in zip(*columns, strict=True):
        if given and (own_id or "," not in given):
            yield (Form(text or tidy(ipa) or given.replace(" ", ""), None, given),)
        elif given:
            parts = [part.strip() for part in given.split(",") if part.strip()]
            yield _paired(cutter.forms(cell), [Form(p.replace(" ", ""), None, p) for p in parts])
        elif sounds:
            spellings = _plain(cell, bool(own_id), entries.clean, cutter)
            if spellings and len(spellings) != len(sounds):
                account.skip("spellings that do not match their transcriptions in number", line)
            yield _paired(spellings, sounds)
        else:
            yield _plain(cell, bool(own_id), entries.clean, cutter)


def _transcriptions(
    entries: Entries, given: Sequence[str], ids: list[str | None], cutter: Cutter, account: Account
) -> Sequence[Sequence[Form]]:
    """For each row without `given` segments, any forms of a transcription with their segments."""
    cells = entries.columns.get(Role.IPA) or _written(entries)
    spaced = _is_spaced(cells)
    if not (spaced or {Role.FORM, Role.IPA} <= entries.columns.keys()):
        return [()] * len(cells)
    rows = [
        () if own else cutter.forms(cell, bool(own_id))
        for cell, own, own_id in zip(cells, given, ids, strict=True)
    ]
    if {Role.FORM, Role.IPA} <= entries.columns.keys():
        used = ["" if own else cell for cell, own in zip(cells, given, strict=True)]
        account_for_cells(used, rows, entries.lines, account, "In the transcriptions: ")
    texts = [form.text for forms in rows for form in forms]
    if not spaced:
        owners = zip(entries[Role.LANGUAGE], rows, strict=True)
        languages = [language for language, forms in owners for _ in forms]
        account.notes += notes_on_segmenting(texts, languages, Notation.IPA)
        texts = segment_forms(texts, languages, Notation.IPA)
    cut = iter(texts)
    return [[form._replace(segments=next(cut)) for form in forms] for forms in rows]


def _plain(cell: str, whole: bool, clean: bool, cutter: Cutter) -> tuple[Form, ...]:
    if not clean:
        return cutter.forms(cell, whole)
    return () if cutter.lacks_word(text := tidy(cell)) else (Form(text),)


def _paired(written: Sequence[Form], spoken: Sequence[Form]) -> tuple[Form, ...]:
    """Spellings with the segments of their transcriptions, if they can be matched one to one."""
    if len(written) != len(spoken):
        return tuple(spoken)
    pairs = zip(written, spoken, strict=True)
    return tuple(a._replace(comment=a.comment or b.comment, segments=b.segments) for a, b in pairs)


def _alignment(cell: str) -> str:
    text = tidy(cell)
    return "" if is_missing(text) or text == "NA" else text


def _is_spaced(cells: Sequence[str]) -> bool:
    """Whether a column of forms has in fact a space after every segment."""
    sample = [cell.split() for cell in cells[:1000] if not is_missing(cell)]
    parts = [part for cell in sample for part in cell]
    letters = sum(category(c) in ("Ll", "Lu", "Lo") for part in parts for c in part)
    return len(parts) > 2.5 * len(sample) and letters < 1.4 * len(parts)


def _refuse_dates(entries: Entries, account: Account) -> None:
    for role in (Role.MEANING, Role.FORM, Role.IPA, Role.COGNATE, Role.PARTIAL):
        for cell, line in zip(entries[role] if account.sheet else (), entries.lines, strict=False):
            if cell.startswith(DATE_MARK):
                cause = f"the spreadsheet has turned a {role} into the date or time"
                remedy = "Format the cell as text and type it again."
                raise account.error(f"{cause} {cell.removeprefix(DATE_MARK)}. {remedy}", line)


def _refuse_dittos(entries: Entries, marks: frozenset[str], account: Account) -> None:
    """Any that is left is ambiguous, unless it has sounds of its own and so is a word."""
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


def _refuse_long_words(
    cells: list[tuple[Form, ...]], lines: Sequence[int], account: Account
) -> None:
    for forms, line in zip(cells, lines, strict=True):
        for text, _, segments, _ in forms:
            if len(segments or text) > MAX_SEGMENTS and _size(text, segments) > MAX_SEGMENTS:
                cause = f'"{text[:30]}…" has more than {MAX_SEGMENTS} segments, which is the limit.'
                raise account.error(f"{cause} Is it a comment in the wrong column?", line)


def _size(form: str, segments: str | None) -> int:
    return len((segments or segment(form, Notation.IPA)).split())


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
