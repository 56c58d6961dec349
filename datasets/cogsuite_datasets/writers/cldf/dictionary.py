"""An etymological dictionary in CLDF: the wordlist, with proto-forms and tables of its history."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from cogsuite.plugin import (
    DerivationRow,
    Dictionary,
    InnovationRow,
    LawRow,
    SetDetails,
    derivation_rows,
    innovation_rows,
    law_rows,
)
from cogsuite_datasets.readers.cldf.tables import Dataset, Table
from cogsuite_datasets.writers.cldf.keys import declare_keys
from cogsuite_datasets.writers.cldf.wordlist import dataset_of, write_dataset

_MACHINE = "as cogsuite inferred them"


def cldf_dictionary(content: Dictionary, path: Path) -> None:
    """A CLDF wordlist with proto-forms, and tables of sound laws, derivations and innovations."""
    words = content.compounds or content.words
    kind = "morpheme_sets" if content.compounds else "sets"
    # Every set is to have a row of its own, whether or not anything else is said of it.
    details = dict.fromkeys(content.etyma, SetDetails()) | dict(content.words.metadata.sets)
    metadata = replace(words.metadata, **{kind: details})  # type: ignore[arg-type]
    dataset, rows = dataset_of(replace(words, metadata=metadata))
    _add_etyma(dataset.table("CognatesetTable"), content)
    forms = dataset.table("FormTable")
    ids, languages = (
        [cells[row] for row in rows] for cells in map(forms.get, ("ID", "Language_ID"))
    )
    keys = {
        "word_id": ("Form_ID", dict(zip(words.id, ids, strict=True))),
        "language": ("Language_ID", dict(zip(words.language_names, languages, strict=True))),
    }
    words = content.words
    tables = [
        ("sound_laws", "Ordered sound laws", LawRow, law_rows(content.histories, words)),
        ("derivations", "Derivations", DerivationRow, derivation_rows(content.histories, words)),
        ("innovations", "Innovations", InnovationRow, innovation_rows(content.innovations, words)),
    ]
    for name, about, row, own in tables:
        table = Table({"url": f"{name}.csv", "dc:description": f"{about}, {_MACHINE}."})
        _fill(table, row._fields, own, keys)  # type: ignore[attr-defined]
        _replace_ours(dataset, table)
    declare_keys(dataset)
    write_dataset(dataset, path)


def _add_etyma(table: Table, content: Dictionary) -> None:
    """Add each set's proto-form.

    The machine's forms stay out of `Proto_Form`, which is read back as somebody's decision.
    """
    labels = [
        real or own for real, own in zip(table.get("Cogsuite_ID"), table.get("ID"), strict=True)
    ]
    etyma = [content.etyma.get(label) for label in labels]
    columns = {
        "Etymon": [each.segments if each else "" for each in etyma],
        "Etymon_By": [each.made_by if each else "" for each in etyma],
        "Etymon_Confidence": [
            f"{each.confidence:.3f}" if each and each.confidence is not None else ""
            for each in etyma
        ],
    }
    for heading, cells in columns.items():
        table.cells[table.column(heading)] = cells


def _fill(
    table: Table,
    fields: Sequence[str],
    rows: Iterable[Sequence[object]],
    keys: Mapping[str, tuple[str, Mapping[str, str]]],
) -> None:
    """`keys` has the heading and the ids for each field that refers to another table."""
    rows = list(rows)
    numbers = table.add(len(rows))
    table.cells[table.column("ID")] = [str(number + 1) for number in numbers]
    for place, field in enumerate(fields):
        cells = [row[place] for row in rows]
        if field in keys:
            heading, ids = keys[field]
            table.cells[table.column(heading)] = [ids[str(cell)] for cell in cells]
        else:
            kind = {bool: "boolean", int: "integer"}.get(type(cells[0]) if cells else str, "string")
            name = field.title()
            table.columns[name] = {"name": name, "datatype": kind}
            table.cells[name] = [str(c).lower() if kind == "boolean" else str(c) for c in cells]


def _replace_ours(dataset: Dataset, table: Table) -> None:
    """Drop a table that an earlier export made, but keep the source's own table of that name."""
    while (old := dataset.find(table.url)) is not None:
        if _MACHINE in str(old.about.get("dc:description")):
            dataset.tables.remove(old)
        else:
            table.about["url"] = f"inferred_{table.url}"
    dataset.tables.append(table)
