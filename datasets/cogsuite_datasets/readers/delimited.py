"""Text with separators, cut into rows of cells."""

import csv
import io
import re
from collections import Counter
from typing import NamedTuple

from cogsuite.plugin import Source

DELIMITERS = "\t;,|"

_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])')
# LingPy keeps trees, distances and alignments in blocks such as <msa id="1"> ... </msa>.
_BLOCK = re.compile(r"^<(json|tre|nwk|csv|msa|dst|scorer|taxa)\b[^>\n]*>.*?^</\1>", re.M | re.S)
# LingPy's wordlists and orthography profiles have no quoting.
_BARE_FORMAT = re.compile(r"(?i)doculect|cogid|grapheme")
_SPACES = re.compile(r" {2,}")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
# As R's write.table gives a header.
_QUOTED_AND_SPACED = re.compile(r'(?:"[^"]*" )+"[^"]*"')


class Sheet(NamedTuple):
    """Rows that may differ in length, with the line on which each starts."""

    name: str
    rows: list[list[str]]
    lines: list[int]


def cut_text(source: Source, delimiter: str | None = None, symbols: bool = False) -> Sheet:
    """Cut a text file into rows of cells, finding its delimiter unless that is given.

    In a table of `symbols`, such as a profile, a quotation mark is likely to be one of the symbols.
    """
    text = source.text
    if "\0" in text:
        cause = "this is not plain text. If it is UTF-16, set the encoding option to utf-16le."
        raise source.error(cause, text.count("\n", 0, text.index("\0")) + 1)
    if "\n</" in text:
        text = _BLOCK.sub(lambda block: "#" + "\n#" * block[0].count("\n"), text)
    if hint := _EXCEL_HINT.match(text):
        text, delimiter = text[hint.end() :], delimiter or hint[1]
    delimiter = delimiter or _likeliest_delimiter(text)
    if delimiter is None:
        return _cut_at_spaces(source, text)
    plain = _quotes_are_dittos(text, delimiter) or _quotes_are_letters(text, delimiter, symbols)
    sheet = None if plain else _cut_quoted(source, text, delimiter)
    return sheet or numbered([_unquoted(line.split(delimiter)) for line in lines_of(text)])


def _quotes_are_letters(text: str, delimiter: str, symbols: bool) -> bool:
    """Whether every line is a full row as it stands, though a cell seems to open a quotation.

    That is evidence enough between tabs, which a cell hardly ever holds.
    """
    if '"' not in text or not (symbols or delimiter == "\t"):
        return False
    rows = [line.split(delimiter) for line in lines_of(text) if line.strip() and line[0] != "#"]
    cells = (cell for row in rows for cell in row if cell.startswith('"'))
    return len(set(map(len, rows))) == 1 and not all(map(_QUOTED.fullmatch, cells))


def _quotes_are_dittos(text: str, delimiter: str) -> bool:
    """Whether each quotation mark is a cell of its own, in a row that has room for it.

    Between two tabs, one such is proof enough: no cell starts with a tab.
    """
    if delimiter == "\t" and '\t"\t' in text:
        return True
    other = rf"[^{re.escape(delimiter)}\r\n]"
    if '"' not in text or re.search(f'"(?:{other}|(?<={other}"))', text):
        return False
    widths = {(line.count(delimiter), '"' not in line) for line in lines_of(text)}
    return max(widths)[1]


def _likeliest_delimiter(text: str) -> str | None:
    """Return the delimiter that divides the most lines into the same number of cells."""
    lines = [line for line in lines_of(text[:200_000])[:500] if line.strip(" ")[:1] not in "#@"]
    if lines and _QUOTED_AND_SPACED.fullmatch(lines[0]):
        return " "
    bare = lines_of(_QUOTED.sub("", "\n".join(lines)))

    def merit(delimiter: str) -> float:
        # An unclosed quotation mark hides the lines after it, so count with and without them.
        return max(
            _regularity([line.count(delimiter) for line in sample]) for sample in (bare, lines)
        ) * (1.5 if delimiter == "\t" else 1)

    best = max(DELIMITERS, key=merit)
    spaced = _regularity([len(_SPACES.findall(line.strip())) for line in lines])
    return best if merit(best) and 1.5 * merit(best) >= spaced else None


def _regularity(counts: list[int]) -> float:
    divided = Counter(count for count in counts if count)
    if not divided:
        return 0
    ((usual, lines),) = divided.most_common(1)
    return (divided.total() + lines) / len(counts) + min(usual, 5) / 20


def _cut_quoted(source: Source, text: str, delimiter: str) -> Sheet | None:
    """Cut text in which cells may be quoted.

    Returns None for tab-separated text whose quotation marks are just characters, as in LingPy's.
    """
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, strict=True, skipinitialspace=True
    )
    rows: list[list[str]] = []
    lines, line = [], 1
    try:
        for row in reader:
            if reader.line_num > line and _swallows_rows(row, delimiter, rows):
                raise csv.Error
            rows.append(row)
            lines.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        unclosed = reader.line_num > line or "end of data" in str(error)
        if "limit" in str(error) and not unclosed:
            cause = f"a cell is longer than {csv.field_size_limit():,} characters, the limit."
            raise source.error(cause, line) from None
        if delimiter == "\t" and (not unclosed or _BARE_FORMAT.search(text[:20_000])):
            return None
        if unclosed:
            raise source.error("a quotation mark is opened and never closed.", line) from None
        return _cut_loosely(source, text, delimiter, line)
    return Sheet("", rows, lines)


def _cut_loosely(source: Source, text: str, delimiter: str, line: int) -> Sheet | None:
    """Cut the text again without the spaces after closing quotation marks, if it has any."""
    closed = re.sub(rf'" +(?={re.escape(delimiter)}|\r|$)', '"', text, flags=re.M)
    if closed == text:
        cause = "text follows a closing quotation mark. Within a quoted cell, write it twice."
        raise source.error(cause, line)
    return _cut_quoted(source, closed, delimiter)


def _swallows_rows(row: list[str], delimiter: str, earlier: list[list[str]]) -> bool:
    """Whether a cell of several lines is really rows between two stray quotation marks."""
    width = len(earlier[-1]) if earlier else 0
    least = 1 if delimiter == "\t" or width == 2 else max(width // 2, 2)
    inner = [line for cell in row for line in lines_of(cell)[1:]]
    counts = (line.count(delimiter) - line.count(f"{delimiter} ") for line in inner)
    return bool(inner) and min(counts) >= least


def _cut_at_spaces(source: Source, text: str) -> Sheet:
    """Cut columns that are lined up with spaces. A short row is refused, as it is ambiguous."""
    sheet = numbered([_SPACES.split(line.strip()) for line in lines_of(text)])
    widths = [len(row) for row in sheet.rows]
    full = max(widths)
    for line, width in enumerate(widths[widths.index(full) :], widths.index(full) + 1):
        if 1 < width < full:
            cause = "with only spaces between the columns, it is unclear which cell is empty."
            raise source.error(f"{cause} Write - in it, or use tabs or commas.", line)
    return sheet


def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def _unquoted(row: list[str]) -> list[str]:
    return [m[1].replace('""', '"') if (m := _QUOTED.fullmatch(cell)) else cell for cell in row]


def numbered(rows: list[list[str]], name: str = "") -> Sheet:
    return Sheet(name, rows, list(range(1, len(rows) + 1)))
