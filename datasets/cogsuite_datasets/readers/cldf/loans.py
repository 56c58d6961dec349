"""The loans of a CLDF dataset: in its forms, its BorrowingTable, or IE-CoR's table of events."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cogsuite.plugin import tidy
from cogsuite_datasets.readers.annotations import parse_certainty
from cogsuite_datasets.readers.cells import mapped
from cogsuite_datasets.readers.cldf.tables import Dataset, Table
from cogsuite_datasets.readers.cldf.terms import LOAN_EVENTS
from cogsuite_datasets.readers.codes import is_yes

# What a bare "uncertain" counts for: the middle of WOLD's scale, its "perhaps borrowed".
_UNCERTAIN = 0.5


class Loan(NamedTuple):
    """The fields of a `Word` that are about borrowing."""

    loan: bool = False
    donor: str | None = None
    donor_form: str | None = None
    loan_certainty: float = 1.0

    def filled(self, other: "Loan") -> "Loan":
        certainty = self.loan_certainty if self.loan_certainty < 1 else other.loan_certainty
        return Loan(
            self.loan, self.donor or other.donor, self.donor_form or other.donor_form, certainty
        )


def loans_of(dataset: Dataset, languages: Sequence[str]) -> dict[int, Loan]:
    """What is said of borrowing, by row of the forms. `languages` has the name for each row."""
    forms = dataset.table("FormTable")
    marks, found = forms.get("Loan"), dict[int, Loan]()
    for row, (mark, yes, said) in enumerate(
        zip(marks, mapped(is_yes, marks), _said(forms), strict=True)
    ):
        if yes or said.donor or said.donor_form:
            found[row] = said._replace(loan=yes or (not mark and is_yes(said.donor or "yes")))
    places = {own: place for place, own in enumerate(forms.get("ID"))}
    borrowed = _borrowings(dataset, places, languages)
    found |= {row: each.filled(found.get(row, Loan())) for row, each in borrowed.items()}
    if forms.find("As_Exported"):
        # An export of ours marks every loan, so whoever edited it has taken this one back.
        found |= {row: Loan() for row in borrowed if marks[row].casefold() == "false"}
    events = parallel_events(dataset)
    if events and (cognates := dataset.find("CognateTable")):
        pairs = zip(cognates.get("Form_ID"), cognates.get("Cognateset_ID"), strict=True)
        for form, own in dict(reversed(list(pairs))).items():
            if own in events and form in places and not marks[places[form]]:
                found.setdefault(places[form], events[own])
    return found


def parallel_events(dataset: Dataset) -> dict[str, Loan]:
    """Return the loan of each set whose members IE-CoR says were borrowed one by one.

    Its other events are loans into an ancestor, from which the words were then inherited.
    """
    if not (events := dataset.find(LOAN_EVENTS)):
        return {}
    rows = zip(
        events.get("Cognateset_ID"), events.get("Parallel_loan_event"), _said(events), strict=True
    )
    return {own: _questioned(said) for own, flag, said in rows if own and is_yes(flag)}


def _questioned(said: Loan) -> Loan:
    if said.donor and said.donor.startswith("?"):
        return said._replace(donor=said.donor.lstrip("? ") or None, loan_certainty=_UNCERTAIN)
    return said


def _borrowings(
    dataset: Dataset, places: dict[str, int], languages: Sequence[str]
) -> dict[int, Loan]:
    """Read the BorrowingTable.

    Of several rows for one word, as for a chain of donors, use the first.
    """
    if not (table := dataset.find("BorrowingTable")):
        return {}
    forms, found = dataset.table("FormTable").get("Form"), dict[int, Loan]()
    rows = zip(
        table.require("Target_Form_ID"), table.get("Source_Form_ID"), _said(table), strict=True
    )
    for row, (target, source, said) in enumerate(rows):
        if target not in places:
            raise table.error(f'no form has the ID "{target}". Mend it, or remove the row.', row)
        if (place := places.get(source)) is not None:
            said = said.filled(Loan(True, languages[place] or None, tidy(forms[place]) or None))
        found.setdefault(places[target], said)
    return found


def _said(table: Table) -> Iterator[Loan]:
    """Yield the donor, source word and certainty in each row of a table."""
    cells = zip(*map(table.get, ("Donor", "Donor_Form", "Loan_Certainty")), strict=True)

    def loan(row: tuple[str, ...]) -> Loan:
        return Loan(True, tidy(row[0]) or None, tidy(row[1]) or None, _certainty(row[2]))

    return iter(mapped(loan, list(cells)))


def _certainty(cell: str) -> float:
    """The column may also just say whether the loan is certain."""
    if (certainty := parse_certainty(cell)) is not None:
        return certainty
    return 1.0 if not cell or is_yes(cell) else _UNCERTAIN
