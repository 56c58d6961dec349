"""Features that tell whether a word is in the right cognate set."""

import numpy as np

from cogsuite.arrays import Floats, Ints
from cogsuite.cognates.calibration import as_feature


def describe_memberships(scores: Floats, sets: Ints) -> Floats:
    """Return a row of features for each word of a meaning. `sets` numbers their sets from 0.

    A word is wrongly placed if it does not belong with the rest of its set, or if its whole set is
    a splinter of a larger one. So the features describe the word and its set, each with its
    strongest rival.
    """
    words, sizes = np.arange(len(sets)), np.bincount(sets).astype(np.float32)
    chances = np.clip(scores, 0, 1)
    np.fill_diagonal(chances, 0)
    member = np.equal.outer(sets, np.arange(len(sizes))).astype(np.float32)
    totals, size = chances @ member, sizes[sets]
    between = member.T @ totals
    own, cohesion = totals[words, sets], between.diagonal()[sets] / np.maximum(size**2 - size, 1)
    recall = (1 + own) / (1 + totals.sum(axis=1))
    means, between = totals / sizes * (1 - member), between / np.outer(sizes, sizes)
    np.fill_diagonal(between, 0)
    larger = between * np.less_equal.outer(sizes, sizes)
    inside = chances * np.equal.outer(sets, sets)
    probabilities = [
        *(own / np.maximum(size - 1, 1), inside.max(axis=1), cohesion),
        *(means.max(axis=1), (chances - inside).max(axis=1)),
        (means * np.less_equal.outer(size, sizes)).max(axis=1),
        *(between.max(axis=1)[sets], larger.max(axis=1)[sets]),
        *(recall, (np.bincount(sets, recall) / sizes)[sets]),
    ]
    counts = [
        size,
        sizes[means.argmax(axis=1)],
        1 + means.sum(axis=1),
        1 + larger.sum(axis=1)[sets],
    ]
    return np.vstack(
        [as_feature(np.array(probabilities)), np.log(counts) / 2, size == 1, size == 2]
    ).T
