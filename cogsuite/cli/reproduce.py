import io
import statistics
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Literal

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, Row, print_rows
from cogsuite.cli.store import store_of
from cogsuite.errors import listed, unknown_name
from cogsuite.trees.groups import Verdict
from cogsuite.workflows.reproduce.everything import TABLES, Reproduction, reproduce, save
from cogsuite.workflows.reproduce.phylogeny import against_groups
from cogsuite.workflows.reproduce.table import Cell, Table

_FIGURES = ("computed", "published", "difference")
_HEADLINES = ("systems", "5.22", "5.22-published", "trees", "future")


def command(
    context: typer.Context,
    names: Annotated[
        list[str] | None,
        typer.Option(
            "--table", metavar="NAME", help="Print this table, as 5.14, or all. Can be repeated."
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", "-o", metavar="DIR", help="Write every table, tree and figure to this folder."
        ),
    ] = None,
    figures: Annotated[
        Literal["png", "svg", "pdf"], typer.Option(help="The format of the figures.")
    ] = "png",
    replace: shared.Replace = False,
    style: FormatOption = Format.TABLE,
) -> None:
    """The data comes from the catalogue, so the store may be empty. csv and json hold every table.

    Example: cog reproduce --table 5.21
    """
    for name in names or ():
        if name not in (*TABLES, "all"):
            raise unknown_name("table", name, TABLES)
    if out:
        from cogsuite.workflows.reproduce.files import prepare_folder, write_files

        prepare_folder(out, replace)
    reproduction = reproduce()
    tables = reproduction.tables
    if out:
        printed = {
            "tables.csv": _captured(lambda: _print_cells(tables.values(), Format.CSV)),
            "tables.txt": _captured(lambda: _print_tables(reproduction, tables)),
        }
        note(f"Wrote {write_files(out, reproduction, printed, figures, replace)} files to {out}.")
    stored = save(store_of(context), reproduction)
    chosen = tables if not names or "all" in names else names
    if style is not Format.TABLE:
        _print_cells([tables[name] for name in chosen], style)
    elif names:
        _print_tables(reproduction, chosen)
    else:
        _print_tables(reproduction, _HEADLINES)
        _print_overview([table for name, table in tables.items() if name not in _HEADLINES])
    note(f"Stored the trees: {listed(f'{tree} as {name}' for tree, name in stored.items())}.")


def _print_cells(tables: Iterable[Table], style: Format) -> None:
    rows = ((table.name, *cell, cell.difference) for table in tables for cell in table.cells)
    print_rows(["table", "row", "column", *_FIGURES], rows, style)


def _print_tables(reproduction: Reproduction, names: Iterable[str]) -> None:
    for name in names:
        table = reproduction.tables[name]
        print(f"{name}: {table.title}\n")
        _print_table(table)
        if name == "trees":
            print()
            for tree, phylogeny in reproduction.trees.items():
                groups = against_groups(phylogeny.tree).groups
                absent = [group.name for group in groups if group.verdict is not Verdict.FOUND]
                print(f"{tree} lacks {', '.join(absent) or 'no group'}.")
        print()


def _print_table(table: Table) -> None:
    """A line per cell if the table is short, and else three lines for each of its rows."""
    columns = list(dict.fromkeys(cell.column for cell in table.cells))
    if len(table.cells) < 25 and table.errors:
        lines: list[Row] = [
            (f"{cell.row}: {cell.column}" if columns[1:] else cell.row, *_figures(cell))
            for cell in table.cells
        ]
        print_rows(["" if columns[1:] else columns[0], *_FIGURES], lines, Format.TABLE)
        return
    grid: dict[str, dict[str, Row]] = {}
    for cell in table.cells:
        grid.setdefault(cell.row, {})[cell.column] = _figures(cell)
    kinds = _FIGURES if table.errors else ("",)
    lines = [
        ("" if place else row, kind, *(cells[c][place] if c in cells else None for c in columns))
        for row, cells in grid.items()
        for place, kind in enumerate(kinds)
    ]
    print_rows(["", "", *columns], lines, Format.TABLE)


def _figures(cell: Cell) -> Row:
    """A difference is no finer than the published figure."""
    digits = 4 if cell.column == "p_value" else 3
    difference = None if cell.difference is None else round(cell.difference, digits) + 0
    return cell.computed, cell.published, difference


def _print_overview(tables: list[Table]) -> None:
    print("The other tables, which --table prints, and how far they are from the published ones\n")
    rows = [
        (t.name, t.title, len(t.errors), statistics.mean(t.errors), max(t.errors)) for t in tables
    ]
    print_rows(["table", "title", "figures", "mean_difference", "largest"], rows, Format.TABLE)


def _captured(printing: Callable[[], None]) -> str:
    with redirect_stdout(io.StringIO()) as text:
        printing()
    return text.getvalue()
