"""Place uncoded words, such as those of a new language, among sets that are already coded."""

from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Flags, Floats, Ints, numbered
from cogsuite.cognates.calibration import as_feature, calibrated
from cogsuite.runtime.threads import in_parallel
from cogsuite.scoring.scorer import Scorer
from cogsuite.scoring.scoring import Scoring
from cogsuite.wordlist.coding import UNCODED
from cogsuite.wordlist.morphemes import split_morphemes
from cogsuite.wordlist.words import Wordlist

# The threshold for which the probabilities were calibrated. A higher one favours new sets.
_USUAL_THRESHOLD = 0.45
# A word chooses among this many sets, and hears from this many of its language's closest relatives.
_CANDIDATES = 4
_RELATIVES = 8
# Each relative's vote counts for this share of the next closer one's.
_VOTE_DECAY = 0.6
_CHUNK_CELLS = 1_000_000


class Candidates(NamedTuple):
    """The likeliest coded sets for some words, as tables of words by sets.

    A set is given by the row of one of its `members`. `twin` says whether it holds the very same
    form as the word, and `allowed` whether the word may join it at all.
    """

    members: Ints
    features: Floats
    twin: Flags
    allowed: Flags


class Placement:
    """`fixed` numbers the coded sets, and `proposed` the sets that clustering all words gave."""

    def __init__(
        self, wordlist: Wordlist, scorer: Scorer, fixed: Ints, proposed: Ints, owner: Ints | None
    ) -> None:
        self._language, self._fixed, self._proposed = wordlist.language, fixed, proposed
        self._owner = np.arange(len(wordlist)) if owner is None else owner
        self._scorer, self._edits = scorer, Scoring.of(measure="nedit").prepare(wordlist)
        self._forms = numbered(" ".join(split_morphemes(each)) for each in wordlist.segments)[1]
        self._relatives, self._closeness = _relatives(wordlist, proposed, fixed != UNCODED)

    def placed(
        self, meanings: list[Ints], confidence: Floats, threshold: float
    ) -> tuple[Ints, Floats]:
        """Return each word's set and confidence, given each meaning's rows.

        A word joins its likeliest coded set, unless a new set is likelier still. It never passes
        over a set that holds its very form. Words that join none stay together as proposed.
        """
        coded = self._fixed != UNCODED
        numbers = np.where(coded, len(coded) + self._fixed, self._proposed)
        confidence = np.where(coded, 1, confidence)

        def place(rows: Ints) -> None:
            known, new = rows[coded[rows]], rows[~coded[rows]]
            if not len(known) or not len(new):
                return
            chunks = np.array_split(new, min(len(new), len(new) * len(known) // _CHUNK_CELLS + 1))
            found = (self.candidates(words, known, len(known) / len(rows)) for words in chunks)
            choices = (_choose(each, threshold) for each in found)
            member, chance, alone = map(np.concatenate, zip(*choices, strict=True))
            # A word that joins no coded set must also be right about the other uncoded words.
            among_others = np.maximum(confidence[new], len(known) / (len(rows) - 1))
            confidence[new] = np.clip(alone, 0, among_others)
            # Of two words with one owner that choose the same set, the surer gets it.
            joining = np.flatnonzero(member >= 0)
            joining = joining[np.argsort(-chance[joining], kind="stable")]
            claims = self._owner[new[joining]] * len(coded) + self._fixed[member[joining]]
            joining = joining[np.unique(claims, return_index=True)[1]]
            numbers[new[joining]] = numbers[member[joining]]
            confidence[new[joining]] = chance[joining]

        for _ in in_parallel(place, meanings, "Placing words"):
            pass
        return numbers, confidence

    def candidates(self, words: Ints, known: Ints, coded_share: float) -> Candidates:
        """Describe the likeliest sets of the `known` words of a meaning, for some of its others."""
        known = known[np.argsort(self._fixed[known], kind="stable")]
        starts = np.flatnonzero(np.diff(self._fixed[known], prepend=UNCODED))
        sizes = np.diff(starts, append=len(known))

        def most(table: Floats | Flags) -> Floats:
            return np.maximum.reduceat(table, starts, axis=1).astype(float)

        def total(table: Floats | Flags) -> Floats:
            return np.add.reduceat(table, starts, axis=1, dtype=float)

        def same(values: Ints) -> Flags:
            return np.equal.outer(values[words], values[known])

        chances = np.clip(self._scorer.grid(words, known), 0, 1)
        edits, (closeness, votes) = self._edits.grid(words, known), self._of_relatives(words, known)
        allowed = most(same(self._owner)) == 0
        twin, proposed = (most(same(self._forms)) > 0) & allowed, total(same(self._proposed))
        contested = [
            *(as_feature(total(chances) / sizes), as_feature(most(chances))),
            *(2 * most(edits), 2 * most(edits * chances), 2 * most(edits * closeness)),
        ]
        features = [
            *contested,
            *(table - _best_of_others(table) for table in contested),
            *(2 * total(edits) / sizes, twin, most(same(self._language)), most(closeness)),
            total(votes) / (votes.sum(axis=1, keepdims=True) + 0.05),
            total(votes * chances) / (total(votes) + 0.01),
            *(proposed / sizes, proposed / (proposed.sum(axis=1, keepdims=True) + 0.5)),
            *(np.log(sizes) / 2, sizes == 1, sizes / len(known)),
            *(np.log(len(known)) / 2, coded_share),
        ]
        promise = sum(contested) + 100 * twin - 100 * ~allowed
        best = np.arange(len(words))[:, None], np.argsort(-promise, kind="stable")[:, :_CANDIDATES]
        rows = np.stack([table[best] for table in np.broadcast_arrays(*features)], axis=-1)
        return Candidates(known[starts][best[1]], rows, twin[best], allowed[best])

    def _of_relatives(self, words: Ints, known: Ints) -> tuple[Floats, Floats]:
        """For the known words of each word's closest languages: how close, and their votes."""
        closeness, votes = np.zeros((2, len(words), len(known)))
        for rank in range(self._relatives.shape[1]):
            own = self._language[words], rank
            theirs = np.equal.outer(self._relatives[own], self._language[known])
            closeness += theirs * self._closeness[own][:, None]
            votes += theirs * _VOTE_DECAY**rank
        return closeness, votes


def _choose(found: Candidates, threshold: float) -> tuple[Ints, Floats, Floats]:
    """For each word, a member of the set that it joins or -1, its chance, and that of a new set."""
    chances = calibrated("placement", found.features) * found.allowed
    chances /= np.maximum(chances.sum(axis=1, keepdims=True), 1)
    best = np.arange(len(chances)), (chances + found.twin).argmax(axis=1)
    alone, bounded = 1 - chances.sum(axis=1), np.clip([threshold, _USUAL_THRESHOLD], 0.001, 0.999)
    odds, usual = bounded / (1 - bounded)
    joins = found.twin[best] | (chances[best] * usual > np.maximum(alone, 0) * odds)
    return np.where(joins, found.members[best], -1), chances[best], alone


def _best_of_others(table: Floats) -> Floats:
    """For each cell, the highest of the others in its row, or that of no likeness at all."""
    second, first = np.sort(np.pad(table, [(0, 0), (1, 0)], constant_values=-2))[:, -2:].T
    best: Floats = np.where(table == first[:, None], second[:, None], first[:, None])
    return best


def _relatives(wordlist: Wordlist, proposed: Ints, coded: Flags) -> tuple[Ints, Floats]:
    """For each language with an uncoded word, the coded languages that share most sets with it.

    Returns those languages, closest first, and the share of meanings in which they agree with it.
    """
    sets = np.full(wordlist.coverage.shape, np.nan, np.float32)
    sets[wordlist.language, wordlist.meaning] = proposed
    others, present = (
        np.unique(wordlist.language[coded]),
        (wordlist.coverage > 0).astype(np.float32),
    )
    shape = len(sets), min(_RELATIVES, len(others))
    relatives, closeness = np.zeros(shape, np.int64), np.zeros(shape)
    their_sets, theirs = sets[others], present[others]
    for language in np.unique(wordlist.language[~coded]):
        shares = (their_sets == sets[language]).sum(axis=1) / (theirs @ present[language] + 2)
        shares[others == language] = -1
        closest = np.argsort(-shares, kind="stable")[:_RELATIVES]
        relatives[language] = np.where(shares[closest] < 0, -1, others[closest])
        closeness[language] = shares[closest]
    return relatives, closeness
