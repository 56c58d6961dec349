"""A CLDF dataset in memory, as plain text in columns that are known by their terms.

Nothing here depends on a dialect, a mark for null or a default: `metadata` has applied them.
"""

import io
import json
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from cogsuite.plugin import CogError, Source
from cogsuite_datasets.readers.cldf.terms import (
    FILES,
    NAMES_AMONG_LOANS,
    OTHER_NAMES,
    REFERENCES,
    TERM_OF,
    TERMS,
    described,
)
from cogsuite_datasets.readers.headings import key

Description = dict[str, Any]

_CONTENTS, _FILES = "tables.json", "files/"
_DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")


@dataclass(eq=False)
class Table:
    """`about` is CSVW's description of the table, less its `columns`. `cells` goes by column.

    `path` and `lines` say where the rows were read, for errors.
    """

    about: Description
    columns: dict[str, Description] = field(default_factory=dict)
    cells: dict[str, list[str]] = field(default_factory=dict)
    lines: list[int] = field(default_factory=list)
    path: Path = field(default_factory=Path)

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def url(self) -> str:
        return str(self.about["url"])

    @property
    def schema(self) -> Description:
        schema: Description = self.about.setdefault("tableSchema", {})
        return schema

    def error(self, cause: str, row: int | None = None) -> CogError:
        return Source(self.path).error(cause, 1 if row is None else self.lines[row])

    def find(self, heading: str) -> str | None:
        """The column that usually has this heading: by its term, or else by its name."""
        term = TERMS + TERM_OF.get(heading, "")
        found = [name for name, own in self.columns.items() if own.get("propertyUrl") == term]
        others = OTHER_NAMES.get(heading, "").split()
        if self.about.get("dc:conformsTo") != f"{TERMS}FormTable":
            others += NAMES_AMONG_LOANS.get(heading, "").split()
        for wanted in map(key, [heading, *others]):
            found += [name for name in self.columns if key(name) == wanted]
        if heading in OTHER_NAMES:
            found.sort(key=lambda name: not any(self.cells[name]))
        return found[0] if found else None

    def get(self, heading: str) -> list[str]:
        name = self.find(heading)
        return list(map(str.strip, self.cells[name])) if name else [""] * len(self)

    def require(self, heading: str) -> list[str]:
        if not self.find(heading):
            raise self.error(f"CLDF needs a column {heading} here.")
        return self.get(heading)

    def column(self, heading: str) -> str:
        """As `find`, but a column that is not there is added."""
        if not (name := self.find(heading)):
            self.columns[name := heading] = described(heading)
            self.cells[name] = [""] * len(self)
        return name

    def put(self, heading: str, cells: Mapping[int, str | None]) -> None:
        """Set cells by their rows. No column is added just to hold empty ones."""
        if not (any(cells.values()) or (cells and self.find(heading))):
            return
        name = self.column(heading)
        for row, text in cells.items():
            self.cells[name][row] = text or ""
        if "datatype" in self.columns[name]:
            self.columns[name]["datatype"] = datatype_for(self.cells[name], heading)

    def add(self, count: int) -> range:
        """Add empty rows, and return their places."""
        for column in self.cells.values():
            column += [""] * count
        self.lines += [0] * count
        return range(len(self) - count, len(self))

    def keep(self, rows: Iterable[int]) -> None:
        """Keep these rows, in this order."""
        rows = list(rows)
        self.cells = {name: [column[row] for row in rows] for name, column in self.cells.items()}
        self.lines = [self.lines[row] for row in rows]

    def drop(self, rows: Collection[int]) -> None:
        if rows := set(rows):
            self.keep(row for row in range(len(self)) if row not in rows)


def datatype_for(cells: Sequence[str], heading: str) -> str:
    """The column's usual type if its cells bear that out. A source's own may no longer hold."""
    usual: str = described(heading)["datatype"]
    values = set(cells) - {""}
    if usual == "boolean":
        return usual if values <= {"true", "false"} else "string"
    return usual if all(map(_DECIMAL.fullmatch, values)) else "string"


class Link(NamedTuple):
    """A foreign key: a column whose cells are keys in a column of another table."""

    table: Table
    column: str
    target: Table
    key: str


@dataclass(eq=False)
class Dataset:
    """`about` is the metadata less its tables. `files` has the bibliography and any media.

    `marks` has the user's own marks for a missing word, and the words that only look like such.
    """

    about: Description = field(default_factory=dict)
    tables: list[Table] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    marks: Sequence[Sequence[str]] = ((), ())

    def find(self, name: str) -> Table | None:
        """The table that is the named component, or else is in the file of that name."""
        for table in self.tables:
            if table.about.get("dc:conformsTo") == TERMS + name:
                return table
        return next((table for table in self.tables if table.url == name), None)

    def table(self, component: str) -> Table:
        """As `find`, but a component that is not there is added."""
        if (table := self.find(component)) is None:
            url = unused(FILES[component][:-4], {each.url[:-4] for each in self.tables}) + ".csv"
            self.tables.append(table := Table({"url": url, "dc:conformsTo": TERMS + component}))
            table.column("ID")
        return table

    def links(self) -> Iterator[Link]:
        """The foreign keys of one column: those declared, and those that the terms imply."""
        for table in self.tables:
            found: dict[str, Link] = {}
            for each in table.schema.get("foreignKeys", []):
                own, to = each.get("columnReference", []), each["reference"]
                target, keys = self.find(to.get("resource", "")), to.get("columnReference", [])
                if target is not None and len(own) == len(keys) == 1:
                    found[own[0]] = Link(table, own[0], target, keys[0])
            for heading, component in REFERENCES.items():
                name, target = table.find(heading), self.find(component)
                marked = name and table.columns[name].get("propertyUrl") == TERMS + TERM_OF[heading]
                if name and marked and target is not None and (ids := target.find("ID")):
                    found.setdefault(name, Link(table, name, target, ids))
            yield from (
                link
                for link in found.values()
                if link.column in table.cells and link.key in link.target.cells
            )

    def link(self, table: Table, heading: str) -> Link | None:
        """Where the column that usually has this heading leads."""
        name = table.find(heading)
        found = next((each for each in self.links() if each[:2] == (table, name)), None)
        if not found and name and (target := self.find(REFERENCES[heading])) is not None:
            target.require("ID")
            return Link(table, name, target, target.column("ID"))
        return found

    def packed(self) -> bytes:
        """The dataset as an archive for `Metadata`. The same dataset gives the same bytes."""
        tables = [[table.about, table.columns, table.cells] for table in self.tables]
        text = json.dumps([self.about, self.marks, tables], ensure_ascii=False)
        contents = text.encode(errors="replace")
        files = [(_FILES + name, content) for name, content in self.files.items()]
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, content in [(_CONTENTS, contents), *files]:
                # The lowest level of compression, since every ingest waits for it.
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
        return packed.getvalue()

    @classmethod
    def unpacked(cls, packed: bytes) -> "Dataset":
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            about, marks, parts = json.loads(archive.read(_CONTENTS))
            files = {n.removeprefix(_FILES): archive.read(n) for n in archive.namelist()[1:]}
        tables = [
            Table(own, columns, cells, [0] * max(map(len, cells.values()), default=0))
            for own, columns, cells in parts
        ]
        return cls(about, tables, files, marks)


def unused(name: str, taken: set[str]) -> str:
    """The name, with a number if it is taken. It is then taken itself."""
    free, number = name, 1
    while free in taken:
        free = f"{name}_{(number := number + 1)}"
    taken.add(free)
    return free
