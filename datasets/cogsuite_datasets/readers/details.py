"""Columns that speak of a word's language, meaning or cognate set, and not of the word itself."""

from collections.abc import Mapping, Sequence
from typing import Any

from cogsuite.plugin import (
    NO_SET,
    Language,
    Meaning,
    Metadata,
    SetDetails,
    Word,
    cell_by_morpheme,
    parse_degrees,
    tidy,
)
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.annotations import parse_certainty
from cogsuite_datasets.readers.cells import is_missing, mapped
from cogsuite_datasets.readers.headings import Role

# The field that each column fills.
OF_LANGUAGES = {
    Role.FAMILY: "family",
    Role.GLOTTOCODE: "glottocode",
    Role.LATITUDE: "latitude",
    Role.LONGITUDE: "longitude",
    Role.ANCESTOR: "ancestor",
}
OF_MEANINGS = {Role.CONCEPTICON: "concepticon_id"}
OF_SETS = {Role.PROTO_FORM: "proto_form", Role.SET_NOTE: "note"}
OF_MORPHEME_SETS = {Role.MORPHEME_PROTO_FORMS: "proto_form", Role.MORPHEME_SET_NOTES: "note"}
DETAILS = (*OF_LANGUAGES, *OF_MEANINGS, *OF_SETS, *OF_MORPHEME_SETS)
# The columns of a CLDF table of forms that speak of sets which its table of sets cannot hold.
BESIDE_FORMS = {
    Role.PROTO_FORM: "Word_Proto_Form",
    Role.SET_NOTE: "Word_Set_Note",
    Role.MORPHEME_PROTO_FORMS: "Morpheme_Proto_Forms",
    Role.MORPHEME_SET_NOTES: "Morpheme_Set_Notes",
}

_DEGREES = {Role.LATITUDE: 90, Role.LONGITUDE: 360}


def metadata_of(
    words: Sequence[Word],
    columns: Mapping[Role, Sequence[str]],
    lines: Sequence[int],
    account: Account,
    exported: bool = False,
) -> Metadata:
    """Gather the details in `columns`, which have a cell for each word. The first given holds."""

    def gathered(fields: Mapping[Role, str], owners: Sequence[str | None]) -> dict[str, Any]:
        found: dict[str, dict[str, Any]] = {}
        for role in (role for role in fields if role in columns):
            cells = zip(owners, mapped(tidy, columns[role]), strict=True)
            # Backwards, so that the line kept for each owner and cell is its first.
            first = dict(reversed(list(zip(cells, lines, strict=True))))
            for (owner, cell), line in sorted(first.items(), key=lambda item: item[1]):
                if not cell or (not exported and (is_missing(cell) or cell == "NA")):
                    continue
                if not owner:
                    account.skip(f"cells of the {role} beside a word in no set", line)
                elif (value := _value(role, cell)) is None:
                    account.skip(f"cells of the {role} that are not in degrees", line)
                elif (
                    value is not False
                    and found.setdefault(owner, {}).setdefault(fields[role], value) != value
                ):
                    account.skip(f"cells of the {role} that contradict an earlier one", line)
        return found

    languages = gathered(OF_LANGUAGES, [word.language for word in words])
    meanings = gathered(OF_MEANINGS, [word.meaning for word in words])
    sets = gathered(OF_SETS, [word.cognate_set for word in words])
    return Metadata(
        {name: Language(**own) for name, own in languages.items()},
        {name: Meaning(**own) for name, own in meanings.items()},
        {label: SetDetails(**own) for label, own in sets.items()},
        morpheme_sets=_of_morphemes(words, columns, {} if exported else sets),
    )


def typed_values(role: Role, cells: Sequence[str | None]) -> list[Any]:
    """Return the value of each cell of a column, or its text if that is no such value."""
    values = (_value(role, tidy(cell)) if cell else None for cell in cells)
    return [cell if value is None else value for cell, value in zip(cells, values, strict=True)]


def _of_morphemes(
    words: Sequence[Word], columns: Mapping[Role, Sequence[str]], sets: Mapping[str, Any]
) -> dict[str, SetDetails]:
    """Read the proto-forms and notes of the sets of morphemes.

    Where only morphemes are coded, a word's proto-form with a + gives one to each as well.
    """
    cells = [(name, columns[role]) for role, name in OF_MORPHEME_SETS.items() if role in columns]
    if sets and any(word.morpheme_sets for word in words):
        own = (sets.get(word.cognate_set or "", {}).get("proto_form", "") for word in words)
        coded = (w.cognate_set == "+".join((w.morpheme_sets or "").split()) for w in words)
        cells.append(("proto_form", [form * alike for form, alike in zip(own, coded, strict=True)]))
    found: dict[str, dict[str, str]] = {}
    for name, column in cells:
        for word, cell in zip(words, mapped(tidy, column), strict=True):
            parts = cell_by_morpheme(cell, word.morpheme_sets) or ()
            for label, part in zip((word.morpheme_sets or "").split(), parts, strict=False):
                if part and label != NO_SET:
                    found.setdefault(label, {}).setdefault(name, part)
    return {label: SetDetails(**own) for label, own in found.items()}


def _value(role: Role, cell: str) -> str | float | bool | None:
    if role is Role.ANCESTOR:
        return cell.lower() in ("1", "x", "+", "y", "yes", "true")
    if role is Role.CONCEPTICON:
        return cell.removesuffix(".0")
    if role is Role.CERTAINTY:
        return parse_certainty(cell)
    if role not in _DEGREES:
        return cell
    degrees = parse_degrees(cell, role)
    if degrees is None or abs(degrees) > _DEGREES[role]:
        return None
    return degrees - 360 if degrees > 180 else degrees
