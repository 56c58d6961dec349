"""Which words are misplaced, and a simulated review of them."""

import numpy as np

from cogsuite.arrays import group_sizes
from cogsuite.plugin import Flags, Ints


def with_a_cognate(found: Ints, expected: Ints) -> Flags:
    """Mark the words that share their set with at least one true cognate, or are rightly alone."""
    both = group_sizes(found * (expected.max() + 1) + expected)
    return (both > 1) | ((group_sizes(found) == 1) & (group_sizes(expected) == 1))


def well_placed(found: Ints, expected: Ints) -> Flags:
    """Mark the words whose true set is the commonest in their found set, and vice versa."""
    both = group_sizes(found * (expected.max() + 1) + expected)
    return (both == _most(both, found)) & (both == _most(both, expected))


def among_cognates(found: Ints, expected: Ints) -> Flags:
    """Mark the words that are rightly alone, or whose cognates are the commonest in their set.

    Unlike `well_placed`, this asks nothing of the rest of the true set, but it counts a word that
    is alone as wrong if it has any cognate at all.
    """
    both = group_sizes(found * (expected.max() + 1) + expected)
    in_company = (both > 1) & (both == _most(both, found))
    return np.where(group_sizes(found) == 1, group_sizes(expected) == 1, in_company)


# There is more than one fair way to say that a word is in the right set. The first is the mildest.
WAYS_TO_BE_RIGHT = with_a_cognate, among_cognates, well_placed


def reviewed(found: Ints, expected: Ints, queue: Ints) -> Ints:
    """Return the sets after each word of the queue has been confirmed or moved, one decision each.

    A word goes to the set that stands for its true one, or starts that set if none does.
    """
    right, after = np.flatnonzero(well_placed(found, expected)), found.copy()
    right = right[np.unique(found[right], return_index=True)[1]]
    home = found.max() + 1 + np.arange(expected.max() + 1)
    home[expected[right]] = found[right]
    after[queue] = home[expected[queue]]
    return after


def _most(values: Ints, groups: Ints) -> Ints:
    most = np.zeros(groups.max() + 1, int)
    np.maximum.at(most, groups, values)
    return most[groups]
