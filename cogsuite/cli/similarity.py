from pathlib import Path
from typing import Annotated

import typer

import cogsuite
from cogsuite.cli import figures
from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_table, printable, whole_numbers
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.errors import CogError
from cogsuite.io.exports import write
from cogsuite.io.files import require_writable
from cogsuite.methods.method import require_known_options
from cogsuite.surveys.similarity import SimilarityTable
from cogsuite.workflows.flags import as_flags
from cogsuite.workflows.steps.surveys import keep_similarity
from cogsuite_store.trees import load_tree

_SPREADSHEETS = (".xlsx", ".csv", ".tsv")
# A wider triangle would not fit a terminal, so more languages are listed by pairs.
_MOST_IN_TRIANGLE = 40


@with_plugin_options("measure")
def command(
    context: typer.Context,
    datasets: shared.Datasets,
    measure: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="blair judges by Blair's criteria, not by cognate sets."),
    ] = None,
    plot: figures.Plot = None,
    spreadsheet: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write it: .xlsx, .csv or .tsv.")
    ] = None,
    pairs: Annotated[
        bool, typer.Option("--pairs", help="List each pair with its counts and its interval.")
    ] = False,
    loans: shared.CountLoans = False,
    tree: Annotated[
        str | None, typer.Option(metavar="NAME", help="Order the table by this stored tree.")
    ] = None,
    sets: shared.Sets = None,
    replace: shared.Replace = False,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """The percentage of the meanings for which two languages have cognate or similar words.

    Example: cog similarity demo --measure blair --spreadsheet similarity.xlsx
    """
    figures.check_figure_path(plot, replace)
    session = session_of(context, datasets, languages, exclude)
    if spreadsheet:
        if spreadsheet.suffix.lower() not in _SPREADSHEETS:
            raise CogError(f"cannot write {spreadsheet}: its name must end in .xlsx, .csv or .tsv.")
        require_writable(spreadsheet, replace, [session.store.path])
    scoring = session.scoring(measure=measure, options=options) if measure else None
    if options and not scoring:
        raise CogError(f"{as_flags(options)} is for a measure. Add --measure blair, or another.")
    require_known_options(options, scoring.methods if scoring else [])
    order = load_tree(session.store, tree) if tree else None
    table = keep_similarity(session, sets, scoring, order, loans)
    if plot:
        cogsuite.save_figure(cogsuite.similarity_figure(table), plot, replace)
    if spreadsheet:
        write(table, spreadsheet, replace=replace)
    *_, stored = session.commit()
    if style is Format.TABLE and not pairs and len(table.languages) <= _MOST_IN_TRIANGLE:
        _print_triangle(table)
        note(f"{table.precision} --pairs lists them.")
    else:
        columns = table.pairs_table()
        if style is Format.TABLE:
            columns |= {name: whole_numbers(columns[name]) for name in ("percent", "low", "high")}
        print_table(columns, style)
    note(f"Stored as the similarity table {stored}.")


def _print_triangle(table: SimilarityTable) -> None:
    for place, (name, row) in enumerate(zip(table.languages, table.percent, strict=True)):
        cells = (f"{'–' if each is None else each:>3} " for each in whole_numbers(row[:place]))
        print(f"{''.join(cells)} {printable(name)}")
