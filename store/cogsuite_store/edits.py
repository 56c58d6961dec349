"""Store the log of the user's edits. An edit that is undone stays in it, to be redone."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import texts
from cogsuite.edits.edit import OF_SETS, Action, Edit
from cogsuite.edits.exports.rows import LastRead
from cogsuite.edits.logs import details_of, from_details
from cogsuite_store.results import now
from cogsuite_store.store import Store, insert, insert_row

# The time of undoing for an edit that was never in force, and that a plain redo must pass over.
HELD_BACK = datetime.min
# So many readings of one file are remembered, for a user who undoes the last ones.
_READINGS_KEPT = 3


class Entry(NamedTuple):
    """An edit to a dataset, with the time when it was `undone`, if it was."""

    dataset: str
    edit: Edit
    undone: datetime | None = None


def load_log(store: Store, datasets: Sequence[str]) -> list[Entry]:
    if not store.exists:
        return []
    with store.reading() as connection:
        rows = connection.execute(
            """SELECT dataset, undone, action, details, number, step, created, author, note
            FROM cog_private.edits WHERE dataset IN ? ORDER BY number""",
            [list(datasets)],
        ).fetchall()
    return [
        Entry(name, Edit(Action(action), *from_details(details), n, step, _text(time), *by), undone)
        for name, undone, action, details, n, step, time, *by in rows
    ]


def numbered(store: Store, edits: Sequence[Edit], step: int | None = None) -> list[Edit]:
    """Give edits their numbers, as one step or as more of one, and a time to any that has none."""
    with store.writing() as connection:
        sql = "SELECT nextval('cog_private.correction_numbers') FROM range(?) ORDER BY 1"
        numbers = [number for (number,) in connection.execute(sql, [len(edits)]).fetchall()]
    # No two edits have one time, so that an edit is known by it in any store.
    start, tick = now(), timedelta(microseconds=1)
    return [
        replace(edit, number=n, step=step or numbers[0], time=edit.time or _text(start + k * tick))
        for k, (edit, n) in enumerate(zip(edits, numbers, strict=True))
    ]


def append_entries(store: Store, entries: Sequence[Entry]) -> None:
    edits = [entry.edit for entry in entries]
    columns = {
        "dataset": texts(entry.dataset for entry in entries),
        "undone": texts(_text(entry.undone) if entry.undone else None for entry in entries),
        "action": texts(edit.action.value for edit in edits),
        "of_sets": np.array([edit.action in OF_SETS for edit in edits]),
        "details": texts(map(details_of, edits)),
        "created": texts(edit.time for edit in edits),
        **{name: np.array([getattr(e, name) for e in edits]) for name in ("number", "step")},
        **{name: texts(getattr(e, name) for e in edits) for name in ("author", "note")},
    }
    with store.writing() as connection:
        insert(connection, "edits", columns)


def rewrite_entries(store: Store, entries: Sequence[Entry]) -> None:
    """Store entries in place of those with their numbers."""
    if entries:
        with store.writing() as connection:
            numbers: Collection[int] = [entry.edit.number for entry in entries]
            connection.execute("DELETE FROM cog_private.edits WHERE number IN ?::INT[]", [numbers])
            append_entries(store, entries)


def save_last_read(store: Store, dataset: str, path: str, step: int, marks: LastRead) -> None:
    """Note how an edited export was when it gave the edits of a step."""
    with store.writing() as connection:
        row = {"dataset": dataset, "path": path, "step": step, "marks": json.dumps(marks)}
        insert_row(connection, "files_read", **row)
        connection.execute(
            """DELETE FROM cog_private.files_read WHERE dataset = $1 AND path = $2 AND step NOT IN
            (SELECT step FROM cog_private.files_read WHERE dataset = $1 AND path = $2
            ORDER BY step DESC LIMIT $3)""",
            [dataset, path, _READINGS_KEPT],
        )


def load_last_read(store: Store, dataset: str, path: str) -> LastRead:
    """Return how an edited export was when it last gave edits that have not been undone."""
    with store.reading() as connection:
        row = connection.execute(
            """SELECT marks FROM cog_private.files_read WHERE dataset = ? AND path = ?
            AND step IN (SELECT step FROM cog_private.edits WHERE undone IS NULL)
            ORDER BY step DESC LIMIT 1""",
            [dataset, path],
        ).fetchone()
    return json.loads(row[0]) if row else {}


def _text(time: datetime) -> str:
    return time.isoformat(" ", "microseconds")
