"""Lists that stand one under another, each below its language's name, as WordSurv exports them."""

from collections import Counter
from itertools import zip_longest

from cogsuite.plugin import tidy
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.delimited import Sheet
from cogsuite_datasets.readers.headings import (
    FORM_ROLES,
    Role,
    basic_share,
    is_long_header,
    may_head_meanings,
    role_of,
    roles_in,
)

_ROWS_SEARCHED = 20
_ROWS_SAMPLED = 200
# Of a Swadesh list, well over this share is in our basic vocabulary. Of forms, hardly any is.
_LEAST_BASIC_SHARE = 0.4


def with_blocks_as_rows(sheet: Sheet, account: Account) -> Sheet:
    """Turn a sheet of such blocks into a long table with a header. Return any other as it is.

    Blocks are known by listing the same things, whereas the sections of a wide table, such as
    "Animals", list different ones. A block may also be a meaning that lists languages.
    """
    if any(map(is_long_header, sheet.rows[:_ROWS_SEARCHED])):
        return sheet
    ordered = _with_glosses_first(sheet.rows)
    rows = [list(map(tidy, row)) or [""] for row in ordered]
    headers = {place for place, row in enumerate(rows) if _is_header(row)}
    if any(not FORM_ROLES & roles_in(rows[place]).keys() for place in headers):
        return sheet
    blocks = _blocks(rows, headers)
    if not _list_the_same(blocks, rows):
        return sheet
    body = [place for block in blocks.values() for place in block]
    names = [rows[start][0] for start in blocks]
    outer, inner = Role.LANGUAGE, Role.MEANING
    if basic_share(names) > basic_share([rows[place][0] for place in body]):
        outer, inner = inner, outer
    own = rows[min(headers)][1:] if headers else ["Form"]
    width = max(len(own) + 1, *(len(rows[place]) for place in body))
    account.note(f"Read as blocks of rows, each under the name of its {outer}.")
    for place in sorted(set(range(len(rows))) - {*body, *blocks, *headers}):
        if any(rows[place]):
            account.skip("lines outside the blocks", sheet.lines[place])
    table = [[outer.title(), inner.title(), *own]]
    for start, block in blocks.items():
        name = ""
        for place in block:
            if not rows[place][0]:
                account.notice(
                    "Rows with no name, read as synonyms of the row above", sheet.lines[place]
                )
            name = rows[place][0] or name
            table.append([rows[start][0], name, *ordered[place][1:]])
    padded = [row + [""] * (width + 1 - len(row)) for row in table]
    return Sheet(sheet.name, padded, [sheet.lines[p] for p in (min(blocks), *body)])


def _with_glosses_first(rows: list[list[str]]) -> list[list[str]]:
    """Move the glosses to the front, if the forms or a column of numbers stand before them."""
    full = [row for row in rows[:_ROWS_SAMPLED] if sum(map(bool, row)) > 1]
    columns = list(zip_longest(*full, fillvalue=""))[:3]
    shares = list(map(basic_share, columns))
    if not shares or max(shares) < _LEAST_BASIC_SHARE or not (glosses := shares.index(max(shares))):
        return rows
    worded = [p for p in range(glosses) if not all(c.isdecimal() for c in columns[p] if c)]

    def moved(place: int, row: list[str]) -> list[str]:
        # A language's name has a blank row above it, and a synonym has not.
        if sum(map(bool, row)) == 1 and not (place and any(rows[place - 1])):
            return list(filter(None, row))
        row = row + [""] * (glosses + 1 - len(row))
        return [row[glosses], *(row[p] for p in worded), *row[glosses + 1 :]]

    return [moved(place, row) for place, row in enumerate(rows)]


def _is_header(row: list[str]) -> bool:
    """Whether a row is a header, and not the meaning "word" or "language" with its form."""
    if not (may_head_meanings(row[0]) or role_of(row[0]) is Role.LANGUAGE) or not any(row[1:]):
        return False
    return any(map(role_of, row[1:])) or row[0].lower() not in ("word", "language", "english")


def _blocks(rows: list[list[str]], headers: set[int]) -> dict[int, list[int]]:
    """Find the rows under each name. A name stands alone in its row, or between blank rows."""
    uses = Counter(row[0] for row in rows)
    filled = [False, *map(any, rows), False]
    blocks: dict[int, list[int]] = {}
    block: list[int] = []
    for place, row in enumerate(rows):
        apart = not filled[place] and not filled[place + 2]
        alone = not any(row[1:]) and (
            not filled[place] or bool({place - 1, place + 1} & headers) or _opens(rows, place, uses)
        )
        if row[0] and uses[row[0]] == 1 and place not in headers and (apart or alone):
            block = blocks[place] = []
        elif filled[place + 1] and place not in headers:
            block.append(place)
    # WordSurv begins with the word Survey, and under it the survey's own name and date.
    if (title := _survey_row(rows)) is not None and len(blocks) > 1:
        blocks.pop(title, None)
    return {start: own for start, own in blocks.items() if any(any(rows[p][1:]) for p in own)}


def _survey_row(rows: list[list[str]]) -> int | None:
    places = (n for n, row in enumerate(rows[:_ROWS_SEARCHED]) if row[0].lower() == "survey")
    return next((place for place in places if not any(rows[place][1:])), None)


def _opens(rows: list[list[str]], place: int, uses: Counter[str]) -> bool:
    """Whether the next row is the one with which the first block begins."""
    first = next((row[0] for row in rows if row[0] and uses[row[0]] > 1), None)
    return place + 1 < len(rows) and rows[place + 1][0] == first


def _list_the_same(blocks: dict[int, list[int]], rows: list[list[str]]) -> bool:
    listed = [{rows[place][0] for place in block} - {""} for block in blocks.values()]
    if len(listed) == 1:
        return _survey_row(rows) not in (None, *blocks)
    uses = Counter(name for names in listed for name in names)
    return 2 * sum(count for count in uses.values() if count > 1) > uses.total()
