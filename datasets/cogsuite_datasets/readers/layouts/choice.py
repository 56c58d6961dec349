"""Decide how a sheet is laid out, following whatever the user has said of it."""

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cogsuite.plugin import NO_SET, listed, unknown_name
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.delimited import Sheet
from cogsuite_datasets.readers.details import OF_SETS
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
from cogsuite_datasets.readers.layouts.blocks import with_blocks_as_rows
from cogsuite_datasets.readers.layouts.grid import Table, find_header, table_under
from cogsuite_datasets.readers.layouts.long import long_entries
from cogsuite_datasets.readers.layouts.shapes import with_synonyms_as_rows, with_two_row_header
from cogsuite_datasets.readers.layouts.wide import english_is_a_language, wide_entries

LAYOUTS = {"long": None, "languages-in-columns": False, "languages-in-rows": True}
NO_COLUMN = "none"


@dataclass(frozen=True)
class Hints:
    """The user's options. A column is given by its heading or its number."""

    layout: str | None = None
    header_row: int | None = None
    columns: Mapping[Role, str] = field(default_factory=dict)
    skip: tuple[str, ...] = ()

    @property
    def headings(self) -> list[str]:
        return [
            name for name in self.columns.values() if name != NO_COLUMN and not name.isdecimal()
        ]


def table_in(sheet: Sheet, hints: Hints, account: Account) -> Table | None:
    """Find the table in a sheet, or return None if it has no header."""
    if hints.header_row is None:
        if hints.layout in (None, "long"):
            sheet = with_blocks_as_rows(sheet, account)
        if (start := find_header(sheet, hints.headings)) is None:
            return None
    elif hints.header_row in (0, *itertools.compress(sheet.lines, sheet.rows)) and any(sheet.rows):
        start = sheet.lines.index(hints.header_row) if hints.header_row else -1
    else:
        raise account.error(
            f"the header-row option names {account.place(hints.header_row)}, which is empty."
        )
    table = table_under(sheet, start, account)
    table = with_two_row_header(sheet.rows[start - 1] if start > 0 else [], table)
    for place in [_place(name, table, account) for name in hints.skip]:
        table.header[place], table.columns[place] = "", [""] * len(table.lines)
    return table


def entries_in(table: Table, hints: Hints, account: Account, name: str) -> Entries:
    """Read a table as a long or a wide one.

    `name` is that of the sheet or file. It names the language of a list that has no column for
    that.
    """
    roles = _roles(table, hints, account)
    if not _is_long(table, roles, hints):
        return _wide_entries(table, roles, hints, account)
    spare = _spare(table, roles)
    if not FORM_ROLES & roles.keys() and len(spare) == 1:
        roles[Role.FORM] = spare[0]
    alone = is_one_list(table, roles)
    for role in (Role.LANGUAGE, Role.MEANING, Role.FORM):
        wanted = FORM_ROLES if role is Role.FORM else {role}
        if not wanted & roles.keys() and not (alone and role is Role.LANGUAGE):
            cause = f"no column of {role}s among {listed(filter(None, table.header), 12)}."
            raise account.error(
                f"{cause} Name it with the {role}-column option.", table.header_line
            )
    if alone:
        whose = "sheet" if account.sheet else "file"
        account.note(f"No column names the language, so it is named after the {whose}.")
    roles = _with_further_roles(table, roles, hints)
    if Role.EXPORTED in roles:
        return long_entries(table, roles, account, name if alone else None)
    names = [roles[role] for role in (Role.LANGUAGE, Role.MEANING) if role in roles]
    table = with_dittos_repeated(table, names, account, names=True)
    others = set(range(len(table.header))) - {*names, roles.get(Role.ID), roles.get(Role.COMMENT)}
    table = with_dittos_repeated(table, sorted(others), account)
    return long_entries(
        with_synonyms_as_rows(table, roles), roles, account, name if alone else None
    )


def _wide_entries(
    table: Table, roles: Mapping[Role, int], hints: Hints, account: Account
) -> Entries:
    for role in (Role.FORM, Role.SEGMENTS, Role.ID):
        if hints.columns.get(role, NO_COLUMN) != NO_COLUMN:
            cause = f"the {role}-column option is for long tables, and this is read as a wide one."
            raise account.error(f"{cause} Leave it out, or set the layout option to long.")
    in_rows = LAYOUTS[hints.layout or "long"]
    named = [role for role in (Role.MEANING, Role.LANGUAGE) if role in hints.columns]
    keys = roles.get(named[0]) if named else None
    if in_rows is None and named:
        in_rows = named[0] is Role.LANGUAGE
    if Role.COGNATE not in hints.columns:
        return wide_entries(table, account, in_rows, keys)
    classes = {role: roles[role] for role in (Role.COGNATE, Role.PARTIAL) if role in roles}
    return wide_entries(table, account, in_rows, keys, classes)


def _with_further_roles(table: Table, roles: Mapping[Role, int], hints: Hints) -> dict[Role, int]:
    """Add the columns of annotations and details, unless the user's choices rule them out."""
    taken = {place for role, place in roles.items() if role not in (Role.VARIETY, Role.PARTIAL)}
    taken |= {place for place, cells in enumerate(table.columns) if not any(cells)}
    further = further_roles_in(table.header, taken)
    if Role.COGNATE in hints.columns and further.get(Role.ROOTS) != roles.get(Role.PARTIAL):
        further.pop(Role.ROOTS, None)
    if hints.columns.get(Role.COGNATE) == NO_COLUMN:
        further = {role: place for role, place in further.items() if role not in OF_SETS}
    if Role.EXPORTED not in roles:
        further.pop(Role.SET_LABEL, None)
    same = further.get(Role.ROOTS, -1) == roles.get(Role.PARTIAL)
    return {r: place for r, place in roles.items() if not (same and r is Role.PARTIAL)} | further


def is_one_list(table: Table, roles: Mapping[Role, int]) -> bool:
    """Whether the table has the meanings and forms of a single language."""
    if Role.LANGUAGE in roles or Role.MEANING not in roles or not FORM_ROLES & roles.keys():
        return False
    meanings = list(filter(None, table.columns[roles[Role.MEANING]]))
    return 3 * len(set(meanings)) > 2 * len(meanings)


def _roles(table: Table, hints: Hints, account: Account) -> dict[Role, int]:
    chosen = {r: _place(n, table, account) for r, n in hints.columns.items() if n != NO_COLUMN}
    if Role.COGNATE in chosen and role_of(table.header[chosen[Role.COGNATE]]) is Role.PARTIAL:
        chosen[Role.PARTIAL] = chosen.pop(Role.COGNATE)
    # What the user names is not to be outranked by a column that would otherwise go with it.
    outranked = {
        Role.FORM: [Role.IPA],
        Role.LANGUAGE: [Role.VARIETY],
        Role.COGNATE: [Role.COGNATE, Role.PARTIAL],
        Role.SEGMENTS: [Role.ALIGNMENT],
    }
    unwanted = {other for role in hints.columns for other in [role, *outranked.get(role, [])]}
    roles = roles_in(table.header, chosen or _belied(table))
    return {role: place for role, place in roles.items() if role in chosen or role not in unwanted}


def _belied(table: Table) -> dict[Role, int]:
    """Find the roles whose likeliest heading is contradicted by the cells under it."""
    roles, found = roles_in(table.header), dict[Role, int]()
    if {Role.LANGUAGE, Role.MEANING, Role.FORM} <= roles.keys():
        forms, meanings = (table.columns[roles[role]][:500] for role in (Role.FORM, Role.MEANING))
        is_word = may_head_meanings(table.header[roles[Role.FORM]])
        if is_word and 2 * len(set(forms)) < len(set(meanings)) and basic_share(forms) > 0.2:
            found |= {Role.FORM: roles[Role.MEANING], Role.MEANING: roles[Role.FORM]}
    for place, heading in enumerate(table.header if Role.COGNATE in roles else ()):
        if role_of(heading) is Role.COGNATE and _is_blank(table.columns[roles[Role.COGNATE]]):
            found[Role.COGNATE] = roles[Role.COGNATE] = place
    return found


def _is_blank(classes: Sequence[str]) -> bool:
    return all(cell.strip() in ("", NO_SET) for cell in classes)


def _place(name: str, table: Table, account: Account) -> int:
    if name in table.header:
        return table.header.index(name)
    if name.isdecimal() and 1 <= int(name) <= len(table.header):
        return int(name) - 1
    keys = [key(heading) for heading in table.header]
    if key(name) and key(name) in keys:
        return keys.index(key(name))
    error = unknown_name("column", name, filter(None, table.header))
    raise account.error(str(error), table.header_line)


def _is_long(table: Table, roles: Mapping[Role, int], hints: Hints) -> bool:
    if hints.layout:
        return hints.layout == "long"
    if Role.FORM in hints.columns or {Role.LANGUAGE, Role.MEANING} <= roles.keys():
        return True
    chosen = {roles[role] for role in hints.columns if role in roles and role not in FORM_ROLES}
    header = [heading for place, heading in enumerate(table.header) if place not in chosen]
    forms = Counter(role for role in map(role_of, header) if role in FORM_ROLES)
    spare = [table.header[place] for place in _spare(table, roles)]
    if not forms or max(forms.values()) > 1 or basic_share(spare) > 0.2:
        return False
    # "Word" heads the meanings of a wide table as often as the forms of a long one.
    if Role.LANGUAGE not in roles and english_is_a_language(table):
        return False
    only_word = all(
        key(h) in ("word", "words", "item", "mot") for h in header if role_of(h) in forms
    )
    return not only_word or Role.LANGUAGE in roles or (Role.MEANING in roles and len(spare) < 2)


def _spare(table: Table, roles: Mapping[Role, int]) -> list[int]:
    """The columns whose headings say nothing known."""
    return [
        place
        for place, heading in enumerate(table.header)
        if place not in roles.values()
        and not (role_of(heading) or is_about(heading) or may_head_numbers(heading))
    ]
