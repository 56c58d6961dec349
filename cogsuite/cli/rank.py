import itertools
from typing import Annotated

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.columns import rows_of
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_batches
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.errors import TooLargeError
from cogsuite.method import require_known_options
from cogsuite.scoring.ranking import rank
from cogsuite.tables import ranking_table
from cogsuite.workflows.analysis import SCORING_KINDS, Selection
from cogsuite_store.rankings import MOST_PAIRS, save_ranking


@with_plugin_options(*SCORING_KINDS)
def command(
    context: typer.Context,
    datasets: shared.Datasets,
    model: shared.ModelName = None,
    aligner: shared.AlignerName = None,
    similarity: shared.SimilarityName = None,
    measure: shared.MeasureName = None,
    top: Annotated[
        int | None, typer.Option(min=1, help="Keep only this many pairs per language pair.")
    ] = None,
    min_score: Annotated[float | None, typer.Option(help="Keep only scores from here up.")] = None,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """Example: cog rank demo -l English -l German --top 20"""
    selection = Selection.load(shared.store_of(context), datasets, languages, exclude)
    scoring = selection.scoring(model, aligner, similarity, measure, options)
    require_known_options(options, scoring.methods)
    wordlist = selection.wordlist
    try:
        batches = rank(wordlist, scoring, top, min_score)
    except TooLargeError:
        if model or measure:
            raise
        note("There are too many pairs for probabilities, so the scores are those of --aligner sw.")
        scoring = selection.scoring(aligner="sw")
        batches = rank(wordlist, scoring, top, min_score)
    held, pairs = [], 0
    for batch in batches:
        held.append(batch)
        if (pairs := pairs + len(batch)) > MOST_PAIRS:
            note(f"This ranking has over {MOST_PAIRS:,} pairs: it is printed, but not stored.")
            break
    else:
        provenance = selection.provenance({"top": top, "min_score": min_score}, [scoring])
        save_ranking(selection.store, wordlist, held, provenance)
    tables = (ranking_table(wordlist, [batch]) for batch in itertools.chain(held, batches))
    print_batches(list(ranking_table(wordlist, [])), map(rows_of, tables), style)
