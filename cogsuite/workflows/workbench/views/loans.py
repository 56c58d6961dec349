"""The likely loans, to accept or refuse."""

from dataclasses import replace

import numpy as np

from cogsuite.contact.loans import Loans
from cogsuite.edits.analysis import Decider
from cogsuite.edits.edit import Edit
from cogsuite.edits.editor import Editor
from cogsuite.io.tables import Table
from cogsuite.workflows.steps.loans import LoanRequest, accepting, loans_of, without_refused
from cogsuite.workflows.workbench.notes import notes_of
from cogsuite.workflows.workbench.snapshot import Snapshot

# The search takes about a second for each thousand words, which a run should not wait long for.
_MOST_WORDS_IN_A_REPORT = 3_000


def answer(snapshot: Snapshot, donor: str | None = None, within: bool = False) -> dict[str, object]:
    loans, notes = _loans(snapshot, donor, within)
    words = loans.wordlist
    found = [
        {
            "word": words.id[loan.word],
            "source": None if loan.source is None else words.id[loan.source],
            "donor": loans.donor(loan),
            "probability": round(loan.probability, 2),
            "evidence": loan.evidence,
            "marked": words.loan[loan.word],
        }
        for loan in sorted(loans.found, key=lambda loan: (words.loan[loan.word], -loan.probability))
    ]
    summaries = {"routes": _rows(loans.by_language()), "meanings": _rows(loans.by_meaning())}
    return {"loans": found, "notes": notes, **summaries}


def held(snapshot: Snapshot) -> list[dict[str, object]]:
    """Put the loans in a report only for a short list of several families.

    The leads within a family are too weak to be shown unasked.
    """
    words = snapshot.wordlist
    families = {words.metadata.language(name).family for name in words.languages} - {None}
    return [{}] if len(families) > 1 and len(words) <= _MOST_WORDS_IN_A_REPORT else []


def accept_loans(
    snapshot: Snapshot, words: list[str], donor: str | None = None, within: bool = False
) -> list[Edit]:
    return accepting(Editor(snapshot.analysis), _loans(snapshot, donor, within)[0], set(words))


def refuse_loan(snapshot: Snapshot, word: str) -> list[Edit]:
    return [Editor(snapshot.analysis).inherited(word)]


EDITS = {"accept_loans": accept_loans, "refuse_loan": refuse_loan}


def _loans(snapshot: Snapshot, donor: str | None, within: bool) -> tuple[Loans, list[str]]:
    """Return the likely loans, and the notes of the search.

    The search reads no marks, so it is kept until a word, a family or a user's set changes.
    """
    session, request = snapshot.session(), LoanRequest([donor] if donor else [], within)
    words = session.wordlist
    families = tuple(words.metadata.language(name).family for name in words.languages)
    by_user = snapshot.analysis.decided_by == Decider.USER
    placed = np.where(by_user, snapshot.analysis.sets.labels, "")
    columns = words.id, words.language_names, words.meaning_names, words.segments, placed
    key = "loans", donor, within, families, *(hash(tuple(own.tolist())) for own in columns)

    def search() -> tuple[Loans, list[str]]:
        with notes_of("cogsuite.contact.families", "cogsuite.contact.search") as notes:
            return loans_of(session, request), notes

    found, notes = snapshot.lasting(key, search)
    return without_refused(replace(found, wordlist=words), session), notes


def _rows(table: Table) -> list[dict[str, object]]:
    cells = zip(*(column.tolist() for column in table.values()), strict=True)
    return [dict(zip(table, row, strict=True)) for row in cells]
