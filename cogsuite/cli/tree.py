from pathlib import Path
from typing import Annotated

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.cli.tree_formats import TreeFormat, print_tree
from cogsuite.errors import CogError
from cogsuite.trees.inference import DEFAULT_DISTANCE, DEFAULT_METHOD, Consensus
from cogsuite.workflows.sessions.session import SCORING_KINDS
from cogsuite.workflows.steps.systems import Systems
from cogsuite.workflows.steps.trees import TreeRequest, phylogeny_of
from cogsuite_store.results import check_name
from cogsuite_store.trees import save_phylogeny


@with_plugin_options(*SCORING_KINDS, "distance", "tree method", shared=["seed"])
def command(
    context: typer.Context,
    datasets: shared.Datasets,
    models: shared.ModelNames = None,
    aligners: shared.AlignerNames = None,
    similarities: shared.SimilarityNames = None,
    measures: shared.MeasureNames = None,
    sets: shared.Sets = None,
    distances: Annotated[
        list[str] | None,
        typer.Option(
            "--distance",
            metavar="NAME",
            help=f"d1, d2 or d3; {DEFAULT_DISTANCE} by default. Repeats.",
        ),
    ] = None,
    method: Annotated[str, typer.Option(help="See `cog plugins`.")] = DEFAULT_METHOD,
    outgroup: shared.Outgroup = None,
    bootstrap: Annotated[int, typer.Option(min=0, help="Resample the meanings this often.")] = 0,
    seed: shared.Seed = 0,
    consensus: Annotated[
        Consensus,
        typer.Option(help="The tree of the mean distances, or the branches in most or all trees."),
    ] = "average",
    half: shared.Half = None,
    loans: Annotated[
        bool | None,
        typer.Option(help="Count marked loans too, or drop Dyen's CCN 1 as well as them."),
    ] = None,
    held_out: Annotated[
        bool, typer.Option("--held-out", help="Models score only meanings they did not learn.")
    ] = False,
    assume_related: shared.AssumeRelated = False,
    plot: Annotated[Path | None, typer.Option(help="Draw the tree: .png, .svg or .pdf.")] = None,
    heatmap: Annotated[Path | None, typer.Option(help="Draw the distances likewise.")] = None,
    name: Annotated[str | None, typer.Option(help="A name to store the tree under.")] = None,
    replace: shared.Replace = False,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: Annotated[
        TreeFormat, typer.Option("--format", help="table is a drawing; csv and json list nodes.")
    ] = TreeFormat.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """Several scorings or distances are averaged, and their own trees give the support.

    Example: cog tree demo --bootstrap 100 --format newick
    """
    session = session_of(context, datasets, languages, exclude)
    if plot or heatmap:
        from cogsuite.plots.canvas import require_figure_path, save_figure
        from cogsuite.plots.trees import distance_figure, tree_figure

        if plot and heatmap and plot.resolve() == heatmap.resolve():
            raise CogError("--plot and --heatmap need a file each.")
        for path in filter(None, (plot, heatmap)):
            require_figure_path(path, replace)
    request = TreeRequest(
        systems=Systems.of(models, aligners, similarities, measures),
        sets=sets,
        distances=distances or (),
        method=method,
        outgroup=outgroup or (),
        bootstrap=bootstrap,
        seed=seed,
        consensus=consensus,
        half=half,
        loans=loans,
        held_out=held_out,
        options=options,
        assume_related=assume_related,
    )
    if name is not None:
        check_name(session.store, "tree", name, replace)
    phylogeny, provenance = phylogeny_of(session, request)
    session.keep(save_phylogeny, phylogeny, provenance, name, replace)
    *_, stored = session.commit()
    if plot:
        save_figure(tree_figure(phylogeny.tree), plot, replace)
    if heatmap:
        save_figure(distance_figure(phylogeny.distances, phylogeny.tree), heatmap, replace)
    print_tree(phylogeny.tree, style)
    note(f"Stored as the tree {stored}.")
