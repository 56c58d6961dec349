"""Loans between families: the cognate sets of different families that are plainly one word.

Sets are compared and not words, as in List and Forkel (2021), since a chance likeness to one word
seldom holds for its cognates. They are sets of morphemes, as a loan is often given a native affix.
"""

import numpy as np

from cogsuite.plugin import (
    Contact,
    Floats,
    Ints,
    Loan,
    basic,
    counted,
    groups_of,
    log_odds,
    logistic,
)
from cogsuite_plugins.contact.citations import cited
from cogsuite_plugins.contact.links import Links
from cogsuite_plugins.contact.phonotactics import Phonotactics
from cogsuite_plugins.contact.regularity import regularity
from cogsuite_plugins.contact.routes import routes_of

# A morpheme that its languages have in this many meanings is an affix, and makes no word a loan.
_AFFIX_MEANINGS = 5
# A link is studied further from the first of these chances, and is learned from at the second.
_POSSIBLE, _LIKELY = 0.02, 0.4
# The weights of a link's likeness, of its copying, of being only a part of its words, of a link
# between their other parts, and a constant. Then those of all that, of a regular tone, rhyme and
# coda, and a constant. They were chosen on the lists of `benchmarks.planted_loans`.
_FIRST_WEIGHTS = np.array([1.3, 0.25, -1.2, 2.5, -0.6])
_FINAL_WEIGHTS = np.array([0.88, 0.63, 0.58, 0.85, -0.71])
# The direction is in doubt if a word's spread among the borrowers is this share of that at home.
_AS_WIDESPREAD = 0.8
# The log ratio of the rates of marked loans in basic and in other meanings. It is -0.74 in IE-CoR,
# -0.56 in Walworth's Polynesian and -0.47 in Sagart's Sino-Tibetan.
_BASIC = -0.6
# What points to the donor's family, in log odds: the word's spread there, its part in many loan
# sets, the word's being usual in sound, and all its linked words' being so. These are guesses.
_SPREAD, _MANY_SETS, _USUAL_WORD, _USUAL_WORDS = 2.0, 1.5, 0.25, 1.0


def between_families(contact: Contact) -> list[Loan]:
    """The loans, each with the word of the donor's family that is most like it."""
    parts, links = contact.parts, Links(contact)
    if not len(links.source):
        return []
    sets, family = links.sets, contact.families[parts.morphemes.language]
    chances, rates = _chances(links)
    origin, chance = _joined(links, chances, contact.threshold)
    uses = np.exp(links.of_sets(np.log(parts.uses)))
    linked = ((chance > 0) & (uses < _AFFIX_MEANINGS))[sets]
    # A word goes with its main morpheme: one that is widespread here, and rare in other meanings.
    order = np.lexsort((-(links.sizes / uses)[sets], ~linked, parts.owner))
    main = order[np.unique(parts.owner[order], return_index=True)[1]]
    main = main[linked[main]]
    groups: list[Ints] = [main[own] for own in groups_of(origin[sets[main]])]
    groups = [own for own in groups if len(set(family[own].tolist())) > 1]
    return [
        loan
        for own, donor in zip(groups, _donors(contact, groups, rates[sets]), strict=True)
        for loan in _loans(
            contact, own[family[own] != donor], own[family[own] == donor], chance[sets]
        )
    ]


def _chances(links: Links) -> tuple[Floats, Floats]:
    """The chance of each link, and the `rates` of the routes. Each step learns from the last."""
    likeness, owner = log_odds(links.likeness()), links.contact.parts.owner
    chances = logistic(likeness + routes_of(links, likeness).added)
    possible = chances >= min(_POSSIBLE, chances.max())
    copying = links.copying(possible, chances * (chances > _LIKELY))
    partial = links.both_ways(links.of_sets(np.log(np.bincount(owner)[owner]))[links.source])
    constant = np.ones(len(chances))
    evidence = [likeness, copying, partial, links.in_compounds(chances), constant]
    is_basic = basic(links.words)
    of_meanings = _BASIC * (is_basic - is_basic.mean())[links.meaning[links.source]]
    odds = np.where(possible, _FIRST_WEIGHTS @ evidence + of_meanings, -9.0)
    routes = routes_of(links, odds)
    odds += routes.added
    regular = regularity(links, possible, logistic(odds))
    return logistic(_FINAL_WEIGHTS @ [odds, *regular, constant]) * possible, routes.rates


def _joined(links: Links, of_links: Floats, threshold: float) -> tuple[Ints, Floats]:
    """Each set's origin, and the chance at which it was first joined to another, or 0.

    The strongest links come first. Each must hold on average for all that it would join.
    """
    columns, sizes = (each.tolist() for each in (links.source, links.taker, of_links)), links.sizes
    chances = {(a, b): chance for a, b, chance in zip(*columns, strict=True)}
    origin, joined = np.arange(len(sizes)), np.zeros(len(sizes))
    members, weights = [[own] for own in range(len(sizes))], np.sqrt(sizes).tolist()
    strong = [pair for pair, chance in chances.items() if chance >= threshold]
    for a, b in sorted(strong, key=lambda pair: -chances[pair]):
        if origin[a] == origin[b]:
            continue
        ours, theirs = members[origin[a]], members[origin[b]]
        pairs = [(x, y) for x in ours for y in theirs if (x, y) in chances]
        shares = [weights[x] * weights[y] for x, y in pairs]
        if (mean := np.average([chances[pair] for pair in pairs], weights=shares)) >= threshold:
            joined[[own for own in (a, b) if not joined[own]]] = mean
            origin[theirs] = origin[a]
            ours += theirs
    return origin, joined


def _donors(contact: Contact, groups: list[Ints], rates: Floats) -> list[int]:
    """The family that each loan set is likeliest from: it is widespread and at home there.

    The others are also given to borrowing from it, by the `rates` of their morphemes.
    """
    if not groups:
        return []
    morphemes, families = contact.parts.morphemes, contact.families
    language, size = morphemes.language, int(families.max()) + 1
    family, sounds = families[language], contact.matrix.alphabet.encode(morphemes)
    usual = Phonotactics(sounds, language, morphemes.meaning).of_words(np.ones(len(morphemes)))
    usual /= sounds.lengths + 1
    usual -= (np.bincount(language, usual) / np.bincount(language))[language]
    usual /= usual.std() + 1e-9
    linked, scores = np.concatenate(groups), np.full((len(groups), size), -np.inf)
    for row, own in zip(scores, groups, strict=True):
        for each in np.unique(family[own]):
            here = own[family[own] == each]
            spread = (len(set(language[here].tolist())) + 0.5) / (_lists(contact, here[0]) + 1)
            row[each] = _SPREAD * np.log(spread) + _USUAL_WORD * usual[here].mean()
            for other in set(family[own].tolist()) - {each}:
                row[each] += rates[own[family[own] == other], each].mean()
    overall = np.bincount(family[linked], usual[linked], size) / (
        np.bincount(family[linked], minlength=size) + 5
    )
    scores += _MANY_SETS * np.log1p(np.isfinite(scores).sum(axis=0)) + _USUAL_WORDS * overall
    donors: list[int] = scores.argmax(axis=1).tolist()
    return donors


def _lists(contact: Contact, morpheme: int) -> int:
    """How many languages of a morpheme's family have a word for its meaning."""
    words, families = contact.parts.morphemes, contact.families
    relatives = families == families[words.language[morpheme]]
    return int(np.count_nonzero(words.coverage[relatives, words.meaning[morpheme]]))


def _loans(contact: Contact, taken: Ints, offered: Ints, chance: Floats) -> list[Loan]:
    words, parts = contact.wordlist, contact.parts
    sources = parts.owner[offered[parts.cognacy.grid(taken, offered).argmax(axis=1)]].tolist()
    cognates, found = tuple(parts.owner[offered].tolist()), []
    lenders = len(set(words.language[list(cognates)].tolist()))
    share = lenders / _lists(contact, int(offered[0]))
    takers = np.unique(parts.morphemes.language[taken])
    for morpheme, source in zip(taken.tolist(), sources, strict=True):
        word = int(parts.owner[morpheme])
        own = contact.families == contact.families[words.language[word]]
        borrowers, lists = int(own[takers].sum()), _lists(contact, morpheme)
        whole = (parts.owner[max(morpheme - 1, 0) : morpheme + 2] == word).sum() == 1
        evidence = (
            f"{'' if whole else parts.morphemes.form[morpheme] + ' is '}like "
            f"{cited(words, source, word)}; in {counted(lenders, 'language')} of that family, and "
            f"{borrowers:,} of {lists:,} in its own"
        )
        if borrowers / lists >= _AS_WIDESPREAD * share:
            evidence += ", so it may have gone the other way"
        found.append(Loan(word, float(chance[morpheme]), source, evidence, cognates))
    return found
