"""Read an orthography profile: a table with the columns Grapheme and IPA."""

from pathlib import Path

from cogsuite.plugin import Profile, Source, tidy
from cogsuite_datasets.readers.delimited import cut_text
from cogsuite_datasets.readers.headings import Role, key, role_of
from cogsuite_datasets.readers.workbooks import sheets_of

_GRAPHEMES = ("grapheme", "graphemes", "orthography", "spelling", "letter")
_SOUNDS = ("ipa", "bipa", "clts", "segments", "sound", "phoneme", "mapping")
# A draft of a profile may have these beside its graphemes.
_OTHER_COLUMNS = ("frequency", "codepoints", "examples")


def read_profile(path: Path, encoding: str = "utf-8") -> Profile:
    """Read an orthography profile from a text file or a workbook.

    The sound NULL, or an empty cell, makes a grapheme silent. A column Language limits a row to one
    language.
    """
    source = Source(path, encoding)
    sheet = cut_text(source, symbols=True) if source.is_text else sheets_of(source)[0]
    rows = [(row, line) for row, line in zip(sheet.rows, sheet.lines, strict=True) if any(row)]
    start = next((n for n, (row, _) in enumerate(rows) if set(map(key, row)) & {*_GRAPHEMES}), None)
    if start is None:
        raise source.error("a profile needs a header with the columns Grapheme and IPA.")
    header = [key(cell) for cell in rows[start][0]]
    graphemes = next(header.index(name) for name in _GRAPHEMES if name in header)
    # With no column of sounds, the profile only says where to cut.
    sounds = next((header.index(name) for name in _SOUNDS if name in header), graphemes)
    if sounds == graphemes and set(header) - {*_OTHER_COLUMNS, header[sounds]}:
        raise source.error("the profile has no column IPA.", rows[start][1])
    languages = [place for place, name in enumerate(header) if role_of(name) is Role.LANGUAGE]
    rules: dict[str, dict[str, str]] = {}
    for row, line in rows[start + 1 :]:
        cells = [tidy(cell) for cell in row] + [""] * len(header)
        grapheme = cells[graphemes] or " "
        sound = "" if cells[sounds] == "NULL" else cells[sounds]
        own = rules.setdefault(cells[languages[0]] if languages else "", {})
        if own.setdefault(grapheme, sound) != sound:
            raise source.error(f'"{grapheme}" was already given as "{own[grapheme]}".', line)
    if not rules:
        raise source.error("the profile lists no grapheme.")
    return Profile(rules)
