"""The whole job of `cog loans`: from a session's words to stored loans, and to the user's edits."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from cogsuite.contact.loans import Loans
from cogsuite.contact.search import DEFAULT_LOAN_FINDER, find_loans
from cogsuite.edits.edit import Action, Edit
from cogsuite.edits.editor import Editor
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.workflows.sessions.session import Session
from cogsuite_store.tables import save_table


@dataclass(frozen=True)
class LoanRequest:
    """The options of `cog loans`. With no `sets`, it infers some that owe nothing to coding."""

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
    analysis = session.analysis(request.sets) if request.sets else None
    question = donors, request.within, request.threshold, analysis.sets if analysis else None
    loans = find_loans(session.wordlist, *question, scoring, method)
    options = {**vars(request), "donors": donors, "method": method.name}
    provenance = session.provenance(options, [scoring], [method], analysis)
    session.keep(save_table, "loans", without_refused(loans, session).table(), provenance)
    return loans


def without_refused(loans: Loans, session: Session) -> Loans:
    """Leave out the words of which the user last said that they are no loans."""
    words, id_of = loans.wordlist, session.datasets.words.id_of
    edits = (edit for edit in session.log if edit.action == Action.INHERITED)
    refused = {id_of(member.word) for edit in edits for member in edit.words}
    kept = (
        loan for loan in loans.found if words.loan[loan.word] or words.id[loan.word] not in refused
    )
    return replace(loans, found=tuple(kept))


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
