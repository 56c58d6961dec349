"""One proto-sound for each correspondence pattern, and two for two patterns that contrast.

Each column's first guess is revised by how likely its reflexes are from each candidate, as
estimated from all the other columns. This is expectation maximisation for a mixture whose classes
are the proto-sounds. A pattern that shares a proto-sound with a different one is explained better
by a sound of its own, unless the environment explains the difference. A frequent proto-sound is
preferred, which keeps the inventory small.

A sound that the first guess never chooses has no reflexes, and so could never win. The result is
therefore the mean of two runs, of which the second starts from the daughters' plain vote.
"""

import numpy as np

from cogsuite.plugin import EDGE_CODE, GAP_CODE, Floats, Ints
from cogsuite_plugins.comparative.counts import numbers_of
from cogsuite_plugins.comparative.daughters import Daughters
from cogsuite_plugins.comparative.network import shares_of
from cogsuite_plugins.comparative.symbols import KINDS

# All were chosen on the training rows of lists with known proto-forms.
_ROUNDS, _RIVALS = 3, 4
_FIRST_GUESS, _REFLEXES, _FREQUENCY, _GAP = 0.85, 3.6, 0.9, 0.3
# Sister languages are not independent witnesses, so n of them count as n to this power.
_INDEPENDENCE = 0.2
# How many columns the likeness of two sounds counts for, and a reflex outside its environment.
_LIKENESS_COUNT, _PLAIN_COUNT = 30, 4
_LEAST_CHANCE = 0.02
# Affixes make gaps very frequent, so the gap counts only as much as a common sound.
_GAP_SHARE = 0.12


def revised(daughters: Daughters, scores: Floats) -> Floats:
    """The share of each candidate, given the `scores` of a first guess."""
    symbols, cells = daughters.symbols, daughters.cells
    scores = np.where(daughters.valid, scores, -np.inf)
    best = np.argsort(-scores, axis=1, kind="stable")[:, :_RIVALS]
    candidates = np.take_along_axis(daughters.candidates, best, axis=1)
    start = _FIRST_GUESS * np.take_along_axis(scores, best, axis=1)
    start, valid = start + _GAP * (candidates == GAP_CODE), candidates != EDGE_CODE
    sources = candidates[cells.place]
    given = numbers_of(cells.language[:, None] * len(symbols) + sources)
    pairs = numbers_of(given * len(symbols) + cells.sound[:, None])
    environments = [
        [each * len(KINDS) + symbols.kind[side, None] for each in (pairs, given)]
        for side in (cells.before, cells.after)
    ]
    prior = _LIKENESS_COUNT * (0.002 + 0.3 * symbols.likeness[sources, cells.sound[:, None]] ** 4)
    weights = _REFLEXES * np.diff(cells.offsets)[cells.place] ** (_INDEPENDENCE - 1)
    gaps = _GAP_SHARE * np.count_nonzero(daughters.filled)

    def improved(shares: Floats) -> Floats:
        own = shares[cells.place]
        plain = (_others(pairs, own) + prior) / (_others(given, own) + _LIKENESS_COUNT)
        conditioned = [
            (_others(both, own) + _PLAIN_COUNT * plain) / (_others(alone, own) + _PLAIN_COUNT)
            for both, alone in environments
        ]
        reflexes = cells.total(np.log(np.maximum(*conditioned) + _LEAST_CHANCE), weights)
        counts = np.where(candidates == GAP_CODE, gaps, _others(candidates, shares))
        return shares_of(start + reflexes + _FREQUENCY * np.log1p(counts), valid)

    votes = np.log(np.take_along_axis(daughters.support, best, axis=1) + 0.01)
    runs = [shares_of(each, valid) for each in (start, votes)]
    for _ in range(_ROUNDS):
        runs = [improved(each) for each in runs]
    found = np.zeros(scores.shape, np.float32)
    np.put_along_axis(found, best, np.mean(runs, axis=0), axis=1)
    return found


def _others(keys: Ints, weights: Floats) -> Floats:
    """For each item, the weight of the other items that have its key."""
    return (np.bincount(keys.ravel(), weights.ravel())[keys] - weights).clip(0)
