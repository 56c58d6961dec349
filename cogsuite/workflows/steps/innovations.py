"""The shared innovations on a session's tree."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cogsuite.arrays import texts
from cogsuite.errors import CogError, listed
from cogsuite.innovations.search import DEFAULT_STATE_FINDER, Innovation, find_innovations
from cogsuite.laws.tables import InnovationRow, innovation_rows, spelled_out
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.reconstruction.units import unit_of
from cogsuite.trees.roots import require_outgroup_among, root_at_balance, root_at_outgroup
from cogsuite.trees.taxa import with_present_names
from cogsuite.trees.tree import Tree
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.steps.comparison import tree_named
from cogsuite.workflows.steps.laws import Laws, as_columns, laws_of, proto_language
from cogsuite.workflows.steps.trees import TreeRequest, phylogeny_of

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Subgrouping:
    """A tree, the laws of its languages, and what the languages of each branch share."""

    tree: Tree
    laws: Laws
    innovations: Sequence[Innovation]
    method: Method


def session_innovations(
    session: Session,
    sets: str | None = None,
    ancestor: str | None = None,
    tree: str | None = None,
    outgroup: Sequence[str] = (),
    method: Method | str = DEFAULT_STATE_FINDER,
) -> Subgrouping:
    """Find and keep the innovations on a stored tree, one in a file, or else the default one."""
    given = tree_named(session.store, tree) if tree else None
    laws = laws_of(proto_language(session, sets, ancestor))
    if len(laws.histories) < 3:
        raise CogError(
            f"only 3 languages or more can have a subgroup, and {session.whole.name} has "
            f"{len(laws.histories)} as selected, besides any ancestor. See `cog laws`."
        )
    shape = given or default_tree(session, laws)
    if not given:
        require_outgroup_among(shape.languages, [*map(session.wordlist.language_named, outgroup)])
    found = subgrouping(laws, shape, outgroup, method)
    keep_innovations(session, found, tree, outgroup)
    return found


def keep_innovations(
    session: Session, found: Subgrouping, tree: str | None, outgroup: Sequence[str]
) -> None:
    how = {"ancestor": found.laws.ancestor, "tree": tree, "outgroup": list(outgroup)}
    analysis, methods = found.laws.analysis, [*found.laws.methods, found.method]
    rows = innovation_rows(found.innovations, analysis.wordlist)
    session.keep_table(
        "innovations", as_columns(InnovationRow._fields, rows), how, methods, analysis
    )


def default_tree(session: Session, laws: Laws) -> Tree:
    """The tree of `cog tree`. If the ancestor's list is a tip of it, that roots it."""
    tree = phylogeny_of(session, TreeRequest(sets=laws.analysis.view))[0].tree
    return (
        root_at_outgroup(tree, [laws.ancestor])
        if laws.ancestor and laws.ancestor in tree.languages
        else tree
    )


def subgrouping(
    laws: Laws,
    tree: Tree,
    outgroup: Sequence[str] = (),
    method: Method | str = DEFAULT_STATE_FINDER,
) -> Subgrouping:
    """Place the changes on a tree, whose names may be spelled as in a tree file."""
    analysis, words = laws.analysis, laws.analysis.wordlist
    daughters = {history.language for history in laws.histories}
    outgroup = [words.language_named(name) for name in outgroup]
    tree = with_present_names(tree, words)
    if lacking := listed(sorted(daughters - set(tree.languages))):
        if len(daughters.intersection(tree.languages)) < 3:
            raise CogError(f"the tree has too few of the languages. It lacks {lacking}.")
        log.info(f"Left out what the tree lacks: {lacking}.")
    if outgroup or not tree.rooted:
        tree = root_at_outgroup(tree, outgroup) if outgroup else root_at_balance(tree)
    tree = tree.restricted_to(daughters)
    sets = analysis.sets
    if unit_of(analysis) == "morpheme":  # What is replaced is the morpheme, and not its word.
        sets = replace(sets, wordlist=replace(words, form=texts(map(spelled_out, words.segments))))
    found = find_innovations(tree, sets, laws.histories, laws.ancestor, method)
    return Subgrouping(tree, laws, found, find("state finder", method))
