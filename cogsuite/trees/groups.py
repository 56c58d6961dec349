"""Whether a tree has the established groups of a family (Nichols and Warnow 2008)."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from cogsuite.arrays import offsets_of, texts
from cogsuite.errors import listed
from cogsuite.io.side_tables import parse_rows
from cogsuite.trees.tree import Tree

Groups = Mapping[str, Collection[str]]


class Verdict(StrEnum):
    """A group is missed where the tree leaves it open, and contradicted where it mixes it."""

    FOUND = "found"
    MISSED = "missed"
    CONTRADICTED = "contradicted"


@dataclass(frozen=True)
class GroupResult:
    """`strays` and `intruders` are what the tree's nearest group lacks, and has besides."""

    name: str
    size: int
    verdict: Verdict
    strays: tuple[str, ...]
    intruders: tuple[str, ...]


def parse_groups(text: str, source: str = "the text") -> dict[str, list[str]]:
    """Read a table with the columns `group` and `language`, and a row for each member.

    >>> parse_groups("group,language\\nRomance,French\\nRomance,Italian")
    {'Romance': ['French', 'Italian']}
    """
    groups: dict[str, list[str]] = {}
    for row in parse_rows(text, source, ["group", "language"]):
        if not (row["group"] and row["language"]):
            raise row.error("a row needs both a group and a language.")
        groups.setdefault(row["group"], []).append(row["language"])
    return groups


def groups_in(tree: Tree, rooted: bool = False) -> dict[str, list[str]]:
    """A tree's groups, named by their members. Unless `rooted`, each branch counts once."""
    if rooted:
        nodes = np.arange(len(tree.languages), tree.root)
    else:
        rising = tree.informative[np.argsort(tree.sizes[tree.informative], kind="stable")]
        nodes = np.sort(rising[np.unique(tree.splits[rising], return_index=True)[1]])
    members = (sorted(tree.clade(node)) for node in nodes.tolist())
    return {listed(names, 3): names for names in members}


def check_groups(tree: Tree, groups: Groups, rooted: bool = False) -> list[GroupResult]:
    """Judge each group that has two or more of the tree's languages, and not all of them.

    A group is found where one branch parts it from the rest. If `rooted`, it must also lie on
    the side away from the root.
    """
    names, total = texts(tree.languages)[tree.tip_order], len(tree.languages)
    places = {name: place for place, name in enumerate(names)}
    starts, sizes = tree.starts, tree.sizes
    if not rooted:
        starts, sizes = np.append(starts, (starts + sizes) % total), np.append(sizes, total - sizes)
    results = []
    for name, languages in groups.items():
        member = np.zeros(total, bool)
        member[[places[language] for language in languages if language in places]] = True
        if not 2 <= (size := int(member.sum())) < total:
            continue
        running = offsets_of(np.tile(member, 2).astype(int))
        inside = running[starts + sizes] - running[starts]
        mixed = (inside > 0) & (inside < sizes) & (inside < size)
        if not rooted:
            mixed &= sizes + size - inside < total
        best = int(np.argmin(sizes - 2 * inside))
        nearest = (np.arange(total) - starts[best]) % total < sizes[best]
        strays, intruders = tuple(names[member & ~nearest]), tuple(names[nearest & ~member])
        absent = Verdict.CONTRADICTED if mixed.any() else Verdict.MISSED
        verdict = absent if strays or intruders else Verdict.FOUND
        results.append(GroupResult(name, size, verdict, strays, intruders))
    return results
