"""Print edits, what came of reading a file of them, and the words that most need one."""

import itertools
from collections.abc import Sequence

import numpy as np

from cogsuite.arrays import Flags
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, print_rows
from cogsuite.edits.edit import Edit
from cogsuite.edits.logs import COLUMNS, log_row
from cogsuite.errors import counted, listed
from cogsuite.review.neighbours import rough_distances
from cogsuite.review.rivals import nearest_rivals
from cogsuite.workflows.files.imports import Imported
from cogsuite.workflows.sessions.session import Session

# A table for reading leaves out the time and what only a replay needs.
_FOR_PROGRAMS = ("time", "step", "details")
_ALWAYS_SHOWN = COLUMNS[:6]


def print_edits(session: Session, edits: Sequence[Edit], verb: str, style: Format) -> None:
    columns = dict(zip(COLUMNS, zip(*map(log_row, edits), strict=True), strict=False))
    shown = [
        name
        for name in COLUMNS
        if style is not Format.TABLE
        or name in _ALWAYS_SHOWN
        or (name not in _FOR_PROGRAMS and any(columns.get(name, ())))
    ]
    print_rows(shown, zip(*(columns.get(name, ()) for name in shown), strict=True), style)
    note(f"{verb} {counted(len(edits), 'edit')}.")
    if idle := [str(edit.number) for edit in edits if session.datasets.words.is_idle(edit)]:
        note(f"Kept but idle, as their words are not in the dataset: {listed(idle)}.")


def print_imported(session: Session, imported: Imported, style: Format) -> None:
    if not imported.marked:
        note("The file has no column AS_EXPORTED, so all that differs from the analysis counts.")
    print_edits(session, imported.edits, "Recorded", style)
    by_cause = sorted(imported.objections, key=lambda each: (each.cause, each.column))
    for (cause, column), cells in itertools.groupby(
        by_cause, lambda each: (each.cause, each.column)
    ):
        note(
            f"Did not take the {column} of {', '.join(str(each.word) for each in cells)}: {cause}."
        )
    if imported.missing:
        words = listed(map(str, imported.missing))
        note(f"The file has no row for {words}. They stay, unless you add --remove-missing.")
    if imported.unread:
        note(f"Did not take these columns, as no edit keeps them: {', '.join(imported.unread)}.")
    if undone := [str(edit.number) for edit in imported.undone]:
        note(f"Passed over the edits that were undone or overruled here: {listed(undone)}.")
    for theirs, ours in imported.conflicts:
        by = f" by {theirs.author}" if theirs.author else ""
        note(
            f'Conflict: "{theirs}"{by} would undo your edit {ours.number}, "{ours}". Yours stands. '
            f"--redo {theirs.number} takes theirs."
        )


def print_doubtful(
    session: Session, view: str | None, wanted: Flags, top: int, style: Format
) -> None:
    """Print the `top` words of whose set the machine is least sure, each with a rival.

    If the source has coded every word, the sets are those that the machine finds without it.
    """
    sets = session.analysis(view or ("inferred" if session.whole.cognate_set.all() else None)).sets
    session.commit()
    words, rows = sets.wordlist, []

    def cite(row: int) -> str:
        return f"{words.language_names[row]}:{words.form[row]}"

    order = np.argsort(sets.confidence, kind="stable")
    doubtful = order[(wanted & (sets.confidence >= 0) & ~sets.corrected)[order]][:top].tolist()
    rivals = nearest_rivals(sets, doubtful, rough_distances(sets))
    for row, rival in zip(doubtful, rivals, strict=True):
        together = (sets.numbers == sets.numbers[row]) & (words.meaning == words.meaning[row])
        mates = [mate for mate in np.flatnonzero(together).tolist() if mate != row]
        word = words.id[row], words.meaning_names[row], words.language_names[row], words.form[row]
        company = None if rival is None else cite(rival), listed(map(cite, mates), 2)
        rows.append((*word, float(sets.confidence[row]), sets.labels[row], *company))
    columns = ["word_id", "meaning", "language", "form", "confidence", "cognate_set"]
    print_rows([*columns, "most_like", "set_with"], rows, style)
