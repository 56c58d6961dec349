from pathlib import Path
from typing import Annotated

import typer

import cogsuite
from cogsuite.cli import figures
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
            help=f"How likeness becomes distance: d1, d2 or d3. Can be repeated. "
            f"[default: {DEFAULT_DISTANCE}]",
        ),
    ] = None,
    method: shared.MethodName = DEFAULT_METHOD,
    outgroup: shared.Outgroup = None,
    bootstrap: shared.Bootstrap = 0,
    seed: shared.Seed = 0,
    consensus: Annotated[
        Consensus,
        typer.Option(
            help="Keep the tree of the mean distances, or the groups in most or all trees."
        ),
    ] = "average",
    half: shared.Half = None,
    loans: Annotated[
        bool | None,
        typer.Option(help="Count the marked loans too, or leave out Dyen's class 1 as well."),
    ] = None,
    held_out: Annotated[
        bool,
        typer.Option(
            "--held-out", help="Let each model score only the meanings that it did not learn from."
        ),
    ] = False,
    assume_related: shared.AssumeRelated = False,
    plot: figures.Plot = None,
    heatmap: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the distances: .png, .svg or .pdf.")
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="A name to store the tree under.")
    ] = None,
    replace: shared.Replace = False,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: Annotated[
        TreeFormat,
        typer.Option("--format", help="Print a drawing (table), a tree file, or the nodes."),
    ] = TreeFormat.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """The tree follows your edits and the source's coding, and the machine's scores for the other
    words. If you name several scorings or distances, they are averaged.

    Example: cog tree demo --bootstrap 100 --format newick
    """
    session = session_of(context, datasets, languages, exclude)
    if plot and heatmap and plot.resolve() == heatmap.resolve():
        raise CogError("--plot and --heatmap need a file each.")
    figures.check_figure_path(plot, replace)
    figures.check_figure_path(heatmap, replace)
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
        cogsuite.save_figure(cogsuite.tree_figure(phylogeny.tree), plot, replace)
    if heatmap:
        figure = cogsuite.distance_figure(phylogeny.distances, phylogeny.tree)
        cogsuite.save_figure(figure, heatmap, replace)
    print_tree(phylogeny.tree, style)
    note(f"Stored as the tree {stored}.")
