"""What a CLDF dataset says of its languages, its meanings, its sets and itself."""

import json
from collections.abc import Iterator, Mapping

from cogsuite.plugin import (
    Alias,
    Language,
    Meaning,
    SetDetails,
    Source,
    parse_degrees,
    tidy,
    unknown_name,
)
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cells import either, mapped
from cogsuite_datasets.readers.cldf.tables import Dataset, Link, Table
from cogsuite_datasets.readers.layouts.long import told_apart

# The property of the metadata for each field of `Metadata`.
CREDITS = {"title": "dc:title", "licence": "dc:license", "citation": "dc:bibliographicCitation"}

_OTHER_NAMES = ("ID", "Name", "Glottolog_Name", "Glottocode", "ISO639P3code")


def names_in(link: Link, heading: str | None = None) -> list[str]:
    """The name of each language or meaning in its table, as the column `heading` gives it."""
    table, keys = link.target, keys_of(link)
    if heading and not table.find(heading):
        raise unknown_name("column", heading, table.columns, table.path.name)
    return told_apart(mapped(tidy, either(table.get(heading or "Name"), keys)), keys)


def keys_of(link: Link) -> list[str]:
    return list(map(str.strip, link.target.cells[link.key]))


def names_of_forms(dataset: Dataset, reference: str, heading: str | None = None) -> list[str]:
    """Each form's language or meaning, which is empty if the form has none."""
    forms = dataset.table("FormTable")
    ids = forms.require(reference)
    if not (link := dataset.link(forms, reference)):
        if heading and heading.casefold() != "id":
            raise unknown_name("column", heading, ["ID"], f"the table that {reference} refers to")
        return mapped(tidy, ids)
    names = {**dict(zip(keys_of(link), names_in(link, heading), strict=True)), "": ""}
    if unknown := set(ids) - names.keys():
        row = next(row for row, own in enumerate(ids) if own in unknown)
        cause = f'the {reference} "{ids[row]}" is not in {link.target.path.name}.'
        raise forms.error(f"{cause} Add it there, or mend it here.", row)
    return [names[own] for own in ids]


def languages_in(table: Table, account: Account) -> Iterator[Language]:
    """The details in each row of a table of languages."""
    headings = "Family", "Glottocode", "Latitude", "Longitude", "Ancestor"
    rows = zip(*map(table.get, headings), _further(table, *headings), table.lines, strict=True)
    for family, code, north, east, ancestor, columns, line in rows:
        place = _degrees(north, "latitude", 90), _degrees(east, "longitude", 360)
        if (north or east) and None in place:
            account.in_file(Source(table.path)).skip("coordinates that are no place", line)
        # Such a column may instead name the language's ancestor.
        marked = ancestor.casefold() in ("true", "yes", "1")
        yield Language(family or None, code or None, *place, marked, columns)


def meanings_in(table: Table) -> Iterator[Meaning]:
    """The details in each row of a table of parameters."""
    rows = zip(table.get("Concepticon_ID"), _further(table, "Concepticon_ID"), strict=True)
    return (Meaning(own or None, columns) for own, columns in rows)


def sets_in(dataset: Dataset) -> dict[str, SetDetails]:
    """The details of each set that has any, by its id."""
    if not (table := dataset.find("CognatesetTable")):
        return {}
    headings = "ID", "Proto_Form", "Description", "Proto_Language"
    return {
        own: SetDetails(form or None, note or None, language or None)
        for own, form, note, language in zip(*map(table.get, headings), strict=True)
        if form or note
    }


def credits_in(dataset: Dataset) -> dict[str, str | None]:
    """The title, licence and citation, as fields of `Metadata`."""
    return {field: _text(dataset.about.get(name)) for field, name in CREDITS.items()}


def aliases_in(table: Table, names: Mapping[int, str]) -> list[Alias]:
    """`names` has the name of each language that has words, by its row."""
    found = (
        Alias(tidy(other), names[row])
        for heading in _OTHER_NAMES
        for row, other in enumerate(table.get(heading))
        if other and row in names
    )
    return [alias for alias in dict.fromkeys(found) if alias.name != alias.language]


def _further(table: Table, *headings: str) -> Iterator[dict[str, str]]:
    known = set(map(table.find, ("ID", "Name", *headings)))
    columns = {name: cells for name, cells in table.cells.items() if name not in known}
    return (
        {n: cells[row] for n, cells in columns.items() if cells[row]} for row in range(len(table))
    )


def _degrees(cell: str, axis: str, limit: int) -> float | None:
    degrees = parse_degrees(cell, axis)
    return degrees if degrees is not None and abs(degrees) <= limit else None


def _text(value: object) -> str | None:
    """JSON-LD may give a text as an object, or several in a list."""
    if isinstance(value, list):
        return "\n".join(filter(None, map(_text, value))) or None
    if isinstance(value, dict):
        plain = (value[name] for name in ("@value", "@id", "url", "name") if name in value)
        return _text(next(plain, json.dumps(value, ensure_ascii=False)))
    return str(value) if value else None
