"""Read the small tables that go with a wordlist: groups, coordinates, calibrations and logs."""

import csv
import io
import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cogsuite.errors import CogError, listed
from cogsuite.io.numbers import parse_number
from cogsuite.wordlist.names import folded, tidy

# A title and some notes may stand above the header.
_LINES_SEARCHED = 20
_DELIMITERS = "\t,;"


@dataclass(frozen=True)
class Row:
    """The cells of a row by column, with its `place` for messages.

    `cells` has them as they were written. `row[column]` gives a cell as `tidy` spells it,
    and the empty text if the row has no such cell.
    """

    place: str
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return tidy(self.cells.get(column, ""))

    def number(self, column: str) -> float | None:
        """Return a cell as a number, or None if it is empty."""
        cell = self[column]
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell):
            raise self.error(
                f'"{cell}" under {column} may be thousands or a fraction. Write '
                f"{re.sub('[.,]', '', cell)} or {cell.replace(',', '.')}0."
            )
        if (number := parse_number(cell)) is None and cell:
            raise self.error(f'"{cell}" under {column} is not a number, such as 1250 or 17.5.')
        return number

    def error(self, cause: str) -> CogError:
        return CogError(f"{self.place}: {cause}")


@dataclass(frozen=True)
class Header:
    """The line on which a table starts, counted from 1, with its delimiter and its columns."""

    line: int
    delimiter: str
    columns: list[str]


def find_header(
    text: str, needed: Sequence[str], synonyms: Mapping[str, str] | None = None
) -> Header:
    """Find the line near the top that names the most of the `needed` columns.

    Headings lose their case and punctuation. `synonyms` leads from other headings to the usual
    ones, the best first.
    """
    headers = [Header(1, ",", [])]
    lines = itertools.islice(io.StringIO(text, newline=""), _LINES_SEARCHED)
    for number, line in enumerate(lines, 1):
        delimiter = max(_DELIMITERS, key=line.count)
        cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
        columns = list(map(folded, cells))
        for other, usual in (synonyms or {}).items():
            if other in columns and usual not in columns:
                columns[columns.index(other)] = usual
        headers.append(Header(number, delimiter, columns))
    return max(headers, key=lambda header: len(set(needed) & set(header.columns)))


def parse_rows(
    text: str, source: str, needed: Sequence[str], synonyms: Mapping[str, str] | None = None
) -> list[Row]:
    """Read a table with tabs, commas or semicolons, whose header has the `needed` columns.

    Blank rows, and any lines above the header, are passed over. `source` names the table in errors.
    """
    header = find_header(text, needed, synonyms)
    if missing := [name for name in needed if name not in header.columns]:
        raise CogError(
            f'{source} has no column "{missing[0]}". Its header must name {listed(needed)}.'
        )
    body = itertools.islice(io.StringIO(text, newline=""), header.line, None)
    reader = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    rows = []
    try:
        for cells in (list(map(str.strip, row)) for row in reader):
            place = f"{source}, line {header.line + reader.line_num}"
            if any(cells[len(header.columns) :]):
                raise CogError(
                    f"{place}: there are more cells than headings. Quote a cell that has a comma."
                )
            if any(cells):
                rows.append(Row(place, dict(zip(header.columns, cells, strict=False))))
    except csv.Error as error:
        raise CogError(f"{source}, line {header.line + reader.line_num}: {error}.") from None
    return rows
