"""Tables as linguists save them: long or wide, as text or in a workbook."""

from dataclasses import replace

from cogsuite.plugin import CogError, Reading, Source, tidy, unknown_name
from cogsuite_datasets.readers import options
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cells import SEPARATORS, Cutter, items_in
from cogsuite_datasets.readers.delimited import Sheet, cut_text
from cogsuite_datasets.readers.entries import Entries
from cogsuite_datasets.readers.headings import Role
from cogsuite_datasets.readers.layouts.choice import LAYOUTS, Hints
from cogsuite_datasets.readers.layouts.sheets import entries_by_sheet
from cogsuite_datasets.readers.words import read_entries
from cogsuite_datasets.readers.workbooks import sheets_of

_CLASSES = {"global": False, "local": True}


def table(
    source: Source,
    *,
    layout: options.Layout = None,
    sheet: options.SheetName = None,
    header_row: options.HeaderRow = None,
    delimiter: options.Delimiter = None,
    language_column: options.LanguageColumn = None,
    meaning_column: options.MeaningColumn = None,
    form_column: options.FormColumn = None,
    segments_column: options.SegmentsColumn = None,
    cognate_column: options.CognateColumn = None,
    id_column: options.IdColumn = None,
    skip_columns: options.SkipColumns = None,
    classes: options.Classes = None,
    starling: options.Starling = None,
    separators: options.Separators = SEPARATORS,
    missing: options.Missing = None,
    not_missing: options.NotMissing = None,
) -> Reading | None:
    """Long and wide tables, LingPy's and Starling's among them, as text, xlsx, xls or ods."""
    if source.path.is_dir():
        return None
    for kind, value, known in (("layout", layout, LAYOUTS), ("kind of classes", classes, _CLASSES)):
        if value is not None and value not in known:
            raise unknown_name(kind, value, known)
    named = {
        Role.LANGUAGE: language_column,
        Role.MEANING: meaning_column,
        Role.FORM: form_column,
        Role.SEGMENTS: segments_column,
        Role.COGNATE: cognate_column,
        Role.ID: id_column,
    }
    columns = {role: tidy(name) for role, name in named.items() if name}
    hints, account = Hints(layout, header_row, columns, items_in(skip_columns)), Account(source)
    sheets = [cut_text(source, _character(delimiter))] if source.is_text else sheets_of(source)
    if not (parts := entries_by_sheet(_named(sheets, sheet, account), hints, account)):
        return None
    entries, account = _joined(list(parts.values())), account.in_sheet(next(iter(parts)))
    conventions = entries.conventions._replace(local=_CLASSES.get(classes or ""))
    if starling is not None:
        conventions = conventions._replace(starling=starling)
    cutter = Cutter(separators, frozenset(items_in(missing)), frozenset(items_in(not_missing)))
    return read_entries(replace(entries, conventions=conventions), cutter, account)


def _character(delimiter: str | None) -> str | None:
    character = {"tab": "\t", "\\t": "\t", "space": " "}.get(delimiter or "", delimiter)
    if character is not None and (len(character) != 1 or character in '"\r\n'):
        raise CogError(f'the delimiter option takes one character, or tab, not "{delimiter}".')
    return character


def _named(sheets: list[Sheet], name: str | None, account: Account) -> list[Sheet]:
    if name is None:
        return sheets
    wanted = tidy(name).casefold()
    if not (found := [sheet for sheet in sheets if tidy(sheet.name).casefold() == wanted]):
        names = filter(None, (sheet.name for sheet in sheets))
        raise account.error(str(unknown_name("sheet", name, names)))
    return found


def _joined(parts: list[Entries]) -> Entries:
    if len(parts) == 1:
        return parts[0]
    # Each sheet numbers its own rows, so their ids are no ids of words.
    roles = {role for part in parts for role in part.columns} - {Role.ID}
    columns = {role: [cell for part in parts for cell in part[role]] for role in roles}
    return replace(parts[0], columns=columns, lines=[n for part in parts for n in part.lines])
