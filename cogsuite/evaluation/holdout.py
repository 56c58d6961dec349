"""Keep training and testing apart by meaning, and loans out of a tree (thesis §5.2.1)."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from cogsuite.arrays import Flags, Floats, Ints
from cogsuite.errors import CogError, counted, listed
from cogsuite.scoring.scorer import Scorer
from cogsuite.scoring.scoring import Scoring
from cogsuite.wordlist.meanings import match_meanings
from cogsuite.wordlist.words import Wordlist

log = logging.getLogger(__name__)

Half = Literal["odd", "even"]


def half_of(wordlist: Wordlist, half: Half, order: Sequence[str] = ()) -> Wordlist:
    """Keep the words of every other meaning: the "odd" ones (1st, 3rd, …) or the "even" ones.

    Meanings are counted in the wordlist's order, or in the `order` given. A model that is learned
    from one half can be tested on the other.

    >>> half_of(words, "odd").meanings
    """
    wanted = set((order or wordlist.meanings)[half == "even" :: 2])
    kept = np.array([name in wanted for name in wordlist.meanings])
    return _only(wordlist, kept[wordlist.meaning], f"an {half} meaning")


def without_loans(wordlist: Wordlist) -> Wordlist:
    """Drop the words marked as loans, and Dyen's CCN 1, which holds his loans and unique words.

    >>> len(words) - len(without_loans(words))
    10
    """
    loan = wordlist.loan | (wordlist.ccn == 1)
    if not loan.any():
        log.info(f"None of the selected words of {wordlist.name} is marked as a loan.")
    return _only(wordlist, ~loan, "a word that is no loan")


def hold_out(wordlist: Wordlist, scorings: Sequence[Scoring]) -> tuple[Wordlist, list[Scoring]]:
    """Let each learned model score only the meanings that it was not learned from.

    Scorings that differ only in their model become one, in which the models share out the
    meanings, and average any that several may score. Meanings that none may score are dropped.

    >>> model = learn(half_of(words, "odd"))
    >>> even, scorings = hold_out(words, [Scoring.of(model)])
    """
    teams: dict[object, list[Scoring]] = {}
    others = []
    for scoring in scorings:
        if scoring.model and scoring.model.meanings:
            methods = tuple(method.name for method in scoring.methods)
            teams.setdefault((scoring.model.level, methods), []).append(scoring)
        else:
            others.append(scoring)
    if not teams:
        raise CogError("holding out meanings needs a model that was learned from some.")
    joint = [_Team(team[0].model, team[0].methods, tuple(team)) for team in teams.values()]
    scored = np.all([team.unseen(wordlist).any(axis=0) for team in joint], axis=0)
    if not (scored & ((wordlist.coverage > 0).sum(axis=0) > 1)).any():
        raise CogError(
            "the models were learned from every meaning, so none is held out. Learn one from "
            "the odd meanings, and another from the even."
        )
    if not scored.all():
        log.info(f"Left out {counted(int((~scored).sum()), 'meaning')} that the models learned.")
    return _only(wordlist, scored[wordlist.meaning], "a held-out meaning"), [*joint, *others]


def _only(wordlist: Wordlist, kept: Flags, what: str) -> Wordlist:
    if not kept.any():
        raise CogError(f"no language of {wordlist.name} has {what}.")
    part = wordlist.take(kept)
    if lost := [name for name in wordlist.languages if name not in part.languages]:
        log.warning(f"Left out {listed(lost)}, for want of {what}.")
    return part


@dataclass(frozen=True)
class _Team(Scoring):
    """A scoring in which each of several models scores the meanings that it did not learn from."""

    members: tuple[Scoring, ...] = ()

    def unseen(self, wordlist: Wordlist) -> Flags:
        """For each member and meaning, whether its model was learned without that meaning."""
        learned = [each.model.meanings if each.model else () for each in self.members]
        matched = [match_meanings(wordlist.meanings, meanings) for meanings in learned]
        return np.array([[name not in seen for name in wordlist.meanings] for seen in matched])

    def prepare(self, wordlist: Wordlist) -> Scorer:
        unseen = self.unseen(wordlist)
        shares = (unseen / unseen.sum(axis=0)).astype(np.float32)
        return _Shared(
            [each.prepare(wordlist) for each in self.members], shares[:, wordlist.meaning]
        )


@dataclass(frozen=True, eq=False)
class _Shared(Scorer):
    """A weighted sum of scorers. `shares` has each scorer's weight for each word."""

    scorers: list[Scorer]
    shares: Floats

    def pairs(self, first: Ints, second: Ints) -> Floats:
        total = np.zeros(len(first))
        for scorer, share in zip(self.scorers, self.shares[:, first], strict=True):
            own = np.flatnonzero(share)
            total[own] += share[own] * scorer.pairs(first[own], second[own])
        return total

    def grid(self, rows: Ints, columns: Ints) -> Floats:
        total = np.zeros((len(rows), len(columns)), np.float32)
        for scorer, share in zip(self.scorers, self.shares[:, rows], strict=True):
            if share.any():
                total += share[:, None] * scorer.grid(rows, columns)
        return total
