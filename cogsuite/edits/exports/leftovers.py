"""Name the cells of a file that the analysis does not follow, after its edits have been made."""

from collections.abc import Sequence

from cogsuite.edits.analysis import Analysis
from cogsuite.edits.edit import Action, Edit
from cogsuite.edits.exports.file import UNCHANGED, EditedFile
from cogsuite.edits.exports.marks import Cell, plain
from cogsuite.edits.exports.memberships import differing_lines
from cogsuite.wordlist.words import Wordlist

# The columns that are named where they differ, with their fields of `Word`.
_COMPARED = {
    "form": "form",
    "segments": "segments",
    "loan": "loan",
    "note": "comment",
    "morpheme roles": "morpheme_roles",
    "donor": "donor",
}
_NO_EDIT = "no edit changes this, so change it in your source file"
# An export has these columns for the reader's information.
_OWN_COLUMNS = ("ID", "MORPHEME_SET_LABELS")


def object_to_differences(
    file: EditedFile, analysis: Analysis, source: Wordlist, log: Sequence[Edit]
) -> None:
    """Add an objection to the file for each cell that differs, and that has none yet."""
    named = {(each.word, each.column) for each in file.objections}
    former = _former_ipa(source, log)
    for line, row in file.rows(analysis).items():
        for column in _differing_columns(file, line, analysis.wordlist, row):
            if (file.keys[line], column) not in named:
                file.object_to(line, column, UNCHANGED)
        for column in _fixed_columns(file, line, analysis.wordlist, row, source):
            file.object_to(line, column, _NO_EDIT)
        _check_derived_cells(file, line, analysis, row, former)
    _check_remarks(file, analysis)
    for column, whole in (("cognate set", True), ("morpheme sets", False)):
        for line in differing_lines(file, analysis, whole):
            file.object_to(line, column, UNCHANGED)


def unread_columns(file: EditedFile, headings: Sequence[str]) -> list[str]:
    """Return the headings of the columns that the user has added, and that no edit keeps."""
    glosses = ["the glosses of morphemes"] if any(file.typed.get("GLOSSES", ())) else []
    return [*(heading for heading in headings if heading not in _OWN_COLUMNS), *glosses]


def _differing_columns(file: EditedFile, line: int, now: Wordlist, row: int) -> list[str]:
    word = file.words[line]
    # These cells follow others, and so need not be changed with them.
    followed = {"segments": file.changed(line, Cell.FORM), "donor": not word.loan}
    followed["morpheme roles"] = file.changed(line, Cell.SEGMENTS)
    return [
        column
        for column, field in (_COMPARED.items() if file.marks[line] else ())
        if plain(getattr(word, field)) != plain(getattr(now, field).item(row))
        and not followed.get(column)
    ]


def _fixed_columns(
    file: EditedFile, line: int, now: Wordlist, row: int, source: Wordlist
) -> list[str]:
    """Return the columns that were changed in a line, though only the source can set them."""
    word, first = file.words[line], source.places.get(now.id[row])
    shown = word.doubt or (file.marked and "DOUBT" not in file.absent)
    found = ["doubt"] if shown and word.doubt != now.doubt[row] else []
    if not file.marks[line] or first is None:
        return found
    usual = "", word.form, plain(source.cell[first]), source.form[first]
    if "VALUE" not in file.absent and now.cell[row] and plain(word.cell) not in usual:
        found.append("original cell")
    typed = file.typed.get("CONCEPTICON")
    known = source.metadata.meaning(source.meaning_names[first]), now.metadata.meaning(word.meaning)
    if typed and typed[line] not in [meaning.concepticon_id for meaning in known]:
        found.append("Concepticon id")
    return found


def _check_derived_cells(
    file: EditedFile, line: int, analysis: Analysis, row: int, former: set[tuple[str, str]]
) -> None:
    """Object to a change in IPA or SET_LABEL, which only repeat what TOKENS and COGID say."""
    now, ipa = analysis.wordlist, file.typed.get("IPA", ())
    segments = file.words[line].segments or ""
    spelled = None, segments.replace(" ", ""), now.segments[row].replace(" ", "")
    typed = ipa and ipa[line] not in spelled and (now.id[row], ipa[line]) not in former
    if typed and not file.changed(line, Cell.SEGMENTS):
        file.object_to(line, "IPA", "sounds are read from TOKENS, so change those")
    label = file.typed["SET_LABEL"][line] if "SET_LABEL" in file.typed else None
    if label and label != analysis.sets.labels[row] and file.changed(line, Cell.SET_LABEL):
        file.object_to(line, "set label", "a word is moved by the number of its set")


def _check_remarks(file: EditedFile, analysis: Analysis) -> None:
    """Name a proto-form or a note that no set has any more, unless the file itself replaced it."""
    rows, labels = file.rows(analysis), analysis.sets.labels
    for cell, name in ((Cell.PROTO_FORM, "proto_form"), (Cell.SET_NOTE, "note")):
        said = {line: text for line in rows if (text := plain(file.cells[cell][line][0]))}
        details = map(analysis.details.get, set(labels.tolist()) if said else ())
        kept = {plain(getattr(own, name)) for own in details if own}
        retyped = {labels[rows[line]] for line in rows if said and file.changed(line, cell)}
        for line, text in said.items():
            if text not in kept and labels[rows[line]] not in retyped:
                file.object_to(line, cell.name.lower().replace("_", " "), UNCHANGED)


def _former_ipa(source: Wordlist, log: Sequence[Edit]) -> set[tuple[str, str]]:
    """Return the ids of edited words, with each IPA that an earlier export may have given them."""
    found = set()
    for edit in (e for e in log if e.action in (Action.FORM, Action.SEGMENTS, Action.ADD)):
        word = edit.words[0].word.id
        first = source.segments[source.places[word]] if word in source.places else ""
        found |= {(word, segments.replace(" ", "")) for segments in (first, edit.values[-1])}
    return found
