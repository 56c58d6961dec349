"""How much of the list each language has, and how much each two share."""

from collections.abc import Iterator

import numpy as np

from cogsuite.checks.findings import EXAMPLES, Finding, Kind
from cogsuite.errors import counted
from cogsuite.trees.distances import thin_pairs
from cogsuite.wordlist.words import Wordlist

_MOST_PAIRS = 1000
# Coverage is low under this share of what the median language has.
_LOW_COVERAGE = 0.6


def coverage(words: Wordlist) -> Iterator[Finding]:
    """Sum up the coverage, and find the languages with few meanings and the rare meanings."""
    present = words.coverage > 0
    sizes, total = present.sum(axis=1), len(words.meanings)
    order = np.argsort(sizes, kind="stable")
    yield Finding(
        Kind.COVERAGE,
        words.name,
        int(sizes.sum()),
        f"{present.mean():.1%} of {counted(len(sizes), 'language')} by "
        f"{counted(total, 'meaning')} have a word",
        tuple(f"{words.languages[p]} has {sizes[p]}" for p in order[:EXAMPLES] if sizes[p] < total),
    )
    for place in order[sizes[order] < _LOW_COVERAGE * np.median(sizes)]:
        detail = f"has {sizes[place]} of {total} meanings, so its place in a tree is less sure"
        yield Finding(Kind.LOW_COVERAGE, words.languages[place], int(sizes[place]), detail)
    if len(sizes) > 2:
        for place in np.flatnonzero(present.sum(axis=0) == 1):
            (owner,) = np.flatnonzero(present[:, place])
            detail = f"only {words.languages[owner]} has it, so it is compared with nothing"
            yield Finding(Kind.RARE_MEANING, words.meanings[place], 1, detail)


def little_overlap(words: Wordlist) -> Iterator[Finding]:
    """Find the pairs of languages that share too few meanings for a distance.

    If there are very many such pairs, the languages that are in most of them are named instead.
    """
    if len(words.languages) < 2:
        return
    first, second = thin_pairs(words)
    if len(first) > _MOST_PAIRS:
        partners = np.bincount(np.concatenate([first, second]))
        for place in np.argsort(-partners, kind="stable"):
            if 2 * partners[place] >= partners.max():
                detail = f"shares few or no meanings with {counted(partners[place], 'language')}"
                yield Finding(Kind.OVERLAP, words.languages[place], int(partners[place]), detail)
        return
    present = words.coverage > 0
    shared = (present[first] & present[second]).sum(axis=1)
    for pair in np.argsort(shared, kind="stable"):
        subject = f"{words.languages[first[pair]]} and {words.languages[second[pair]]}"
        detail = (
            f"share only {counted(shared[pair], 'meaning')}, so their distance is unreliable"
            if shared[pair]
            else "share no meaning, so their distance is undefined"
        )
        yield Finding(Kind.OVERLAP, subject, int(shared[pair]), detail)
