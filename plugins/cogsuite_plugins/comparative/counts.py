"""How often each candidate sound went with a context, smoothed and pooled over the witnesses."""

from typing import NamedTuple

import numpy as np

from cogsuite.plugin import EDGE_CODE, Floats, Ints, compiled

# How many rival sounds are weighed in a column.
CANDIDATES = 8
# Added to a chance before its logarithm is taken, so that no one witness has a veto.
FLOOR = 0.002
# Knuth's multiplier for hashing.
_SCATTER = 2_654_435_761


class Pooled(NamedTuple):
    """`chances` has a row for each cell, and an item for each candidate.

    `summary` has four features for each row and candidate: the weighted mean of the chances, the
    mean of their fourth roots, their maximum, and the mean share without the prior.
    """

    chances: Floats
    summary: Floats


def pool(
    seen: tuple[Ints, Ints], keys: Ints, values: Ints, prior: Floats, weights: Floats, offsets: Ints
) -> Pooled:
    """Estimate P(value | key) from the keys and values that were `seen` together.

    Row `k` has the candidates `values[k]`, and the cells from `offsets[k]` to `offsets[k + 1]`.
    A cell has one of `keys`, a weight, and a `prior` for each candidate.
    """
    chances = np.array(prior, np.float32, order="C")
    summary = np.zeros((*values.shape, 4), np.float32)
    # The table is at most half full.
    slots = np.full(2 << len(seen[0]).bit_length(), -1)
    table = slots, np.empty((len(seen[0]), 4), np.int64)
    _pool(*seen, *table, keys, np.ascontiguousarray(values), weights, offsets, chances, summary)
    return Pooled(chances, summary)


@compiled
def _pool(
    seen_keys: Ints,
    seen_values: Ints,
    slots: Ints,
    entries: Ints,
    keys: Ints,
    values: Ints,
    weights: Floats,
    offsets: Ints,
    chances: Floats,
    summary: Floats,
) -> None:
    """As in Witten-Bell smoothing, the prior counts for more where a key had many values.

    `slots` is a hash table of chains of `entries`: a key, a value, its count, and the next entry.
    """
    used, mask = 0, len(slots) - 1
    for n in range(len(seen_keys)):
        key, value = seen_keys[n], seen_values[n]
        slot = (key * _SCATTER >> 20) & mask
        entry = slots[slot]
        while entry >= 0 and (entries[entry, 0] != key or entries[entry, 1] != value):
            entry = entries[entry, 3]
        if entry < 0:
            entries[used, 0], entries[used, 1], entries[used, 2] = key, value, 0
            entries[used, 3], slots[slot], entry, used = slots[slot], used, used, used + 1
        entries[entry, 2] += 1
    counts = np.zeros(values.shape[1])
    for row in range(len(values)):
        for cell in range(offsets[row], offsets[row + 1]):
            key, total, strength, weight = keys[cell], 0.0, 0.8, weights[cell]
            entry = slots[(key * _SCATTER >> 20) & mask]
            while entry >= 0:
                if entries[entry, 0] == key:
                    value, count = entries[entry, 1], entries[entry, 2]
                    total, strength = total + count, strength + 0.6
                    for k in range(len(counts)):
                        counts[k] += count * (values[row, k] == value)
                entry = entries[entry, 3]
            kept, added = strength / (total + strength), 1 / (total + strength)
            share = weight / (total + 1)
            for k in range(len(counts)):
                chances[cell, k] = chance = np.float32(counts[k] * added + kept * chances[cell, k])
                summary[row, k, 0] += weight * chance
                # A fourth root does the work of a logarithm, and is far quicker.
                summary[row, k, 1] += weight * 3 * (np.sqrt(np.sqrt(chance)) - 1)
                summary[row, k, 2] = chance if chance > summary[row, k, 2] else summary[row, k, 2]
                summary[row, k, 3] += share * counts[k]
                counts[k] = 0


def crossed(first: Ints, second: Ints, shape: tuple[int, int]) -> Floats:
    """A table of how often each two numbers occur together."""
    counts = np.bincount(first * shape[1] + second, minlength=shape[0] * shape[1])
    return counts.reshape(shape).astype(np.float32)


def smoothed(counts: Floats, prior: Floats | float, strength: float = 1) -> Floats:
    """Each row of counts as chances, drawn towards a prior."""
    chances: Floats = (counts + strength * prior) / (counts.sum(axis=-1, keepdims=True) + strength)
    return chances.astype(np.float32, copy=False)


def numbers_of(keys: Ints) -> Ints:
    """Number the distinct keys. Counting is much quicker than sorting, where their range allows."""
    if keys.max(initial=0) > 1 << 22:
        return np.unique(keys, return_inverse=True)[1].reshape(keys.shape)
    numbers: Ints = np.cumsum(np.bincount(keys.ravel()) > 0, dtype=np.int64)[keys]
    return numbers


def likeliest(rows: Ints, symbols: Ints, weights: Floats, count: int) -> tuple[Ints, Floats]:
    """Add up the weights of each symbol in each row, and keep each row's heaviest `CANDIDATES`.

    The edge pads a short list.
    """
    size = symbols.max() + 1
    keys, places = np.unique((rows * size + symbols).ravel(), return_inverse=True)
    totals = np.bincount(places, weights.ravel()).astype(np.float32)
    order = np.lexsort((-totals, keys // size))
    (rows, symbols), totals = np.divmod(keys[order], size), totals[order]
    ranks = np.arange(len(rows)) - np.searchsorted(rows, rows)
    kept = (ranks < CANDIDATES) & (totals > 0)
    best, heaviest = np.full((count, CANDIDATES), EDGE_CODE), np.zeros((count, CANDIDATES), "f4")
    best[rows[kept], ranks[kept]], heaviest[rows[kept], ranks[kept]] = symbols[kept], totals[kept]
    return best, heaviest
