"""How regularly each column's sounds correspond in its two languages, in other meanings.

A sound has two levels, its class and its exact segment. Arrays that have a row for each of the
lexicon's symbols end with one for the gap, which a column's -1 finds.
"""

from typing import NamedTuple

import numpy as np

from cogsuite.plugin import Floats, Ints, compiled

REGULARITY_FEATURES = 6
# Pairs that are less likely than this to be cognate are not counted.
NEGLIGIBLE = 0.1

# How many sightings of two typical sounds the prior belief is worth.
_PRIOR_WEIGHT = 3
_LEAST_RATIO = 0.01


class SoundStatistics(NamedTuple):
    """What holds for the whole wordlist.

    Each symbol has its `sounds` at both levels, numbered below `kinds`, and their `frequencies` in
    its language. `odds` says how much more often than by chance two classes meet in cognates.
    """

    sounds: Ints
    kinds: int
    frequencies: Floats
    odds: Floats


def describe_regularity(
    columns: Ints, offsets: Ints, known: SoundStatistics, weights: Floats, groups: Ints
) -> tuple[Floats, Floats]:
    """Return a row for each feature of the columns, and two rows of each pair's summed log ratios.

    `groups` has a row of the pairs' languages and a row of their meanings, by which they are
    sorted. Each pair counts with its weight. The ratio of sightings to chance is shrunk, for
    classes towards the wordlist's odds, and for exact segments towards that of their classes.
    """
    table, size = np.empty((8, len(columns)), np.float32), known.kinds + 1
    # Whole multiples of 2⁻¹⁶ add up exactly, so what is taken away leaves no trace.
    exact = np.floor(weights * (weights > NEGLIGIBLE) * 65536, dtype=float) / 65536
    met, seen = np.empty((len(columns), 2, 2), np.uint32), np.zeros((2, size, size))
    given = columns, offsets, known.sounds, known.frequencies, known.odds
    _count_elsewhere(*given, exact, groups, met, seen, table)
    ratio, matched, sightings, margins, chances = table[0], table[1], *np.split(table[2:], 3)
    expected, prior = np.sqrt(margins * chances), _PRIOR_WEIGHT * np.sqrt(chances)
    features = np.empty((REGULARITY_FEATURES, len(columns)), np.float32)
    features[0], features[3:5], features[5] = ratio, 1 + sightings, 1 + 10 * expected[1]
    for level in range(2):
        ratio = (sightings[level] + prior[level] * ratio) / (expected[level] + prior[level])
        features[1 + level] = ratio + _LEAST_RATIO
    np.log(features, out=features)
    features *= 0.5
    # Only a sum over one row at a time lets other threads run meanwhile.
    sums = [np.add.reduceat(row * matched, offsets[:-1]) for row in features[1:3]]
    return features, 0.4 * np.array(sums)


@compiled
def _count_elsewhere(
    columns: Ints,
    offsets: Ints,
    sounds: Ints,
    frequencies: Floats,
    odds: Floats,
    weights: Floats,
    groups: Ints,
    met: Ints,
    seen: Floats,
    out: Floats,
) -> None:
    """Fill rows of `out` with each column's odds, and whether it has no gap.

    Then come, for both levels, how often its sounds meet in other meanings, the product of their
    totals there, and the product of their frequencies.
    """
    for k in range(len(columns)):
        i, j = columns[k, 0], columns[k, 1]
        for level in range(2):
            met[k, level, 0], met[k, level, 1] = sounds[i, level], sounds[j, level]
            out[6 + level, k] = frequencies[i, level] * frequencies[j, level]
        out[0, k], out[1, k] = odds[met[k, 0, 0], met[k, 0, 1]], (i | j) >= 0
    total, start = np.uint64(seen.shape[1] - 1), 0
    while start < len(weights):
        end = start + 1
        while end < len(weights) and groups[0, end] == groups[0, start]:
            end += 1
        # Count the two languages' pairs. Take each meaning away, read the counts and put it back.
        # Then take all away, which is quicker than clearing the table.
        first, last, sign, reading = start, end, 1.0, start
        while True:
            for pair in range(first, last):
                weight = sign * weights[pair]
                if weight != 0:
                    for k in range(np.uint64(offsets[pair]), np.uint64(offsets[pair + 1])):
                        for level in range(2):
                            a, b = met[k, level, 0], met[k, level, 1]
                            seen[level, a, b] += weight
                            seen[level, a, total] += weight
                            seen[level, total, b] += weight
            if sign < 0 and reading == end:
                break
            if sign < 0:
                for k in range(np.uint64(offsets[first]), np.uint64(offsets[last])):
                    for level in range(2):
                        a, b = met[k, level, 0], met[k, level, 1]
                        out[2 + level, k] = seen[level, a, b]
                        out[4 + level, k] = seen[level, a, total] * seen[level, total, b]
                reading = last
            elif reading == end:
                first, last = start, end
            else:
                first, last = reading, reading + 1
                while last < end and groups[1, last] == groups[1, first]:
                    last += 1
            sign = -sign
        start = end
