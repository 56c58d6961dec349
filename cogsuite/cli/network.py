import sys
from enum import StrEnum
from typing import Annotated

import typer

import cogsuite
from cogsuite.cli import figures
from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, print_table
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.errors import CogError
from cogsuite.methods.registry import find
from cogsuite.networks.files import format_network
from cogsuite.networks.inference import DEFAULT_NETWORK_METHOD
from cogsuite.trees.inference import DEFAULT_DISTANCE
from cogsuite.workflows.sessions.session import SCORING_KINDS
from cogsuite.workflows.steps.groups import groups_of
from cogsuite.workflows.steps.networks import keep_network
from cogsuite.workflows.steps.systems import Systems
from cogsuite.workflows.steps.trees import TreeRequest


class NetworkFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    NEXUS = "nexus"


@with_plugin_options(*SCORING_KINDS, "distance", "network method")
def command(
    context: typer.Context,
    datasets: shared.Datasets,
    plot: figures.Plot = None,
    groups: figures.Groups = None,
    splits: Annotated[
        bool, typer.Option("--splits", help="List the splits, and not the languages' scores.")
    ] = False,
    sets: shared.Sets = None,
    models: shared.ModelNames = None,
    aligners: shared.AlignerNames = None,
    similarities: shared.SimilarityNames = None,
    measures: shared.MeasureNames = None,
    distance: Annotated[
        str, typer.Option(metavar="NAME", help="How likeness becomes distance: d1, d2 or d3.")
    ] = DEFAULT_DISTANCE,
    loans: shared.CountLoans = False,
    method: shared.MethodName = DEFAULT_NETWORK_METHOD,
    assume_related: shared.AssumeRelated = False,
    replace: shared.Replace = False,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: Annotated[
        NetworkFormat, typer.Option("--format", help="nexus gives the splits, for SplitsTree.")
    ] = NetworkFormat.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """It uses the distances of `cog tree`. A language's scores are 0 where they fit a tree.

    Example: cog network demo --plot network.png
    """
    if groups and not plot:
        raise CogError("--groups colours the figure. Add --plot FILE.")
    figures.check_figure_path(plot, replace)
    chosen = find("network method", method).taking(options)
    others = {name: value for name, value in options.items() if name not in chosen.options}
    systems = Systems.of(models, aligners, similarities, measures)
    request = TreeRequest(
        systems,
        sets,
        [distance],
        loans=loans or None,
        options=others,
        assume_related=assume_related,
    )
    session = session_of(context, datasets, languages, exclude)
    found, phylogeny = keep_network(session, request, chosen)
    if plot:
        colours = groups_of(session, session.wordlist, groups, phylogeny)
        cogsuite.save_figure(cogsuite.network_figure(found, colours), plot, replace)
    *_, stored = session.commit()
    if style is NetworkFormat.NEXUS:
        sys.stdout.write(format_network(found))
    else:
        table = found.splits_table() if splits else found.scores_table()
        print_table(table, Format(style.value))
    note(found.summary)
    note(f"Stored as the network {stored}.{'' if plot else ' --plot FILE draws it.'}")
