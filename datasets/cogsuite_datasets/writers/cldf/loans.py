"""Bring a CLDF dataset's loans into line with a wordlist."""

from collections.abc import Mapping

from cogsuite.plugin import Wordlist
from cogsuite_datasets.readers.cldf.details import names_of_forms
from cogsuite_datasets.readers.cldf.loans import Loan, loans_of, parallel_events
from cogsuite_datasets.readers.cldf.tables import Dataset, Table, unused
from cogsuite_datasets.writers.cldf.keys import prune
from cogsuite_datasets.writers.columns import text_of


def write_loans(dataset: Dataset, wordlist: Wordlist, rows: list[int]) -> None:
    """Write the loans that the dataset does not imply, now that its forms and sets are written.

    A loan of which more is known than that it is one has a row in the BorrowingTable.
    """
    forms = dataset.table("FormTable")
    said = loans_of(dataset, names_of_forms(dataset, "Language_ID"))
    fields = (getattr(wordlist, name).tolist() for name in Loan._fields)
    loans = dict(zip(rows, map(Loan, *fields), strict=True))
    changed = {row: each for row, each in loans.items() if each != said.get(row, Loan())}
    marked = changed if forms.find("Loan") or parallel_events(dataset) else loans
    forms.put("Loan", {row: str(each.loan).lower() for row, each in marked.items()})
    # A word may have a donor and yet be no loan, if only a morpheme of it was borrowed.
    _write_details(forms, {row: Loan() if each.loan else each for row, each in changed.items()})
    ids = forms.get("ID")
    borrowed = {ids[row]: each for row, each in changed.items()}
    if dataset.find("BorrowingTable") is not None or any(
        each.loan and each != Loan(True) for each in changed.values()
    ):
        keys = zip(wordlist.language_names, wordlist.form, strict=True)
        _write_borrowings(
            dataset, borrowed, dict(zip(keys, (ids[row] for row in rows), strict=True))
        )


def _write_borrowings(
    dataset: Dataset, loans: Mapping[str, Loan], ids: Mapping[tuple[str | None, str | None], str]
) -> None:
    """`loans` goes by the form's ID, and `ids` has the ID of each language's form."""
    table = dataset.table("BorrowingTable")
    table.column("Target_Form_ID")
    targets = enumerate(table.get("Target_Form_ID"))
    prune(dataset, table, [row for row, own in targets if own in loans and not loans[own].loan])
    rows = {own: row for row, own in reversed(list(enumerate(table.get("Target_Form_ID"))))}
    taken = set(table.get("ID"))
    new = [own for own, each in loans.items() if each.loan and own not in rows]
    rows |= dict(zip(new, table.add(len(new)), strict=True))
    table.put("ID", {rows[own]: unused(own, taken) for own in new})
    table.put("Target_Form_ID", {rows[own]: own for own in new})
    changed = {rows[own]: each for own, each in loans.items() if each.loan}
    table.put("Source_Form_ID", {r: ids.get((e.donor, e.donor_form)) for r, e in changed.items()})
    _write_details(table, changed)


def _write_details(table: Table, loans: Mapping[int, Loan]) -> None:
    table.put("Donor", {row: each.donor for row, each in loans.items()})
    table.put("Donor_Form", {row: each.donor_form for row, each in loans.items()})
    sure = {row: each.loan_certainty for row, each in loans.items()}
    table.put("Loan_Certainty", {row: text_of(n) if n < 1 else None for row, n in sure.items()})
