"""The edits that a file makes to the families, Glottocodes and places of its languages."""

from collections.abc import Iterator
from typing import Any

from cogsuite.edits.edit import Edit
from cogsuite.edits.editor import Editor
from cogsuite.edits.exports.file import CONTRADICTED, UNCHANGED, EditedFile
from cogsuite.edits.exports.marks import Cell, Decision, plain
from cogsuite.wordlist.metadata import LANGUAGE_DETAILS


def details(file: EditedFile, editor: Editor) -> Iterator[Edit]:
    """Describe each language as its changed rows do. One row is enough."""
    words = editor.words
    said: dict[tuple[str, str], tuple[int, Any]] = {}
    lagging: dict[tuple[str, str], int] = {}
    rows = file.rows(editor.analysis)
    exported = {words.language_names[row] for line, row in rows.items() if file.marks[line]}
    for line, row in rows.items():
        language, marked = words.language_names[row], bool(file.marks[line])
        speaks = not marked or file.speaks(line, Cell.LANGUAGE_DETAILS, Decision.LANGUAGE)
        # A word that was given another language still has the details of its old one.
        if not speaks and file.changed(line, Cell.NAMES):
            continue
        # So does a new word whose row was copied. Only a new language takes those.
        copied = not marked and file.left_from_another_word(line, Cell.LANGUAGE_DETAILS)
        if copied and language in exported:
            continue
        cells = file.cells[Cell.LANGUAGE_DETAILS][line]
        for name, value in zip(LANGUAGE_DETAILS, cells, strict=True):
            now = getattr(words.metadata.language(language), name)
            silent = name.upper() in file.absent or not (marked or plain(value))
            if silent or plain(value) == plain(now):
                continue
            if not speaks:
                lagging.setdefault((language, name), line)
            elif plain(said.setdefault((language, name), (line, value))[1]) != plain(value):
                file.object_to(line, name, CONTRADICTED.format("language"))
    for (language, name), (line, value) in said.items():
        value = bool(value) if name == "ancestor" else value
        yield from file.attempt(line, name, editor.describe, language, name, value)
    for topic, line in lagging.items():
        if topic not in said:
            file.object_to(line, topic[1], UNCHANGED)
