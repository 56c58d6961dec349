"""Align two groups of words with each other, and by that step a whole set.

Each group is summed up as a profile of its columns. A path through two profiles takes three
kinds of step: a column of both, of the first alone, or of the second alone. A step's score is
linear in the weights, so the same code aligns and learns.
"""

from typing import NamedTuple

import numpy as np

from cogsuite.plugin import Floats, Ints, compiled
from cogsuite_plugins.set_aligners.traits import Segments

BOTH, FIRST, SECOND = range(3)
ANY, TONE, BOUNDARY, BEYOND, GAPPY, VERY_GAPPY, MANY = range(7)
MATCHED, GAP_AFTER, GAP_BEFORE = range(3)
# The last counts gaps as unlike, so that a word prefers a full column to a stray one.
SUMMARIES = MEAN, BEST, MEAN_WITH_GAPS = range(3)
NEVER = -1e9


class Weights(NamedTuple):
    """`traits[a, role, b]` scores a column with trait `a` that is matched with one with trait
    `b`, or that faces a gap just after or just before such a column.

    `likeness[summary, k]` weighs a summary of how alike two columns' phones are in the `k`th way.
    """

    traits: Floats
    likeness: Floats


class Profile(NamedTuple):
    """Mean traits by column, with one more column at each end; and each column's phones.

    `columns` gives the columns' numbers in the alignment that the words were taken from.
    """

    traits: Floats
    phones: Ints
    shares: Floats
    sizes: Ints
    columns: Ints


@compiled
def align_set(
    segments: Segments, words: Ints, merges: Ints, weights: Weights, columns: Ints
) -> None:
    """Merge neighbouring runs of `words`, and then realign each word with all the others.

    One loop does both, as numba compiles a function again for each level of its callers.
    `words` is left in another order.
    """
    for turn in range(len(merges) + len(words) * (len(words) > 2)):
        if turn < len(merges):
            first = words[merges[turn, 0] : merges[turn, 1]]
            second = words[merges[turn, 1] : merges[turn, 2]]
        elif turn == len(merges) and not _has_gaps(segments.offsets, words, columns):
            break
        else:
            place = turn - len(merges)
            words[0], words[place] = words[place], words[0]
            first, second = words[1:], words[:1]
        a, b = _profile(segments, first, columns), _profile(segments, second, columns)
        likeness = _likeness(a, b, segments.likeness)
        path = _best_path(_scores(a.traits, b.traits, likeness, weights))
        for group, old, side in ((first, a.columns, FIRST), (second, b.columns, SECOND)):
            _renumber(segments.offsets, group, old, path, side, columns)


@compiled
def add_gradient(
    segments: Segments, first: Ints, second: Ints, weights: Weights, expert: Ints, total: Weights
) -> None:
    """The structured hinge loss: the experts' path should beat any other by 1 a wrong step."""
    a, b = _profile(segments, first, expert), _profile(segments, second, expert)
    likeness = _likeness(a, b, segments.likeness)
    scores, right = _scores(a.traits, b.traits, likeness, weights), _path_of(a.columns, b.columns)
    for step, i, j in right:
        scores[step, i, j] -= 1
    for path, sign in ((_best_path(scores), 1), (right, -1)):
        for step, i, j in path:
            if step == BOTH:
                total.likeness[:] += sign * likeness[i, j]
                total.traits[:, MATCHED] += sign * a.traits[i, :, None] * b.traits[j]
            else:
                own = sign * (a.traits[i] if step == FIRST else b.traits[j])
                beside = b.traits[j:] if step == FIRST else a.traits[i:]
                total.traits[:, GAP_AFTER] += own[:, None] * beside[0]
                total.traits[:, GAP_BEFORE] += own[:, None] * beside[1]


@compiled
def _has_gaps(offsets: Ints, words: Ints, columns: Ints) -> bool:
    width = _width(offsets, words, columns)
    for word in words:  # noqa: SIM110  numba has no generators.
        if offsets[word + 1] - offsets[word] < width:
            return True
    return False


@compiled
def _width(offsets: Ints, words: Ints, columns: Ints) -> int:
    width = 0
    for word in words:
        width = max(width, columns[offsets[word + 1] - 1] + 1)
    return width


@compiled
def _renumber(offsets: Ints, words: Ints, old: Ints, path: Ints, side: int, columns: Ints) -> None:
    """Move the `FIRST` or `SECOND` group from its `old` columns to those of the path."""
    new = np.zeros(old[-1] + 1, np.int64)
    for column in range(len(path)):
        if path[column, 0] == BOTH or path[column, 0] == side:
            new[old[path[column, side] - 1]] = column
    for word in words:
        for token in range(offsets[word], offsets[word + 1]):
            columns[token] = new[columns[token]]


@compiled
def _profile(segments: Segments, words: Ints, columns: Ints) -> Profile:
    codes, offsets, own_traits, own_phones, likeness = segments
    places = np.zeros(_width(offsets, words, columns), np.int64)
    for word in words:
        for token in range(offsets[word], offsets[word + 1]):
            places[columns[token]] = 1
    used, width = np.zeros(len(places), np.int64), 0
    for column in range(len(places)):
        if places[column]:
            used[width] = column
            width += 1
            places[column] = width
    traits = np.zeros((width + 2, own_traits.shape[1]), np.float32)
    shares = np.zeros((width + 1, min(len(words), len(likeness))), np.float32)
    phones, sizes = np.zeros(shares.shape, np.int64), np.zeros(width + 1, np.int64)
    for word in words:
        for token in range(offsets[word], offsets[word + 1]):
            i, code, slot = places[columns[token]], codes[token], 0
            for trait in range(traits.shape[1]):
                traits[i, trait] += own_traits[code, trait]
            while slot < sizes[i] and phones[i, slot] != own_phones[code]:
                slot += 1
            phones[i, slot], sizes[i] = own_phones[code], max(sizes[i], slot + 1)
            shares[i, slot] += 1
    for i in range(1, width + 1):
        present = traits[i, ANY]
        for trait in range(traits.shape[1]):
            traits[i, trait] /= present
        for slot in range(sizes[i]):
            shares[i, slot] /= present
        traits[i, GAPPY] = 1 - present / len(words)
        traits[i, VERY_GAPPY], traits[i, MANY] = traits[i, GAPPY] ** 4, 1 - len(words) ** -0.5
    traits[0, BEYOND] = traits[-1, BEYOND] = 1
    return Profile(traits, phones, shares, sizes, used[:width])


@compiled
def _likeness(a: Profile, b: Profile, table: Floats) -> Floats:
    """For every two columns, the `SUMMARIES` of each likeness between their phones."""
    found = np.zeros((len(a.sizes), len(b.sizes), MEAN_WITH_GAPS + 1, table.shape[2]), np.float32)
    for i in range(1, len(a.sizes)):
        for j in range(1, len(b.sizes)):
            filled = (1 - a.traits[i, GAPPY]) * (1 - b.traits[j, GAPPY])
            for x in range(a.sizes[i]):
                for y in range(b.sizes[j]):
                    p, q, share = a.phones[i, x], b.phones[j, y], a.shares[i, x] * b.shares[j, y]
                    for k in range(table.shape[2]):
                        value = table[p, q, k]
                        found[i, j, MEAN, k] += share * value
                        best = found[i, j, BEST, k]
                        found[i, j, BEST, k] = max(best, value) if x or y else value
                        found[i, j, MEAN_WITH_GAPS, k] += share * value * filled
    return found


@compiled
def _scores(a: Floats, b: Floats, likeness: Floats, weights: Weights) -> Floats:
    """The score of each step that ends after column `i` of the traits `a` and column `j` of `b`."""
    of_a, of_b = _weighed(a, b, weights.traits), _weighed(b, a, weights.traits)
    scores = np.empty((3, len(a) - 1, len(b) - 1))
    for i in range(len(a) - 1):
        for j in range(len(b) - 1):
            score = of_a[j, i, MATCHED]
            for summary in range(likeness.shape[2]):
                for k in range(likeness.shape[3]):
                    score += weights.likeness[summary, k] * likeness[i, j, summary, k]
            # Tones and boundaries keep to columns of their own.
            mixed = (a[i, TONE] != b[j, TONE]) | (a[i, BOUNDARY] != b[j, BOUNDARY])
            scores[BOTH, i, j] = NEVER if mixed else score
            scores[FIRST, i, j] = of_a[j, i, GAP_AFTER] + of_a[j + 1, i, GAP_BEFORE]
            scores[SECOND, i, j] = of_b[i, j, GAP_AFTER] + of_b[i + 1, j, GAP_BEFORE]
    return scores


@compiled
def _weighed(own: Floats, other: Floats, table: Floats) -> Floats:
    """`own[i] @ table[:, role] @ other[j]`, at `[j, i, role]`."""
    size = own.shape[1]
    halfway = np.zeros((len(own), 3, size), np.float32)
    found = np.zeros((len(other), len(own), 3), np.float32)
    # Most traits are 0, so these loops are faster than BLAS, and the same on every machine.
    for i in range(len(own)):
        for k in range(size):
            factor = own[i, k]
            if factor != 0:
                for role in range(3):
                    for trait in range(size):
                        halfway[i, role, trait] += factor * table[k, role, trait]
    for j in range(len(other)):
        for k in range(size):
            factor = other[j, k]
            if factor != 0:
                for i in range(len(own)):
                    for role in range(3):
                        found[j, i, role] += factor * halfway[i, role, k]
    return found


@compiled
def _best_path(scores: Floats) -> Ints:
    """Needleman-Wunsch. Each row of the path is a step, and the cell in which it ends."""
    _, rows, columns = scores.shape
    best, steps = np.empty((rows, columns)), np.zeros((rows, columns), np.int64)
    best[0, 0] = 0
    for i in range(rows):
        for j in range(0 if i else 1, columns):
            best[i, j] = -np.inf
            for step in range(3):
                above, left = i - (step != SECOND), j - (step != FIRST)
                if (above | left) >= 0 and best[above, left] + scores[step, i, j] > best[i, j]:
                    best[i, j], steps[i, j] = best[above, left] + scores[step, i, j], step
    i, j, start = rows - 1, columns - 1, rows + columns
    path = np.zeros((start, 3), np.int64)
    while i or j:
        step, start = steps[i, j], start - 1
        path[start, 0], path[start, 1], path[start, 2] = step, i, j
        i, j = i - (step != SECOND), j - (step != FIRST)
    return path[start:]


@compiled
def _path_of(first: Ints, second: Ints) -> Ints:
    """The path on which two groups already lie, given the columns that each of them fills."""
    path, i, j, length = np.empty((len(first) + len(second), 3), np.int64), 0, 0, 0
    while i < len(first) or j < len(second):
        ours = i < len(first) and (j == len(second) or first[i] <= second[j])
        theirs = j < len(second) and (i == len(first) or second[j] <= first[i])
        i, j, length = i + ours, j + theirs, length + 1
        path[length - 1] = (BOTH if ours and theirs else FIRST if ours else SECOND), i, j
    return path[:length]
