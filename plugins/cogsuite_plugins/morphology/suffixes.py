"""Find the sets that hold one and the same suffix.

A suffix is too short for its form to prove anything in two meanings. It is known instead by being
bound, and by following other morphemes in many meanings of one language.
"""

import numpy as np

from cogsuite.plugin import Ints, group_sizes, pairs_within
from cogsuite_plugins.morphology.members import Members

# These were chosen on the training lists. A language must use a suffix in so many meanings, and
# suffixes must make up this share of a set.
_LEAST_MEANINGS, _LEAST_SHARE = 6, 0.5


def suffix_pairs(members: Members) -> tuple[Ints, Ints]:
    """Return a pair of morphemes for each two sets whose commonest form is the same suffix.

    Only the largest such set of each meaning takes part.
    """
    words, sets, form = members.morphemes, members.sets, members.form
    following, meanings = (np.diff(members.owner, prepend=-1) == 0) & members.bound, words.meanings
    used = np.unique((members.lexeme * len(meanings) + words.meaning)[following]) // len(meanings)
    uses = np.bincount(used, minlength=len(sets))[members.lexeme]
    suffix = following & (uses >= _LEAST_MEANINGS)
    rows: Ints = np.flatnonzero(suffix & (members.mean_by_set(suffix) >= _LEAST_SHARE)[sets])
    rows = _best_of_each(rows, sets, group_sizes(sets * len(sets) + form))
    rows = _best_of_each(rows, form * len(meanings) + words.meaning, members.sizes[sets])
    first, second = pairs_within(form[rows])
    return rows[first], rows[second]


def _best_of_each(rows: Ints, groups: Ints, merit: Ints) -> Ints:
    """Of the rows in each group, keep the one with the highest merit."""
    ranked = rows[np.argsort(-merit[rows], kind="stable")]
    return ranked[np.unique(groups[ranked], return_index=True)[1]]
