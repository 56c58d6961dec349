from pathlib import Path
from typing import Annotated

import typer

import cogsuite
from cogsuite.arrays import texts
from cogsuite.cli import figures
from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_table, whole_numbers
from cogsuite.cli.session import session_of
from cogsuite.dates.summary import parse_dated_tree
from cogsuite.errors import listed
from cogsuite.io.sources import Source
from cogsuite.io.tables import Table
from cogsuite_store.dates import save_dated_tree


def command(
    context: typer.Context,
    dataset: shared.Dataset,
    file: Annotated[
        Path, typer.Argument(metavar="TREE", help="The summary tree that TreeAnnotator wrote.")
    ],
    plot: figures.Plot = None,
    unit: Annotated[
        str, typer.Option(metavar="TEXT", help="The unit of the ages, for the figure.")
    ] = "Years",
    replace: shared.Replace = False,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """First write the analysis: cog export DATASET dates.xml --calibrations ages.csv

    Then run BEAST 2 on it, and summarise its trees with TreeAnnotator.

    Example: cog dates demo summary.tree --plot dates.pdf
    """
    figures.check_figure_path(plot, replace)
    session = session_of(context, dataset, languages, exclude)
    dated = parse_dated_tree(Source(file).text, session.whole, str(file))
    if languages or exclude:
        dated = dated.restricted_to(session.wordlist.languages)
    if plot:
        cogsuite.save_figure(cogsuite.dated_figure(dated, unit=unit), plot, replace)
    session.keep(save_dated_tree, dated, session.provenance({"file": str(file)}))
    *_, stored = session.commit()
    table = dated.ages_table()
    if style is Format.TABLE:
        table |= _for_people(table)
    print_table(table, style)
    note(f"Stored as the dates {stored}.{'' if plot else ' --plot FILE draws the tree.'}")


def _for_people(table: Table) -> Table:
    """Ages in years are whole numbers, and ages in thousands of years are not."""
    names = texts(listed(cell.split("; "), 4) for cell in table["languages"])
    ages = ("age", "low", "high") if table["age"].max() > 100 else ()
    return {"languages": names, **{name: whole_numbers(table[name]) for name in ages}}
