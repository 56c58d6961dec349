"""Print results that are held as columns."""

from collections.abc import Iterable

from cogsuite.arrays import Ints
from cogsuite.cli.output import Format, Row, print_rows
from cogsuite.tables import Table


def print_columns(table: Table, rows: Ints, style: Format) -> None:
    print_rows(list(table), rows_of({name: cells[rows] for name, cells in table.items()}), style)


def rows_of(table: Table) -> Iterable[Row]:
    return zip(*(column.tolist() for column in table.values()), strict=True)
