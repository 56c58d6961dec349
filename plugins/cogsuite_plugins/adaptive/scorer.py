"""Apply an adaptive model to a wordlist."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cogsuite.plugin import CogError, Floats, Ints, Model, Scorer, Wordlist
from cogsuite_plugins.adaptive.adaptation import ROUNDS, Adaptation, Outcome
from cogsuite_plugins.adaptive.finetuning import fine_tuned
from cogsuite_plugins.adaptive.hierarchy import Hierarchy
from cogsuite_plugins.adaptive.lumping import shift_for, shifted
from cogsuite_plugins.adaptive.parameters import lumping_of, networks_of
from cogsuite_plugins.adaptive.reduplication import without_reduplication
from cogsuite_plugins.adaptive.rescoring import rescored


def adaptive_scorer(wordlist: Wordlist, model: Model) -> Scorer:
    """The probability of cognacy, adapted to the wordlist's own correspondences.

    All the work is done here, in time and memory that grow about as the words do. The scorer that
    is returned looks its answers up.

    >>> scorer = adaptive_scorer(words, builtin_model("pretrained", "ipa"))
    >>> scorer.pairs(np.array([0]), np.array([1]))  # Two rows that have the same meaning
    array([0.98], dtype=float32)
    """
    rounds = networks_of(model)
    adaptation = Adaptation(without_reduplication(wordlist), model.matrix)
    description, evidence = f"Judging word pairs, round {{}} of {ROUNDS}", None
    for number, networks in enumerate(rounds[:-1], 1):
        evidence = adaptation.advance(networks, evidence, description.format(number))
    assert evidence
    chances = adaptation.judge(rounds[-1], evidence, None, description.format(ROUNDS))
    shift = shift_for(adaptation.pairs, chances, lumping_of(model))
    rounds[-1] = [network.shifted(shift) for network in rounds[-1]]
    return AdaptiveScorer.of(Outcome(adaptation, rounds, evidence, shifted(chances, shift)))


@dataclass(frozen=True, eq=False)
class AdaptiveScorer(Scorer):
    """Gives the probability that two words of one meaning are cognate.

    Two words that were not scored together get the height at which they join in the `hierarchy`.
    `places` has each given word's row in the sorted wordlist of the `outcome`. A scorer that was
    applied to a few other words keeps the one for the `whole` list.
    """

    outcome: Outcome
    hierarchy: Hierarchy | None
    places: Ints
    whole: "AdaptiveScorer | None" = None

    @classmethod
    def of(cls, outcome: Outcome) -> "AdaptiveScorer":
        pairs = outcome.adaptation.pairs
        hierarchy = None if pairs.witness.all() else Hierarchy.of(pairs, outcome.chances)
        return cls(outcome, hierarchy, np.argsort(outcome.adaptation.rows))

    def pairs(self, first: Ints, second: Ints) -> Floats:
        return self._between(self.places[first], self.places[second])

    def grid(self, rows: Ints, columns: Ints) -> Floats:
        pairs, chances = self.outcome.adaptation.pairs, self.outcome.chances
        down, across = self.places[rows], self.places[columns]
        if not len(down) or not len(across):
            return np.empty((len(down), len(across)), np.float32)
        meaning = pairs.wordlist.meaning[down[0]]
        self._require_meaning(np.append(down, across), meaning)
        start, stop = pairs.meaning_starts[meaning : meaning + 2]
        if self.hierarchy is None or pairs.witness[start:stop].all():
            a, b = np.minimum.outer(down, across), np.maximum.outer(down, across)
            return np.where(a == b, 1, self._padded[pairs.starts[a] + b - a - 1])
        table = self.hierarchy.grid(down, across)
        for cells, words, others in ((table, down, across), (table.T, across, down)):
            place = np.full(stop - start, -1)
            place[others - start] = np.arange(len(others))
            if (place >= 0).sum() < len(others):
                return super().grid(rows, columns)
            numbers = pairs.of_words(words)
            own = np.repeat(np.arange(len(words)), pairs.starts[words + 1] - pairs.starts[words])
            other = place[pairs.second[numbers] - start]
            found = np.flatnonzero(other >= 0)
            cells[own[found], other[found]] = chances[numbers[found]]
        return table

    def applied_to(self, wordlist: Wordlist) -> Scorer:
        whole, wordlist = self.whole or self, without_reduplication(wordlist)
        outcome = rescored(whole.outcome, wordlist, whole._rows_by_content, whole._between)
        return replace(AdaptiveScorer.of(outcome), whole=whole)

    def taught(self, sets: Ints) -> Scorer:
        if self.whole:
            return self
        return AdaptiveScorer.of(fine_tuned(self.outcome, sets[self.outcome.adaptation.rows]))

    def _between(self, first: Ints, second: Ints) -> Floats:
        """Score pairs of words that are given by their rows in the sorted wordlist."""
        pairs = self.outcome.adaptation.pairs
        self._require_meaning(first, pairs.wordlist.meaning[second])
        numbers = pairs.numbers(first, second)
        chances = self._padded[numbers]
        if self.hierarchy:
            chances[numbers < 0] = self.hierarchy.heights(first[numbers < 0], second[numbers < 0])
        return chances

    def _require_meaning(self, words: Ints, meaning: Ints) -> None:
        if (self.outcome.adaptation.wordlist.meaning[words] != meaning).any():
            raise CogError("an adaptive model compares only words of one meaning.")

    @cached_property
    def _padded(self) -> Floats:
        """Each pair's probability, and at place -1 that of a word and itself."""
        return np.append(self.outcome.chances, np.float32(1))

    @cached_property
    def _rows_by_content(self) -> dict[tuple[str, str, str], int]:
        words = self.outcome.adaptation.wordlist
        content = zip(words.language_names, words.meaning_names, words.segments, strict=True)
        return {word: row for row, word in enumerate(content)}
