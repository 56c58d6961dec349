"""The tree that BEAST starts from. It gives up unless that keeps to every calibration."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cogsuite.cognates.sets import CognateSets
from cogsuite.dates.calibrations import Calibration
from cogsuite.errors import CogError
from cogsuite.kinship.groups import describe_groups, kin_groups
from cogsuite.trees.inference import infer_tree
from cogsuite.trees.tree import Tree

# In years. It is only where the sampler starts, if nothing bounds the age of the root.
_SPARE_AGE = 2000


def starting_tree(sets: CognateSets, calibrations: Sequence[Calibration]) -> Tree:
    """A binary tree, with lengths in years, that has every calibrated group and keeps to its age.

    Otherwise it follows the shared sets, which spares the sampler a long search. The calibrations
    must agree with each other, as those from `parse_calibrations` do.
    """
    words = sets.wordlist
    if (groups := kin_groups(words, sets.inherited)).any():
        raise CogError(
            f"there is no common ancestor to date. {describe_groups(words.languages, groups)} "
            "Select one of them, or give them all one family."
        )
    required = [each.languages for each in calibrations if not each.is_tip]
    likely = [
        clade
        for clade in _likely_groups(sets)
        if all(clade <= group or group <= clade or clade.isdisjoint(group) for group in required)
    ]
    shape = Tree.from_clades(words.languages, [*required, *likely])
    if shape is None:
        raise CogError("no tree has all of the calibrated groups, as two of them overlap.")
    return _dated(shape.binary(), calibrations)


def _likely_groups(sets: CognateSets) -> list[frozenset[str]]:
    try:
        tree = infer_tree(sets.wordlist, sets, "upgma", assume_related=True).tree
    except CogError:  # Some language shares no set with the rest. BEAST can place it all the same.
        return []
    return [tree.clade(node) for node in range(len(tree.languages), tree.root)]


def _dated(tree: Tree, calibrations: Sequence[Calibration]) -> Tree:
    by_group = {each.languages: each for each in calibrations}
    own = [by_group.get(tree.clade(node)) for node in range(len(tree))]
    least, levels = np.array([each.youngest if each else 0.0 for each in own]), np.zeros(len(tree))
    for node, parent in enumerate(tree.parents[:-1]):
        least[parent] = max(least[parent], least[node])
        levels[parent] = max(levels[parent], levels[node] + 1)
    ages = np.zeros(len(tree))
    for node, each in reversed(list(enumerate(own))):
        above = 2 * least[node] + _SPARE_AGE if node == tree.root else ages[tree.parents[node]]
        most = min(above, each.oldest) if each else above
        if each or levels[node]:  # Leave an equal share of the room to each level below.
            ages[node] = most - (most - least[node]) / (max(levels[node], 1) + 1)
    return replace(tree, lengths=np.append(ages[tree.parents[:-1]] - ages[:-1], 0))
