"""Load a CLDF dataset as pycldf and csvw interpret its metadata.

csvw says how the rows are cut and what each cell stands for. It is asked once for each distinct
cell, which is much faster than its own loop over them all.
"""

import codecs
import csv
import io
import warnings
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any, TextIO

from cogsuite.plugin import Source, listed
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cells import mapped
from cogsuite_datasets.readers.cldf.files import Location, parsed, rectangle
from cogsuite_datasets.readers.cldf.tables import Dataset, Description, Table, unused
from cogsuite_datasets.readers.cldf.terms import BIBLIOGRAPHY, FILES, TERMS
from cogsuite_datasets.readers.delimited import Sheet, cut_text
from cogsuite_datasets.readers.folders import source_of

# Once the cells are plain, these no longer hold, or are given for each column.
_APPLIED = ("dialect", "null", "default", "separator", "datatype", "required", "virtual")
_NEEDED = [TERMS + component for component in FILES]
_MISTAKES = (KeyError, TypeError, AttributeError, ValueError, AssertionError, IndexError)


def load_described(location: Location, encoding: str, account: Account) -> Dataset:
    """Load a dataset by its metadata. `encoding` is for the tables for which that names none."""
    assert location.metadata
    with warnings.catch_warnings(action="ignore"):
        try:
            group = _table_group(location)
            about = _plain(group.asdict(), "tables", "tableSchema", "@base")
            schemas = [table.asdict() for table in group.tables]
        except _MISTAKES as error:
            cause = f"this is not CLDF metadata, which lists tables and their columns ({error!r})."
            raise location.metadata.error(cause) from None
        dataset = Dataset(about)
        for table, schema in zip(group.tables, schemas, strict=True):
            # The tables that give no part of a wordlist need not be there.
            if location.file(str(table.url)) or schema.get("dc:conformsTo") in _NEEDED:
                dataset.tables.append(_table(table, group, schema, location, encoding, account))
            else:
                account.note(f"The table {table.url} is not with the dataset, and is left out.")
    _use_plain_file_names(dataset)
    if file := location.file(str(about.get("dc:source") or BIBLIOGRAPHY)):
        dataset.files[BIBLIOGRAPHY] = source_of(file).content
        about["dc:source"] = BIBLIOGRAPHY
    return dataset


def _table_group(location: Location) -> Any:
    """Parse the metadata.

    Schemas and dialects are read from files here, or csvw would fetch them.
    """
    import csvw
    import pycldf

    assert location.metadata
    metadata = parsed(location.metadata)
    for part in (metadata, *metadata["tables"]):
        for name in ("dialect", "tableSchema"):
            if isinstance(part.get(name), str):
                part[name] = dict(parsed(source_of(location.require(part[name]))))
        if "tableSchema" in metadata:
            part.setdefault("tableSchema", metadata["tableSchema"])
    dataset = pycldf.Dataset(csvw.TableGroup.fromvalue(metadata))
    if "FormTable" not in dataset.components:
        raise location.metadata.error("this CLDF dataset has no FormTable, so it is no wordlist.")
    return dataset.tablegroup


def _table(
    table: Any, group: Any, about: Description, location: Location, encoding: str, whole: Account
) -> Table:
    from csvw.metadata import Column, Dialect

    dialect = table.dialect or group.dialect or Dialect()
    source = _decoded(source_of(location.require(str(table.url)), encoding), dialect)
    account, columns = whole.in_file(source), table.tableSchema.columns
    real = [column for column in columns if not column.virtual]
    headed = dialect.header and dialect.headerRowCount
    sheet = _rows(source, dialect, account)
    _, (header, *rows), (_, *lines) = rectangle(sheet, None if headed else _names(real), account)
    skipped = dialect.headerRowCount - 1 if headed else 0
    header = max([header, *rows[:skipped]], key=lambda row: _titles_in(row, real))
    _require_header(header, rows[skipped : skipped + 1], real, account)
    rows, lines = rows[skipped:], lines[skipped:]
    about["tableSchema"] = _plain(about.get("tableSchema", {}), "columns")
    loaded, taken = Table(_plain(about), lines=lines, path=source.path), set[str]()
    given = list(zip(*rows, strict=True)) or [()] * len(header)
    places = _places(header, real)
    others = [(Column(name=h), p) for p, h in enumerate(header) if p not in places]
    for column, place in [*zip(real, places, strict=True), *others]:
        cells = [""] * len(lines) if place is None else given[place]
        if column.name != "" or any(cells):
            # csvw takes the lack of a default for the empty one, and so never inherits it.
            above = table.tableSchema, table, group
            column.default = column.default or next((a.default for a in above if a.default), "")
            _add(loaded, unused(column.name or str(column), taken), column, cells)
    for column in columns[len(real) :]:
        _add(loaded, unused(str(column), taken), column, _virtual(column, loaded))
    return loaded


def _decoded(source: Source, dialect: Any) -> Source:
    """Decode a table as its dialect says. That may name any of Python's encodings."""
    if codecs.lookup(name := dialect.python_encoding).name.startswith("utf-8"):
        return source
    try:
        return Source(source.path, unpacked=source.content.decode(name).encode())
    except UnicodeError:
        raise source.error(f"this is not {name} text, as the metadata says it is.") from None


def _names(columns: Sequence[Any]) -> list[str]:
    return [column.header for column in columns]


def _titles_in(row: Sequence[str], columns: Sequence[Any]) -> int:
    return sum(any(column.has_title(cell.strip()) for column in columns) for cell in row)


def _require_header(
    header: list[str], below: list[list[str]], columns: Sequence[Any], account: Account
) -> None:
    """Refuse a title above the header, which would otherwise be taken for the header."""
    found = _titles_in(header, columns)
    if header and columns and found < max([1, *(_titles_in(row, columns) for row in below)]):
        cause = f"this is not the header that the metadata describes ({listed(_names(columns))})."
        raise account.error(f"{cause} Make that the first line.", 1)


def _rows(source: Source, dialect: Any, account: Account) -> Sheet:
    text, sheet = source.text, Sheet("", [], [])
    # A table that was edited in a spreadsheet may have come back with another separator.
    resaved = text.startswith(("ID;", "ID\t", "sep=")) and dialect.delimiter == ","
    if (resaved and not dialect.skipRows) or "\0" in text:
        return cut_text(source)
    for ending in dialect.line_terminators:
        if isinstance(ending, str) and ending.strip("\r\n"):
            text = text.replace(ending, "\n")
    try:
        for line, row in _numbered(io.StringIO(text, newline=""), dialect, account):
            sheet.rows.append(row)
            sheet.lines.append(line)
    except (csv.Error, *_MISTAKES) as error:
        cause = f"this is not in the dialect of CSV that the metadata describes: {error}."
        raise source.error(cause, (sheet.lines or [0])[-1] + 1) from None
    return sheet


def _numbered(text: TextIO, dialect: Any, account: Account) -> Iterator[tuple[int, list[str]]]:
    """Yield each row with its line. csvw's slower reader is used only where a dialect needs it."""
    from csvw.dsv import UnicodeReaderWithLineNumber

    if dialect.commentPrefix or dialect.skipRows or dialect.skipColumns or dialect.trim != "false":
        with UnicodeReaderWithLineNumber(text, dialect) as reader:
            yield from reader
        for line, _ in reader.comments:
            account.skip("lines that are commented out", line + 1)
    else:
        rows = csv.reader(text, **dialect.as_python_formatting_parameters())
        yield from ((rows.line_num, row) for row in rows)


def _places(header: Sequence[str], columns: Sequence[Any]) -> list[int | None]:
    """Where each column is: under its name or title, or else in its own place, as in CSVW."""
    places: list[int | None] = []
    for column in columns:
        fitting = (p for p, h in enumerate(header) if column.has_title(h.strip()))
        places.append(next((place for place in fitting if place not in places), None))
    if len(header) != len(columns):
        return places
    return [own if p is None and own not in places else p for own, p in enumerate(places)]


def _virtual(column: Any, table: Table) -> list[str]:
    """Make the cells of a virtual column, which is in no file, from its template."""
    if not (template := column.inherit("valueUrl")) or not hasattr(template, "expand"):
        return [""] * len(table)
    used = [name for name in template.variable_names if name in table.cells]
    return [
        template.expand({name: table.cells[name][row] for name in used}, _row=row + 1)
        for row in range(len(table))
    ]


def _add(table: Table, name: str, column: Any, cells: Sequence[str]) -> None:
    """Add a column, with its cells as they would be without marks for null, defaults or formats."""
    from csvw.metadata import Column

    about = _plain(column.asdict(), *(["valueUrl"] if column.virtual else []))
    datatype, separator = column.inherit("datatype"), column.inherit("separator")
    null, default = column.inherit_null(), column.default
    if default or null != [""]:
        read = Column(null=null, default=default).read
        cells = mapped(lambda cell: read(cell) or "", cells)
    if datatype:
        about["datatype"] = datatype.asdict()
    if datatype and datatype.format and not separator and _is_quantity(datatype):
        cells = mapped(lambda cell: _unformatted(cell, datatype), cells)
        about["datatype"] = datatype.base
    if separator and (column.separator or any(separator in cell for cell in cells)):
        about["separator"] = separator
    if column.inherit("required"):
        about["required"] = True
    table.columns[name], table.cells[name] = {**about, "name": name}, list(cells)


def _is_quantity(datatype: Any) -> bool:
    return datatype.base in ("boolean", "decimal", "number", "float", "double", "integer", "int")


def _unformatted(cell: str, datatype: Any) -> str:
    """Return a cell's plain value, such as true for ja in the format ja|nee, or else the cell."""
    try:
        return cell and str(datatype.parse(cell)).lower()
    except (ArithmeticError, *_MISTAKES):
        return cell


def _plain(description: Description, *more: str) -> Description:
    return {name: value for name, value in description.items() if name not in (*_APPLIED, *more)}


def _use_plain_file_names(dataset: Dataset) -> None:
    """Rename the tables as an export will have them: in one folder, and as CSV."""
    taken: set[str] = set()
    stems = (PurePosixPath(table.url.replace("\\", "/")).stem for table in dataset.tables)
    urls = [unused(stem, taken) + ".csv" for stem in stems]
    renamed = dict(zip((table.url for table in dataset.tables), urls, strict=True))
    for table, url in zip(dataset.tables, urls, strict=True):
        table.about["url"] = url
        keys = table.schema.get("foreignKeys", [])
        table.schema["foreignKeys"] = [k for k in keys if k["reference"].get("resource") in renamed]
        for each in table.schema["foreignKeys"]:
            each["reference"]["resource"] = renamed[each["reference"]["resource"]]
