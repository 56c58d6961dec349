"""Print a tree as a drawing, for tree programs, or as a list of its nodes."""

import math
import sys
from enum import StrEnum

from cogsuite.cli.output import Format, print_rows, printable
from cogsuite.trees.drawing import draw_tree
from cogsuite.trees.files import format_tree
from cogsuite.trees.tree import Tree


class TreeFormat(StrEnum):
    TABLE = "table"
    NEWICK = "newick"
    NEXUS = "nexus"
    CSV = "csv"
    JSON = "json"


def print_tree(tree: Tree, style: TreeFormat) -> None:
    if style is TreeFormat.TABLE:
        print("\n".join(map(printable, draw_tree(tree).split("\n"))))
    elif style in (TreeFormat.NEWICK, TreeFormat.NEXUS):
        sys.stdout.write(format_tree(tree, style.value))
    else:
        names = dict(enumerate(tree.languages))
        branches = zip(
            tree.parents.tolist(), tree.lengths.tolist(), tree.support.tolist(), strict=True
        )
        rows = [
            (
                node,
                None if parent < 0 else parent,
                names.get(node),
                length,
                None if math.isnan(support) else support,
            )
            for node, (parent, length, support) in enumerate(branches)
        ]
        print_rows(["node", "parent", "language", "length", "support"], rows, Format(style.value))
