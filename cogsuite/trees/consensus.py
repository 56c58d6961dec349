"""What several trees of the same languages agree on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from cogsuite.arrays import Ints
from cogsuite.errors import CogError
from cogsuite.trees.tree import Tree


def with_support(tree: Tree, others: Iterable[Tree]) -> Tree:
    """Mark each inner branch with the share of the other trees that have it."""
    found = np.mean([np.isin(tree.splits, _real_splits(other)) for other in others], axis=0)
    support = np.full(len(tree), np.nan)
    support[tree.informative] = found[tree.informative]
    return replace(tree, support=support)


def _real_splits(tree: Tree) -> Ints:
    """A branch of no length only breaks a tie, which would break alike in every resample.

    A tree without any lengths gives its shape alone, so all its branches count.
    """
    splits: Ints = tree.splits[tree.lengths >= 1e-6 * tree.depths.max()]
    return splits


def consensus_tree(trees: Sequence[Tree], strict: bool = False) -> Tree:
    """The unrooted tree of the branches in over half of the trees, or if `strict` in all.

    A branch has its support, and its mean length in the trees that have it.
    """
    if len({frozenset(tree.languages) for tree in trees}) != 1:
        raise CogError("a consensus needs one or more trees, all of the same languages.")
    languages = frozenset(trees[0].languages)
    lengths: dict[int, list[float]] = {}
    examples: dict[int, tuple[Tree, int]] = {}
    votes = Counter(split for tree in trees for split in set(_real_splits(tree).tolist()))
    for tree in trees:
        # The two branches at a root are one, so their lengths add up.
        splits, nodes, branch = np.unique(tree.splits[:-1], return_index=True, return_inverse=True)
        for split, node, length in zip(
            splits.tolist(), nodes.tolist(), np.bincount(branch, tree.lengths[:-1]), strict=True
        ):
            lengths.setdefault(split, []).append(length)
            examples.setdefault(split, (tree, node))
    least = len(trees) if strict else len(trees) // 2 + 1
    sides = [t.clade(node) for split, (t, node) in examples.items() if votes[split] >= least]
    clades = [languages - side if trees[0].languages[0] in side else side for side in sides]
    shape = Tree.from_clades(trees[0].languages, [c for c in clades if len(c) < len(languages) - 1])
    assert shape is not None, "branches that are each in most trees cannot conflict"
    means = np.array([np.mean(lengths.get(split, 0)) for split in shape.splits.tolist()])
    means /= 2 if len(languages) == 2 else 1
    return with_support(replace(shape, lengths=means, rooted=False), trees)
