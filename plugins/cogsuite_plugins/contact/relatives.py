"""Loans within a family: words that go against its tree, its sound laws or their own language.

`python -m benchmarks.contact --train` fits the weights to the marked loans of four families.
"""

import json
from importlib.resources import files

import numpy as np

from cogsuite.plugin import (
    Contact,
    Floats,
    Ints,
    Loan,
    Scoring,
    basic,
    group_sizes,
    groups_of,
    logistic,
)
from cogsuite_plugins.contact.adaptation import Sounds
from cogsuite_plugins.contact.citations import cited, worded
from cogsuite_plugins.contact.distribution import Distribution
from cogsuite_plugins.contact.phonotactics import Phonotactics

# A source is named if its edit similarity with the word is at least this.
_LEAST_LIKENESS = 0.5
# A feature is cited from this many standard deviations above the mean, and counts up to that many.
_NOTABLE, _MOST_DEVIATIONS = 1.0, 4.0
_LEAST_SPREAD, _WIDESPREAD = 0.02, 1 / 3
# In a family that the weights have not seen, even the likeliest words are seldom marked as loans.
_CEILING = 0.3
# The weight of being more like a named donor's word than like the others, and the log odds that are
# lost as a loan must be from that donor. They were chosen on known donors of the same families.
_DONOR, _NOT_ANY_DONOR = 0.4, -1.0


def within_family(contact: Contact) -> list[Loan]:
    """The likely loans. Many are from outside the list, and so have no source."""
    spread = Distribution.of(contact)
    features = describe(contact, spread)
    weights = json.loads(files(__package__).joinpath("relatives.json").read_text("utf-8"))
    language, sources = contact.wordlist.language, spread.source
    if contact.donors.any():
        sources, likeness, features["donor"] = _like_a_donor(contact)
        weights |= {"donor": _DONOR, "constant": weights["constant"] + _NOT_ANY_DONOR}
        chances = weighed(features, weights, language)
        named = (likeness >= _LEAST_LIKENESS) & (features["donor"] > _NOTABLE)
        chances *= named & ~contact.donors[language]
    else:
        chances = weighed(features, weights, language)
        # Of two words that are each other's best match, the less likely loan is the source.
        named = (spread.likeness >= _LEAST_LIKENESS) & (chances[sources] < chances)
    found = []
    for word in np.flatnonzero(chances >= contact.threshold).tolist():
        source = int(sources[word]) if named[word] else None
        evidence = _evidence(contact, features, word, source)
        found.append(Loan(word, float(chances[word]), source, evidence))
    return found


def _like_a_donor(contact: Contact) -> tuple[Ints, Floats, Floats]:
    """Each word's nearest word of a donor's, their edit similarity, and how that stands out.

    A word that the whole family has inherited is as like everyone's as it is like the donor's.
    """
    words, lending = contact.wordlist, contact.donors[contact.wordlist.language]
    edits = Scoring.of(measure="nedit").prepare(words)
    sources, (likeness, usual) = np.arange(len(words)), np.zeros((2, len(words)))
    for rows in groups_of(words.meaning):
        grid = edits.grid(rows, rows) * np.not_equal.outer(*[words.language[rows]] * 2)
        offered = grid * lending[rows]
        sources[rows], likeness[rows] = rows[offered.argmax(axis=1)], offered.max(axis=1)
        usual[rows] = grid.sum(axis=1) / max(len(rows) - 1, 1)
    return sources, likeness, _standard(likeness - usual)


def weighed(features: dict[str, Floats], weights: dict[str, float], language: Ints) -> Floats:
    """Each word's chance of being a loan, which is greater where its language has many suspects."""
    odds = np.sum([own * features[name] for name, own in weights.items()], axis=0)
    chances = logistic(odds + np.log(_mean(logistic(odds), language) / logistic(odds).mean()))
    capped: Floats = _CEILING * np.tanh(chances / _CEILING)
    return capped


def describe(contact: Contact, spread: Distribution) -> dict[str, Floats]:
    """The features of each word by name, in standard deviations from the list's mean."""
    words, shared = contact.wordlist, group_sizes(contact.sets) > 1
    sounds = Sounds.of(words, contact.matrix).words
    spreads = group_sizes(spread.patch) / (words.coverage > 0).sum(axis=0)[words.meaning]
    broken, starts = np.zeros(len(words)), sounds.offsets[:-1]
    for row, derivation in contact.derivations.items():
        broken[row] = min(len(derivation.mismatches) / sounds.lengths[row], 1) * shared[row]
    # Words that a whole branch shares are the likeliest to be inherited, and show what is native.
    native = np.minimum(spreads / _WIDESPREAD, 1) + 0.02
    alone, in_pairs = (Phonotactics(sounds, words.language, words.meaning, n) for n in (1, 2))
    in_its_language = {
        "odd sounds": -np.add.reduceat(in_pairs.of_sounds(native), starts) / sounds.lengths,
        "rare sound": -np.minimum.reduceat(alone.of_sounds(native), starts),
        "length": np.log(sounds.lengths),
    }
    of_its_patch = {name: own - _mean(own, words.language) for name, own in in_its_language.items()}
    of_its_patch |= {"route": spread.route, "surplus": spread.surplus, "sameness": spread.sameness}
    features = {name: _mean(own, spread.patch) for name, own in of_its_patch.items()}
    foreign = alone.of_sounds(np.ones(len(words))) - alone.of_sounds(native)
    features |= {
        "foreign sound": np.maximum.reduceat(foreign, starts),
        "scatter": spread.scatter,
        "broken laws": broken,
        "not basic": 1.0 - basic(words)[words.meaning],
        "meaning's scatter": _mean(spread.scatter, words.meaning),
        "meaning's sameness": _mean(features["sameness"], words.meaning),
    }
    return {"constant": np.ones(len(words))} | {n: _standard(own) for n, own in features.items()}


def _mean(values: Floats, groups: Ints) -> Floats:
    return (np.bincount(groups, values) / np.bincount(groups))[groups]


def _standard(values: Floats) -> Floats:
    deviations: Floats = (values - values.mean()) / max(values.std(), _LEAST_SPREAD)
    return np.clip(deviations, -_MOST_DEVIATIONS, _MOST_DEVIATIONS)


def _evidence(contact: Contact, features: dict[str, Floats], word: int, source: int | None) -> str:
    notable = {name for name, values in features.items() if values[word] > _NOTABLE}
    derivation = contact.derivations.get(word) if "broken laws" in notable else None
    faults = ", ".join(map(str, derivation.mismatches[:3])) if derivation else ""
    reasons: list[object] = [
        source is not None and f"like {cited(contact.wordlist, source, word)}",
        "donor" in notable and "more like the donor's word than like the others",
        "scatter" in notable and "its cognates are scattered over the tree",
        {"route", "surplus"} & notable and "one of many words shared across the tree",
        "sameness" in notable and "more like its cognates than kinship explains",
        faults and f"against the sound laws, it has {faults}",
        "foreign sound" in notable and "has a sound that inherited words seldom have",
        {"odd sounds", "rare sound"} & notable and "sounds unusual in its language",
        "length" in notable and "long for its language",
    ]
    return worded(reasons, "weak signs only")
