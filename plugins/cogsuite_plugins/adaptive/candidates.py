"""Choose the pairs of words to be scored: a bounded number for each word, however long the list.

In an ordinary list, every two words of a meaning are a pair. In a meaning with many words, each
word is paired with a sample of them, the witnesses, and with the forms that are most like it.
"""

from typing import NamedTuple

import numpy as np

from cogsuite.plugin import (
    Flags,
    Ints,
    KernelAligner,
    Matrix,
    Wordlist,
    groups_of,
    in_parallel,
    numbered,
    offsets_of,
    pairs_within,
)
from cogsuite_plugins.adaptive.lexicon import Lexicon


class Budget(NamedTuple):
    """A meaning gets all its pairs if it has few enough words, and else so many for each word."""

    all_pairs_up_to: int
    witnesses: int
    neighbours: int


# On the largest lists that experts have coded, this does nearly as well as all pairs.
BUDGET = Budget(all_pairs_up_to=96, witnesses=32, neighbours=16)
# This loses about .01 of B-cubed F, for a third less time and memory.
LEAN_BUDGET = BUDGET._replace(witnesses=20)
# A list has the first up to the first number of words, and the lean one from the second.
_LEANER_BETWEEN = 100_000, 200_000
# A form's neighbours are sought among this many forms around it, in order of first consonant.
_SEARCHED = 2048
_BLOCK = 512


def budget_for(wordlist: Wordlist) -> Budget:
    """The longest lists get fewer witnesses, so that they still fit in a laptop's memory."""
    witnesses = np.interp(len(wordlist), _LEANER_BETWEEN, (BUDGET.witnesses, LEAN_BUDGET.witnesses))
    return BUDGET._replace(witnesses=int(witnesses))


def choose_witnesses(wordlist: Wordlist, budget: Budget) -> Flags:
    """Mark the words that are paired with every other word of their meaning.

    They come from the same languages in every meaning, so that the sound correspondences between
    those languages and all others can be counted. Those are drawn from the better-attested half,
    since the very best attested often belong to one branch.
    """
    attested = (wordlist.coverage > 0).sum(axis=1)
    shuffled = np.random.default_rng(0).permutation(len(attested))
    rank = np.argsort(np.lexsort((shuffled, -np.minimum(attested, np.median(attested)))))
    order, sizes = np.lexsort((rank[wordlist.language], wordlist.meaning)), wordlist.coverage.sum(0)
    place = np.argsort(order) - offsets_of(sizes)[wordlist.meaning]
    chosen: Flags = (place < budget.witnesses) | (sizes[wordlist.meaning] <= budget.all_pairs_up_to)
    return chosen


def choose_pairs(
    meaning: Ints, witness: Flags, lexicon: Lexicon, matrix: Matrix, neighbours: int
) -> Ints:
    """Return the pairs in order, as a row of earlier words above a row of later words."""
    search = None if witness.all() else _NeighbourSearch(lexicon, matrix, neighbours)

    def pairs_of(rows: Ints) -> Ints:
        own, size = witness[rows], len(rows)
        if search is None or own.all():
            return np.array(pairs_within(meaning[rows]), np.int32) + int(rows[0])
        witnesses = np.broadcast_to(np.flatnonzero(own), (size, own.sum()))
        words, partners = np.arange(size)[:, None], np.hstack([witnesses, search.among(rows)])
        keys = np.minimum(words, partners) * size + np.maximum(words, partners)
        keys = np.sort(keys[words != partners])
        distinct = keys[np.diff(keys, prepend=-1) > 0]
        return np.array(np.divmod(distinct, size), np.int32) + int(rows[0])

    # A large meaning is a piece of work by itself, and small ones go several to a piece.
    starts, large = offsets_of(np.bincount(meaning))[:-1], np.bincount(meaning, ~witness) > 0
    begins = large | np.roll(large, 1) | (np.diff(starts // _BLOCK, prepend=0) > 0)
    piece = np.cumsum(begins, dtype=np.int64)
    return np.hstack(list(in_parallel(pairs_of, groups_of(piece[meaning]))))


class _NeighbourSearch:
    """Finds similar words by their alignment scores, which cost far less than judging them."""

    def __init__(self, lexicon: Lexicon, matrix: Matrix, neighbours: int) -> None:
        everyone, self._neighbours = np.arange(len(lexicon.words)), neighbours
        self._aligner, self._initials = KernelAligner(lexicon.words, matrix), lexicon.initials
        self._selves = np.maximum(self._aligner.pairs(everyone, everyone), 0.5).astype(np.float32)
        self._forms = numbered(lexicon.words.strings)[1]

    def among(self, rows: Ints) -> Ints:
        """For each of the words, a word with each of the nearest forms, by its place in `rows`."""
        keys = self._initials[rows] * len(self._forms) + self._forms[rows]
        _, form, counts = np.unique(keys, return_inverse=True, return_counts=True)
        members, starts = np.argsort(form, kind="stable"), offsets_of(counts)[:-1]
        nearest = self._nearest(rows[members[starts]])[form]
        # Words with one form take different partners, and each takes the next of its own twins.
        turn = np.argsort(members) - starts[form] + 1
        places: Ints = starts[nearest] + np.remainder(turn[:, None], counts[nearest])
        return members[places]

    def _nearest(self, forms: Ints) -> Ints:
        """The places of the forms that are most like each, which include its own."""
        found, wanted = [], min(self._neighbours + 1, len(forms))
        for start in range(0, len(forms), _BLOCK):
            low = max(0, min(start + (_BLOCK - _SEARCHED) // 2, len(forms) - _SEARCHED))
            block, around = forms[start : start + _BLOCK], forms[low : low + _SEARCHED]
            unlike = self._aligner.grid(block, around)
            unlike /= -np.add.outer(self._selves[block], self._selves[around])
            # Ties go to the earlier form, so that every processor makes the same choice.
            ranked = (unlike * 1000).astype(np.int32) * _SEARCHED
            ranked += np.arange(len(around), dtype=np.int32)
            best = np.sort(np.partition(ranked, wanted - 1, axis=1)[:, :wanted])
            found.append(low + best % _SEARCHED)
        return np.vstack(found)
