"""Keep a CLDF dataset's references whole while its rows are removed, renamed or joined."""

import re
from collections.abc import Iterator, Mapping, Sequence

from cogsuite_datasets.readers.cldf.tables import Dataset, Link, Table, unused
from cogsuite_datasets.readers.cldf.terms import BIBLIOGRAPHY, LOAN_EVENTS, TERM_OF, TERMS

IDENTIFIER = re.compile(r"[A-Za-z0-9_-]+")

# A row is about what these refer to, and so goes with it.
_SUBJECTS = ("Language_ID", "Parameter_ID", "Form_ID", "Target_Form_ID")
# These columns of IE-CoR refer to its sets, though its metadata does not say so.
_UNDECLARED = (
    (LOAN_EVENTS, "Cognateset_ID"),
    (LOAN_EVENTS, "SourceCognateset_ID"),
    ("CognatesetTable", "proposedAsCognateTo_pk"),
)
_ENTRY = re.compile(rb"^\s*@\w+\s*[{(]\s*([^,\s]+)\s*,.*?(?=^\s*@|\Z)", re.M | re.S)


def prune(dataset: Dataset, gone: Table, keys: Sequence[int]) -> None:
    """Remove some rows of a table, with the rows that are about them and references to them."""
    links = [link for link in dataset.links() if link.target is gone]
    lost = [{gone.cells[link.key][row] for row in keys} - {""} for link in links]
    gone.drop(keys)
    for (table, name, _, _), ids in zip(links, lost, strict=True):
        about, cells = table.columns[name], table.cells[name]
        rows = _replace(table, name, dict.fromkeys(ids, ""))
        needed = about.get("required") or name in map(table.find, _SUBJECTS)
        if needed and (orphans := [row for row in rows if not cells[row]]):
            prune(dataset, table, orphans)


def rename(dataset: Dataset, table: Table, ids: Mapping[str, str]) -> None:
    """Give some rows of a table new ids, there and wherever they are referred to."""
    name = table.column("ID")
    for link in _references(dataset, table):
        if link.key == name:
            _replace(link.table, link.column, ids)
    _replace(table, name, ids)


def _references(dataset: Dataset, target: Table) -> Iterator[Link]:
    links = [link for link in dataset.links() if link.target is target]
    yield from links
    for url, heading in _UNDECLARED if target is dataset.find("CognatesetTable") else ():
        table = dataset.find(url)
        if table and (name := table.find(heading)) and (table, name) not in (e[:2] for e in links):
            yield Link(table, name, target, target.column("ID"))


def _replace(table: Table, name: str, ids: Mapping[str, str]) -> list[int]:
    """Replace ids in a column, whose cells may be lists, and return the rows that changed."""
    cells, separator = table.cells[name], table.columns[name].get("separator") or "\0"
    changed = [
        row for row, cell in enumerate(cells) if not ids.keys().isdisjoint(cell.split(separator))
    ]
    for row in changed:
        cells[row] = separator.join(
            filter(None, (ids.get(i, i) for i in cells[row].split(separator)))
        )
    if changed and any(ids.values()):
        table.columns[name]["datatype"] = "string"
    return changed


def declare_keys(dataset: Dataset) -> None:
    """Complete the schema, and relax whatever of it the new rows do not bear out."""
    for table, name, target, key in list(dataset.links()):
        keys = table.schema.setdefault("foreignKeys", [])
        if [name] not in (each.get("columnReference") for each in keys):
            reference = {"resource": target.url, "columnReference": [key]}
            keys.append({"columnReference": [name], "reference": reference})
        # Both ends of a key must be of one type.
        for column in (table.columns[name], target.columns[key]):
            if _base(column.get("datatype", "string")) != "string":
                column["datatype"] = "string"
    for table in dataset.tables:
        ids = table.find("ID")
        if ids and table.columns[ids].get("propertyUrl") == TERMS + TERM_OF["ID"]:
            table.schema.setdefault("primaryKey", [ids])
        for name, column in table.columns.items():
            if column.get("required") and not all(table.cells[name]):
                del column["required"]


def _base(datatype: str | dict[str, str]) -> str:
    return datatype if isinstance(datatype, str) else datatype.get("base", "string")


def joined(datasets: Sequence[Dataset]) -> Dataset:
    """One dataset with the rows of several, as when one was appended to another."""
    whole = datasets[0] if datasets else Dataset()
    for other in datasets[1:]:
        pairs = [(_counterpart(whole, table), table) for table in other.tables]
        for own, table in pairs:
            if own is not None and own.find("ID") and table.find("ID"):
                _set_ids_apart(own, table, other)
        for own, table in pairs:
            if own is None:
                whole.tables.append(table)
            else:
                _extend(own, table)
        entries = b"\n".join(each.files.get(BIBLIOGRAPHY, b"") for each in (other, whole))
        whole.files = other.files | whole.files
        if found := {entry[1].lower(): entry[0].strip() for entry in _ENTRY.finditer(entries)}:
            whole.files[BIBLIOGRAPHY] = b"\n\n".join(found.values()) + b"\n"
    return whole


def _counterpart(dataset: Dataset, table: Table) -> Table | None:
    found = dataset.find(str(table.about.get("dc:conformsTo")).removeprefix(TERMS))
    return dataset.find(table.url) if found is None else found


def _set_ids_apart(own: Table, table: Table, other: Dataset) -> None:
    """Merge the rows that both tables have by name, and give the others ids that do not clash."""
    known, ids = set(own.get("ID")), table.get("ID")
    named = dict(zip(own.get("Name"), own.get("ID"), strict=True)) | {"": ""}
    same = [named.get(name) for name in table.get("Name")]
    taken = known | set(ids)
    new = {i: to or unused(i, taken) for i, to in zip(ids, same, strict=True) if to or i in known}
    rename(other, table, new)
    table.drop([row for row, to in enumerate(same) if to])


def _extend(own: Table, table: Table) -> None:
    terms = {each.get("propertyUrl"): name for name, each in own.columns.items()} | {None: ""}
    rows = own.add(len(table))
    for name, column in table.columns.items():
        into = terms.get(column.get("propertyUrl")) or name
        if own.columns.setdefault(into, column).get("datatype") != column.get("datatype"):
            own.columns[into]["datatype"] = "string"
        own.cells.setdefault(into, [""] * len(own))[rows.start :] = table.cells[name]
    own.schema.pop("primaryKey", None)
