"""Cognate sets as binary characters: a column for each set of each meaning."""

import logging
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogsuite.plugin import UNCODED, CogError, CognateSets, Ints, counted, listed, unknown_name

log = logging.getLogger(__name__)

LOANS = ("missing", "absent", "unique", "inherited")
ASCERTAINMENT = ("none", "once", "meaning")

PRESENT, ABSENT, UNKNOWN = b"10?"
NO_MEANING = -1


class BinaryMatrix(NamedTuple):
    """`cells` is languages by characters, in ASCII. A meaning's characters lie side by side."""

    cells: NDArray[np.uint8]
    meaning: Ints
    labels: list[str]


def of_tips(sets: CognateSets) -> CognateSets:
    """Leave out the languages that are marked as ancestors, since those are no tips of a tree."""
    words = sets.wordlist
    ancestors = [name for name in words.languages if words.metadata.language(name).ancestor]
    if not ancestors:
        return sets
    log.info(f"The matrix leaves out {listed(ancestors)}, as an ancestor is no tip of a tree.")
    return sets.restricted_to(words.select(exclude=ancestors))


def binary_matrix(
    sets: CognateSets, loans: str, ascertainment: str, variable: bool
) -> BinaryMatrix:
    """Make a character of each cognate set in each meaning.

    A language with no coded word for a meaning is unknown in all of that meaning's columns.
    """
    for kind, value, known in (
        ("--loans", loans, LOANS),
        ("--ascertainment", ascertainment, ASCERTAINMENT),
    ):
        if value not in known:
            raise unknown_name(kind, value, known)
    words, numbers = sets.wordlist, _numbers(sets, loans)
    rows = np.flatnonzero(numbers != UNCODED)
    attested = np.zeros(words.coverage.shape, bool)
    counts = (numbers != UNCODED) | (sets.loan & (loans == "absent"))
    attested[words.language[counts], words.meaning[counts]] = True
    keys = words.meaning[rows] * (numbers.max() + 1) + numbers[rows]
    _, firsts, columns = np.unique(keys, return_index=True, return_inverse=True)
    blank = np.where(attested, ABSENT, UNKNOWN).astype(np.uint8)
    examples = rows[firsts]
    cells = blank[:, words.meaning[examples]]
    cells[words.language[rows], columns] = PRESENT
    if variable:
        varies = (cells == ABSENT).any(axis=0)
        cells, examples = cells[:, varies], examples[varies]
    if not len(examples):
        raise CogError(f"{words.name} has no cognate set that would make a character.")
    _note_gaps(sets, attested, loans)
    labels = [_label(words.meaning_names[row], sets.labels[row]) for row in examples]
    matrix = BinaryMatrix(cells, words.meaning[examples], labels)
    return _with_ascertainment(matrix, ascertainment, blank, words.meanings)


def _numbers(sets: CognateSets, loans: str) -> Ints:
    if loans == "inherited":
        return sets.numbers
    if loans == "unique":
        return np.where(sets.loan, len(sets.loan) + np.arange(len(sets.loan)), sets.numbers)
    return sets.inherited


def _label(meaning: str, label: str | None) -> str:
    return f"{meaning} {(label or 'loan').removeprefix(meaning)}"


def _note_gaps(sets: CognateSets, attested: NDArray[np.bool_], loans: str) -> None:
    if loans == "missing" and sets.loan.any():
        left_out = counted(int(sets.loan.sum()), "loan")
        log.info(f"The binary matrix leaves out {left_out}. See --loans of `cog export`.")
    pairs = zip(sets.wordlist.languages, attested.sum(axis=1), strict=True)
    if blank := [name for name, known in pairs if not known]:
        log.warning(
            f"No word of {listed(blank)} has a cognate set, so every character is unknown there. "
            "Tree programs may refuse that: use -x, or --sets inferred."
        )


def _with_ascertainment(
    matrix: BinaryMatrix, ascertainment: str, blank: NDArray[np.uint8], meanings: tuple[str, ...]
) -> BinaryMatrix:
    """Add the all-absent pattern, which cannot be observed, for BEAST to condition on."""
    if ascertainment == "none":
        return matrix
    if ascertainment == "once":
        cells = np.insert(matrix.cells, 0, ABSENT, axis=1)
        meaning = np.insert(matrix.meaning, 0, NO_MEANING)
        return BinaryMatrix(cells, meaning, ["ascertainment", *matrix.labels])
    used, starts = np.unique(matrix.meaning, return_index=True)
    names = [f"{meanings[place]} ascertainment" for place in used]
    return BinaryMatrix(
        np.insert(matrix.cells, starts, blank[:, used], axis=1),
        np.insert(matrix.meaning, starts, used),
        np.insert(np.array(matrix.labels, object), starts, names).tolist(),
    )
