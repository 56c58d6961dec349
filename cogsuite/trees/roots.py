"""Choose where a tree's root goes."""

import logging
from collections.abc import Sequence

import numpy as np

from cogsuite.errors import CogError, listed, unknown_name
from cogsuite.trees.tree import Tree

log = logging.getLogger(__name__)


def require_outgroup_among(tips: Sequence[str], outgroup: Sequence[str]) -> None:
    """Refuse an outgroup with a language of the dataset that an inferred tree leaves out."""
    if absent := [name for name in outgroup if name not in tips]:
        raise CogError(
            f"the outgroup cannot have {listed(absent)}, as the tree leaves out ancestors and "
            "languages that have only loans. Name a language of the tree."
        )


def root_at_outgroup(tree: Tree, outgroup: Sequence[str], warn: bool = True) -> Tree:
    """Root on the branch that parts the outgroup from the most other languages."""
    for name in outgroup:
        if name not in tree.languages:
            raise unknown_name("language", name, tree.languages, "the tree")
    wanted, size = len(set(outgroup)), len(tree.languages)
    if wanted == size:
        raise CogError("the outgroup cannot be all of the languages.")
    inside, sizes = tree.totals(np.isin(tree.languages, outgroup).astype(int))[:-1], tree.sizes[:-1]
    with_outgroup = np.where(inside == wanted, sizes, np.where(inside == 0, size - sizes, size))
    node = int(np.argmin(with_outgroup))
    if warn and with_outgroup[node] > wanted:
        log.warning(f"{listed(outgroup)} are not a group of their own in this tree.")
    if tree.rooted and tree.parents[node] == tree.root and len(tree.children[-1]) == 2:
        return tree
    return _root_above(tree, node, tree.lengths[node] / 2)


def root_at_balance(tree: Tree) -> Tree:
    """Root where the distances to the languages vary least (Mai, Sayyari and Mirarab 2017)."""
    size, lengths, sizes = len(tree.languages), tree.lengths, tree.sizes
    below = np.zeros(len(tree))
    for node in range(tree.root):
        below[tree.parents[node]] += below[node] + sizes[node] * lengths[node]
    # Sums, over all languages, of the distance from each node and of its square.
    total, squares = (
        np.full(len(tree), below[-1]),
        np.full(len(tree), (tree.depths[:size] ** 2).sum()),
    )
    for node in reversed(range(tree.root)):
        parent, length = tree.parents[node], lengths[node]
        near = below[node] + sizes[node] * length
        total[node] = total[parent] + (size - 2 * sizes[node]) * length
        squares[node] = squares[parent] + 2 * length * (total[parent] - 2 * near) + size * length**2
    # At a height x above a node, the variance is a x² + b x + c.
    shift, mean = ((2 * sizes - size) / size)[:-1], (total / size)[:-1]
    a = 1 - shift**2
    b = 2 * (2 * below - total)[:-1] / size - 2 * mean * shift
    heights = np.clip(-b / (2 * a), 0, lengths[:-1])
    node = int(np.argmin(a * heights**2 + b * heights + squares[:-1] / size - mean**2))
    return _root_above(tree, node, heights[node])


def _root_above(tree: Tree, node: int, height: float) -> Tree:
    """Turn over the branches between the old root and a new one, `height` above `node`.

    The groups on those branches are new, so the support of a rooted tree's groups is not theirs.
    """
    parents, lengths = [*tree.parents.tolist(), -1], [*tree.lengths.tolist(), 0.0]
    support, root = [*tree.support.tolist(), np.nan], len(tree)
    branch = root, lengths[node] - height, support[node]
    current, parents[node], lengths[node] = parents[node], root, height
    while current != -1:
        following, turned = parents[current], (current, lengths[current], support[current])
        parents[current], lengths[current], support[current] = branch
        if tree.rooted:
            support[current] = np.nan
        current, branch = following, turned
    return Tree.from_parents(tree.languages, parents, lengths, support)
