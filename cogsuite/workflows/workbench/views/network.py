"""The NeighborNet of the tree's distances."""

import cogsuite
from cogsuite.maps.places import grouping_columns
from cogsuite.networks.files import format_network
from cogsuite.networks.inference import infer_network, require_network_size
from cogsuite.workflows.steps.groups import chosen_groups
from cogsuite.workflows.workbench.snapshot import Snapshot


def answer(snapshot: Snapshot, sets: bool = False, groups: str | None = None) -> dict[str, object]:
    words = snapshot.wordlist
    require_network_size(len(words.languages))
    phylogeny = snapshot.phylogeny(sets)
    found = snapshot.kept(("network", sets), lambda: infer_network(phylogeny))
    figure = cogsuite.network_figure(found, chosen_groups(words, groups, lambda: phylogeny))
    return {
        "drawing": cogsuite.figure_bytes(figure).decode(),
        "summary": found.summary,
        "nexus": format_network(found),
        "scores": found.scores_table(),
        "splits": found.splits_table(),
        "columns": grouping_columns(words),
    }


def held(snapshot: Snapshot) -> list[dict[str, object]]:
    return []
