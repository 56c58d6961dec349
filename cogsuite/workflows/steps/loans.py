"""The whole job of `cog loans`: from a session's words to stored loans, and to the user's edits."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from cogsuite.contact.evidence import Loan
from cogsuite.contact.loans import Loans
from cogsuite.contact.search import DEFAULT_LOAN_FINDER, find_loans
from cogsuite.edits.analysis import Decider
from cogsuite.edits.edit import Action, Edit
from cogsuite.edits.editor import Editor
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.workflows.sessions.session import Session
from cogsuite_store.tables import save_table


@dataclass(frozen=True)
class LoanRequest:
    """The options of `cog loans`. With no `sets`, no coding of the source's is read."""

    donors: Sequence[str] = ()
    within: bool = False
    threshold: float | None = None
    sets: str | None = None
    model: str | None = None
    method: Method | str = DEFAULT_LOAN_FINDER


def loans_of(session: Session, request: LoanRequest) -> Loans:
    """Find the loans, and have the session keep those that the user has not refused."""
    donors = list(map(session.whole.language_named, request.donors))
    if donors and session.languages:
        session.select([*session.languages, *donors], session.exclude)
    method, scoring = find("loan finder", request.method), session.scoring(request.model)
    placed = (session.analysis("inferred", compute=False).decided_by == Decider.USER).any()
    analysis = session.analysis(request.sets or "inferred") if request.sets or placed else None
    question = donors, request.within, request.threshold, analysis.sets if analysis else None
    loans = find_loans(session.wordlist, *question, scoring, method)
    options = {**vars(request), "donors": donors, "method": method.name}
    provenance = session.provenance(options, [scoring], [method], analysis)
    session.keep(save_table, "loans", without_refused(loans, session).table(), provenance)
    return loans


def without_refused(loans: Loans, session: Session) -> Loans:
    """Leave out what the user has denied: that a word is a loan, or that it went this way."""
    words, id_of = loans.wordlist, session.datasets.words.id_of
    said = {
        id_of(member.word): edit
        for edit in session.datasets.edits
        if edit.action in (Action.LOAN, Action.INHERITED)
        for member in edit.words
    }

    def is_denied(loan: Loan) -> bool:
        if own := said.get(words.id[loan.word]):
            return own.action == Action.INHERITED and not words.loan[loan.word]
        if loan.source is None or words.id[loan.source] not in said:
            return False
        return bool(words.donor[loan.source] == words.language_names[loan.word])

    return replace(loans, found=tuple(loan for loan in loans.found if not is_denied(loan)))


def accepting(editor: Editor, loans: Loans, ids: Collection[str] | None = None) -> list[Edit]:
    """The edits that mark the loans, or those with some ids. A word that is marked stays so."""
    words, edits = loans.wordlist, []
    for loan in loans.found:
        word = words.id[loan.word]
        if (ids is None or word in ids) and not editor.words.loan[editor.words.places[word]]:
            source = "" if loan.source is None else words.form[loan.source]
            row = editor.words.places[word]
            edits.append(editor.loan(row, loans.donor(loan), source, round(loan.probability, 2)))
    return edits
