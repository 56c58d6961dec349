"""A long table: a row for each word, or for each cell of synonyms."""

import itertools
import re
from collections.abc import Mapping, Sequence

from cogsuite.plugin import listed, tidy
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cells import carried_on, is_missing, mapped
from cogsuite_datasets.readers.entries import Entries
from cogsuite_datasets.readers.headings import FORM_ROLES, Role, key
from cogsuite_datasets.readers.layouts.grid import Table

# Segments as pandas writes a list of them, or with commas for spaces.
_LISTED = re.compile(r"\['.*'\]|[^\s,]{1,4}(,[^\s,]{1,4})+")


def long_entries(
    table: Table, roles: Mapping[Role, int], account: Account, language: str | None = None
) -> Entries:
    """Read a long table. `language` is that of every row, if no column names the languages."""
    roles = _in_use(table, roles, account)
    exported = Role.EXPORTED in roles
    if exported:
        roles.pop(Role.VARIETY, None)
    columns = {role: table.columns[place] for role, place in roles.items()}
    if not exported and Role.SEGMENTS in columns and _are_listed(columns[Role.SEGMENTS]):
        columns[Role.SEGMENTS] = mapped(_spaced, columns[Role.SEGMENTS])
    if language:
        columns[Role.LANGUAGE] = [language] * len(table.lines)
    for role in (Role.LANGUAGE, Role.MEANING):
        names = mapped(tidy, columns[role])
        columns[role] = names if exported else _filled_down(names, role, table.lines, account)
    if variety := columns.pop(Role.VARIETY, None):
        names = told_apart(columns[Role.LANGUAGE], mapped(tidy, variety))
        if names != columns[Role.LANGUAGE]:
            heading = table.header[roles[Role.VARIETY]]
            account.note(f'Lists of one language are told apart by "{heading}".')
        columns[Role.LANGUAGE] = names
    if "DOCULECT" not in table.header and not exported:  # LingPy goes by the names alone.
        columns[Role.MEANING] = _homonyms_apart(columns[Role.MEANING], table, account)
    columns, lines = _named_rows(columns, table.lines, account)
    # The formats of LingPy and CLDF leave no doubt of what ID is.
    standard = bool({"DOCULECT", "Language_ID"} & set(table.header))
    if Role.ID in columns and exported:
        columns[Role.ID] = _without_copies(columns[Role.ID])
    elif Role.ID in columns and not _are_word_ids(columns, lines, standard, account):
        del columns[Role.ID], roles[Role.ID]
    unread = _describe(table, roles, account)
    absent = _absent(table, roles) if exported else frozenset()
    return Entries(columns, lines, unread=unread, absent=absent)


def told_apart(names: Sequence[str], keys: Sequence[str]) -> list[str]:
    """Add its key to a name that several keys share, as in "Sami (North)"."""
    pairs = list(zip(names, keys, strict=True))
    first = dict(reversed(pairs))
    shared = {name for name, own in set(pairs) if name and own != first[name]}
    shared -= {name for name, own in set(pairs) if not own}
    return [f"{name} ({own})" if name in shared else name for name, own in pairs]


def _homonyms_apart(meanings: Sequence[str], table: Table, account: Account) -> Sequence[str]:
    """Keep apart two meanings of one name, such as "fly", if a column gives them different ids."""
    for heading, cells in zip(table.header, table.columns, strict=True):
        if key(heading) in ("conceptid", "meaningid", "parameterid"):
            known, numbers = len(set(meanings)), mapped(tidy, cells)
            pairs = {pair for pair in set(zip(meanings, numbers, strict=True)) if all(pair)}
            if known < len(pairs) <= known + max(known // 20, 1):
                account.note(f'Meanings of one name are told apart by "{heading}".')
                return told_apart(meanings, numbers)
    return meanings


def require_distinct(
    ids: Sequence[str], lines: Sequence[int], account: Account, otherwise: str = ""
) -> None:
    if len(set(ids)) == len(ids):
        return
    seen: dict[str, int] = {}
    for own, line in zip(ids, lines, strict=True):
        if own and seen.setdefault(own, line) != line:
            cause = f'the id "{own}" is also that of {account.place(seen[own])}.'
            raise account.error(f"{cause} Give each row its own{otherwise}.", line)


def _in_use(table: Table, roles: Mapping[Role, int], account: Account) -> dict[Role, int]:
    """Drop or change the roles of columns whose cells contradict their headings."""
    used = dict(roles)
    for role in FORM_ROLES & roles.keys():
        if len(FORM_ROLES & used.keys()) > 1 and not any(table.columns[roles[role]]):
            del used[role]
    if Role.SEGMENTS in used and Role.EXPORTED not in used:
        sample = [cell.strip() for cell in table.columns[used[Role.SEGMENTS]][:2000]]
        uncut = 2 * sum(len(cell) > 3 for cell in sample) > len(sample)
        if uncut and not any(" " in cell for cell in sample) and not _are_listed(sample):
            account.note(f'"{table.header[used[Role.SEGMENTS]]}" has no spaces, so is cut as IPA.')
            used.setdefault(Role.IPA, used.pop(Role.SEGMENTS))
    return used


def _are_listed(segments: Sequence[str]) -> bool:
    sample = list(filter(None, segments[:2000]))
    return 2 * sum(bool(_LISTED.fullmatch(cell)) for cell in sample) > len(sample)


def _spaced(segments: str) -> str:
    return re.sub(r"""^\[['"]?|['"]?\]$|['"], ['"]|,""", " ", segments)


def _filled_down(names: list[str], role: Role, lines: list[int], account: Account) -> list[str]:
    """Repeat a name down its block, if each name is written only once, at the top."""
    written = list(filter(None, names))
    if 2 * len(written) > len(names) or len(set(written)) < len(written):
        return names
    for name, line in zip(names, lines, strict=True):
        if not name:
            account.notice(f"Rows with no {role}, given the one above", line)
    return carried_on(names)


def _named_rows(
    columns: dict[Role, Sequence[str]], lines: list[int], account: Account
) -> tuple[dict[Role, Sequence[str]], list[int]]:
    """Leave out headings and footnotes, and refuse a word without its language or meaning."""
    named = list(map(all, zip(columns[Role.LANGUAGE], columns[Role.MEANING], strict=True)))
    if all(named):
        return columns, lines
    for row in (row for row, both in enumerate(named) if not both):
        lacking = [role for role in (Role.LANGUAGE, Role.MEANING) if not columns[role][row]]
        forms = [columns[role][row] for role in FORM_ROLES & columns.keys()]
        alone = sum(bool(column[row].strip()) for column in columns.values()) == 1
        if not (all(is_missing(tidy(form)) for form in forms) or (alone and not any(named[row:]))):
            raise account.error(f"this word has no {lacking[0]}. Fill it in.", lines[row])
        account.skip("rows that hold no word, such as headings", lines[row])
    kept: dict[Role, Sequence[str]] = {
        role: list(itertools.compress(column, named)) for role, column in columns.items()
    }
    return kept, list(itertools.compress(lines, named))


def _are_word_ids(
    columns: dict[Role, Sequence[str]], lines: list[int], standard: bool, account: Account
) -> bool:
    """Whether the column of ids numbers the words, and not the meanings or the languages."""
    ids = [cell.strip() for cell in columns[Role.ID]]
    distinct = len(set(ids))
    if distinct == len(ids):
        return True
    for role in () if standard or distinct < 2 else (Role.MEANING, Role.LANGUAGE):
        if len(set(zip(ids, columns[role], strict=True))) == distinct == len(set(columns[role])):
            return False
    require_distinct(ids, lines, account, ", or set the id-column option to none")
    return True


def _without_copies(ids: Sequence[str]) -> list[str]:
    """Blank an id that is repeated, since people add a word to an export by copying a row."""
    first = {own.strip(): row for row, own in reversed(list(enumerate(ids)))}
    return [own if first[own.strip()] == row else "" for row, own in enumerate(ids)]


def _absent(table: Table, roles: Mapping[Role, int]) -> frozenset[Role]:
    """Return the roles that no column has. COGID shows loans too, and glosses show affixes."""
    signed = Role.COGNATE in roles and key(table.header[roles[Role.COGNATE]]) == "cogid"
    implied = {Role.LOAN: signed, Role.ROLES: Role.GLOSSES in roles}
    return frozenset(role for role in Role if role not in roles and not implied.get(role))


def _describe(table: Table, roles: Mapping[Role, int], account: Account) -> list[str]:
    """Say which columns are read, and return the headings of the others."""

    def heading(place: int) -> str:
        return table.header[place] or f"column {place + 1}"

    read = [
        heading(place) if key(heading(place)) == key(role) else f"{heading(place)} as {role}"
        for place, role in sorted({place: role for role, place in roles.items()}.items())
    ]
    account.note(f"Read as a long table, with the columns {', '.join(read)}.")
    unused = [p for p, cells in enumerate(table.columns) if p not in roles.values() and any(cells)]
    if unused:
        account.note(f"Columns not read: {listed(map(heading, unused), 12)}.")
    return list(map(heading, unused))
