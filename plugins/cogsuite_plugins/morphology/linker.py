"""The chance that two sets of different meanings hold one and the same morpheme."""

from typing import NamedTuple

import numpy as np

from cogsuite.plugin import Flags, Floats, Ints, Links, Wordlist, connected, pairs_within
from cogsuite_plugins.morphology import candidates
from cogsuite_plugins.morphology.members import Members
from cogsuite_plugins.morphology.perceptrons import Weights, as_rows, perceptron
from cogsuite_plugins.morphology.pieces import occurrences
from cogsuite_plugins.morphology.suffixes import suffix_pairs

# How many members of two sets are compared within their languages, and across languages.
_WITHIN, _ACROSS = 12, 4
# Languages that share fewer of their sets than this may be unrelated, and are never linked.
_LEAST_KINSHIP = 0.06
# Short forms are alike by chance more often in real lists than in those made for training. So the
# odds of a shift are divided by 30 at a rarity of 0, about three sounds, and by 1 from 4.
_RARITIES, _DISCOUNTS = (0, 4), (30, 1)
# Sets that chains of links above this chance reach are compared too, up to so many each.
_PROMISING, _MOST_IN_CHAIN = 0.4, 60
# Two sets are at least as likely to be one as the share of their languages in which they have the
# very same form. So many languages in which they differ are added, since a few prove little.
_PRIOR_LANGUAGES = 2.5
_SUFFIX_CHANCE = 0.9


class Comparison(NamedTuple):
    """Features of pairs of sets, and which pairs have a language in common or may be linked.

    `agreement` is the share of the common languages in which the two sets have the same form.
    """

    features: Floats
    agreement: Floats
    overlapping: Flags
    allowed: Flags


def resemblance(
    wordlist: Wordlist, sets: Ints, asked: Ints | None, *, weights: Weights = ""
) -> Links:
    """Link sets that have one form in the same languages, or like forms in related ones."""
    members = Members(wordlist, sets)
    if asked is not None:
        return _judged(members, *candidates.for_morphemes(members, asked), weights)
    first, second, chances = _judged(members, *candidates.for_all_sets(members), weights)
    ends = (members.sets[side[chances > _PROMISING]] for side in (first, second))
    chained = pairs_within(connected(len(members.sizes), *ends), _MOST_IN_CHAIN)
    a, b = (members.some_of(side, 1)[1] for side in chained)
    pairs = candidates.distinct_pairs(members, np.append(first, a), np.append(second, b))
    return _with_suffixes(members, _judged(members, *pairs, weights))


def _with_suffixes(members: Members, links: Links) -> Links:
    """Link the sets of each suffix, in place of any other links that those sets have."""
    first, second = suffix_pairs(members)
    language = members.morphemes.language
    related = members.kinship[language[first], language[second]] >= _LEAST_KINSHIP
    added = Links(first[related], second[related], np.full(related.sum(), _SUFFIX_CHANCE))
    suffix = np.isin(members.sets, members.sets[np.append(added.first, added.second)])
    kept = ~suffix[links.first] & ~suffix[links.second]
    return Links(*(np.append(old[kept], new) for old, new in zip(links, added, strict=True)))


def _judged(members: Members, first: Ints, second: Ints, weights: str) -> Links:
    """Give each pair of morphemes the chance that their sets are one.

    One classifier judges sets that have a language in common, and another those that do not.
    """
    if not len(first):
        return Links(first, second, np.empty(0))
    features, agreement, overlapping, allowed = compare(members, first, second)
    shared, shifted = (perceptron(name, weights)(features) for name in ("shared", "shifted"))
    shared = np.maximum(shared, agreement)
    rarity = np.minimum(members.rarity[first], members.rarity[second])
    discount = np.interp(rarity, _RARITIES, _DISCOUNTS)
    chances = np.where(overlapping, shared, shifted / (shifted + discount * (1 - shifted)))
    return Links(first[allowed], second[allowed], chances[allowed])


def compare(members: Members, first: Ints, second: Ints) -> Comparison:
    """Compare each two sets, which are given by their likest members."""
    swap = members.sizes[members.sets[first]] > members.sizes[members.sets[second]]
    first, second = np.where(swap, second, first), np.where(swap, first, second)
    small, large = members.sets[first], members.sets[second]
    language, owner = members.morphemes.language, members.owner
    traits: tuple[Floats, ...] = (
        np.clip(members.rarity, -5, 8) / 4,
        np.log(members.homonyms) / 2,
        np.diff(owner, prepend=-1) * 1.0,
        (np.diff(owner, append=len(owner)) > 0) * 1.0,
    )
    features: list[Floats] = [np.log(members.sizes[each]) / 2 for each in (small, large)]
    for means in map(members.mean_by_set, traits):
        features += [pick(means[small], means[large]) for pick in (np.minimum, np.maximum)]
    within, agreement = _within_languages(members, small, large)
    across, least_kinship = _across_languages(members, small, large)
    similarity, rarity = members.similarity(first, second), traits[0]
    features += [
        similarity,
        similarity * np.minimum(rarity[first], rarity[second]),
        members.form[first] == members.form[second],
        np.sqrt(members.kinship[language[first], language[second]]),
        *within,
        *across,
        _colexified(members, first, second),
    ]
    prefix = members.prefixes[small] | members.prefixes[large]
    allowed = (least_kinship >= _LEAST_KINSHIP) & ~prefix
    return Comparison(as_rows(features), agreement, within[0] > 0, allowed)


def _within_languages(members: Members, small: Ints, large: Ints) -> tuple[list[Floats], Floats]:
    """Compare pairs of sets in the languages that are in both.

    There, one morpheme should have one form, or nearly. Returns the features, and the `agreement`
    of the `Comparison`.
    """
    link, first = members.some_of(small, _WITHIN)
    second, tried = members.counterparts(large[link], first), np.bincount(link)
    link, first, second = link[second >= 0], first[second >= 0], second[second >= 0]
    similarity = members.similarity(first, second)
    same = members.form[first] == members.form[second]
    shared = np.bincount(link, minlength=len(small))
    rare = np.clip(members.rarity[first], -5, 8) / 4
    values = same, similarity > 0.99, similarity, same * rare, same / members.homonyms[first]
    means = [np.bincount(link, each, len(small)) / np.maximum(shared, 1) for each in values]
    counts = (np.log1p(each) / 2 for each in (shared, shared * means[0], shared * (1 - means[1])))
    agreement = shared * means[0] / (shared + _PRIOR_LANGUAGES)
    return [(shared > 0) * 1.0, shared / tried, *means, *counts], agreement


def _across_languages(members: Members, small: Ints, large: Ints) -> tuple[list[Floats], Floats]:
    """The mean likeness and kinship of some members of two sets, and the least kinship."""
    link, first = members.some_of(small, _ACROSS)
    turn, second = members.some_of(large[link], _ACROSS)
    link, first, language = link[turn], first[turn], members.morphemes.language
    values = members.similarity(first, second), members.kinship[language[first], language[second]]
    least = np.minimum.reduceat(values[1], np.searchsorted(link, np.arange(len(small))))
    return [np.bincount(link, each) / np.bincount(link) for each in values], least


def _colexified(members: Members, first: Ints, second: Ints) -> Floats:
    """How many other pairs of sets show that the two meanings are akin, by sharing a form."""
    words, sets = members.morphemes, members.sets
    rare = np.flatnonzero(members.homonyms <= 4)
    alike = pairs_within(members.lexeme[rare])
    a, b = candidates.distinct_pairs(members, rare[alike[0]], rare[alike[1]])

    def others(of: Ints) -> Ints:
        x, y = of[np.append(a, first)], of[np.append(b, second)]
        keys = np.minimum(x, y) * len(sets) + np.maximum(x, y)
        return occurrences(keys[: len(a)], keys[len(a) :])

    colexified: Floats = np.log1p(np.maximum(others(words.meaning) - others(sets), 0))
    return colexified
