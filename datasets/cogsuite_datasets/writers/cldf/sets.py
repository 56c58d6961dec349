"""The ids and details of a CLDF dataset's cognate sets, and the judgements that were overruled."""

import copy
from collections.abc import Collection, Mapping
from dataclasses import replace

from cogsuite.plugin import SetDetails, Wordlist, set_columns
from cogsuite_datasets.readers.cldf.details import sets_in
from cogsuite_datasets.readers.cldf.tables import Dataset, Table, unused
from cogsuite_datasets.readers.details import BESIDE_FORMS
from cogsuite_datasets.writers.cldf.details import identifier
from cogsuite_datasets.writers.cldf.keys import prune, rename

# The source's judgements that the exported sets overrule. They are kept, but are no CognateTable.
OVERRULED = "source_cognates.csv"


def set_ids(dataset: Dataset, labels: list[str], continued: dict[str, str]) -> dict[str, str]:
    """Give each set an id, which is its label if CLDF allows that.

    A set of the source that has the same id by chance is renamed.
    """
    table, sets = dataset.table("CognateTable"), dataset.find("CognatesetTable")
    for heading in ("Form_ID", "Cognateset_ID"):
        table.column(heading)
    source = {*table.get("Cognateset_ID"), *(sets.get("ID") if sets else ())}
    new = [label for label in labels if label not in continued]
    plain = {label for label in new if identifier(label) == label} - set(continued.values())
    taken = source | plain
    if moved := {own: unused(f"source-{own}", taken) for own in sorted(plain & source)}:
        if sets:
            rename(dataset, sets, moved)
        cells = enumerate(table.get("Cognateset_ID"))
        table.put("Cognateset_ID", {row: moved[own] for row, own in cells if own in moved})
    return continued | {s: s if s in plain else unused(identifier(s), taken) for s in new}


def set_aside(dataset: Dataset, rows: list[int]) -> None:
    """Move some rows of the cognates to the table of those that were overruled."""
    table = dataset.table("CognateTable")
    if not rows:
        return
    if (aside := dataset.find(OVERRULED)) is None:
        about = "The cognate judgements of the source that those of the CognateTable overrule."
        dataset.tables.append(aside := Table({"url": OVERRULED, "dc:description": about}))
    start = aside.add(len(rows)).start
    for name, cells in table.cells.items():
        aside.columns.setdefault(name, copy.deepcopy(table.columns[name]))
        aside.cells.setdefault(name, [""] * len(aside))[start:] = [cells[row] for row in rows]
    taken: set[str] = set()
    aside.put("ID", dict(enumerate(unused(own, taken) for own in aside.get("ID"))))
    prune(dataset, table, rows)


def write_sets(
    dataset: Dataset, ids: Mapping[str, str], details: Mapping[str, SetDetails], clear: bool
) -> None:
    """Write the table of sets. A label that is not allowed as an id is kept as `Cogsuite_ID`."""
    real = {own: label for label, own in ids.items() if own != label}
    if not (real or ids.keys() & details.keys() or dataset.find("CognatesetTable") is not None):
        return
    table, said = dataset.table("CognatesetTable"), sets_in(dataset)
    links = (link for link in dataset.links() if link.target is table)
    known = set(table.get("ID")) | {""}
    used = (own for link in links for own in link.table.cells[link.column])
    new = [own for own in dict.fromkeys([*used, *ids.values()]) if own not in known]
    table.put("ID", dict(zip(table.add(len(new)), new, strict=True)))
    rows = {own: row for row, own in enumerate(table.get("ID"))}
    table.put("Cogsuite_ID", {rows[own]: label for own, label in real.items()})
    now = {own: details.get(label, SetDetails()) for label, own in ids.items() if clear}
    for heading, name in (("Proto_Form", "proto_form"), ("Description", "note")):
        texts = {own: getattr(each, name) for own, each in now.items()}
        changed = (own for own in texts if texts[own] != getattr(said.get(own), name, None))
        table.put(heading, {rows[own]: texts[own] for own in changed})


def write_other_details(
    forms: Table,
    words: Wordlist,
    rows: list[int],
    tabled: Mapping[str, SetDetails],
    sliced: Collection[str],
) -> None:
    """Write beside the forms the proto-forms and notes that the table of sets does not have."""
    said, apart = words.metadata, set(forms.get("Word_Cognateset_ID"))
    rest = replace(
        said,
        sets={s: own for s, own in said.sets.items() if s in apart or own != tabled.get(s)},
        morpheme_sets={s: own for s, own in said.morpheme_sets.items() if s not in sliced},
    )
    columns = set_columns(replace(words, metadata=rest))
    for role, heading in BESIDE_FORMS.items():
        forms.put(heading, dict(zip(rows, columns[role.name], strict=True)))
