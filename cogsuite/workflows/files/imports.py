"""Bring edits into a session from a file: an edited export, or a log."""

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cogsuite.edits.analysis import found_again
from cogsuite.edits.edit import RENAMINGS, Action, Edit
from cogsuite.edits.editor import Editor
from cogsuite.edits.exports import alignments, languages, leftovers, memberships, remarks, words
from cogsuite.edits.exports.blanks import without_na
from cogsuite.edits.exports.file import EditedFile, Objection
from cogsuite.edits.logs import is_log, parse_log
from cogsuite.edits.merging import Conflict, conflicts, in_our_terms
from cogsuite.edits.renamings import with_other_name
from cogsuite.errors import CogError, counted
from cogsuite.io.sources import Source
from cogsuite.wordlist.identity import WordKey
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
    languages.details,
    memberships.memberships,
    memberships.confirmations,
    alignments.alignments,
    remarks.remarks,
)


@dataclass(frozen=True)
class Imported:
    """The `edits` that a file gave, and all of it that the analysis does not follow.

    `objections` are the cells of an export that were not taken, and `missing` the words whose
    rows it lacks. `conflicts` are the edits of a log that were held back, as undone. Without
    `marked`, a table did not say what had been exported, and was compared with the analysis.
    `unread` has the columns that no edit keeps, and `undone` the edits of a log that had been
    undone here, or held back before.
    """

    edits: Sequence[Edit]
    objections: Sequence[Objection] = ()
    missing: Sequence[WordKey] = ()
    conflicts: Sequence[Conflict] = ()
    marked: bool = True
    unread: Sequence[str] = ()
    undone: Sequence[Edit] = ()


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
    notation = given.reading.notation or session.whole.notation
    reading = without_na(given.reading, notation)
    as_read = reading is given.reading and notation is given.wordlist.notation
    log = [entry.edit for entry in session.datasets.entries]
    file = EditedFile(given.wordlist if as_read else reading.wordlist(notation), reading, log)
    file.match(session.datasets.words)
    if not file.ids:
        raise CogError(f"none of the words of {path} are in {session.whole.name}.")
    if len(shuffled := file.shuffled()) > 1:
        raise CogError(
            f"in {path}, the cells of AS_EXPORTED belong to other rows, as that of "
            f"{file.keys[shuffled[0]]} does. This happens when only some columns are sorted. "
            "Undo that in the spreadsheet. Nothing was recorded."
        )
    place = session.store, session.whole.name, str(source.path.resolve())
    file.go_on_from(load_last_read(*place), session.whole)
    view = sets or (file.view if file.tells_view else _nearest_view(session, file))
    with session.editing():
        imported = _take(session, file, view, remove_missing)
        if imported.edits and file.marked:
            save_last_read(*place, imported.edits[0].step, file.as_read())
    return replace(imported, unread=leftovers.unread_columns(file, reading.unread_columns))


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
        entries, shared = session.datasets.entries, {edit.time for edit in theirs}
        ours = [edit for edit in session.log if edit.time not in shared]
        theirs = in_our_terms(theirs, session.datasets.words, [e.edit for e in entries], ours)
        theirs = _without_refused_names(session, theirs, ours)
        known = {entry.edit.time for entry in entries}
        new = [e for e in theirs if (e.time not in known if e.time else e not in session.log)]
        found = _conflicts(session, ours, new)
        recorded = history.append(session, new, held=[each.theirs for each in found])
    numbered = dict(zip(map(id, new), recorded, strict=True))
    held = [each._replace(theirs=numbered.pop(id(each.theirs))) for each in found]
    undone = [entry.edit for entry in entries if entry.undone and entry.edit.time in shared]
    return Imported(list(numbered.values()), conflicts=held, undone=undone)


def _conflicts(session: Session, ours: Sequence[Edit], theirs: Sequence[Edit]) -> list[Conflict]:
    if not ours:
        return []
    session.analysis()
    sets = session.layers(session.clustering(), None).sets
    assert sets, "the analysis is laid out"
    return conflicts(session.datasets.words, sets, ours, theirs)


def _without_refused_names(
    session: Session, theirs: Sequence[Edit], ours: Sequence[Edit]
) -> list[Edit]:
    """Where a renaming of theirs is undone here or will be held back, use our name after it."""
    edits, words = list(theirs), session.datasets.words
    undone = {entry.edit.time: entry.undone for entry in session.datasets.entries}
    for place in (n for n, edit in enumerate(theirs) if edit.action in RENAMINGS):
        edit = edits[place]
        kind, (old, new) = RENAMINGS[edit.action], edit.values
        refused = undone[edit.time] if edit.time in undone else _conflicts(session, ours, [edit])
        if refused and new not in getattr(words.wordlist, f"{kind}s"):
            edits[place + 1 :] = with_other_name(edits[place + 1 :], kind, new, old, words.source)
    return edits


def _take(session: Session, file: EditedFile, view: str | None, remove_missing: bool) -> Imported:
    view = None if view == "expert" and not session.whole.cognate_set.any() else view
    compute = file.marked and bool(file.wordlist.cognate_set.any())
    missing: list[WordKey] = []

    def removals(editor: Editor) -> list[Edit]:
        file.fill_absent_columns(editor.analysis)
        rows = file.missing(editor.words) if file.marked or remove_missing else []
        deleted = file.deleted_rows()
        if remove_missing and deleted is not None and len(rows) > deleted:
            raise CogError(
                f"the file lacks {counted(len(rows), 'word')}, but only {deleted:,} of its rows "
                "had been deleted. The others were not in the export. Remove words with --remove."
            )
        missing.extend(WordKey.of(editor.words, row) for row in rows if not remove_missing)
        return [editor.remove(row) for row in rows if remove_missing]

    stages: list[Callable[[Editor], Iterable[Edit]]] = [
        removals,
        *(functools.partial(stage, file) for stage in _STAGES),
    ]
    recorded = session.apply_in_stages(stages, view, compute)
    analysis, source = session.analysis(view, compute=False), session.datasets.words.source
    leftovers.object_to_differences(file, analysis, source, session.log)
    return Imported(recorded, list(file.objections), missing, (), file.marked)


def _nearest_view(session: Session, file: EditedFile) -> str | None:
    """The usual sets or the inferred ones, whichever the file differs from less."""

    def distance(view: str | None) -> int:
        return len(memberships.differing_lines(file, session.analysis(view, compute=False), True))

    return min([None, VIEWS[1]] if session.proposals.latest() else [None], key=distance)
