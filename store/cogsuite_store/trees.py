"""Store and load trees, with the distances behind them."""

import logging

import numpy as np

from cogsuite.arrays import texts
from cogsuite.errors import unknown_name
from cogsuite.methods.provenance import Provenance
from cogsuite.trees.distances import Distances
from cogsuite.trees.files import format_tree
from cogsuite.trees.inference import Phylogeny
from cogsuite.trees.tree import Tree
from cogsuite.wordlist.words import Origin
from cogsuite_store.results import find_result, names_of, record
from cogsuite_store.staleness import is_stale, outside_change
from cogsuite_store.store import Connection, Store, insert, insert_row

log = logging.getLogger(__name__)


def save_phylogeny(
    store: Store,
    phylogeny: Phylogeny,
    provenance: Provenance,
    name: str | None = None,
    overwrite: bool = False,
) -> str:
    tree, newick = phylogeny.tree, format_tree(phylogeny.tree).strip()
    nodes = {
        "node": np.arange(len(tree)),
        "parent": tree.parents,
        "language": texts([*tree.languages, *[None] * (len(tree) - len(tree.languages))]),
        "length": tree.lengths,
        "support": tree.support,
    }
    with store.writing() as connection:
        result, name = record(connection, "tree", provenance, name, overwrite)
        shape = {"rooted": tree.rooted, "forest": tree.forest}
        insert_row(connection, "trees", result=result, newick=newick, **shape)
        insert(connection, "nodes", nodes, result=result)
        _write_distances(connection, result, phylogeny.distances)
    return name


def load_tree(store: Store, name: str) -> Tree:
    with store.reading() as connection:
        result = _find_tree(connection, name)
        where = f"WHERE result = {result}"
        ((rooted, forest),) = connection.execute(
            f"SELECT rooted, forest FROM cog_private.trees {where}"
        ).fetchall()
        nodes = connection.execute(
            f"SELECT language, parent, length, support FROM cog_private.nodes {where} ORDER BY node"
        ).fetchall()
    languages, parents, lengths, support = zip(*nodes, strict=True)
    named = tuple(language for language in languages if language is not None)
    branches = np.array(parents), np.array(lengths)
    return Tree(named, *branches, rooted, np.array(support, float), forest)


def tree_origins(store: Store) -> dict[str, list[Origin]]:
    """Each stored tree's name, with the data that it was made from."""
    with store.reading() as connection:
        rows = connection.execute(
            """SELECT r.name, o.dataset, o.fingerprint FROM cog_private.results r
            LEFT JOIN cog_private.origins o USING (result) WHERE r.kind = 'tree' ORDER BY ALL"""
        ).fetchall()
    origins: dict[str, list[Origin]] = {name: [] for name, _, _ in rows}
    for name, dataset, fingerprint in rows:
        if dataset is not None:
            origins[name].append(Origin(dataset, fingerprint))
    return origins


def load_distances(store: Store, tree: str) -> Distances:
    """The distances that a stored tree was built from."""
    with store.reading() as connection:
        result = _find_tree(connection, tree)
        sql = f"FROM cog_private.distances WHERE result = {result}"
        rows = connection.execute(sql).fetchnumpy()
    values = np.zeros((len(rows["position"]),) * 2, np.float32)
    for place, earlier in zip(rows["position"], rows["distances"], strict=True):
        values[place, :place] = values[:place, place] = np.ma.filled(earlier, np.nan)
    return Distances(tuple(rows["language"][np.argsort(rows["position"])]), values)


def _find_tree(connection: Connection, name: str) -> int:
    result = find_result(connection, "tree", name)
    if result is None:
        raise unknown_name("tree", name, names_of(connection, "tree"), "the store")
    if is_stale(connection, result):
        log.warning(f"The data, edits or model behind the tree {name} have since changed.")
    elif change := outside_change(connection, result):
        log.warning(f"{change} since the tree {name} was made.")
    return result


def _write_distances(connection: Connection, result: int, distances: Distances) -> None:
    size = len(distances.languages)
    rows = np.fromiter((distances.values[place, :place] for place in range(size)), object)
    columns = {
        "position": np.arange(size),
        "language": texts(distances.languages),
        "distances": rows,
    }
    insert(connection, "distances", columns, result=result)
