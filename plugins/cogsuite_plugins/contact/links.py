"""Each two cognate sets of one meaning in different families, and how alike their words are."""

import numpy as np

from cogsuite.plugin import Contact, Flags, Floats, Ints, pairs_within
from cogsuite_plugins.contact.adaptation import Adaptation, Sounds
from cogsuite_plugins.contact.pairs import chances_of_borrowing

# If the likely links have more pairs of words, each link is judged by a sample of its own.
_MOST_ALIGNED = 400_000


class Links:
    """Every two such sets, in both orders: the `taker` may have been borrowed from the `source`.

    `sets` numbers the morphemes, and `sizes`, `family` and `meaning` have an item for each set.
    `reverse` gives the place of the link that goes the other way.
    """

    def __init__(self, contact: Contact) -> None:
        self.contact, self.words = contact, contact.parts.morphemes
        _, heads, self.sets, self.sizes = np.unique(contact.parts.sets, True, True, True)
        family, count = contact.families[self.words.language], len(heads)
        self.family, self.meaning = family[heads], self.words.meaning[heads]
        a, b = pairs_within(self.words.meaning)
        a, b = (side[family[a] != family[b]] for side in (a, b))
        self._given, self._taken = np.append(a, b), np.append(b, a)
        keys = self.sets[self._given] * count + self.sets[self._taken]
        self._keys, self._link = np.unique(keys, return_inverse=True)
        self.source, self.taker = np.divmod(self._keys, count)
        self.reverse = self._between(self.taker, self.source)

    def of_sets(self, values: Floats) -> Floats:
        """The mean over each set of a value for each morpheme."""
        return np.bincount(self.sets, values) / self.sizes

    def both_ways(self, values: Floats) -> Floats:
        """The mean of a value for each link and for its reverse."""
        return np.asarray((values + values[self.reverse]) / 2)

    def likeness(self) -> Floats:
        """Halfway between the mean chance of two sets' pairs, and that of each word's best pair."""
        half = len(self._link) // 2
        chances = chances_of_borrowing(self.contact, self._given[:half], self._taken[:half])
        chances, (cell, link) = np.tile(chances, 2), self._cells(np.arange(2 * half))
        best = np.zeros(len(link))
        np.maximum.at(best, cell, chances)
        return self._of_links(link, (best + np.bincount(cell, chances) / np.bincount(cell)) / 2)

    def copying(self, wanted: Flags, sure: Floats) -> Floats:
        """For the `wanted` links, the mean log likelihood ratio that a word copies some source.

        How each language renders the sounds of each other one is learned from the `sure` links.
        """
        pairs, language = self._sampled(wanted), self.words.language
        given, taken = self._given[pairs], self._taken[pairs]
        route = language[given] * len(self.words.languages) + language[taken]
        sounds = Sounds.of(self.words, self.contact.matrix)
        model = Adaptation(self.words, sounds, given, taken, route)
        odds = model.odds(sure[self._link[pairs]], np.ones(len(self.words))).clip(-50, 50)
        cell, link = self._cells(pairs)
        return self._of_links(link, np.log(np.bincount(cell, np.exp(odds)) / np.bincount(cell)))

    def in_compounds(self, chances: Floats) -> Floats:
        """For each link, the best chance of one between the next morphemes of two of its words.

        A compound that is borrowed whole has two links, which bear each other out.
        """
        owner, best = np.append(self.contact.parts.owner, -1), np.zeros(len(chances))
        for step in (-1, 1):
            beside = owner[np.arange(len(self.sets)) + step] == owner[:-1]
            both = beside[self._given] & beside[self._taken]
            others = self._between(*(self.sets[s[both] + step] for s in (self._given, self._taken)))
            np.maximum.at(best, self._link[both], chances[others])
        return best

    def _between(self, sources: Ints, takers: Ints) -> Ints:
        return np.searchsorted(self._keys, sources * len(self.sizes) + takers)

    def _sampled(self, wanted: Flags) -> Ints:
        pairs = np.flatnonzero(wanted[self._link])
        if len(pairs) <= _MOST_ALIGNED:
            return pairs
        pairs = np.random.default_rng(0).permutation(pairs)
        pairs = pairs[np.argsort(self._link[pairs], kind="stable")]
        ranks = np.arange(len(pairs)) - np.searchsorted(self._link[pairs], self._link[pairs])
        kept: Ints = pairs[ranks <= np.partition(ranks, _MOST_ALIGNED)[_MOST_ALIGNED]]
        return kept

    def _cells(self, pairs: Ints) -> tuple[Ints, Ints]:
        """Number some pairs by their link and the word that is taken. Gives each number's link."""
        keys = self._link[pairs] * len(self.words) + self._taken[pairs]
        keys, cell = np.unique(keys, return_inverse=True)
        return cell, keys // len(self.words)

    def _of_links(self, link: Ints, values: Floats) -> Floats:
        totals, counts = (np.bincount(link, each, len(self.source)) for each in (values, None))
        return self.both_ways(totals / np.maximum(counts, 1))
