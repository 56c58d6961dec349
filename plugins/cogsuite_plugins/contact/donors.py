"""Loans from a named donor, into languages of other families.

A word is its language's own, or a copy of one of the donor's words, or a loan whose source the
list lacks. Nothing is known of any word at first. The plainest copies then teach how each language
adapts the donor's sounds, what its loans sound like, and which meanings are borrowed, and that in
turn shows further loans (expectation maximisation).
"""

from typing import NamedTuple

import numpy as np

from cogsuite.plugin import (
    Contact,
    Floats,
    Ints,
    KernelAligner,
    Loan,
    counted,
    log_odds,
    logistic,
    morpheme_counts,
    pairs_within,
)
from cogsuite_plugins.contact.adaptation import Adaptation, Sounds
from cogsuite_plugins.contact.citations import cited, worded
from cogsuite_plugins.contact.phonotactics import Phonotactics
from cogsuite_plugins.contact.regression import fitted

_ROUNDS, _PRIOR_PAIRS = 6, 50
# Guesses at the share of words that are loans, and at the shares of loans whose source has the
# same meaning, has another, is not in the list, or is known only from its copies in other lists.
_BORROWED, _SAME, _OTHER, _UNLISTED, _WITNESSED = 0.15, 0.65, 0.15, 0.2, 0.1
_OTHER_MEANINGS, _ROWS_AT_ONCE = 3, 2_000
# It takes so many plain copies to show contact. Without it, a foreign look is only an oddity.
_PLAIN_COPIES = 3
# Another language's word is a witness if it is this like the word, and this likely to be a loan.
_LEAST_WITNESS, _SURE_WITNESS = 0.05, 0.3
# Until the list shows better: the weights of sounding like the donor and like the language's other
# loans, of being a compound, of the meaning's and the language's rate of loans, and a constant.
_USUAL_WEIGHTS, _FIRMNESS = np.array([0.1, 0.1, 0, 1, 1, np.log(_SAME)]), 3.0


class _Pairs(NamedTuple):
    source: Ints
    target: Ints


def from_donors(contact: Contact) -> list[Loan]:
    """The likely loans, each with its likeliest source if the list has it."""
    mixture = _Mixture(contact)
    for _ in range(_ROUNDS):
        mixture.weigh()
        mixture.learn()
    return mixture.loans()


class _Mixture:
    def __init__(self, contact: Contact) -> None:
        words, matrix = contact.wordlist, contact.matrix
        self._contact, self._words, self._size = contact, words, len(words)
        self._lending = contact.donors[words.language]
        sounds, classes = Sounds.of(words, matrix), matrix.alphabet.encode(words)
        same, self._witnesses = self._of_one_meaning()
        other = self._of_other_meanings(KernelAligner(sounds.words, sounds.matrix))
        self._pairs = _Pairs(*map(np.concatenate, zip(same, other, strict=True)))
        # The model's own idea of how many pairs are cognate is taken out, to leave its evidence.
        chances = contact.cognacy.pairs(*same).astype(float)
        expected = (chances.sum() + _PRIOR_PAIRS * _BORROWED) / (len(chances) + _PRIOR_PAIRS)
        self._cognacy = log_odds(chances) - log_odds(np.array(expected))
        synonyms = np.bincount(same.target)[same.target]
        self._shares = np.append(_SAME / synonyms, np.full(len(other.target), _OTHER))
        self._shares[len(synonyms) :] /= self._lending.sum()
        self._copying = Adaptation(words, sounds, *self._pairs, words.language[self._pairs.target])
        self._echoing = Adaptation(words, sounds, *self._witnesses, 0 * self._witnesses.target)
        self._own_classes = Phonotactics(classes, words.language, words.meaning, 3)
        self._all_classes = Phonotactics(classes, 0 * words.language, words.meaning, 3)
        self._own_sounds = Phonotactics(sounds.words, words.language, words.meaning)
        self._compound = morpheme_counts(words) > 1
        self._prior: Floats = np.full(self._size, _BORROWED)
        self._copies: Floats = np.zeros(len(self._pairs.target))
        self._borrowed: Floats = np.zeros(self._size)
        self._sourced: Floats = np.zeros(self._size)
        self._foreign: Floats = np.zeros(self._size)
        self._echoed: Floats = np.zeros(self._size)

    def weigh(self) -> None:
        """Give each word its chance of being a loan, and each pair its chance of being a copy."""
        native, target, same = 1 - self._borrowed, self._pairs.target, len(self._cognacy)
        odds = self._copying.odds(self._copies, native)
        odds[:same] = (odds[:same] + self._cognacy) / 2
        prior = self._prior / (1 - self._prior) * ~self._lending
        copies = prior[target] * self._shares * np.exp(np.minimum(odds, 50))
        total = 1 + self._summed(target, copies) + prior * _UNLISTED * np.exp(self._foreign)
        self._copies = copies / total[target]
        heard, hearer = self._sourced[self._witnesses.source], self._witnesses.target
        heard = heard * (heard > _SURE_WITNESS)
        echoes = self._echoing.odds(heard * self._sourced[hearer], native)
        echoed = self._summed(hearer, heard * np.exp(np.minimum(echoes, 50)))
        self._echoed = prior * _WITNESSED * echoed / np.maximum(self._summed(hearer, heard), 1)
        self._borrowed = 1 - 1 / (total + self._echoed)
        self._sourced = self._summed(target, self._copies)

    def learn(self) -> None:
        """Predict the loans with a source from all but their likeness to it, to find the others."""
        words, borrowed, taking = self._words, self._borrowed, ~self._lending
        like_donor = self._all_classes.of_words(np.where(taking, self._sourced, 1))
        like_donor -= self._own_classes.of_words(1 - borrowed)
        like_loans = self._own_sounds.of_words(self._sourced + 0.02)
        like_loans -= self._own_sounds.of_words(1 - borrowed)
        rates = (np.bincount(words.language, borrowed) + 1) / (np.bincount(words.language) + 10)
        rate = rates[words.language]
        meaning = np.log((self._elsewhere(borrowed) + 0.5) / (self._elsewhere(rate * taking) + 0.5))
        features = np.column_stack(
            [like_donor, like_loans, self._compound, meaning, log_odds(rate), np.ones(self._size)]
        )
        # A likeness in another meaning is too often chance for anything to be learned from it.
        plain = self._plain()
        terms = features * fitted(features[taking], plain[taking], _USUAL_WEIGHTS, _FIRMNESS)
        self._foreign = np.minimum(terms[:, :2].sum(axis=1), 20)
        self._prior = np.minimum(logistic(terms[:, 2:].sum(axis=1) - np.log(_SAME)), 0.9)

    def loans(self) -> list[Loan]:
        order = np.argsort(self._copies, kind="stable")
        best = dict(zip(*(side[order].tolist() for side in self._pairs[::-1]), strict=True))
        others = np.rint(self._elsewhere((self._borrowed > 0.5) * 1.0)).astype(int)
        plain, language, found = self._plain(), self._words.language, []
        in_contact = np.minimum(np.bincount(language, plain > 0.5) / _PLAIN_COPIES, 1)[language]
        chances = plain + in_contact * (self._borrowed - plain)
        for word in np.flatnonzero(chances >= self._contact.threshold).tolist():
            chance = float(chances[word])
            source = best[word] if self._sourced[word] > chance / 3 else None
            reasons: list[object] = [
                source is not None and f"like {cited(self._words, source, word)}",
                source is None and self._echoed[word] > 1 and "like a loan in another language",
                self._foreign[word] > 1 and "sounds more like the donor than its own language",
                others[word]
                and f"{counted(others[word], 'loan')} for this meaning in other families",
            ]
            evidence = worded(reasons, "its language has many loans")
            found.append(Loan(word, chance, source, evidence))
        return found

    def _plain(self) -> Floats:
        """Each word's chance of being a copy of the donor's word for the same meaning."""
        same = len(self._cognacy)
        return self._summed(self._pairs.target[:same], self._copies[:same])

    def _of_one_meaning(self) -> tuple[_Pairs, _Pairs]:
        """The donor's words with the others', and the look-alikes among those of other families."""
        first, second = pairs_within(self._words.meaning)
        source, target = np.append(first, second), np.append(second, first)
        family, lending = self._contact.families[self._words.language], self._lending
        offered = lending[source] & ~lending[target]
        heard = ~lending[source] & ~lending[target] & (family[source] != family[target])
        heard[heard] = self._contact.cognacy.pairs(source[heard], target[heard]) > _LEAST_WITNESS
        return _Pairs(source[offered], target[offered]), _Pairs(source[heard], target[heard])

    def _of_other_meanings(self, aligner: KernelAligner) -> _Pairs:
        """Each word with the few of the donor's other words that are most like it."""
        offered, taking = np.flatnonzero(self._lending), np.flatnonzero(~self._lending)
        meaning, nearest = self._words.meaning, []
        most = min(_OTHER_MEANINGS, len(offered))
        for start in range(0, len(taking), _ROWS_AT_ONCE):
            rows = taking[start : start + _ROWS_AT_ONCE]
            scores = aligner.grid(rows, offered)
            scores[np.equal.outer(meaning[rows], meaning[offered])] = -np.inf
            nearest.append(offered[np.argpartition(-scores, most - 1, axis=1)[:, :most]].ravel())
        source, target = np.concatenate(nearest), np.repeat(taking, most)
        other = meaning[source] != meaning[target]
        return _Pairs(source[other], target[other])

    def _summed(self, rows: Ints, values: Floats) -> Floats:
        return np.bincount(rows, values, self._size).astype(float)

    def _elsewhere(self, values: Floats) -> Floats:
        """For each word, the sum over its meaning in other families, which are independent."""
        meaning = self._words.meaning
        cell = self._contact.families[self._words.language] * len(self._words.meanings) + meaning
        others: Floats = np.bincount(meaning, values)[meaning] - np.bincount(cell, values)[cell]
        return others.clip(0)
