"""Write the names and details of a CLDF dataset's languages and parameters."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from cogsuite.plugin import Language, Meaning, Metadata, Source, plain_name
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cldf.details import keys_of, languages_in, meanings_in, names_in
from cogsuite_datasets.readers.cldf.tables import Link, Table
from cogsuite_datasets.writers.cldf.keys import IDENTIFIER
from cogsuite_datasets.writers.columns import text_of

_GLOTTOCODE = re.compile(r"([a-z0-9]{4}[0-9]{4})?")


def identifier(name: str) -> str:
    """An id as CLDF would have it: in ASCII letters, digits, _ and -."""
    return name if IDENTIFIER.fullmatch(name) else plain_name(name)


def write_details(link: Link, keys: Mapping[str, str], metadata: Metadata, reference: str) -> None:
    """Write the names and details of the languages or the meanings.

    `keys` has the key of each name. A name that the user changed is kept as `Original_Name`.
    """
    table, places = link.target, {key: row for row, key in enumerate(keys_of(link))}
    rows = {places[key]: name for name, key in keys.items()}
    read, written = names_in(link), table.get("Name")
    changed = {row: name for row, name in rows.items() if name != read[row] or not written[row]}
    first = table.get("Original_Name")
    table.put("Original_Name", {row: first[row] or written[row] for row in changed})
    table.put("Name", changed)
    if reference == "Language_ID":
        said = list(languages_in(table, Account(Source(Path()))))
        _write_changes(table, rows, said, metadata.languages)
        name = table.find("Glottocode")
        if name and not all(map(_GLOTTOCODE.fullmatch, table.cells[name])):
            table.columns[name].pop("propertyUrl", None)
    else:
        _write_changes(table, rows, list(meanings_in(table)), metadata.meanings)


def _write_changes(
    table: Table,
    rows: Mapping[int, str],
    said: Sequence[Language | Meaning],
    details: Mapping[str, Language | Meaning],
) -> None:
    now = {row: details[name] for row, name in rows.items() if name in details}
    for field in dataclasses.fields(said[0]):
        if field.name != "columns":
            values = {row: getattr(each, field.name) for row, each in now.items()}
            cells = {r: text_of(v) for r, v in values.items() if v != getattr(said[r], field.name)}
            table.put(field.name.title().replace("_Id", "_ID"), cells)
    for heading in dict.fromkeys(name for each in now.values() for name in each.columns):
        texts = {row: each.columns[heading] for row, each in now.items() if heading in each.columns}
        name = "_".join(heading.split())
        if name not in table.columns and not table.find(name):
            # It bears no term, as it may hold anything.
            table.columns[name], table.cells[name] = {"name": name}, [""] * len(table)
        if table.find(name) not in map(table.find, ("ID", "Name")):
            table.put(name, {r: t for r, t in texts.items() if t != said[r].columns.get(heading)})
