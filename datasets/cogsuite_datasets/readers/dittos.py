"""Ditto marks, which stand for another cell and are never a word or a class."""

from collections.abc import Iterable

from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cells import is_missing
from cogsuite_datasets.readers.layouts.grid import Table

_SIGNS = frozenset([*'"“”„″＂〃', "''", "’’", '-"-', "-„-"])
DITTO = _SIGNS | {"ditto", "Ditto", "DITTO"}


def with_dittos_repeated(
    table: Table, places: Iterable[int], account: Account, names: bool = False
) -> Table:
    """Put the cell above for each mark in these columns. A mark with none above it is left.

    A column of `names` may have gaps. In any other, "ditto" is left too: it is an Italian word.
    """
    columns, marks = table.columns.copy(), DITTO if names else _SIGNS
    for place in places:
        if marks.isdisjoint(map(str.strip, columns[place])):
            continue
        columns[place] = cells = list(map(str.strip, columns[place]))
        above = ""
        for row, cell in enumerate(cells):
            if cell in marks and not (is_missing(above) or above in DITTO):
                account.notice("Ditto marks, read as the cell above", table.lines[row])
                cells[row] = above
            elif cell or not names:
                above = cell
    return table._replace(columns=columns)
