"""The proto-forms and notes of sets, as the cells of a table that has a row for each word."""

from collections.abc import Mapping

from cogsuite.wordlist.metadata import SetDetails
from cogsuite.wordlist.words import Wordlist

_UNKNOWN = "?"


def set_columns(words: Wordlist) -> dict[str, list[str | None]]:
    """Return the columns of an export that have the proto-forms and notes of sets, by heading.

    Each has a cell for each word. A cell for morphemes has a part for each, as in `*la + ?`.
    """
    sets, parts = words.metadata.sets, words.metadata.morpheme_sets
    columns = {}
    for detail, of_words, of_morphemes in (
        ("proto_form", "PROTO_FORM", "MORPHEME_PROTO_FORMS"),
        ("note", "SET_NOTE", "MORPHEME_SET_NOTES"),
    ):
        columns[of_words] = list(map(_said(sets, detail).get, words.cognate_set.tolist()))
        said = _said(parts, detail)
        columns[of_morphemes] = [_joined(said, own) for own in words.morpheme_sets.tolist()]
    return columns


def cell_by_morpheme(cell: str | None, labels: str | None) -> list[str] | None:
    """What a cell says of each of a word's morpheme sets, or None if its parts do not fit them.

    >>> cell_by_morpheme("*la + ?", "4 7")
    ['*la', '']
    """
    count = len((labels or "").split())
    cuts = [cell.split(" + "), cell.split("+")] if cell else [[""] * count]
    parts = next((own for own in cuts if len(own) == count), None)
    return parts and ["" if part.strip() == _UNKNOWN else part.strip() for part in parts]


def _said(sets: Mapping[str, SetDetails], detail: str) -> dict[str, str]:
    return {label: text for label, own in sets.items() if (text := getattr(own, detail))}


def _joined(said: Mapping[str, str], labels: str | None) -> str | None:
    if not said or not labels or said.keys().isdisjoint(labels.split()):
        return None
    return " + ".join(said.get(label, _UNKNOWN).replace(" + ", "+") for label in labels.split())
