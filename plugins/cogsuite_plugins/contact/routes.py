"""How likely a loan is before its sounds are heard: who borrows from whom, and which words."""

from typing import NamedTuple

import numpy as np

from cogsuite.plugin import Floats, logistic
from cogsuite_plugins.contact.links import Links

_ROUNDS = 8
# A less likely link teaches nothing, as the many chance likenesses would add up to a false rate.
_LEAST_CHANCE = 0.3
# A language's rate of loans from a family has this share of its relatives' rate, and a floor.
_RELATIVES, _LEAST_RATE = 0.25, 0.005
_PRIOR_LINKS = 5.0


class Routes(NamedTuple):
    """What is `added` to each link's log odds, which for the likely links is nothing on average.

    `rates` has, for sets by families, the log rate at which a set's languages borrow from each.
    """

    added: Floats
    rates: Floats


def routes_of(links: Links, odds: Floats) -> Routes:
    """Learn who borrows from whom, from the log `odds` that the links' sounds give.

    The taker's languages borrow from the source's family at some rate, and take a word as often as
    that family has it. So a lone word is a poor source for a whole family's, but a good copy of it.
    The rates are found by expectation maximisation, in which a set has at most one source.
    """
    likely = logistic(odds) * (logistic(odds) > _LEAST_CHANCE)
    rates: Floats = np.zeros((len(links.sizes), links.family.max() + 1))
    if not likely.any():
        return Routes(np.zeros(len(odds)), rates)
    spread, count = np.log(_spread(links))[links.source], len(links.sizes)
    route = links.taker, links.family[links.source]
    travels: Floats = np.zeros(len(odds))
    for _ in range(_ROUNDS):
        one_way = rates[route] + spread + travels
        either = np.logaddexp(one_way, one_way[links.reverse])
        usual = np.average(either, weights=likely)
        own = np.exp(odds + one_way - usual)
        rivals = np.bincount(links.taker, own, count)[links.taker] + own[links.reverse]
        taken = np.zeros(rates.shape)
        sure = logistic(odds + either - usual) > _LEAST_CHANCE
        chances = own / (1 + rivals) * sure
        np.maximum.at(taken, route, chances)
        travels = _travels(links, chances, np.exp(one_way - travels))
        rates = np.column_stack([_rates(links, taken[:, n]) for n in range(rates.shape[1])])
    return Routes(either - usual, rates)


def _spread(links: Links) -> Floats:
    """The share of its family's languages that have each set, among those with its meaning."""
    words, families = links.words, links.contact.families
    lists = np.zeros((families.max() + 1, len(words.meanings)))
    np.add.at(lists, families, words.coverage > 0)
    shares: Floats = np.minimum(links.sizes / lists[links.family, links.meaning], 1)
    return shares


def _travels(links: Links, chances: Floats, priors: Floats) -> Floats:
    """The log of how much more readily a source is borrowed if a third family has taken it too."""
    given = np.zeros((len(links.sizes), links.family.max() + 1))
    route = links.source, links.family[links.taker]
    np.maximum.at(given, route, chances)
    elsewhere = np.minimum(given.sum(axis=1)[links.source] - given[route], 1)
    usual = (chances.sum() + 1) / priors.sum()
    travelled, others = (
        ((chances * own).sum() + _PRIOR_LINKS) / (usual * (priors * own).sum() + _PRIOR_LINKS)
        for own in (elsewhere, 1 - elsewhere)
    )
    odds: Floats = np.log(others + elsewhere * (travelled - others))
    return odds


def _rates(links: Links, taken: Floats) -> Floats:
    """For each set, the mean logarithm of its languages' shares of the sets that are `taken`."""
    language, families = links.words.language, links.contact.families
    own = np.bincount(language, taken[links.sets]) / np.bincount(language)
    shared = np.bincount(families, own)[families] / np.bincount(families)[families]
    return links.of_sets(np.log(own + _RELATIVES * (shared - own) + _LEAST_RATE)[language])
