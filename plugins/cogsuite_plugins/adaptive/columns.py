"""Describe each column of some alignments as a row of numbers.

A column is two places among the lexicon's symbols, with -1 for a gap. Every number is the same
whichever word comes first.
"""

import numpy as np

from cogsuite import MAX_SEGMENTS, Floats, Ints, compiled
from cogsuite_plugins.adaptive.lexicon import SYMBOL_TRAITS

OWN_FEATURES = 10
CORRESPONDENCE_FEATURES = 6

# How many sightings of two typical sounds the prior belief is worth.
_PRIOR_WEIGHT = 3.0
_NEGLIGIBLE = 0.02


@compiled
def describe_columns(
    columns: Ints,
    offsets: Ints,
    sounds: Ints,
    morpheme: Ints,
    traits: Floats,
    scores: Floats,
    out: Floats,
) -> None:
    """A column's score, its neighbours', its morphemes', and the traits of its two symbols."""
    totals = np.empty((2, MAX_SEGMENTS), np.float32)
    for pair in range(len(offsets) - 1):
        start, end = offsets[pair], offsets[pair + 1]
        first_match, last_match = end, start - 1
        for k in range(min(end - start, MAX_SEGMENTS)):
            totals[0, k] = totals[1, k] = 0
        for k in range(start, end):
            row, matched = np.uint64(k), min(columns[k, 0], columns[k, 1]) >= 0
            i, j = _both(columns[row, 0], columns[row, 1])
            a, b = np.uint32(sounds[i, 0]), np.uint32(sounds[j, 0])
            score = scores[a, b] if matched else 0
            out[row, 0], out[row, 1], out[row, 2] = not matched, score / 2, matched and a == b
            totals[0, morpheme[i]] += score / 4
            totals[1, morpheme[j]] += score / 4
            if matched:
                first_match, last_match = min(first_match, k), k
            for trait in range(SYMBOL_TRAITS):
                x, y = traits[i, trait], traits[j, trait]
                out[row, OWN_FEATURES + trait] = x if x < y else y
                out[row, OWN_FEATURES + SYMBOL_TRAITS + trait] = y if x < y else x
        for k in range(start, end):
            row, i, j = np.uint64(k), columns[k, 0], columns[k, 1]
            out[row, 3], out[row, 4] = k < first_match, k > last_match
            for feature in range(2):
                out[row, 5 + feature] = out[np.uint64(k - 1), feature] if k > start else 0
                out[row, 7 + feature] = out[np.uint64(k + 1), feature] if k + 1 < end else 0
            own = totals[0, morpheme[i]] if i >= 0 else np.inf
            out[row, 9] = min(own, totals[1, morpheme[j]] if j >= 0 else np.inf)


@compiled
def _both(i: int, j: int) -> tuple[np.uint64, np.uint64]:
    """A gap has the traits of the symbol that it faces."""
    return np.uint64(i if i >= 0 else j), np.uint64(j if j >= 0 else i)


@compiled
def _rough_log(value: float) -> float:
    """A float's bits are its logarithm to within 0.03, at a tenth of the cost."""
    return float(np.float32(value).view(np.int32)) * 8.2629583e-8 - 87.9999


@compiled
def describe_correspondences(
    columns: Ints,
    offsets: Ints,
    sounds: Ints,
    kinds: int,
    frequencies: Floats,
    odds: Floats,
    gap_share: float,
    weights: Floats,
    language_pair: Ints,
    meaning: Ints,
    out: Floats,
) -> Floats:
    """How regularly a column's sounds correspond in its two languages, in other meanings.

    Each pair of words counts with its weight. The ratio of sightings to chance is shrunk, for
    classes towards the wordlist's `odds`, and for exact segments towards that of their classes.
    Fills the last features of `out`, and returns each pair's summed log ratios.
    """
    size, at = kinds + 2, out.shape[1] - CORRESPONDENCE_FEATURES
    gap, total = size - 2, size - 1
    seen, sums = np.zeros((2, size, size)), np.zeros((len(weights), 2), np.float32)
    start = 0
    while start < len(weights):
        end = _run_end(language_pair, start, len(weights))
        _count(seen, columns, offsets, sounds, weights, start, end, 1.0)
        first = start
        while first < end:
            last = _run_end(meaning, first, end)
            _count(seen, columns, offsets, sounds, weights, first, last, -1.0)
            for pair in range(first, last):
                for k in range(offsets[pair], offsets[pair + 1]):
                    i, j = columns[k, 0], columns[k, 1]
                    ratio = odds[sounds[i, 0] if i >= 0 else -1, sounds[j, 0] if j >= 0 else -1]
                    out[k, at] = _rough_log(ratio) / 2
                    for level in range(2):
                        a, b = (
                            sounds[i, level] if i >= 0 else gap,
                            sounds[j, level] if j >= 0 else gap,
                        )
                        chance = frequencies[i, level] if i >= 0 else gap_share
                        chance *= frequencies[j, level] if j >= 0 else gap_share
                        sightings, margins = (
                            seen[level, a, b],
                            seen[level, a, total] * seen[level, total, b],
                        )
                        expected, prior = np.sqrt(margins * chance), _PRIOR_WEIGHT * np.sqrt(chance)
                        ratio = (sightings + prior * ratio) / (expected + prior)
                        regularity = _rough_log(ratio + 0.01)
                        out[k, at + 1 + level] = regularity / 2
                        out[k, at + 3 + level] = _rough_log(1 + sightings) / 2
                        sums[pair, level] += regularity / 5 if i >= 0 and j >= 0 else 0
                    out[k, at + 5] = _rough_log(1 + 10 * expected) / 2
            _count(seen, columns, offsets, sounds, weights, first, last, 1.0)
            first = last
        _count(seen, columns, offsets, sounds, weights, start, end, -1.0)
        start = end
    return sums


@compiled
def _run_end(keys: Ints, start: int, limit: int) -> int:
    end = start + 1
    while end < limit and keys[end] == keys[start]:
        end += 1
    return end


@compiled
def _count(
    seen: Floats,
    columns: Ints,
    offsets: Ints,
    sounds: Ints,
    weights: Floats,
    start: int,
    end: int,
    sign: float,
) -> None:
    gap, total = seen.shape[1] - 2, seen.shape[1] - 1
    for pair in range(start, end):
        # Whole multiples of 2⁻¹⁶ add up exactly, so what is taken away again leaves no trace.
        weight = sign * int(weights[pair] * 65536) / 65536
        for k in range(offsets[pair], offsets[pair + 1] if weights[pair] > _NEGLIGIBLE else 0):
            i, j = columns[k, 0], columns[k, 1]
            for level in range(2):
                a = np.uint64(sounds[i, level] if i >= 0 else gap)
                b = np.uint64(sounds[j, level] if j >= 0 else gap)
                seen[level, a, b] += weight
                seen[level, a, total] += weight
                seen[level, total, b] += weight
