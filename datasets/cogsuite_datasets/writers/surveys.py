"""A survey's table of lexical similarity, for a spreadsheet."""

from pathlib import Path
from typing import Any

import numpy as np

from cogsuite.plugin import Floats, Ints, SimilarityTable
from cogsuite_datasets.writers.columns import new_workbook, write_sheet


def similarity(table: SimilarityTable, path: Path) -> None:
    """Lexical similarity: in .xlsx as a square table and a list of pairs, and else as the list."""
    columns = table.pairs_table()
    pairs = [list(columns), *map(list, zip(*map(_cells, columns.values()), strict=True))]
    if path.suffix.lower() != ".xlsx":
        write_sheet(path, pairs, "\t" if path.suffix.lower() == ".tsv" else ",")
        return
    with new_workbook(path) as book:
        percent = _add_sheet(book, "Percent", _square(table, table.percent), upright=True)
        last, shades = len(table.languages), {"min_color": "#ffffff", "max_color": "#6baed6"}
        percent.conditional_format(1, 1, last, last, {"type": "2_color_scale", **shades})
        _add_sheet(book, "Items compared", _square(table, table.compared), upright=True)
        _add_sheet(book, "Pairs", pairs, upright=False)


def _cells(values: Any) -> list[Any]:
    if values.dtype.kind != "f":
        return list(values.tolist())
    return [None if np.isnan(value) else round(value, 1) for value in values.tolist()]


def _square(table: SimilarityTable, values: Floats | Ints) -> list[list[Any]]:
    rows = ([name, *_cells(row)] for name, row in zip(table.languages, values, strict=True))
    return [["language", *table.languages], *rows]


def _add_sheet(book: Any, name: str, rows: list[list[Any]], upright: bool) -> Any:
    """Add a sheet of rows. Names are written as text, so that none is taken for a formula."""
    sheet = book.add_worksheet(name)
    heading = book.add_format({"bold": True, "rotation": 90 * upright})
    names, longest = 1 if upright else 2, min(max(len(row[0]) for row in rows), 40)
    sheet.set_column(0, names - 1, longest + 2)
    sheet.set_column(names, len(rows[0]) - 1, 5.5 if upright else 10)
    sheet.set_row(0, 6.5 * longest if upright else None)
    for number, row in enumerate(rows):
        for place, cell in enumerate(row):
            if isinstance(cell, str):
                sheet.write_string(number, place, cell, None if number else heading)
            elif cell is not None:
                sheet.write_number(number, place, cell)
    sheet.freeze_panes(1, names)
    return sheet
