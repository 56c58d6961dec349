"""Divide each meaning's words into sets, by the scores of a prepared scorer."""

from dataclasses import dataclass

import numpy as np

from cogsuite.arrays import Floats, Ints, groups_of
from cogsuite.cognates.calibration import calibrated
from cogsuite.cognates.coded_sets import Placement
from cogsuite.cognates.confidence import describe_memberships
from cogsuite.methods.method import Method
from cogsuite.runtime.threads import in_parallel
from cogsuite.scoring.scorer import Scorer
from cogsuite.wordlist.coding import UNCODED
from cogsuite.wordlist.order import in_content_order
from cogsuite.wordlist.words import Wordlist

# A clusterer is given a table of at most this many words, which takes about 50 MB to cluster.
MOST_AT_ONCE = 1_500
# Meanings with fewer words all go to one thread, since two would mostly wait for each other.
_WORTH_A_THREAD = 150


def partition(
    wordlist: Wordlist,
    scorer: Scorer,
    clusterer: Method,
    threshold: float,
    fixed: Ints | None = None,
    owner: Ints | None = None,
    kin: Ints | None = None,
) -> tuple[Ints, Floats]:
    """Return a number for each word's set, and the probability that the word is in the right one.

    `fixed` numbers the sets that are known, with `UNCODED` for the other words. The scorer learns
    from those sets, they stay as they are, and the other words join them or form new ones. Two
    words with the same `owner`, such as two morphemes of one word, never share a set. Nor is one
    proposed for two whose languages have different numbers in `kin`.
    """
    if fixed is not None and (fixed == UNCODED).all():
        fixed = None
    if fixed is not None:
        scorer = scorer.taught(fixed)
    ordered, given = in_content_order(wordlist)
    meanings = [given[rows] for rows in groups_of(ordered.meaning)]
    numbers: Ints = np.empty(len(wordlist), np.int64)
    confidence: Floats = np.empty(len(wordlist))
    division = _Division(scorer, clusterer, threshold, owner, numbers, confidence)
    parts = meanings
    if kin is not None:
        group = kin[wordlist.language]
        parts = [rows[own] for rows in meanings for own in groups_of(group[rows])]
    small = [rows for rows in parts if len(rows) < _WORTH_A_THREAD]
    pieces = [small, *([rows] for rows in parts if len(rows) >= _WORTH_A_THREAD)]
    for _ in in_parallel(lambda piece: list(map(division.divide, piece)), pieces, "Clustering"):
        pass
    if fixed is not None:
        placement = Placement(wordlist, scorer, fixed, numbers, owner)
        numbers, confidence = placement.placed(parts, confidence, threshold)
    return numbers, confidence.round(4)


@dataclass(frozen=True, eq=False)
class _Division:
    """Fills in each word's `confidence`, and in `numbers` the row of one word of its set."""

    scorer: Scorer
    clusterer: Method
    threshold: float
    owner: Ints | None
    numbers: Ints
    confidence: Floats

    def divide(self, rows: Ints) -> None:
        """Cluster one meaning.

        Of too many words for one table, a sample is clustered, and the rest join its sets if they
        can. That is repeated with the words that are left.
        """
        while len(rows):
            sampled = np.zeros(len(rows), bool)
            sampled[:: -(-len(rows) // MOST_AT_ONCE)] = True
            sample, rest = rows[sampled], rows[~sampled]
            self._cluster(sample)
            rows = self._join(rest, sample) if len(rest) else rest

    def _cluster(self, rows: Ints) -> None:
        scores = self._scores(rows, rows)
        scores = (scores + scores.T) / 2
        found = self.clusterer(scores.copy(), self.threshold)
        found = self.clusterer.expect_numbers(found, (len(rows),))
        _, first, local = np.unique(found, return_index=True, return_inverse=True)
        self.numbers[rows] = rows[first][local]
        self.confidence[rows] = calibrated("confidence", describe_memberships(scores, local))

    def _join(self, rows: Ints, sample: Ints) -> Ints:
        """Put words in the set of the sampled word most like them. Returns those left over."""
        sets, nearest, means = self.numbers[sample].astype(np.int32), [], []
        for start in range(0, len(rows), MOST_AT_ONCE // 4):
            scores = self._scores(rows[start : start + MOST_AT_ONCE // 4], sample)
            nearest.append(scores.argmax(axis=1))
            members = np.equal.outer(sets[nearest[-1]], sets)
            means.append(scores.sum(axis=1, where=members) / np.count_nonzero(members, axis=1))
        leader, mean = sample[np.concatenate(nearest)], np.concatenate(means)
        self.numbers[rows] = self.numbers[leader]
        self.confidence[rows] = np.minimum(self.confidence[leader], np.clip(mean, 0, 1))
        fits = mean > self.threshold
        if self.owner is not None:
            taken = np.column_stack([self.owner[rows], self.numbers[rows]])
            fits &= np.isin(np.arange(len(rows)), np.unique(taken, axis=0, return_index=True)[1])
        unplaced: Ints = rows[~fits]
        return unplaced

    def _scores(self, rows: Ints, columns: Ints) -> Floats:
        scores = self.scorer.grid(rows, columns).astype(np.float32)
        if self.owner is not None:
            scores[np.equal.outer(self.owner[rows], self.owner[columns])] = -np.inf
        return scores
