"""Load a CLDF dataset, with or without metadata, and give its forms one shape."""

from urllib.parse import unquote

from cogsuite.plugin import Source
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cells import mapped
from cogsuite_datasets.readers.cldf.files import Location, locate, rectangle
from cogsuite_datasets.readers.cldf.metadata import load_described
from cogsuite_datasets.readers.cldf.tables import Dataset, Table, datatype_for, unused
from cogsuite_datasets.readers.cldf.terms import BIBLIOGRAPHY, FILES, TERM_OF, TERMS, described
from cogsuite_datasets.readers.delimited import cut_text
from cogsuite_datasets.readers.folders import source_of
from cogsuite_datasets.readers.headings import key
from cogsuite_datasets.readers.layouts.long import require_distinct

# Enough for trees, which CLDF keeps as media. Recordings would make every write to the store slow.
_MEDIA_BYTES = 4 << 20


def load_dataset(source: Source) -> tuple[Dataset, Account] | None:
    """Load the dataset that a source is or belongs to, with an account for its table of forms."""
    if not (location := locate(source)):
        return None
    account = Account(source)
    account.note("Read as a CLDF wordlist.")
    load = load_described if location.metadata else _load_bare
    dataset = load(location, source.encoding, account)
    if (forms := dataset.find("FormTable")) is None:
        return None
    account = account.in_file(Source(forms.path))
    if not len(forms):
        raise account.error("there are no words in it.")
    require_distinct(forms.require("ID"), forms.lines, account)
    for table in dataset.tables:
        for heading in ("Segments", "Alignment", "Segment_Slice"):
            _separate_by_spaces(table, heading)
    _give_each_form_one_meaning(dataset, forms, account)
    _keep_media(dataset, location, account)
    return dataset, account


def _load_bare(location: Location, encoding: str, whole: Account) -> Dataset:
    """Load a dataset without metadata, by the usual names of its tables and columns."""
    dataset = Dataset()
    for component, name in FILES.items():
        if not (file := location.file(name)):
            continue
        source = source_of(file, encoding)
        sheet = cut_text(source, "," if source.text.startswith("ID,") else None)
        _, (header, *rows), (_, *lines) = rectangle(sheet, None, whole.in_file(source))
        table = Table({"url": name, "dc:conformsTo": TERMS + component}, path=source.path)
        table.lines, taken, known = lines, set[str](), {key(usual): usual for usual in TERM_OF}
        for place, heading in enumerate(header):
            own = unused(heading.strip() or "Column", taken)
            table.columns[own], table.cells[own] = {"name": own}, [row[place] for row in rows]
            if usual := known.pop(key(own), None):
                datatype = datatype_for(table.cells[own], usual)
                table.columns[own] = {**described(usual), "name": own, "datatype": datatype}
        dataset.tables.append(table)
    if file := location.file(BIBLIOGRAPHY):
        dataset.files[BIBLIOGRAPHY] = source_of(file).content
    return dataset


def _separate_by_spaces(table: Table, heading: str) -> None:
    """Rewrite a column of lists with spaces. Items that hold spaces themselves are morphemes."""
    if not (name := table.find(heading)):
        return
    separator = table.columns[name].get("separator", " ")
    if separator != " ":
        cells = table.cells[name]
        lists = {cell: [item.strip() for item in cell.split(separator)] for cell in set(cells)}
        nested = any(" " in item for items in lists.values() for item in items)
        joint = " + " if nested and heading != "Segment_Slice" else " "
        table.cells[name] = mapped(lambda cell: joint.join(filter(None, lists[cell])), cells)
    if separator != " " or table.columns[name].get("propertyUrl") == TERMS + TERM_OF[heading]:
        table.columns[name]["separator"] = " "


def _give_each_form_one_meaning(dataset: Dataset, forms: Table, account: Account) -> None:
    """A form with several meanings becomes a form for each, and so do the rows that judge it."""
    name = forms.find("Parameter_ID")
    if not name or not (separator := forms.columns[name].pop("separator", None)):
        return
    ids = forms.get("ID")
    taken, copies = set(ids), dict[str, list[str]]()
    meanings = [
        list(dict.fromkeys(filter(None, map(str.strip, cell.split(separator))))) or [""]
        for cell in forms.cells[name]
    ]
    for own, several, line in zip(ids, meanings, forms.lines, strict=True):
        if len(several) > 1:
            account.notice("Forms with several meanings, read as a word for each", line)
            copies[own] = [own, *(unused(own, taken) for _ in several[1:])]
    _repeat(forms, "ID", copies)
    forms.cells[name] = [meaning for several in meanings for meaning in several]
    for component, heading in (("CognateTable", "Form_ID"), ("BorrowingTable", "Target_Form_ID")):
        if table := dataset.find(component):
            _repeat(table, heading, copies)
            taken = set()
            table.put("ID", dict(enumerate(unused(own, taken) for own in table.get("ID"))))


def _repeat(table: Table, heading: str, copies: dict[str, list[str]]) -> None:
    rows = [
        (r, new) for r, own in enumerate(table.require(heading)) for new in copies.get(own, [own])
    ]
    table.keep(row for row, _ in rows)
    table.put(heading, dict(enumerate(new for _, new in rows)))


def _keep_media(dataset: Dataset, location: Location, account: Account) -> None:
    if not (media := dataset.find("MediaTable")):
        return
    term, room = f"{TERMS}downloadUrl", _MEDIA_BYTES
    columns = [name for name, each in media.columns.items() if each.get("propertyUrl") == term]
    for url in dict.fromkeys(url for name in columns for url in media.cells[name]):
        name = unquote(url.removeprefix("file://").lstrip("/"))
        if ".." in name or not (file := location.file(name)):
            continue
        with file.open("rb") as opened:
            content = opened.read(room + 1)
        if len(content) > room:
            account.note("The media files are too large to keep. Copy them beside a CLDF export.")
            return
        dataset.files[name], room = content, room - len(content)
