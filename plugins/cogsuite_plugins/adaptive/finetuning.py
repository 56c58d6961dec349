"""Learn from the words that are already coded, to score the others better.

The coded cognates show the sound correspondences for certain. The coded meanings also show what
this linguist counts as cognate, so the last round's networks are trained further on them.
"""

from dataclasses import replace

import numpy as np

from cogsuite.plugin import UNCODED, Flags, Floats, Ints, Wordlist, in_parallel
from cogsuite_plugins.adaptive.adaptation import Evidence, Outcome
from cogsuite_plugins.adaptive.network import Network, Schedule

# These were chosen on the training lists, with half the meanings coded.
_SCHEDULE = Schedule(epochs=3, least_steps=0, rate=0.003, decay=0.0, noise=0.4, batch=128)
_MOST_EXAMPLES, _LEAST_EXAMPLES = 20_000, 100
# A few confirmed sets are mostly examples of cognates, and would teach the networks that everything
# is cognate. So a meaning is trained on only if this share of its words is coded, and only if such
# meanings have at least that part of the share of non-cognates that the whole list seems to have.
_LEAST_CODED = 0.9
_LEAST_NON_COGNATES = 0.25


def fine_tuned(blind: Outcome, sets: Ints) -> Outcome:
    """Judge the pairs again, given each word's set or `UNCODED`.

    A second pass lets the better probabilities speak through third words. It is made only if most
    of an uncoded word's partners are uncoded too, since the sets of coded ones are known anyway.
    """
    adaptation, coded = blind.adaptation, sets != UNCODED
    pairs = adaptation.pairs
    known = coded[pairs.first] & coded[pairs.second]
    cognate = known & (sets[pairs.first] == sets[pairs.second])
    usable = np.flatnonzero(known & _well_coded(adaptation.wordlist, coded)[pairs.first])
    fair = _LEAST_NON_COGNATES * (1 - blind.chances.mean()) * len(usable) if len(usable) else 0
    if known.all() or len(usable) < _LEAST_EXAMPLES or (~cognate[usable]).sum() < fair:
        return blind
    drawn = usable[_drawn(pairs.weights(blind.chances)[usable])]
    copies = np.bincount(drawn, minlength=len(pairs))

    def judged(evidence: Evidence, wanted: Flags) -> Floats:
        weights = np.where(known, cognate, evidence.chances)
        evidence = replace(evidence, weights=weights)
        features, numbers = adaptation.features(copies > 0, evidence)
        rows = np.repeat(np.arange(len(numbers)), copies[numbers])
        features, answers = features.take(rows), cognate[numbers[rows]]

        def tuned(network: Network) -> Network:
            network = network.with_symbols(len(adaptation.matrix.alphabet))
            return network.trained(features, answers, _SCHEDULE, np.random.default_rng(0))

        return adaptation.judge(list(in_parallel(tuned, blind.rounds[-1])), evidence, wanted)

    evidence = blind.evidence
    if 2 * (~coded[pairs.first] & ~coded[pairs.second]).sum() > (~known).sum():
        evidence = adaptation.evidence(judged(evidence, np.ones_like(known)), evidence.counts)
    return replace(blind, chances=np.where(known, blind.chances, judged(evidence, ~known)))


def _drawn(weights: Floats) -> Ints:
    """Draw places in proportion to their weights, at even steps, so that some come twice."""
    totals, count = np.cumsum(weights), min(len(weights), _MOST_EXAMPLES)
    places: Ints = np.searchsorted(totals, (np.arange(count) + 0.5) * totals[-1] / count)
    return places


def _well_coded(wordlist: Wordlist, coded: Flags) -> Flags:
    """Mark the words of meanings that are nearly all coded, leaving aside uncoded languages."""
    begun = np.bincount(wordlist.language, coded)[wordlist.language] > 0
    done, possible = (np.bincount(wordlist.meaning, each) for each in (coded, begun))
    well: Flags = (done >= _LEAST_CODED * possible)[wordlist.meaning]
    return well
