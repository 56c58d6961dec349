"""CLDF's table of cognates, as the coding of each form."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from cogsuite.plugin import NO_SET, Source, tidy
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cells import either, unaligned
from cogsuite_datasets.readers.cldf.slices import Counting, Pieces, counting_of
from cogsuite_datasets.readers.cldf.tables import Dataset, Table
from cogsuite_datasets.readers.codes import is_yes


class Coded(NamedTuple):
    """A form's coding. It has `segments` if its slices lie otherwise than its boundaries."""

    label: str = ""
    morpheme_sets: str = ""
    alignment: str = ""
    doubt: bool = False
    segments: str = ""


class Cognates(NamedTuple):
    """The coding by row of the forms, how slices are counted, and each set's id by its label."""

    coded: dict[int, Coded]
    counting: Counting
    ids: dict[str, str]


class _Judgement(NamedTuple):
    label: str
    slice: str
    alignment: str
    doubt: bool
    line: int


def cognates_of(dataset: Dataset, segments: Sequence[str], whole: Account) -> Cognates:
    """Read the coding of each form from the table of cognates.

    A row with a slice judges a part of a word, and one without judges all of it. `segments` has
    those of each row of the forms, and is empty for a row that gave no word.
    """
    forms, table = dataset.table("FormTable"), dataset.find("CognateTable")
    if not table:
        return Cognates({}, Counting(), {})
    account = whole.in_file(Source(table.path))
    names = set_names(dataset, table)
    judged = _judgements(table, forms, names, account)
    judged = {row: own for row, own in judged.items() if segments[row]}
    sliced = [(j.slice, segments[row]) for row, own in judged.items() for j in own if j.slice]
    indexed = slice_column(table) == "Morpheme_Index"
    counting = counting_of(
        sliced, ["morphemes"] if indexed else ["segments", "morphemes", "sounds"]
    )
    if sliced:
        account.note(f"The slices of the cognates count {counting.unit}, from {counting.first}.")
    coded = {row: _coded(own, segments[row], counting, account) for row, own in judged.items()}
    if _are_whole_words(coded, judged):
        coded = {row: each._replace(morpheme_sets="") for row, each in coded.items()}
    return Cognates(coded, counting, {label: own for own, label in names.items()})


def word_label(morpheme_sets: Sequence[str]) -> str:
    """Return the set of a word from those of its morphemes.

    A word with one coded morpheme is in that morpheme's set. Other words share a set if their
    morphemes are in the same sets.
    """
    labels = set(morpheme_sets) - {NO_SET}
    return "+".join(morpheme_sets) if len(labels) > 1 else "".join(labels)


def set_names(dataset: Dataset, cognates: Table) -> dict[str, str]:
    """Each set's label, by its id. A morpheme's label has no spaces, and its 0 means no set."""
    ids = cognates.require("Cognateset_ID")
    names = {own: own for own in ids}
    for own in set(itertools.compress(ids, slices_in(cognates))):
        names[own] = "set_0" if own == NO_SET else "_".join(own.split())
    if sets := dataset.find("CognatesetTable"):
        real = zip(sets.get("ID"), sets.get("Cogsuite_ID"), strict=True)
        names |= {own: label for own, label in real if label}
    return names


def slice_column(cognates: Table) -> str:
    """The heading of the slices. Some of Lexibank's datasets number the morphemes instead."""
    indexed = any(cognates.get("Morpheme_Index")) and not any(cognates.get("Segment_Slice"))
    return "Morpheme_Index" if indexed else "Segment_Slice"


def slices_in(cognates: Table) -> list[str]:
    return cognates.get(slice_column(cognates))


def _judgements(
    cognates: Table, forms: Table, names: dict[str, str], account: Account
) -> dict[int, list[_Judgement]]:
    """Gather the rows of cognates by form.

    Ids such as 0-all come from LingPy's 0, and are no set.
    """
    places = {own: place for place, own in enumerate(forms.get("ID"))}
    classes, meanings = forms.get("Cognacy"), forms.get("Parameter_ID")
    zeros = {meaning for meaning, own in zip(meanings, classes, strict=True) if own == NO_SET}
    found: dict[int, list[_Judgement]] = {}
    rows = zip(
        *map(cognates.require, ("Form_ID", "Cognateset_ID")),
        *(slices_in(cognates), cognates.get("Alignment"), cognates.get("Doubt"), cognates.lines),
        strict=True,
    )
    doubts = {cell: is_yes(cell) for cell in set(cognates.get("Doubt"))}
    for form, own, part, alignment, doubt, line in rows:
        if (place := places.get(form)) is None:
            cause = f'no form has the ID "{form}". Is the table of forms cut short?'
            raise account.error(cause, line)
        made = NO_SET in own.split("-") and (own != NO_SET or len(zeros) > 1)
        if made and classes[place] == NO_SET:
            account.skip("sets that were made from the class 0, which is no set", line)
        elif own:
            judgement = _Judgement(
                names[own], part, alignment and tidy(alignment), doubts[doubt], line
            )
            found.setdefault(place, []).append(judgement)
    return found


def _coded(own: list[_Judgement], segments: str, counting: Counting, account: Account) -> Coded:
    if len(own) == 1 and not own[0].slice:
        return Coded(own[0].label, "", own[0].alignment, own[0].doubt)
    pieces = Pieces.of(segments)
    wholes, owners = [each for each in own if not each.slice], dict[int, _Judgement]()
    for each in (each for each in own if each.slice):
        if not (sounds := counting.sounds(each.slice, segments)):
            account.skip("slices that do not lie within their word", each.line)
        elif len(sounds) == len(pieces.sounds) and len(pieces.morphemes) > 1:
            wholes.append(each)
        elif owners.keys() & sounds:
            account.skip("slices that overlap an earlier one of their word", each.line)
        else:
            owners |= dict.fromkeys(sounds, each)
    for each in wholes[1:]:
        account.skip("second sets of a word in the table of cognates", each.line)
    word = Coded(wholes[0].label, "", wholes[0].alignment, wholes[0].doubt) if wholes else Coded()
    if not owners:
        return word
    parts = _by_morpheme(pieces, owners)
    labels = [each.label if each else NO_SET for _, each in parts]
    recut = len(parts) != len(pieces.morphemes) or any(
        text.count(" ") + 1 != len(old)
        for (text, _), old in zip(parts, pieces.morphemes, strict=True)
    )
    if recut:
        account.notice("Words whose boundaries were set by their slices", own[0].line)
    return Coded(
        word.label or word_label(labels),
        " ".join(labels),
        _joined_alignment(parts) or word.alignment,
        word.doubt or any(each.doubt for each in owners.values()),
        " + ".join(text for text, _ in parts) if recut else "",
    )


def _by_morpheme(
    pieces: Pieces, owners: dict[int, _Judgement]
) -> list[tuple[str, _Judgement | None]]:
    """Cut a word into morphemes by its slices.

    Sounds outside them keep the word's own boundaries.
    """
    keys = (owners.get(place, n) for n, part in enumerate(pieces.morphemes) for place in part)
    runs = itertools.groupby(zip(keys, pieces.sounds, strict=True), lambda pair: pair[0])
    return [
        (" ".join(sound for _, sound in run), owner if isinstance(owner, _Judgement) else None)
        for owner, run in runs
    ]


def _joined_alignment(parts: list[tuple[str, _Judgement | None]]) -> str:
    """Join the aligned rows of a word's slices, unless they already have the whole word's row."""
    rows = [each.alignment if each else "" for _, each in parts]
    for row, (text, _) in zip(rows, parts, strict=True):
        if len(unaligned(row).split()) > len(text.split()):
            return row
    return " + ".join(either(rows, [text for text, _ in parts])) if any(rows) else ""


def _are_whole_words(coded: dict[int, Coded], judged: dict[int, list[_Judgement]]) -> bool:
    """Whether the slices only say that all of each word is meant, boundaries or none."""
    sliced = [coded[row] for row, own in judged.items() if any(each.slice for each in own)]
    parted = any(" " in each.morpheme_sets for each in sliced)
    return not parted and any(each.label and not each.morpheme_sets for each in sliced)
