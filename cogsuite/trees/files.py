"""Newick and NEXUS, through DendroPy."""

import io
import itertools
import logging
import re
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from anyascii import anyascii

from cogsuite.errors import CogError, require_type, unknown_name
from cogsuite.trees.tree import Tree

log = logging.getLogger(__name__)
Result = TypeVar("Result")

# DendroPy leaves = and \ bare and then cannot read them back, but it quotes any name with this.
_QUOTE_ME = "\0"
_SCHEMAS = ("newick", "nexus")
# NEXUS readers take these for the end of a matrix or for a set of taxa.
_RESERVED = {"end", "endblock", "all", "matrix", "begin"}


def folded_name(name: str) -> str:
    """A name as most tree programs see it: they ignore case, and read _ as a space."""
    return name.casefold().replace("_", " ")


def plain_name(name: str) -> str:
    """A name in ASCII letters, digits and _, which every tree program accepts unquoted."""
    plain = re.sub(r"[^A-Za-z0-9_]+", "_", anyascii(name)).strip("_")
    # A number would be read as a taxon's place.
    return plain if plain[:1].isalpha() and plain.lower() not in _RESERVED else f"x{plain}"


def distinct_names(names: Sequence[str]) -> list[str]:
    """Number the names that tree programs would merge."""
    taken, distinct = {folded_name(name) for name in names}, []
    seen: set[str] = set()
    for name in names:
        new, number = name, 1
        while folded_name(new) in (seen if new == name else taken):
            number += 1
            new = f"{name} {number}"
        seen.add(folded_name(new))
        taken.add(folded_name(new))
        distinct.append(new)
    return distinct


def format_tree(tree: Tree, schema: str = "newick") -> str:
    """The tree as "newick" or "nexus" text, with support in percent as the inner nodes' labels."""
    import dendropy

    require_type(tree, Tree)
    if (schema := schema.lower()) not in _SCHEMAS:
        raise unknown_name("tree format", schema, _SCHEMAS)

    numbers = {name for name in tree.languages if schema == "nexus" and name.isdecimal()}
    names = distinct_names([plain_name(n) if n in numbers else n for n in tree.languages])
    for old, new in zip(tree.languages, names, strict=True):
        if old != new:
            fate = "take it for a taxon's place" if old in numbers else "merge it with another"
            log.warning(f'"{old}" is written as "{new}": tree programs would {fate}.')
    labels = [
        n if n.isascii() and n.isalnum() and not n.isdigit() else n + _QUOTE_ME for n in names
    ]
    taxa = dendropy.TaxonNamespace(labels, is_case_sensitive=True)
    nodes = [dendropy.Node(edge_length=float(f"{length:.7g}")) for length in tree.lengths]
    for node, taxon in zip(nodes, taxa, strict=False):
        node.taxon = taxon
    for node, children, support in zip(nodes, tree.children, tree.support, strict=True):
        node.set_child_nodes([nodes[child] for child in children])
        node.label = None if np.isnan(support) else f"{100 * support:.0f}"
    nodes[-1].edge.length = None
    whole = dendropy.Tree(seed_node=nodes[-1], taxon_namespace=taxa, is_rooted=tree.rooted)
    whole.label = "family"
    text: str = _with_deep_stack(
        lambda: whole.as_string(schema, suppress_rooting=schema == "newick", preserve_spaces=True)
    )
    return text.replace(_QUOTE_ME, "")


def parse_tree(text: str, source: str = "the text") -> Tree:
    """The first tree of some Newick or NEXUS text. Names are kept exactly as written."""
    import dendropy
    from dendropy.dataio.newickreader import NewickReader

    require_type(text, str)

    def parse() -> Any:
        trees = dendropy.Tree.yield_from_files(
            [io.StringIO(text)],
            schema="nexus" if text.lstrip()[:6].upper() == "#NEXUS" else "newick",
            taxon_namespace=dendropy.TaxonNamespace(is_case_sensitive=True),
            case_sensitive_taxon_labels=True,
            preserve_underscores=True,
        )
        # A Bayesian sample has thousands. The second shows that there are more.
        return list(itertools.islice(trees, 2))

    try:
        trees = _with_deep_stack(parse)
    except NewickReader.NewickReaderDuplicateTaxonError as error:
        repeated = str(error).rpartition("Duplicate taxon labels: ")[2]
        raise CogError(
            f"{source} has several tips named {repeated}. Give each its own name."
        ) from None
    except Exception as error:  # DendroPy has many kinds, and not all share a base.
        cause = str(error).partition("\n")[0] or "it ends too soon"
        raise CogError(f"{source} is not a Newick or NEXUS tree: {cause}") from None
    if not trees:
        raise CogError(f"{source} holds no tree.")
    if len(trees) > 1:
        log.warning(
            f"Only the first of the trees in {source} is used. If they are a "
            "sample, give their consensus instead."
        )
    whole = trees[0]
    nodes = sorted(whole.preorder_node_iter(), key=lambda node: not node.is_leaf())
    languages = [node.taxon and node.taxon.label for node in nodes if node.is_leaf()]
    if len(languages) < 2 or not all(languages):
        raise CogError(f"{source} is not a tree of two or more named languages.")
    places = {node: place for place, node in enumerate(nodes)}
    parents = [places.get(node.parent_node, -1) for node in nodes]
    lengths = [node.edge.length or 0.0 for node in nodes]
    return Tree.from_parents(languages, parents, lengths, rooted=whole.is_rooted is not False)


def _with_deep_stack(work: Callable[[], Result]) -> Result:
    """DendroPy recurses, and a ladder-shaped tree is as deep as it has languages."""
    stack, limit = threading.stack_size(255 * 2**20), sys.getrecursionlimit()
    sys.setrecursionlimit(200_000)
    try:
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(work).result()
    finally:
        threading.stack_size(stack)
        sys.setrecursionlimit(limit)
