"""Write small files, read them, and compare wordlists."""

from pathlib import Path

import pytest

from cogsuite import CogError, Source, read_source

INPUTS = Path(__file__).parent / "inputs"


def reading_of(path, **options):
    return read_source(Source(Path(path)), options=options)[0]


def saved(folder, text, name="list.csv"):
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def refusal(path, **options):
    with pytest.raises(CogError) as raised:
        reading_of(path, **options).wordlist()
    return str(raised.value)


def triples(words):
    return sorted(word[:3] for word in words)


def partition(words):
    """The forms that share each label, whatever the labels are."""
    sets = {}
    for word in words:
        if word.cognate_set:
            sets.setdefault(word.cognate_set, set()).add(word[:3])
    return sorted(map(sorted, sets.values()))


def workbook(path, **sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def write_small_list(path, demo):
    """Twenty meanings of the demo in four languages, with their ids and coding."""
    part = demo.take(demo.meaning < 20).select(["English", "German", "Dutch", "Italian"])
    rows = [(w.id, *w[:3], w.segments, w.cognate_set) for w in part.words()]
    lines = ["ID\tDOCULECT\tCONCEPT\tFORM\tTOKENS\tCOGID", *map("\t".join, rows)]
    path.write_text("\n".join(lines) + "\n", "utf-8")
    return path
