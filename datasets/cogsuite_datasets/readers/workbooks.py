"""The sheets of an xlsx, xls or ods file, with every cell as text."""

import csv
import datetime
import io
import re
import zipfile
from typing import Any

from cogsuite.plugin import MAX_FILE_SIZE, Source
from cogsuite_datasets.readers.delimited import Sheet, numbered

MAX_CELLS = 50_000_000
DATE_MARK = "#DATE "

_DIMENSION = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')


def sheets_of(source: Source) -> list[Sheet]:
    """Read every worksheet of a workbook."""
    import python_calamine as calamine

    try:
        _require_modest(source)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(source.content))
        kinds = {about.name: about.typ for about in book.sheets_metadata}
        return [
            _sheet(book, name) for name in kinds if kinds[name] == calamine.SheetTypeEnum.WorkSheet
        ]
    except calamine.PasswordError:
        raise source.error("the workbook has a password. Save a copy without it.") from None
    except (calamine.CalamineError, zipfile.BadZipFile, OSError, EOFError):
        cause = "this is neither text nor an intact xlsx, xls or ods workbook."
        raise source.error(f"{cause} Unpack an archive first, unless it holds CLDF.") from None


def table_text(source: Source) -> str:
    """The text of a small table. A workbook gives its first sheet with any content, as CSV."""
    if source.is_text:
        return source.text
    rows = next((sheet.rows for sheet in sheets_of(source) if any(map(any, sheet.rows))), [])
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _require_modest(source: Source) -> None:
    """Refuse a workbook that would unpack to more than memory holds."""
    if not source.content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(source.content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > 4 * MAX_FILE_SIZE:
            raise source.error(f"it unpacks to over {4 * MAX_FILE_SIZE >> 20:,} MB, the limit.")
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                with archive.open(name) as part:
                    corner = _DIMENSION.search(part.read(2000))
                if corner and _column_number(corner[1]) * int(corner[2]) > MAX_CELLS:
                    raise source.error(
                        f"a sheet reaches to cell {(corner[1] + corner[2]).decode()}, past the "
                        f"limit of {MAX_CELLS:,} cells. Delete the stray rows and columns."
                    )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def _sheet(book: Any, name: str) -> Sheet:
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges or ()
    except MergedCellsNotSupported:  # In ods, where the rows below are left empty.
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), ()
    cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[cell if type(cell) is str else _text(cell) for cell in row] for row in cells]
    for corner, end in sorted(merged):
        _spread(rows, *corner, *end)
    return numbered(rows, sheet.name)


def _spread(rows: list[list[str]], top: int, left: int, bottom: int, right: int) -> None:
    """Copy a merged cell to each of its rows and, unless it is a title, to each of its columns."""
    if top >= len(rows) or left >= len(rows[top]):
        return
    right = min(right + 1, len(rows[top]))
    if not (any(rows[top][:left]) and any(all(rows[above][left:right]) for above in range(top))):
        right = left + 1
    for row in rows[top : bottom + 1]:
        row[left:right] = [rows[top][left]] * (right - left)


def _text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float | int):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        return f"{DATE_MARK}{cell}"
    return str(cell.value)
