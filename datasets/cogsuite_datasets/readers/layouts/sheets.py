"""Choose the sheets of a workbook that hold the wordlist."""

from collections.abc import Iterator

from cogsuite.plugin import CogError, listed, tidy
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.codes import looks_like_code
from cogsuite_datasets.readers.delimited import Sheet
from cogsuite_datasets.readers.entries import Entries
from cogsuite_datasets.readers.headings import Role, basic_share, is_long_header, roles_in
from cogsuite_datasets.readers.layouts.choice import Hints, entries_in, is_one_list, table_in
from cogsuite_datasets.readers.layouts.grid import Table, find_header
from cogsuite_datasets.readers.layouts.shapes import with_class_sheet


def entries_by_sheet(sheets: list[Sheet], hints: Hints, account: Account) -> dict[str, Entries]:
    """Read the sheet most like a wordlist, and those that continue it or give its classes."""
    if not (sheets := [sheet for sheet in sheets if any(map(any, sheet.rows))]):
        return {}
    best = max(sheets, key=_merit) if len(sheets) > 1 else sheets[0]
    if not (table := table_in(best, hints, account.in_sheet(best.name))):
        return {}
    alike = list(_alike(table, [sheet for sheet in sheets if sheet is not best], hints, account))
    read = {best.name}
    for sheet, other in alike:
        if coded := with_class_sheet(table, other):
            account.note(f"The sheet {sheet.name} gives the cognate classes.")
            table, read = coded, read | {sheet.name}
    parts = {best.name: _entries(table, hints, account.in_sheet(best.name))}
    taken = _slots(parts[best.name]) if alike else set()
    for sheet, other in (each for each in alike if each[0].name not in read):
        # One that has the same meaning of the same language again is another version.
        slots = _slots(_entries(other, hints, Account(account.source, sheet.name)))
        own = account.in_sheet(sheet.name)
        if taken.isdisjoint(slots) and (sequel := table_in(sheet, hints, own)):
            parts[sheet.name] = _entries(sequel, hints, own)
            taken |= slots
    if unread := [sheet.name for sheet in sheets if sheet.name not in {*read, *parts}]:
        note = f"Read the sheet {listed(parts)}, and not {listed(unread)}. See --sheet."
        account.notes.insert(0, note)
    return {sheet.name: parts[sheet.name] for sheet in sheets if sheet.name in parts}


def _merit(sheet: Sheet) -> tuple[bool, int]:
    """Rate a sheet by whether it looks like a wordlist, and then by how much text it has."""
    start = find_header(sheet)
    cells = [cell for row in sheet.rows[:2000] for cell in row if not looks_like_code(cell)]
    glosses = sum(basic_share([cell]) for cell in set(cells[:5000]) if len(cell) < 12)
    likely = start is not None and (glosses > 1 or is_long_header(sheet.rows[start]))
    return likely, sum(map(bool, cells))


def _alike(
    table: Table, sheets: list[Sheet], hints: Hints, account: Account
) -> Iterator[tuple[Sheet, Table]]:
    """The sheets that have the table's header, or that list one language if it does."""
    for sheet in sheets:
        try:
            other = table_in(sheet, hints, Account(account.source, sheet.name))
        except CogError:  # The options do not fit this sheet.
            continue
        if other and other.lines:
            single = all(is_one_list(each, roles_in(each.header)) for each in (table, other))
            if single or other.header == table.header:
                yield sheet, other


def _entries(table: Table, hints: Hints, account: Account) -> Entries:
    if not table.lines:
        raise account.error("there are no rows under the header.", table.header_line)
    return entries_in(table, hints, account, tidy(account.sheet or account.source.path.stem))


def _slots(entries: Entries) -> set[tuple[str, str]]:
    return set(zip(entries[Role.LANGUAGE], entries[Role.MEANING], strict=True))
