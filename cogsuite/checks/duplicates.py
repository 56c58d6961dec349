"""Words, lists and names that occur twice, or nearly so."""

import itertools
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence

import numpy as np

from cogsuite.arrays import Ints, groups_of, numbered
from cogsuite.checks.findings import Finding, Kind, about_words
from cogsuite.wordlist.names import folded
from cogsuite.wordlist.words import Wordlist


def duplicate_words(words: Wordlist) -> Iterator[Finding]:
    """Find the forms that a language has twice for one meaning."""
    keys = zip(words.language.tolist(), words.meaning.tolist(), words.form, strict=True)
    for rows in _repeated(keys):
        subject = f"{words.language_names[rows[0]]} {words.form[rows[0]]}"
        clash = len(set(words.cognate_set[rows]) - {None}) > 1
        detail = f"given more than once for ‘{words.meaning_names[rows[0]]}’"
        detail += ", in different cognate sets" if clash else ""
        yield about_words(Kind.DUPLICATE, subject, detail, words, rows)


def duplicate_lists(words: Wordlist) -> Iterator[Finding]:
    """Find the languages that have exactly the same words."""
    lists = groups_of(words.language)
    keys = (frozenset(zip(words.meaning[r].tolist(), words.form[r], strict=True)) for r in lists)
    for places in _repeated(keys):
        subject = " and ".join(words.language_names[lists[place][0]] for place in places)
        detail = "have exactly the same words"
        yield Finding(Kind.DUPLICATE_LIST, subject, len(lists[places[0]]), detail)


def respelled_names(words: Wordlist) -> Iterator[Finding]:
    """Find the languages or meanings whose names differ only in case, accents or punctuation."""
    for noun, names in (("language", words.languages), ("meaning", words.meanings)):
        for places in _repeated(map(folded, names)):
            detail = f"read as different {noun}s, but differ only in case, accents or punctuation"
            subject = " and ".join(f'"{names[place]}"' for place in places)
            yield Finding(Kind.SIMILAR_NAMES, subject, len(places), detail)


def mistyped_names(words: Wordlist) -> Iterator[Finding]:
    """Find the languages or meanings whose names are one letter apart.

    Many real names are, such as "hand" and "sand". So short ones count only if each has the words
    that the other lacks, as it would after a slip.
    """
    present = words.coverage > 0
    for noun, names, rows in (
        ("language", words.languages, present),
        ("meaning", words.meanings, present.T),
    ):
        bare = list(map(folded, names))
        for a, b in _one_slip_apart(bare):
            complementary = 2 * (rows[a] & rows[b]).sum() < min(rows[a].sum(), rows[b].sum())
            lettered = all(re.search(r"[\W_]\w$", names[place]) for place in (a, b))
            long = noun == "language" and min(len(bare[a]), len(bare[b])) > 5
            if (complementary or long) and not lettered:
                detail = f"read as different {noun}s, but are one letter apart"
                yield Finding(Kind.SIMILAR_NAMES, f'"{names[a]}" and "{names[b]}"', 2, detail)


def _one_slip_apart(names: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Find the names that differ by one added, changed or swapped letter. Digits do not count."""
    from rapidfuzz.distance import OSA

    sharing: dict[str, set[int]] = {}
    for place, name in enumerate(names):
        for cut in range(len(name) + 1 if len(name) > 3 else 0):
            if not name[cut : cut + 1].isdigit():
                sharing.setdefault(name[:cut] + name[cut + 1 :], set()).add(place)
    pairs = {
        pair for group in sharing.values() for pair in itertools.combinations(sorted(group), 2)
    }
    return (pair for pair in sorted(pairs) if OSA.distance(names[pair[0]], names[pair[1]]) == 1)


def _repeated(keys: Iterable[Hashable]) -> list[Ints]:
    """The places of each key that occurs more than once."""
    _, numbers = numbered(keys)
    places = np.flatnonzero(np.bincount(numbers)[numbers] > 1)
    return [places[group] for group in groups_of(numbers[places])]
