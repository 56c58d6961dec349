"""Bring edits into a session from a file: an edited export, or a log."""

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cogsuite.edits.analysis import Analysis, found_again
from cogsuite.edits.edit import Action, Edit
from cogsuite.edits.editor import Editor
from cogsuite.edits.exports import alignments, memberships, remarks, words
from cogsuite.edits.exports.file import EditedFile, Objection
from cogsuite.edits.exports.marks import Cell, plain
from cogsuite.edits.logs import Conflict, conflicts, is_log, parse_log
from cogsuite.errors import CogError, counted
from cogsuite.io.sources import Source
from cogsuite.wordlist.identity import WordKey
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.files.ingest import read
from cogsuite.workflows.files.sources import ReadingOptions
from cogsuite.workflows.sessions import history
from cogsuite.workflows.sessions.session import VIEWS, Session
from cogsuite_datasets.readers.workbooks import table_text
from cogsuite_store.edits import load_last_read, save_last_read

# Each stage sees the analysis that the ones before it have made.
_STAGES = (
    words.names_and_forms,
    words.details,
    memberships.memberships,
    memberships.confirmations,
    alignments.alignments,
    remarks.remarks,
)
_UNCHANGED = "the cell is as it was exported, and the analysis is otherwise"


@dataclass(frozen=True)
class Imported:
    """The `edits` that a file gave, and all of it that the analysis does not follow.

    `objections` are the cells of an export that were not taken, and `missing` the words whose
    rows it lacks. `conflicts` are the edits of a log that were held back, as undone. Without
    `marked`, a table did not say what had been exported, and was compared with the analysis.
    """

    edits: Sequence[Edit]
    objections: Sequence[Objection] = ()
    missing: Sequence[WordKey] = ()
    conflicts: Sequence[Conflict] = ()
    marked: bool = True


def import_edits(
    session: Session,
    path: Path | str,
    encoding: str = "utf-8",
    sets: str | None = None,
    remove_missing: bool = False,
) -> Imported:
    """Record what a file says as one step: the changes in an export, or the edits of a log."""
    source = Source(Path(path), encoding)
    is_table = source.path.is_file() and (source.is_text or source.path.suffix.lower() != ".zip")
    if is_table and is_log(text := table_text(source)):
        return merge_log(session, parse_log(text, str(path)))
    given = read(str(path), ReadingOptions(encoding=encoding))
    if given.wordlist.notation is not session.whole.notation and not given.reading.notation:
        given = replace(given, wordlist=given.reading.wordlist(session.whole.notation))
    log = [entry.edit for entry in session.datasets.entries]
    file = EditedFile(given.wordlist, given.reading, log)
    file.match(session.datasets.words)
    if not file.ids:
        raise CogError(f"none of the words of {path} are in {session.whole.name}.")
    place = session.store, session.whole.name, str(source.path.resolve())
    file.go_on_from(load_last_read(*place))
    view = sets or (file.view if file.marked else _nearest_view(session, file))
    with session.editing():
        imported = _take(session, file, view, remove_missing)
        if imported.edits and file.marked:
            save_last_read(*place, imported.edits[0].step, file.as_read())
    return imported


def merge_log(session: Session, theirs: Sequence[Edit]) -> Imported:
    """Replay another store's log. Edits that are here already are passed over.

    An edit that would undo one that was made here, and that the other log lacks, is held back.
    """
    with session.editing():
        source = session.datasets.words.source
        theirs = found_again(theirs, source)
        named = {member.word for edit in theirs for member in edit.words}
        if named and not named & source.keys and not any(e.action == Action.ADD for e in theirs):
            raise CogError(f"none of the words of that log are in {source.name}.")
        known = {entry.edit.time for entry in session.datasets.entries}
        new = [e for e in theirs if (e.time not in known if e.time else e not in session.log)]
        shared = {edit.time for edit in theirs}
        ours = [edit for edit in session.log if edit.time not in shared]
        new = [_in_our_names(edit, ours, source) for edit in new]
        found = []
        if ours:
            session.analysis()
            sets = session.layers(session.clustering(), None).sets
            assert sets, "the analysis is laid out"
            found = conflicts(sets, ours, new)
        recorded = history.append(session, new, held=[each.theirs for each in found])
    numbered = dict(zip(map(id, new), recorded, strict=True))
    held = [each._replace(theirs=numbered.pop(id(each.theirs))) for each in found]
    return Imported(list(numbered.values()), conflicts=held)


def _in_our_names(edit: Edit, ours: Sequence[Edit], source: Wordlist) -> Edit:
    """A word that the other person added goes to its language and meaning as we now call them."""
    names = {Action.RENAME_LANGUAGE: "language", Action.RENAME_MEANING: "meaning"}
    added = {own.words[0].word for own in ours if own.action == Action.ADD}

    def renamed(key: WordKey) -> WordKey:
        for own in ours if key not in source.keys and key not in added else ():
            if (kind := names.get(own.action)) and getattr(key, kind) == own.values[0]:
                key = key._replace(**{kind: own.values[1]})
        return key

    return edit.with_keys(renamed)


def _take(session: Session, file: EditedFile, view: str | None, remove_missing: bool) -> Imported:
    view = None if view == "expert" and not session.whole.cognate_set.any() else view
    compute = file.marked and bool(file.wordlist.cognate_set.any())
    missing: list[WordKey] = []

    def removals(editor: Editor) -> list[Edit]:
        rows = file.missing(editor.words) if file.marked or remove_missing else []
        deleted = file.deleted_rows()
        if remove_missing and deleted is not None and len(rows) > deleted:
            raise CogError(
                f"the file lacks {counted(len(rows), 'word')}, but only {deleted:,} rows were "
                "deleted. The others were added since the export. Remove words with --remove."
            )
        missing.extend(WordKey.of(editor.words, row) for row in rows if not remove_missing)
        return [editor.remove(row) for row in rows if remove_missing]

    stages: list[Callable[[Editor], Iterable[Edit]]] = [
        removals,
        *(functools.partial(stage, file) for stage in _STAGES),
    ]
    recorded = session.apply_in_stages(stages, view, compute)
    _note_differences(file, session.analysis(view, compute=False), _former_ipa(session))
    return Imported(recorded, file.objections, missing, (), file.marked)


def _former_ipa(session: Session) -> set[tuple[str, str]]:
    """The ids of edited words, with each IPA that an earlier export may have given them."""
    source, found = session.datasets.words.source, set()
    for edit in (e for e in session.log if e.action in (Action.FORM, Action.SEGMENTS, Action.ADD)):
        word = edit.words[0].word.id
        first = source.segments[source.places[word]] if word in source.places else ""
        found |= {(word, segments.replace(" ", "")) for segments in (first, edit.values[-1])}
    return found


def _note_differences(file: EditedFile, analysis: Analysis, former: set[tuple[str, str]]) -> None:
    now, named = analysis.wordlist, {(each.word, each.column) for each in file.objections}
    for line, row in file.rows(analysis).items():
        for column in words.COMPARED if file.marks[line] else ():
            differs = plain(getattr(file.words[line], column)) != plain(getattr(now, column)[row])
            followed = column == "segments" and file.changed(line, Cell.FORM)
            if differs and not followed and (file.keys[line], column) not in named:
                file.object_to(line, column.replace("_", " "), _UNCHANGED)
        ipa, segments = file.typed.get("IPA", ()), file.words[line].segments or ""
        spelled = None, segments.replace(" ", ""), now.segments[row].replace(" ", "")
        typed = ipa and ipa[line] not in spelled and (now.id[row], ipa[line]) not in former
        if typed and not file.changed(line, Cell.SEGMENTS):
            file.object_to(line, "IPA", "sounds are read from TOKENS, so change those")
        label = file.typed["SET_LABEL"][line] if "SET_LABEL" in file.typed else None
        if label and label != analysis.sets.labels[row] and file.changed(line, Cell.SET_LABEL):
            file.object_to(line, "set label", "a word is moved by the number of its set")
    for column, whole in (("cognate set", True), ("morpheme sets", False)):
        for line in memberships.differing_lines(file, analysis, whole):
            file.object_to(line, column, _UNCHANGED)


def _nearest_view(session: Session, file: EditedFile) -> str | None:
    """The usual sets or the inferred ones, whichever the file differs from less."""

    def distance(view: str | None) -> int:
        return len(memberships.differing_lines(file, session.analysis(view, compute=False), True))

    return min([None, VIEWS[1]] if session.proposals.latest() else [None], key=distance)
