"""A wide table: languages along one side and meanings along the other."""

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence

from cogsuite.plugin import listed, tidy
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cells import is_missing
from cogsuite_datasets.readers.code_columns import Conventions
from cogsuite_datasets.readers.codes import looks_like_code
from cogsuite_datasets.readers.details import OF_LANGUAGES, OF_MEANINGS, OF_SETS
from cogsuite_datasets.readers.dittos import with_dittos_repeated
from cogsuite_datasets.readers.entries import Entries
from cogsuite_datasets.readers.headings import (
    FORM_ROLES,
    Role,
    basic_share,
    further_roles_in,
    is_about,
    key,
    may_head_meanings,
    may_head_numbers,
    role_of,
    roles_in,
)
from cogsuite_datasets.readers.layouts.grid import Table
from cogsuite_datasets.readers.layouts.shapes import with_code_rows_as_columns
from cogsuite_datasets.readers.layouts.wide_columns import groups_in

_CLASSES = "COGID"
_NAME_THE_COLUMNS = (
    "If each row is one word, name the columns with the language-column option, the meaning-column "
    "option and the form-column option. If not, set the layout option."
)


def wide_entries(
    table: Table,
    account: Account,
    in_rows: bool | None = None,
    keys: int | None = None,
    classes: Mapping[Role, int] | None = None,
) -> Entries:
    """Read a wide table.

    `in_rows` says whether the languages are in the rows, and `keys` is the column that names the
    rows. Each is found if it is None. `classes` has the user's choice of a column that codes whole
    rows, and is empty if the user wants none.
    """
    chosen = list((classes or {}).values())
    header = [_CLASSES if place in chosen else name for place, name in enumerate(table.header)]
    table = table._replace(header=header)
    keys = _key_column(table) if keys is None else keys
    table = with_code_rows_as_columns(table, keys)
    table = with_dittos_repeated(table, [keys], account, names=True)
    names = [tidy(cell) for cell in table.columns[keys]]
    if in_rows is None:
        _require_wide(table, keys, names, account)
        in_rows = _languages_are_in_rows(table, keys, names)
    _require_one_table(table, keys, names, account)
    groups = groups_in(table, keys, in_rows, account, classes)
    places = [
        place for group in groups for role, place in group.places.items() if role in FORM_ROLES
    ]
    _require_forms([table.columns[place] for place in places], table.header_line, account)
    # Where the languages are in columns, a mark could as well mean the language to its left.
    if in_rows:
        table = with_dittos_repeated(table, [p for g in groups for p in g.places.values()], account)
    rows = _named_rows(table, names, places, account)
    across, down = (Role.MEANING, Role.LANGUAGE) if in_rows else (Role.LANGUAGE, Role.MEANING)
    _note_layout(table.header[keys], [group.name for group in groups], across, down, account)
    columns: dict[Role, Sequence[str]] = {
        across: [group.name for _ in rows for group in groups],
        down: [name for name in rows.values() for _ in groups],
    }
    for role in {role for group in groups for role in group.places}:
        sources = [table.columns[g.places[role]] if role in g.places else None for g in groups]
        columns[role] = [cells[row] if cells else "" for row in rows for cells in sources]
    used = {keys, *(place for group in groups for place in group.places.values())}
    for role, place in further_roles_in(table.header, used).items():
        if role in (OF_LANGUAGES if in_rows else OF_MEANINGS | OF_SETS):
            columns[role] = [table.columns[place][row] for row in rows for _ in groups]
    starling = any(table.header[g.places.get(Role.COGNATE, keys)].endswith(" #") for g in groups)
    lines = [table.lines[row] for row in rows for _ in groups]
    return Entries(columns, lines, Conventions(starling=starling), grid=True)


def _key_column(table: Table) -> int:
    """Find the column that names the rows: by its heading, or else the first with words in it."""
    worded = [
        place
        for place, cells in enumerate(table.columns)
        if 2 * sum(any(map(str.isalpha, cell)) for cell in cells) > sum(map(bool, cells))
    ]
    roles = {} if english_is_a_language(table) else roles_in(table.header)
    named = sorted(roles[role] for role in (Role.MEANING, Role.LANGUAGE) if role in roles)
    named += [place for place in worded[:1] if may_head_meanings(table.header[place])]
    others = [
        place
        for place in worded
        if not _is_aside(table.header[place]) or basic_share(table.columns[place]) > 0.3
    ]
    return next(iter([p for p in named if p in worded] + named + others + worded), 0)


def english_is_a_language(table: Table) -> bool:
    """Whether a column headed Word holds the meanings, although another is headed English."""
    roles = roles_in(table.header)
    if not {Role.MEANING, Role.FORM} <= roles.keys():
        return False
    english, word = (table.header[roles[role]] for role in (Role.MEANING, Role.FORM))
    glossed = f"{english} #" in table.header or basic_share(table.columns[roles[Role.FORM]]) > 0.2
    return key(english) == "english" and may_head_meanings(word) and glossed


def _is_aside(heading: str) -> bool:
    known = is_about(heading, True) or may_head_numbers(heading) or role_of(heading) is Role.COGNATE
    return bool(heading) and known


def _require_wide(table: Table, keys: int, names: list[str], account: Account) -> None:
    """Refuse a long table under unknown headings, and a table that is no wordlist at all."""
    corner, filled = table.header[keys], list(filter(None, names))
    named = may_head_meanings(corner) or role_of(corner) is Role.LANGUAGE
    others = [heading for place, heading in enumerate(table.header) if heading and place != keys]
    if not named and basic_share([corner]) and basic_share(filled) and not basic_share(others):
        cause = "this looks like words, not a header. Add a row above that names the languages."
        raise account.error(cause, table.header_line)
    repeats = len(filled) - len(set(filled))
    sets = Role.COGNATE in roles_in(table.header) and len(others) > 4
    crossed = any(_crosses(names, cells) for cells in table.columns[:8])
    glossed = max(basic_share(filled), basic_share(others)) > 0
    unknown = not (named or glossed) and (len(others) < 2 or len(filled) < 3 or repeats)
    if unknown or (repeats and crossed and not sets):
        cause = f"the layout is unclear from the headings {listed(filter(None, table.header))}."
        raise account.error(f"{cause} {_NAME_THE_COLUMNS}", table.header_line)


def _require_one_table(table: Table, keys: int, names: list[str], account: Account) -> None:
    """Refuse a second table below or beside the first, and a column of words with no name."""
    corner, remedy = table.header[keys], "Save it on its own, and append it."
    if role_of(corner) in (Role.MEANING, Role.LANGUAGE) and corner in names:
        raise account.error(
            f"a second table starts here. {remedy}", table.lines[names.index(corner)]
        )
    last = max((place for place, heading in enumerate(table.header) if heading), default=0)
    for place in range(keys + 1, last):
        heading, cells = table.header[place], table.columns[place]
        if corner and heading == corner and list(map(tidy, cells)) != names:
            cause = f"a second table starts in column {place + 1}. {remedy}"
            raise account.error(cause, table.header_line)
        words = [] if heading else [c for c in cells if not (is_missing(c) or looks_like_code(c))]
        if 2 * len(words) > len(cells):
            cause = f"column {place + 1} has words but no heading. Name it, or set"
            raise account.error(
                f"{cause} the skip-columns option to {place + 1}.", table.header_line
            )


def _require_forms(columns: list[Sequence[str]], line: int, account: Account) -> None:
    cells = [cell for column in columns for cell in column[:50] if not is_missing(cell)]
    if not columns or ("".join(cells).isupper() and all(map(looks_like_code, cells))):
        cause = "no column holds forms, and cognate classes alone are no wordlist."
        raise account.error(f"{cause} {_NAME_THE_COLUMNS}", line)


def _crosses(names: list[str], cells: Sequence[str]) -> bool:
    """Whether two columns vary independently, as the languages and meanings of a long table do."""
    pairs = {(name, cell) for name, cell in zip(names, cells, strict=True) if name and cell}
    if any(looks_like_code(cell) or is_missing(cell) for _, cell in pairs):
        return False
    sides = [len(set(side)) for side in zip(*pairs, strict=True)]
    return len(pairs) >= max(4, len(names) / 2) and 3 * max(sides) <= 2 * len(pairs)


def _languages_are_in_rows(table: Table, keys: int, names: list[str]) -> bool:
    """Decide by the familiar glosses, then by the corner cell, then by the longer side."""
    others = [h for place, h in enumerate(table.header) if place != keys and not role_of(h)]
    across, down = basic_share(others), basic_share(names)
    if abs(across - down) > 0.2:
        return across > down
    corner = table.header[keys]
    if may_head_meanings(corner) or role_of(corner) is Role.LANGUAGE:
        return role_of(corner) is Role.LANGUAGE
    return across > down if across != down else len(others) > len(names)


def _named_rows(
    table: Table, names: list[str], places: list[int], account: Account
) -> dict[int, str]:
    """The rows that hold words, each with its name. A row without one continues the row above."""
    numbers = next(
        (c for h, c in zip(table.header[:2], table.columns, strict=False) if may_head_numbers(h)),
        names,
    )
    counts = [sum(bool(table.columns[p][row].strip()) for p in places) for row in range(len(names))]
    body = _body(names, counts, table.lines)
    rows: dict[int, str] = {}
    first: dict[str, int] = {}
    above, last = "", max((row for row, name in enumerate(names) if name), default=0)
    for row, (name, line, filled) in enumerate(zip(names, table.lines, counts, strict=True)):
        footnote = row > last and filled == 1 and line > table.lines[row - 1] + 1
        # Starling's row 0 dates the languages.
        dating = (
            row == 0 and numbers[row].strip() == "0" and "Number" in map(str.title, table.header)
        )
        if name and row not in body:
            account.skip("rows of sources, totals or notes", line)
        elif not name and (not filled or not above or footnote):
            account.skip("rows with no name in the first column", line)
        elif dating and not basic_share([name]):
            account.skip("Starling's row of dates", line)
        elif not name:
            account.notice("Rows with no name, read as synonyms of the row above", line)
            rows[row] = above
        else:
            earlier = first.setdefault(name, row)
            renumbered = numbers[row] != numbers[earlier] and any(map(str.isdigit, numbers[row]))
            if renumbered and name != above:
                account.notice("Names that return under a new number, kept apart", line)
                name = f"{name} ({tidy(numbers[row])})"
            elif earlier != row:
                account.notice("Rows that repeat a name, read as synonyms", line)
            rows[row] = above = name
    return rows


def _body(names: list[str], counts: list[int], lines: list[int]) -> range:
    """Return the rows of words, without the facts above and the footer below them.

    `counts` has the number of forms in each row.
    """
    rows = [row for row, name in enumerate(names) if name and not _is_marginal(name, row)] or [0]
    gaps = [row for row in range(1, len(lines)) if lines[row] > lines[row - 1] + 1]
    if len(gaps) == 1 and (end := gaps[0]) > rows[0]:
        sparse = max(counts[end:]) < 2 < statistics.median(counts[:end])
        if sparse and not basic_share(names[end:]):
            rows = [row for row in rows if row < end]
    return range(rows[0], rows[-1] + 1)


def _is_marginal(name: str, row: int) -> bool:
    """Whether a row is one such as ISO, Source or Total, which stand before or after the words."""
    return is_about(name, languages=row < 5 and name != name.lower()) or name.endswith(":")


def _note_layout(corner: str, names: list[str], across: Role, down: Role, account: Account) -> None:
    other = "languages-in-columns" if down is Role.LANGUAGE else "languages-in-rows"
    under = f' under "{corner}"' if corner else ""
    account.note(
        f"Read as a wide table, with the {down}s in rows{under} and the {across}s in columns: "
        f"{listed(dict.fromkeys(names))}. If not: --layout {other}."
    )
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        account.note(f"Columns with the same heading are read as synonyms: {listed(repeated)}.")
