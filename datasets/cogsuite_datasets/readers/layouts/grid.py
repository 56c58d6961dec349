"""Find the table in a sheet: its header, and its rows apart from titles and comments."""

import itertools
import re
import statistics
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from cogsuite.plugin import tidy
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.delimited import Sheet
from cogsuite_datasets.readers.headings import (
    Role,
    basic_share,
    is_long_header,
    key,
    may_head_meanings,
    may_head_numbers,
    role_of,
)

_ROWS_SEARCHED = 200
_RULE = re.compile(r"(?:[:\s]*+(?:-{3,}+|={3,}+))++[:\s]*|`{3}\w*")


class Table(NamedTuple):
    """Columns of equal length, and the line of each row."""

    header: list[str]
    columns: list[Sequence[str]]
    lines: list[int]
    header_line: int = 1


def find_header(sheet: Sheet, named: Collection[str] = ()) -> int | None:
    """Return the header's place among the rows. `named` has any headings that the user gave."""
    filled = ((place, row) for place, row in enumerate(sheet.rows) if _filled(row) > 1)
    rows = dict(itertools.islice(filled, _ROWS_SEARCHED))
    extents = Counter(_extent(row) for row in rows.values() if not _is_comment(row))
    if not extents:
        return None
    ((usual, _),) = extents.most_common(1)
    wanted = set(map(key, named))
    full: list[int] = []
    for place, row in rows.items():
        if is_long_header(row) or (wanted and wanted <= set(map(key, row))):
            return place
        if _is_comment(row) and row[0].strip() != "#":
            continue
        if _extent(row) >= max(usual - 1, min(usual, 3)) and _is_wide_header(row, not full):
            return place + _corner_repeats(row, rows.get(place + 1, []))
        if _extent(row) >= usual and not row[0].rstrip().endswith(":"):
            full.append(place)
        # Once the words have begun, "word" and "language" are meanings.
        if len(full) > (1 if basic_share(row[:2]) else 8):
            break
    return full[0] if full else None


def _corner_repeats(row: list[str], below: list[str]) -> bool:
    """Whether the corner cell is merged over two rows, so that the lower row is the header."""
    pairs = zip(map(tidy, row), map(tidy, below), strict=False)
    return row != below and any(a == b and role_of(a) is Role.MEANING for a, b in pairs)


def _is_wide_header(row: list[str], is_first: bool) -> bool:
    corner = [cell for cell in row if cell.strip()][:3]
    if any(role_of(cell) in (Role.MEANING, Role.LANGUAGE) for cell in corner):
        return True
    if any(may_head_meanings(cell) and (is_first or key(cell) != "english") for cell in corner):
        return True
    return basic_share(row[1:]) > 0.6 and not basic_share(row[:1])


def table_under(sheet: Sheet, start: int, account: Account) -> Table:
    """Return the table whose header is the row `start`. With -1, the table has no header."""
    heading = sheet.rows[start] if start >= 0 else [""] * max(map(len, sheet.rows))
    header, rest = list(map(tidy, heading)), heading[1:]
    for row, line in zip(sheet.rows[: max(start, 0)], sheet.lines, strict=False):
        if _filled(row) and not _is_comment(row):
            account.skip("lines above the header", line)
    below = sheet.rows[start + 1 :]
    is_comment = _comment_test(header, below)
    rows, lines = [], []
    for row, line in zip(below, sheet.lines[start + 1 :], strict=True):
        # Files that were joined end to end repeat their header, and their byte-order mark.
        if row[1:] == rest and any(row) and tidy(row[0]) == header[0]:
            account.skip("repeats of the header", line)
        elif (row and row[0][:1].isalnum()) or not (_is_blank(row) or is_comment(row)):
            rows.append(row)
            lines.append(line)
        elif _filled(row) > 1 and not _is_blank(row):
            account.skip("lines that are commented out", line)
    if _has_row_numbers(header, rows):
        header.insert(0, "")
    elif set(map(len, rows)) - {len(header)}:
        _even_out(rows, lines, header, account)
    return Table(header, columns_of(rows, len(header)), lines, sheet.lines[max(start, 0)])


def columns_of(rows: list[list[str]], width: int) -> list[Sequence[str]]:
    cells = list(itertools.chain.from_iterable(rows))
    return [cells[place::width] for place in range(width)]


def _has_row_numbers(header: list[str], rows: list[list[str]]) -> bool:
    """Whether the rows are numbered and the header is a cell short, as R's write.table does it."""
    numbered = all(len(row) == len(header) + 1 and row[0].isdecimal() for row in rows)
    return numbered and any(row[-1] for row in rows) and not may_head_numbers("".join(header[:1]))


def _comment_test(header: list[str], rows: list[list[str]]) -> Callable[[list[str]], bool]:
    """Return the test for comment lines that suits this table.

    In LingPy's files, every line that starts with # is one. In our own exports an id may start so.
    """
    first = "".join(header[:1])
    if first == "word_id":
        return lambda row: _filled(row) == 1 and _is_comment(row)
    if role_of(first) is Role.ID and any(row[0][:1].isalnum() for row in rows if row):
        return lambda row: row[0].startswith(("#", "@"))
    return _is_comment


def _is_blank(row: list[str]) -> bool:
    text = "".join(row).strip()
    return not text or bool(_RULE.fullmatch(text))


def _is_comment(row: list[str]) -> bool:
    """Whether a row is a comment. A name such as #Hoan has no space after it, and more cells."""
    first = row[0].strip()
    if not first.startswith(("#", "@")):
        return False
    return _filled(row) == 1 or bool(re.match(r"#+( |$)|@\w+ ?:", first))


def _even_out(rows: list[list[str]], lines: list[int], header: list[str], account: Account) -> None:
    """Pad the rows that lack only their last, empty cells, and refuse other uneven rows."""
    width = len(header)
    needed = max(
        (n for n, name in enumerate(header, 1) if name and role_of(name) is not Role.COMMENT),
        default=width,
    )
    short = [row for row in rows if len(row) < needed and _filled(row) > 1]
    keeps_empty = any(len(row) >= needed and not row[needed - 1].strip() for row in rows)
    cut_off = short == rows[-1:] and not account.source.text.endswith(("\n", "\r"))
    furthest = _furthest(rows, width, account.source.text)
    for row, line in zip(rows, lines, strict=True):
        if len(row) > width and _extent(row) > furthest:
            cause = "Put quotation marks round a cell that holds the separator."
            raise account.error(f"{len(row)} cells, but the header has {width}. {cause}", line)
        if len(row) < needed and _filled(row) > 1:
            if keeps_empty or cut_off:
                cause = "Is a separator missing, or the file cut short?"
                raise account.error(f"{len(row)} cells, but the header has {width}. {cause}", line)
            account.notice("Rows shorter than the header, read as ending in empty cells", line)
        row[:] = (row + [""] * width)[:width]


def _furthest(rows: list[list[str]], width: int, text: str) -> int:
    """Return how many cells an overlong row may fill before a stray comma is the likelier cause."""
    extents = [_extent(row) for row in rows if len(row) == width]
    return statistics.mode(extents) if 2 * len(extents) > len(rows) and "\t" not in text else width


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _extent(row: list[str]) -> int:
    """The number of cells up to the last that is filled."""
    return next((size for size in range(len(row), 0, -1) if row[size - 1].strip()), 0)
