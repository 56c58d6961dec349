"""A tree for each group of languages, where no kinship between the groups is shown."""

from collections.abc import Sequence

import numpy as np

from cogsuite.trees.tree import Tree

NO_KINSHIP = "no kinship shown"
# Nothing measures the branch that leads to a group. It gets this share of the deepest one's depth.
_STEM, _LEAST_STEM = 0.25, 0.01


def as_forest(parts: Sequence[Tree], languages: Sequence[str]) -> Tree:
    """Hang the rooted trees of the groups of some `languages` from one root, in no order."""
    stem = max(_STEM * max(part.depths.max() for part in parts), _LEAST_STEM)
    places, root = {name: place for place, name in enumerate(languages)}, len(languages)
    parents, lengths = [root] * root + [-1], [0.0] * (root + 1)
    for part in parts:
        inner = len(part) - len(part.languages)
        nodes = [
            *map(places.__getitem__, part.languages),
            *range(len(parents), len(parents) + inner),
        ]
        parents, lengths = parents + [root] * inner, lengths + [0.0] * inner
        for node, parent, length in zip(nodes, part.parents, part.lengths, strict=True):
            parents[node], lengths[node] = (root, stem) if parent < 0 else (nodes[parent], length)
    return Tree.from_parents(languages, parents, lengths)


def marked_as_forest(tree: Tree) -> Tree:
    """Say that the root's groups are not shown to be related. No resampling supports them."""
    support = np.where(tree.parents == tree.root, np.nan, tree.support)
    return Tree(tree.languages, tree.parents, tree.lengths, True, support, forest=True)
