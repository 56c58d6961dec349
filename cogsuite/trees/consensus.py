"""What several trees of the same languages agree on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from cogsuite.arrays import Ints
from cogsuite.errors import CogError
from cogsuite.trees.tree import Tree


def with_support(tree: Tree, others: Iterable[Tree]) -> Tree:
    """Mark each group of a rooted tree with the share of the other trees that have that group.

    The others must be rooted in the same way. In a tree without a root, a branch is marked with the
    share that divide the languages alike.
    """
    keys = _keys(tree, tree.rooted)
    found = np.mean([np.isin(keys, _real_keys(other, tree.rooted)) for other in others], axis=0)
    marked = np.arange(len(tree.languages), tree.root) if tree.rooted else tree.informative
    support = np.full(len(tree), np.nan)
    support[marked] = found[marked]
    return replace(tree, support=support)


def _keys(tree: Tree, rooted: bool) -> Ints:
    return tree.groups if rooted else tree.splits


def _real_keys(tree: Tree, rooted: bool) -> Ints:
    """A tie would break alike in every resample, so it is no evidence."""
    keys: Ints = _keys(tree, rooted)[~tree.ties]
    return keys


def consensus_tree(trees: Sequence[Tree], strict: bool = False, rooted: bool = False) -> Tree:
    """Build the tree of the branches that are in over half of the trees, or if `strict` in all.

    The trees' roots are ignored, and the result has none, unless `rooted`. A branch has its
    support, and its mean length in the trees that have it.

    >>> consensus_tree([tree, infer_tree(words, sets, "upgma").tree])
    """
    if len({frozenset(tree.languages) for tree in trees}) != 1:
        raise CogError("a consensus needs one or more trees, all of the same languages.")
    languages = trees[0].languages
    lengths: dict[int, list[float]] = {}
    examples: dict[int, tuple[Tree, int]] = {}
    votes = Counter(key for tree in trees for key in set(_real_keys(tree, rooted).tolist()))
    for tree in trees:
        # If the root is ignored, the two branches at it are one, and their lengths add up.
        keys, nodes, branch = np.unique(_keys(tree, rooted)[:-1], True, True)
        for key, node, length in zip(
            keys.tolist(), nodes.tolist(), np.bincount(branch, tree.lengths[:-1]), strict=True
        ):
            lengths.setdefault(key, []).append(length)
            examples.setdefault(key, (tree, node))
    least = len(trees) if strict else len(trees) // 2 + 1
    clades = [t.clade(node) for key, (t, node) in examples.items() if votes[key] >= least]
    if not rooted:
        clades = [frozenset(languages) - c if languages[0] in c else c for c in clades]
        clades = [clade for clade in clades if len(clade) < len(languages) - 1]
    shape = Tree.from_clades(languages, clades)
    assert shape is not None, "branches that are each in most trees cannot conflict"
    means = np.array([np.mean(lengths.get(key, 0)) for key in _keys(shape, rooted).tolist()])
    means /= 2 if len(languages) == 2 and not rooted else 1
    return with_support(replace(shape, lengths=means, rooted=rooted), trees)
