"""The whole job of `cog network`."""

from dataclasses import replace

from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.networks.inference import (
    DEFAULT_NETWORK_METHOD,
    FittedNetwork,
    infer_network,
    require_network_size,
)
from cogsuite.trees.inference import Phylogeny
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.steps.trees import TreeRequest, phylogeny_of
from cogsuite_store.networks import save_network

_OF_TREES = ("outgroup", "bootstrap", "seed", "consensus")


def keep_network(
    session: Session, request: TreeRequest, method: Method | str = DEFAULT_NETWORK_METHOD
) -> tuple[FittedNetwork, Phylogeny]:
    """Fit a network to the distances that `cog tree` would use, for the session to store.

    Returns it with the tree of those distances.
    """
    method = find("network method", method)
    session.wordlist.require_languages(2, "a network")
    require_network_size(len(session.wordlist.languages))
    phylogeny, made = phylogeny_of(session, request)
    found = infer_network(phylogeny, method)
    methods = [*(each for each in made.methods if each.kind != "tree method"), method]
    options = {name: value for name, value in made.options.items() if name not in _OF_TREES}
    session.keep(save_network, found, replace(made, options=options, methods=methods))
    return found, phylogeny
