"""Add to a session's log, and move back and forth in it. The caller holds the transaction."""

import os
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

from cogsuite.edits.edit import RENAMINGS, Edit
from cogsuite.edits.logs import require_whole
from cogsuite.edits.renamings import first_to_give, with_other_name
from cogsuite.edits.words import edit_words
from cogsuite.errors import CogError
from cogsuite.wordlist.words import Wordlist
from cogsuite_store.edits import HELD_BACK, Entry, append_entries, numbered, rewrite_entries
from cogsuite_store.results import now

if TYPE_CHECKING:
    from cogsuite.workflows.sessions.session import Session


def default_author() -> str | None:
    return os.environ.get("COG_AUTHOR") or None


def append(
    session: "Session", edits: Sequence[Edit], step: int | None = None, held: Sequence[Edit] = ()
) -> list[Edit]:
    """Record edits as a new step, or as more of one. Those `held` back are recorded as undone."""
    if not edits:
        return []
    signed = [e if e.time else replace(e, author=e.author or session.author) for e in edits]
    recorded = numbered(session.store, list(map(require_whole, signed)), step)
    held_back, name = set(map(id, held)), session.whole.name
    entries = [
        Entry(name, new, HELD_BACK if id(old) in held_back else None)
        for old, new in zip(edits, recorded, strict=True)
    ]
    append_entries(session.store, entries)
    session.revise_log([*session.datasets.entries, *entries])
    return recorded


def undo(session: "Session", numbers: Sequence[int | range]) -> list[Edit]:
    standing = [entry for entry in session.datasets.entries if not entry.undone]
    if not numbers and not standing:
        raise CogError(f"{session.whole.name} has no edit to undo.")
    last = [entry for entry in standing if entry.edit.step == standing[-1].edit.step]
    return _mark(session, _chosen(session, standing, numbers, "edit") or last, now())


def redo(session: "Session", numbers: Sequence[int | range]) -> list[Edit]:
    undone = [entry for entry in session.datasets.entries if entry.undone]
    latest = max((entry.undone for entry in undone if entry.undone), default=HELD_BACK)
    if not numbers and latest == HELD_BACK:
        raise CogError(f"{session.whole.name} has no edit to redo.")
    last = [entry for entry in undone if entry.undone == latest]
    return _mark(session, _chosen(session, undone, numbers, "undone edit") or last, None)


def _chosen(
    session: "Session", entries: list[Entry], numbers: Sequence[int | range], noun: str
) -> list[Entry]:
    spans = [each if isinstance(each, range) else range(each, each + 1) for each in numbers]
    for span in spans:
        if not any(entry.edit.number in span for entry in entries):
            raise CogError(
                f"{session.whole.name} has no {noun} {span.start}. The log numbers them."
            )
    return [entry for entry in entries if any(entry.edit.number in span for span in spans)]


def _mark(session: "Session", entries: list[Entry], undone: datetime | None) -> list[Edit]:
    before, numbers = session.datasets.entries, {entry.edit.number for entry in entries}
    log, places = list(before), [n for n, each in enumerate(before) if each.edit.number in numbers]
    # Renamings build on each other, so they are taken back from the last one.
    for place in reversed(places) if undone else places:
        log[place] = log[place]._replace(undone=undone)
        if log[place].edit.action in RENAMINGS:
            _follow_renaming(log, place, session.datasets.words.source, before[place].undone)
    changed = [new for new, old in zip(log, before, strict=True) if new != old]
    rewrite_entries(session.store, changed)
    session.revise_log(log)
    return [entry.edit for entry in entries]


def _follow_renaming(
    log: list[Entry], place: int, source: Wordlist, since: datetime | None
) -> None:
    """Have the edits after a renaming use the name that counts, now that it is undone or redone.

    One that is redone had been undone `since` some time.
    """
    _, renaming, undone = log[place]
    kind, (old, new) = RENAMINGS[renaming.action], renaming.values
    earlier = edit_words(source, [entry.edit for entry in log[:place] if not entry.undone])
    in_use = getattr(earlier.wordlist, f"{kind}s")
    if old in in_use and old != new:
        _refuse_merge(log, place, source, new in in_use, since)
    if undone and new in in_use:
        return  # It had merged two, and the later edits stay with the one that owns the name.
    later, names = log[place + 1 :], (new, old) if undone else (old, new)
    idle = {entry.edit.number for entry in later if entry.undone}
    edits = with_other_name([entry.edit for entry in later], kind, *names, source, idle)
    log[place + 1 :] = [entry._replace(edit=e) for entry, e in zip(later, edits, strict=True)]


def _refuse_merge(
    log: list[Entry], place: int, source: Wordlist, merges: bool, since: datetime | None
) -> None:
    """Refuse to undo or redo a renaming if that merges two names which the user had kept apart.

    It `merges` if its new name is in use at its place in the log.
    """
    _, renaming, undone = log[place]
    kind, (old, new) = RENAMINGS[renaming.action], renaming.values
    name, other = (old, None if merges else new) if undone else (new, old)
    doing = "taking" if undone else "putting"
    cause = f'{doing} back edit {renaming.number} would merge two {kind}s as "{name}".'
    if merges and not undone:
        for _, edit, when in log[:place]:
            freed = edit.action == renaming.action and edit.values[0] == new
            if freed and when and when > _time_of(renaming):
                raise CogError(
                    f'{cause} First put back "{edit}", with cog judge --redo {edit.number}.'
                )
        return
    later = (entry.edit for entry in log[place + 1 :] if not entry.undone)
    taker = first_to_give(later, kind, name, other, source)
    # An edit that was made while the renaming was in force had meant to merge the two.
    if taker and not (since and _time_of(taker) < since):
        raise CogError(f'{cause} First take back "{taker}", with cog judge --undo {taker.number}.')


def _time_of(edit: Edit) -> datetime:
    return datetime.fromisoformat(edit.time) if edit.time else datetime.min
