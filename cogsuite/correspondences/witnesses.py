"""Choose the words that count as evidence, so that no etymon is counted twice."""

from collections.abc import Sequence

import numpy as np

from cogsuite.arrays import Flags, Ints, group_sizes, numbered
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.wordlist.words import Wordlist

NO_WORD = -1


def witnesses(aligned: SetAlignments, languages: Flags) -> Ints:
    """Return the rows of each language's first word in each set.

    An etymon that a language has in several meanings is thus one piece of evidence.
    """
    language = aligned.wordlist.language
    rows = np.flatnonzero(aligned.aligned & languages[language])
    _, first = np.unique(aligned.sets[rows] * len(languages) + language[rows], return_index=True)
    return np.sort(rows[first])


def witness_table(aligned: SetAlignments, languages: Sequence[int]) -> Ints:
    """A row for each set that two of the languages share, with each one's word or `NO_WORD`.

    A set is left out if most of its words stand in one fuller or earlier set, as when the words
    for ‘hand’ are coded again under ‘arm’.
    """
    wordlist = aligned.wordlist
    places = np.full(len(wordlist.languages), -1)
    places[list(languages)] = np.arange(len(languages))
    rows = witnesses(aligned, places >= 0)
    _, sets, sizes = np.unique(aligned.sets[rows], return_inverse=True, return_counts=True)
    words = np.full((len(sizes), len(languages)), NO_WORD, np.int32)
    words[sets, places[wordlist.language[rows]]] = rows
    return words[(sizes > 1) & ~_repeated(form_numbers(wordlist)[rows], sets, sizes)]


def _repeated(forms: Ints, sets: Ints, sizes: Ints) -> Flags:
    order = np.lexsort((sets, -sizes[sets]))
    _, first, form = np.unique(forms[order], return_index=True, return_inverse=True)
    own, home = sets[order], sets[order][first][form]
    shared = group_sizes(own * len(sizes) + home)
    return np.isin(np.arange(len(sizes)), own[(own != home) & (2 * shared > sizes[own])])


def form_numbers(wordlist: Wordlist) -> Ints:
    """A number that the words of one language share if they sound the same."""
    forms = numbered(wordlist.segments)[1] * len(wordlist.languages) + wordlist.language
    return np.unique(forms, return_inverse=True)[1]
