"""How each word's cognates lie on the tree, and which far-off word it is too much like.

A set that the tree must have gained more than once falls into patches, one for each gain. A loan
is a patch of its own, whether one language borrowed it or the ancestor of several.
"""

from dataclasses import dataclass

import numpy as np

from cogsuite.plugin import (
    Contact,
    Flags,
    Floats,
    Ints,
    Scoring,
    Traits,
    Tree,
    group_sizes,
    groups_of,
)
from cogsuite_plugins.laws.sankoff import sankoff

NO_WORD = -1
# The usual edit similarity of cognates counts as so many pairs, beside two languages' own.
_USUAL_LIKENESS, _PRIOR_PAIRS = 0.4, 5
# Words are alike by chance up to about this edit similarity.
_CHANCE_LIKENESS = 0.3
# Two cognates are suspiciously alike at this much above their languages' usual edit similarity.
_UNCHANGED = 0.3


@dataclass(frozen=True, eq=False)
class Distribution:
    """Arrays with an item for each word.

    `patch` numbers its patch, and `scatter` says how much further off its cognates lie than as
    many nearest relatives would. `source` is the likeliest model outside the patch, `likeness`
    their edit similarity, and `route` that times how many such words their languages share.
    `surplus` is how many more sets its language shares with one outside the patch than the tree
    explains. `sameness` is how much more alike its set's words are than their languages' cognates.
    """

    patch: Ints
    scatter: Floats
    source: Ints
    likeness: Floats
    route: Floats
    surplus: Floats
    sameness: Floats

    @classmethod
    def of(cls, contact: Contact) -> "Distribution":
        words, size = contact.wordlist, len(contact.wordlist.languages)
        sets = np.unique(
            words.meaning * (contact.sets.max() + 1) + contact.sets, return_inverse=True
        )[1]
        tips = np.array([contact.tree.languages.index(name) for name in words.languages])
        patch, apart = _patches(contact, sets, tips), _path_lengths(contact.tree, tips)
        ranks = np.argsort(np.argsort(apart - np.eye(size), kind="stable"), kind="stable")
        edits = Scoring.of(measure="nedit").prepare(words)
        meanings = [
            _Meaning(rows, words.language[rows], sets[rows], patch[rows], edits.grid(rows, rows))
            for rows in groups_of(words.meaning)
        ]
        usual, shared, routes = _between_languages(meanings, size)
        surplus = _unexplained(np.sqrt(shared), apart)
        scatter, likeness, route, extra, sameness = np.zeros((5, len(words)))
        source = np.full(len(words), NO_WORD)
        for own in meanings:
            rows, cognate, count = own.rows, own.cognate, own.cognate.sum(axis=1)
            mean = (ranks[own.pairs] * cognate).sum(axis=1) / np.maximum(count, 1)
            scatter[rows] = np.log((mean + 1) / ((count + 1) / 2 + 1)) * (count > 0)
            sameness[rows] = ((own.likeness - usual[own.pairs]) * cognate).sum(1) / (count + 1)
            extra[rows] = (surplus[own.pairs] * cognate * own.outside).max(axis=1)
            others = np.maximum(routes[own.pairs] - own.traffic, 0) / (routes.mean() + 1e-9)
            alike = np.maximum(own.likeness - _CHANCE_LIKENESS, 0) * own.outside
            route[rows] = np.log1p((others * alike).max(axis=1))
            # The tree may explain a word that is yet far too like a cognate to have come down it.
            unchanged = cognate & (own.likeness - usual[own.pairs] > _UNCHANGED)
            merits = np.where(unchanged, own.likeness - _CHANCE_LIKENESS, alike)
            merits *= np.log(2 + others)
            best = np.arange(len(rows)), merits.argmax(axis=1)
            source[rows] = np.where(merits[best] > 0, rows[best[1]], NO_WORD)
            likeness[rows] = own.likeness[best] * (merits[best] > 0)
        return cls(patch, scatter, source, likeness, route, extra, sameness)


@dataclass(frozen=True, eq=False)
class _Meaning:
    """The words of one meaning. Its tables are words by words."""

    rows: Ints
    language: Ints
    sets: Ints
    patch: Ints
    likeness: Floats

    @property
    def pairs(self) -> tuple[Ints, ...]:
        return np.ix_(self.language, self.language)

    @property
    def cognate(self) -> Flags:
        return np.equal.outer(self.sets, self.sets) & self._foreign

    @property
    def outside(self) -> Flags:
        return np.not_equal.outer(self.patch, self.patch) & self._foreign

    @property
    def traffic(self) -> Floats:
        """How far each word looks taken from each other: it is like it, and the less widespread."""
        sizes = group_sizes(self.patch)
        alike = np.maximum(self.likeness - _USUAL_LIKENESS, 0) * self.outside
        weights = alike**2 * sizes / np.add.outer(sizes, sizes)
        traffic: Floats = weights / np.maximum(4 * weights.sum(axis=1, keepdims=True), 1)
        return traffic

    @property
    def _foreign(self) -> Flags:
        return np.not_equal.outer(self.language, self.language)


def _patches(contact: Contact, sets: Ints, tips: Ints) -> Ints:
    """Number each word by its set and the highest node from which it may have come down."""
    words, tree, count = contact.wordlist, contact.tree, int(sets.max()) + 1
    present, trait = np.zeros((len(tips), count), bool), np.zeros(count, np.int64)
    present[tips[words.language], sets], trait[sets] = True, words.meaning
    states = sankoff(tree, Traits(present, trait, np.zeros(count, bool)))
    origin = np.full(states.shape, tree.root, np.int32)
    for node in reversed(range(tree.root)):
        origin[node] = np.where(states[tree.parents[node]], origin[tree.parents[node]], node)
    return np.unique(sets * len(tree) + origin[tips[words.language], sets], return_inverse=True)[1]


def _path_lengths(tree: Tree, tips: Ints) -> Floats:
    shared = np.zeros((len(tips), len(tips)))
    for node in tree.preorder:
        span = slice(tree.starts[node], tree.starts[node] + tree.sizes[node])
        shared[span, span] = tree.depths[node]
    shared = shared[np.ix_(tree.starts[tips], tree.starts[tips])]
    lengths: Floats = np.add.outer(shared.diagonal(), shared.diagonal()) - 2 * shared
    return np.maximum(lengths, 0)


def _between_languages(meanings: list[_Meaning], size: int) -> tuple[Floats, Floats, Floats]:
    """For each two: their cognates' mean likeness, their share of cognates, and their traffic."""
    likeness, cognates, compared, traffic = np.zeros((4, size, size))
    for own in meanings:
        cognate, present = own.cognate, np.unique(own.language)
        np.add.at(likeness, own.pairs, own.likeness * cognate)
        np.add.at(cognates, own.pairs, cognate * 1.0)
        np.add.at(traffic, own.pairs, own.traffic)
        compared[np.ix_(present, present)] += 1
    usual = (likeness + _PRIOR_PAIRS * _USUAL_LIKENESS) / (cognates + _PRIOR_PAIRS)
    return usual, cognates / np.maximum(compared, 1), traffic


def _unexplained(values: Floats, apart: Floats) -> Floats:
    """What a cubic curve of the distances leaves of the values, in standard deviations."""
    pairs = ~np.eye(len(values), dtype=bool)
    powers, rest = np.vander(apart[pairs], 4), np.zeros(values.shape)
    rest[pairs] = values[pairs] - powers @ np.linalg.lstsq(powers, values[pairs], rcond=None)[0]
    return rest / float(rest[pairs].std() + 1e-3)
