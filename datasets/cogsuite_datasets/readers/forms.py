"""Find each row's forms, from its columns of spellings, transcriptions and segments."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from unicodedata import category

from cogsuite.plugin import (
    Notation,
    notes_on_segmenting,
    recurring_phrases,
    segment_forms,
    tidy,
)
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cell_notes import account_for_cells
from cogsuite_datasets.readers.cells import Cutter, Form, either, is_missing, tidied, unaligned
from cogsuite_datasets.readers.entries import Entries
from cogsuite_datasets.readers.headings import Role


def written_cells(entries: Entries) -> Sequence[str]:
    """Return the cells that hold the written forms."""
    present = [role for role in (Role.FORM, Role.IPA, Role.VALUE) if role in entries.columns]
    written = entries[present[0] if present else Role.FORM]
    return either(written, entries[Role.VALUE]) if Role.FORM in present else written


def with_remarks(cutter: Cutter, entries: Entries) -> Cutter:
    """Return a cutter that also knows this table's own remarks for a missing word."""
    written = tidied(written_cells(entries))
    if entries.clean or any(entries[Role.SEGMENTS]) or _is_spaced(written):
        return cutter
    remarks = recurring_phrases(written, entries[Role.LANGUAGE], entries[Role.MEANING])
    return replace(cutter, marks=cutter.marks | remarks)


def exported_forms(entries: Entries) -> Iterator[tuple[Form, ...]]:
    """In an export of ours, each row is one word and each cell is just what it says."""
    for text, given in zip(
        tidied(written_cells(entries)), tidied(entries[Role.SEGMENTS]), strict=True
    ):
        yield (Form(text or given.replace(" ", ""), None, given or None),) if text or given else ()


def forms_by_row(
    entries: Entries, ids: list[str | None], alignments: list[str], cutter: Cutter, account: Account
) -> Iterator[tuple[Form, ...]]:
    """Yield the forms of each row. A row with an id, or with one word's segments, is one form."""
    written, segments = written_cells(entries), tidied(entries[Role.SEGMENTS])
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
    """Return the transcribed forms of each row that has no `given` segments, cut into segments."""
    cells = entries.columns.get(Role.IPA) or written_cells(entries)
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
    """Give spellings the segments of their transcriptions, if they match one to one."""
    if len(written) != len(spoken):
        return tuple(spoken)
    pairs = zip(written, spoken, strict=True)
    return tuple(a._replace(comment=a.comment or b.comment, segments=b.segments) for a, b in pairs)


def _is_spaced(cells: Sequence[str]) -> bool:
    """Whether a column of forms has in fact a space after every segment."""
    sample = [cell.split() for cell in cells[:1000] if not is_missing(cell)]
    parts = [part for cell in sample for part in cell]
    letters = sum(category(c) in ("Ll", "Lu", "Lo") for part in parts for c in part)
    return len(parts) > 2.5 * len(sample) and letters < 1.4 * len(parts)
