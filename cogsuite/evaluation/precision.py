"""Score rankings against the expert coding by 11-point interpolated average precision."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Floats, Ints, offsets_of
from cogsuite.errors import CogError, require_type
from cogsuite.scoring.ranking import Ranking, tying
from cogsuite.wordlist.coding import Coding
from cogsuite.wordlist.words import Wordlist

RECALLS = np.arange(11) / 10


@dataclass(frozen=True, eq=False)
class PairPrecision:
    """One language pair's interpolated precision at the recalls 0, 0.1, … 1."""

    language_a: str
    language_b: str
    pairs: int
    cognates: int
    curve: Floats

    @property
    def average(self) -> float:
        return float(self.curve.mean())


class Curves(NamedTuple):
    """The fields of `PairPrecision` as arrays, with a row per language pair."""

    language_a: Ints
    language_b: Ints
    pairs: Ints
    cognates: Ints
    curves: Floats


def _interpolated(ranks: Ints, sizes: Ints) -> Floats:
    """The curves of several rankings, from the ranks of their cognates, end to end."""
    starts = offsets_of(sizes)[:-1]
    precision = (np.arange(1, len(ranks) + 1) - np.repeat(starts, sizes)) / ranks
    needed = np.maximum(-(-np.arange(11) * sizes[:, None] // 10), 1)
    best = np.maximum.reduceat(precision, (starts[:, None] + needed - 1).ravel()).reshape(-1, 11)
    return np.maximum.accumulate(best[:, ::-1], axis=1)[:, ::-1]


class Judged:
    """The pairs of a ranking that the experts judged, in its order. Others do not count."""

    def __init__(self, coding: Coding, ranking: Ranking) -> None:
        judged, cognate = coding.judge(ranking.first, ranking.second)
        self.first, self.second = ranking.first[judged], ranking.second[judged]
        self._cognate, self._language = cognate[judged], coding.wordlist.language
        self._group = np.cumsum(ranking.ranks == 1)[judged]
        self._bounds = offsets_of(np.bincount(self._group))

    def curves(self, scores: Floats | None = None) -> Curves:
        """Score each language pair that has cognates. `scores` reorder all but their ties."""
        cognate = self._cognate if scores is None else self._cognate[self._order(scores)]
        hits = np.flatnonzero(cognate)
        groups, cognates = np.unique(self._group[hits], return_counts=True)
        curves = _interpolated(hits - self._bounds[self._group[hits]] + 1, cognates)
        heads, pairs = self._bounds[groups], np.diff(self._bounds)[groups]
        sides = self._language[self.first[heads]], self._language[self.second[heads]]
        return Curves(*sides, pairs, cognates, curves)

    def _order(self, scores: Floats) -> Ints:
        """Sort the pairs by score within each pair of languages.

        Many short sorts are much faster than one by both keys.
        """
        keys, order = -tying(scores), np.empty(len(scores), np.int64)
        for start, end in itertools.pairwise(self._bounds.tolist()):
            order[start:end] = start + keys[start:end].argsort(kind="stable")
        return order


def joined(wordlist: Wordlist, parts: Sequence[Curves]) -> Curves:
    if not any(len(part.pairs) for part in parts):
        raise CogError(f"the experts see no cognates among these languages of {wordlist.name}.")
    return Curves(*map(np.concatenate, zip(*parts, strict=True)))


def evaluate_ranking(wordlist: Wordlist, rankings: Iterable[Ranking]) -> list[PairPrecision]:
    """Score a ranking against the experts' coding, with a result for each pair of languages.

    A result's `average` is the 11-point interpolated average precision. Pairs of words that the
    experts left open do not count, and nor do pairs of languages that have no cognates.

    >>> evaluate_ranking(words, rank(words))[0].average
    """
    require_type(wordlist, Wordlist)
    coding, names = Coding(wordlist), wordlist.languages
    coding.require("evaluation")
    found = joined(wordlist, [Judged(coding, each.of(wordlist)).curves() for each in rankings])
    return [
        PairPrecision(names[a], names[b], int(pairs), int(cognates), curve)
        for a, b, pairs, cognates, curve in zip(*found, strict=True)
    ]
