"""Read the summary tree that BEAST's TreeAnnotator writes."""

import logging
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cogsuite.arrays import Floats, Ints, texts
from cogsuite.errors import CogError, counted, listed
from cogsuite.io.tables import Table
from cogsuite.trees.parser import Node, parse_nodes, tree_of
from cogsuite.trees.taxa import as_languages_of, as_named_in
from cogsuite.trees.tree import Tree
from cogsuite.wordlist.words import Wordlist

log = logging.getLogger(__name__)

_NUMBER = r"\s*([-+]?\d*\.?\d+(?:[eE][-+]?\d+)?)\s*"
# By default TreeAnnotator takes a group's age from its common ancestor in every tree, whether or
# not the tree has the group. The interval of those ages comes first in its comment.
_INTERVAL = re.compile(rf"[&,](?:CA)?height_95%_HPD=\{{{_NUMBER},{_NUMBER}\}}")
_POSTERIOR = re.compile(rf"[&,]posterior={_NUMBER}")


@dataclass(frozen=True, eq=False)
class DatedTree:
    """A tree whose lengths are times, and whose support is each group's posterior probability.

    `low` and `high` are the ends of each node's 95% interval of ages, or NaN where it has none.
    `youngest` is the age of the youngest language.
    """

    tree: Tree
    low: Floats
    high: Floats
    youngest: float = 0

    @property
    def ages(self) -> Floats:
        """The age of each node."""
        ages: Floats = self.tree.depths.max() - self.tree.depths
        # The file's lengths are rounded, so the living languages do not end exactly level.
        return np.where(ages < 1e-6 * ages.max(), 0, ages) + self.youngest

    def restricted_to(self, languages: Collection[str]) -> "DatedTree":
        """The same ages for some of the languages."""
        if len(kept := set(languages) & set(self.tree.languages)) < 2:
            raise CogError("a dated tree needs at least 2 of the selected languages.")
        whole, part = self.tree, self.tree.restricted_to(kept)
        # Of the nodes with the same languages left under them, the lowest is the one that stays.
        nodes = {whole.clade(node) & kept: node for node in reversed(range(len(whole)))}
        own = [nodes[part.clade(node)] for node in range(len(part))]
        return DatedTree(part, self.low[own], self.high[own], float(self.ages[own].min()))

    def ages_table(self, nodes: Ints | None = None) -> Table:
        """A row for each group and each ancient language, oldest first, or for some `nodes`."""
        tree, ages = self.tree, self.ages
        if nodes is None:
            order = np.argsort(-ages, kind="stable")
            nodes = order[((ages > 0) | (tree.sizes > 1))[order]]
        return {
            "age": ages[nodes],
            "low": self.low[nodes],
            "high": self.high[nodes],
            "posterior": tree.support[nodes],
            "size": tree.sizes[nodes],
            "languages": texts("; ".join(sorted(tree.clade(node))) for node in nodes),
        }


def parse_dated_tree(
    text: str, languages: Sequence[str] | Wordlist = (), source: str = "the text"
) -> DatedTree:
    """Read a summary tree with its ages, their intervals and the groups' posterior probabilities.

    Tips that an export respelled get back their names among `languages`. If that is a wordlist,
    so do the tips of languages that have been renamed since.

    >>> parse_dated_tree("((A:1,B:1)[&height_95%_HPD={0.5,2}]:2,C:3);").high.tolist()
    [nan, nan, nan, 2.0, nan]
    """
    nodes, several = parse_nodes(text, source)
    if several:
        raise CogError(
            f"{source} is a sample of many trees. Summarise it with TreeAnnotator, and give "
            "the one tree that that writes."
        )
    tree = tree_of(nodes)
    if not tree.depths.max() > 0:
        raise CogError(f"the tree in {source} has no lengths, and so no ages.")
    numbers = _numbers_by_node(tree, nodes)
    if np.isnan(numbers[:, 0]).all():
        log.warning(
            f"{source} has no intervals. Is it TreeAnnotator's summary of a dated analysis?"
        )
    support = np.where((tree.sizes > 1) & (tree.parents >= 0), numbers[:, 2], np.nan)
    names = _own_names(tree.languages, languages, source)
    return DatedTree(
        replace(tree, languages=names, support=support, rooted=True), numbers[:, 0], numbers[:, 1]
    )


def _numbers_by_node(tree: Tree, nodes: list[Node]) -> Floats:
    """The tree numbers its inner nodes in its own way, so each is found from a tip upwards."""
    numbers = np.full((len(tree), 3), np.nan)
    places = {node: tip for tip, node in enumerate(nodes[: len(tree.languages)])}
    if len(nodes) != len(tree):
        raise CogError("a dated tree cannot have a node with only one branch below it.")
    for node in (waiting := list(places)):
        if node.parent and node.parent not in places:
            places[node.parent] = tree.parents[places[node]]
            waiting.append(node.parent)
        comment = "".join(node.comments)
        if interval := _INTERVAL.search(comment):
            numbers[places[node], :2] = float(interval[1]), float(interval[2])
        if posterior := _POSTERIOR.search(comment):
            numbers[places[node], 2] = float(posterior[1])
    return numbers


def _own_names(
    tips: Sequence[str], languages: Sequence[str] | Wordlist, source: str
) -> tuple[str, ...]:
    if isinstance(languages, Wordlist):
        names, languages = as_languages_of(languages, tips), languages.languages
    else:
        names = as_named_in(languages, tips)
    strangers = sorted(set(names) - set(languages)) if languages else []
    if len(strangers) == len(names):
        raise CogError(
            f"the tree in {source} is of other languages. It has {listed(tips, 3)}, and the "
            f"wordlist has {listed(languages, 3)}."
        )
    if strangers:
        log.warning(f"The wordlist lacks {counted(len(strangers), 'tip')}: {listed(strangers)}.")
    return names
