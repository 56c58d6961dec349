"""Run every check."""

from collections.abc import Collection

from cogsuite.checks.cognate_sets import faulty_coding
from cogsuite.checks.coverage import coverage, little_overlap
from cogsuite.checks.duplicates import (
    duplicate_lists,
    duplicate_words,
    mistyped_names,
    respelled_names,
)
from cogsuite.checks.findings import Finding
from cogsuite.checks.misreadings import digits_as_tones, placeholders, signs_as_sounds
from cogsuite.checks.symbols import ignored_symbols, odd_forms, other_notations, unknown_symbols
from cogsuite.errors import require_type
from cogsuite.wordlist.words import Wordlist

_CHECKS = (
    coverage,
    little_overlap,
    unknown_symbols,
    ignored_symbols,
    other_notations,
    placeholders,
    digits_as_tones,
    signs_as_sounds,
    odd_forms,
    duplicate_words,
    duplicate_lists,
    respelled_names,
    mistyped_names,
)


def check(wordlist: Wordlist, placed: Collection[str] = ()) -> list[Finding]:
    """Look for problems in a wordlist, such as unknown symbols, thin coverage and duplicates.

    The first finding sums up the coverage. The rest come kind by kind, with the worst first.
    `placed` has the ids of words that the user has put in a set, which do not count as uncoded.

    >>> [finding.kind for finding in check(words)]
    """
    require_type(wordlist, Wordlist)
    findings = [finding for each in _CHECKS for finding in each(wordlist)]
    return [*findings, *faulty_coding(wordlist, placed)]
