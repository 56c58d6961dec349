"""Bring the rarer shapes of table into the usual ones."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from cogsuite.plugin import tidy
from cogsuite_datasets.readers.cells import carried_on, is_missing
from cogsuite_datasets.readers.codes import looks_like_code
from cogsuite_datasets.readers.headings import FORM_ROLES, Role, is_long_header, key, role_of
from cogsuite_datasets.readers.layouts.grid import Table, columns_of
from cogsuite_datasets.readers.layouts.wide_columns import split_heading

_SYNONYMS = re.compile(r"(form|word)[2-9]|(synonyms?|(alt|alternat(iv)?e|other)(form|word)s?)\d?")


def with_synonyms_as_rows(table: Table, roles: Mapping[Role, int]) -> Table:
    """Give each form in a column such as "Form 2" a row of its own, without coding."""
    places = [p for p, name in enumerate(table.header) if _SYNONYMS.fullmatch(key(name))]
    places = [place for place in places if place not in roles.values()]
    if not places or FORM_ROLES & roles.keys() != {Role.FORM}:
        return table
    names = [roles[role] for role in (Role.LANGUAGE, Role.VARIETY, Role.MEANING) if role in roles]
    rows, lines = [], []
    for *row, line in zip(*table.columns, table.lines, strict=True):
        own = [{place: cell for place, cell in enumerate(row) if place not in places}]
        shared = {place: row[place] for place in names}
        own += [{**shared, roles[Role.FORM]: row[p]} for p in places if row[p].strip()]
        rows += [[cells.get(place, "") for place in range(len(row))] for cells in own]
        lines += [line] * len(own)
    return table._replace(columns=columns_of(rows, len(table.header)), lines=lines)


def with_class_sheet(table: Table, other: Table) -> Table | None:
    """Add the classes in `other` to a wide table, if `other` is its copy with classes for forms."""
    if table.header != other.header or is_long_header(table.header):
        return None
    header, columns = table.header.copy(), table.columns.copy()
    for heading, own, cells in zip(table.header, table.columns, other.columns, strict=True):
        if list(own) != list(cells) and key("".join(cells)):
            if len(own) != len(cells) or not _are_codes(cells) or role_of(heading):
                return None
            header.append(f"{heading} cognate")
            columns.append(cells)
    return table._replace(header=header, columns=columns) if header != table.header else None


def with_code_rows_as_columns(table: Table, keys: int) -> Table:
    """Move classes that stand in a row under their forms to columns beside them."""
    rows = list(zip(*table.columns, strict=True))

    def holds_codes(row: int) -> bool:
        name, above = tidy(rows[row][keys]), tidy(rows[row - 1][keys])
        rest = name.removeprefix(above)
        if key(rest) and role_of(rest) is not Role.COGNATE:
            return False
        return _are_codes(rows[row][keys + 1 :])

    coded = set(filter(holds_codes, range(1, len(rows))))
    # A few rows of lone letters are synonyms, such as a and e.
    if 3 * len(coded) <= len(rows):
        coded = {row for row in coded if re.search(r"\d", "".join(rows[row][keys + 1 :]))}
    if not coded or any(split_heading(h)[1] is Role.COGNATE for h in table.header):
        return table
    kept = [row for row in range(len(rows)) if row not in coded]
    header, columns = table.header.copy(), [[cells[r] for r in kept] for cells in table.columns]
    for heading, cells in list(zip(table.header, table.columns, strict=True))[keys + 1 :]:
        header.append(heading and f"{heading} cognate")
        columns.append([cells[row + 1] if row + 1 in coded else "" for row in kept])
    return Table(header, list(columns), [table.lines[row] for row in kept], table.header_line)


def with_two_row_header(above: Sequence[str], table: Table) -> Table:
    """Join a row of names with the row of Form, Cog, Form, Cog under it, into one header."""
    for top, bottom, start in ((above, table.header, 0), (table.header, _first_row(table), 1)):
        roles = [role_of(cell) for cell in bottom]
        kinds = Counter(key(cell) for cell in bottom if role_of(cell) in FORM_ROLES)
        if max(kinds.values(), default=0) < 2 or len(set(filter(None, top))) < 2:
            continue
        if not all(map(role_of, filter(None, bottom[2:]))):
            continue
        padded = [*map(tidy, top), *[""] * len(bottom)][: len(bottom)]
        spread = carried_on(padded)
        header = [
            f"{name} {tidy(own)}"
            if role and role not in (Role.MEANING, Role.LANGUAGE)
            else tidy(own) or cell
            for name, cell, own, role in zip(spread, padded, bottom, roles, strict=True)
        ]
        columns = [cells[start:] for cells in table.columns]
        return Table(header, columns, table.lines[start:], table.header_line)
    return table


def _are_codes(cells: Sequence[str]) -> bool:
    codes = [looks_like_code(cell) for cell in cells if key(cell) and not is_missing(cell)]
    return 5 * sum(codes) > 4 * len(codes)


def _first_row(table: Table) -> list[str]:
    return [cells[0] for cells in table.columns if cells]
