from typing import Annotated

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.output import Format, FormatOption, print_batches, rows_of
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.io.tables import ranking_table
from cogsuite.methods.method import require_known_options
from cogsuite.workflows.sessions.session import SCORING_KINDS
from cogsuite.workflows.steps.rankings import rank_words


@with_plugin_options(*SCORING_KINDS)
def command(
    context: typer.Context,
    datasets: shared.Datasets,
    model: shared.ModelName = None,
    aligner: shared.AlignerName = None,
    similarity: shared.SimilarityName = None,
    measure: shared.MeasureName = None,
    top: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Keep only this many pairs per language pair."),
    ] = None,
    min_score: Annotated[
        float | None, typer.Option(metavar="X", help="Keep only scores from here up.")
    ] = None,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """Each two languages have a ranking of their own.

    Example: cog rank demo -l English -l German --top 20
    """
    session = session_of(context, datasets, languages, exclude)
    scoring = session.scoring(model, aligner, similarity, measure, options)
    require_known_options(options, scoring.methods)
    words = session.wordlist
    batches = rank_words(session, scoring, top, min_score)
    session.commit()
    tables = (ranking_table(words, [batch]) for batch in batches)
    print_batches(list(ranking_table(words, [])), map(rows_of, tables), style)
