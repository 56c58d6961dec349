"""Find the borrowed words of a wordlist."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cogsuite.arrays import Flags, Ints
from cogsuite.cognates.sets import CognateSets
from cogsuite.contact.evidence import Contact, Loan
from cogsuite.contact.families import families_of
from cogsuite.contact.loans import Loans
from cogsuite.errors import CogError, TooLargeError, require_type
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.scoring.scoring import Scoring
from cogsuite.wordlist.coding import UNCODED
from cogsuite.wordlist.metadata import Metadata
from cogsuite.wordlist.order import in_content_order
from cogsuite.wordlist.words import Wordlist

log = logging.getLogger(__name__)

DEFAULT_LOAN_FINDER = "evidence"
# The least probability that is listed. Where the probabilities are true ones, the F-score is best
# at half of itself (Lipton et al. 2014), and loans within a family are the hardest to be sure of.
FROM_A_DONOR, BETWEEN_FAMILIES, WITHIN_A_FAMILY = 0.4, 0.4, 0.1
MOST_PAIRS = 15_000_000
_LEAST_RELATIVES = 3


def find_loans(
    wordlist: Wordlist,
    donors: Sequence[str] = (),
    within: bool = False,
    threshold: float | None = None,
    sets: CognateSets | None = None,
    scoring: Scoring | None = None,
    method: Method | str = DEFAULT_LOAN_FINDER,
) -> Loans:
    """Find the loans from some `donors`, or else between the families of the languages.

    If there is one family, or `within` is true, it finds the loans within each. That goes by the
    machine's cognate sets, unless others are given. No coding and no mark of a loan is read.

    >>> find_loans(words, donors=["French"]).table()["form"]
    """
    require_type(wordlist, Wordlist)
    if threshold is not None and not 0 < threshold <= 1:
        raise CogError(f"the threshold option is a probability above 0, unlike {threshold}.")
    named = list(map(wordlist.language_named, [donors] if isinstance(donors, str) else donors))
    words, given = _spoken(wordlist, named)
    if len(set(named)) == len(words.languages):
        raise CogError("every language is a donor, so none is left to borrow. Name fewer.")
    method, lending = find("loan finder", method), np.isin(words.languages, named)
    scoring = scoring or Scoring.default(words.notation)
    families, found = families_of(words, lending, scoring), list[Loan]()
    numbers = None if sets is None else _own_sets(sets.restricted_to(wordlist).numbers)[given]
    for chosen, inside in _searches(words, families, lending, within):
        rows = np.flatnonzero(chosen[words.language])
        part = replace(words.take(rows), metadata=Metadata(meanings=words.metadata.meanings))
        _require_tractable(part)
        usual = WITHIN_A_FAMILY if inside else FROM_A_DONOR if named else BETWEEN_FAMILIES
        question = families[chosen], lending[chosen], inside, threshold or usual
        contact = Contact(part, *question, scoring, None if numbers is None else numbers[rows])
        found += [_moved(loan, given[rows]) for loan in loans_by(method, contact)]
    found.sort(key=lambda loan: loan.word)
    return Loans(wordlist, tuple(found), tuple(dict.fromkeys(named)))


def loans_by(method: Method, contact: Contact) -> list[Loan]:
    """Ask a finder, and check its answer."""
    found = [method.expect(loan, Loan) for loan in method.expect(method(contact), list)]
    language, donors = contact.wordlist.language, contact.donors
    for word, probability, source, _, cognates in found:
        rows = [word, *([] if source is None else [source]), *cognates]
        if not all(isinstance(row, int | np.integer) and 0 <= row < len(language) for row in rows):
            raise method.fault("returned a loan with a row that is not in the wordlist.")
        if not 0 <= probability <= 1:
            raise method.fault(f"returned the probability {probability}, not one from 0 to 1.")
        if source is not None and language[source] == language[word]:
            raise method.fault("returned a loan whose source is in the same language.")
        if donors.any() and (donors[language[word]] or not donors[language[rows[1:]]].all()):
            raise method.fault("returned a loan that is not from the donor.")
    if len({loan.word for loan in found}) < len(found):
        raise method.fault("returned a word twice.")
    return [loan for loan in found if loan.probability >= contact.threshold]


def _spoken(wordlist: Wordlist, donors: list[str]) -> tuple[Wordlist, Ints]:
    """The uncoded words and their rows, less those of any ancestor that is not named as a donor."""
    known = wordlist.metadata.language
    kept = np.array([name in donors or not known(name).ancestor for name in wordlist.languages])
    rows = np.flatnonzero(kept[wordlist.language])
    words = wordlist.uncoded().take(rows)
    words.require_languages(2, "the search for loans")
    words, order = in_content_order(words)
    return words, rows[order]


def _searches(
    words: Wordlist, families: Ints, donors: Flags, within: bool
) -> list[tuple[Flags, bool]]:
    """The languages of each search, and whether they are one family."""
    inside = np.unique(families[donors] if donors.any() else families)
    if not within and not donors.any() and len(inside) > 1:
        if np.bincount(families).max() >= _LEAST_RELATIVES:
            log.info("These are the loans between families, and not those within one.")
        return [(np.ones(len(families), bool), False)]
    strangers = ~np.isin(families, inside)
    searches = [(donors | strangers, False)] if strangers.any() and not within else []
    sought = [families == own for own in inside if (~donors[families == own]).any()]
    enough = [(each, True) for each in sought if each.sum() >= _LEAST_RELATIVES]
    if not searches and not enough:
        raise CogError(
            "loans within a family show only against its other languages, so that needs at least "
            f"{_LEAST_RELATIVES} of them, and {words.name} has no such family as selected. Add "
            "some, or give unrelated languages different families in a FAMILY column."
        )
    if searches and len(enough) < len(sought):
        log.warning("The donor has too few relatives here to tell what they borrowed from it.")
    return searches + enough


def _own_sets(numbers: Ints) -> Ints:
    """An uncoded word is a set by itself."""
    return np.where(numbers == UNCODED, numbers.max() + 1 + np.arange(len(numbers)), numbers)


def _moved(loan: Loan, rows: Ints) -> Loan:
    source = None if loan.source is None else int(rows[loan.source])
    cognates = tuple(rows[list(loan.cognates)].tolist())
    return Loan(int(rows[loan.word]), float(loan.probability), source, loan.evidence, cognates)


def _require_tractable(words: Wordlist) -> None:
    sizes = np.bincount(words.meaning)
    if (pairs := int((sizes * (sizes - 1) // 2).sum())) > MOST_PAIRS:
        raise TooLargeError(
            f"{words.name} has {pairs:,} pairs of words with one meaning, and the search for loans "
            f"takes at most {MOST_PAIRS:,}. Select the languages of one area."
        )
