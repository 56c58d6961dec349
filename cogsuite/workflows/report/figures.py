"""The figures that a run writes beside its report."""

from cogsuite.trees.inference import Phylogeny


def figures_of(phylogeny: Phylogeny | None) -> dict[str, str]:
    """The "tree" and the "distances" as SVG, or nothing if there is no tree."""
    if not phylogeny:
        return {}
    from cogsuite.plots.canvas import figure_bytes
    from cogsuite.plots.trees import distance_figure, tree_figure

    tree, distances = phylogeny.tree, phylogeny.distances
    figures = {"tree": tree_figure(tree), "distances": distance_figure(distances, tree)}
    return {name: figure_bytes(figure).decode() for name, figure in figures.items()}
