from typing import Annotated

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_columns
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.cognates.clustering import DEFAULT_CLUSTERER, DEFAULT_THRESHOLD
from cogsuite.errors import counted
from cogsuite.io.tables import sets_table
from cogsuite.workflows.sessions.proposals import ClusterRequest
from cogsuite.workflows.sessions.session import SCORING_KINDS


@with_plugin_options(*SCORING_KINDS, "clusterer", "segmenter", "linker")
def command(
    context: typer.Context,
    datasets: shared.Datasets,
    threshold: Annotated[
        float,
        typer.Option(metavar="X", help="The score that joins words. Higher gives smaller sets."),
    ] = DEFAULT_THRESHOLD,
    clusterer: shared.MethodName = DEFAULT_CLUSTERER,
    partial: Annotated[
        bool | None,
        typer.Option(help="Find and cluster morphemes. [default: if a tenth of words mark any]"),
    ] = None,
    keep_coded: Annotated[
        bool,
        typer.Option("--keep-coded", help="Keep coded and confirmed sets, and learn from them."),
    ] = False,
    across_meanings: Annotated[
        bool, typer.Option("--across-meanings", help="Let a set hold words of several meanings.")
    ] = False,
    segmenter: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="How to find morphemes. [default: recurrence with --partial, else tones]",
        ),
    ] = None,
    linker: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="How to link sets across meanings. [default: resemblance]"
        ),
    ] = None,
    assume_related: shared.AssumeRelated = False,
    model: shared.ModelName = None,
    aligner: shared.AlignerName = None,
    similarity: shared.SimilarityName = None,
    measure: shared.MeasureName = None,
    meanings: shared.Meanings = None,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """The expert coding is not read, unless you ask for --keep-coded.

    Example: cog cluster demo --format csv
    """
    session = session_of(context, datasets, languages, exclude)
    scoring = model, aligner, similarity, measure
    request = ClusterRequest(
        *scoring,
        clusterer,
        threshold,
        partial,
        keep_coded,
        options,
        across_meanings or bool(linker),
        segmenter,
        linker,
        assume_related,
    )
    words = session.wordlist
    wanted = words.of_meanings(meanings or ())
    sets = session.cluster(request).sets
    session.commit()
    print_columns(sets_table(sets), sets.in_order(wanted), style)
    note(f"Put {counted(len(words), 'word')} in {counted(len(set(sets.labels)), 'cognate set')}.")
