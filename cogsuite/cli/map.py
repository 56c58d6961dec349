from pathlib import Path
from typing import Annotated

import typer

import cogsuite
from cogsuite.cli import figures
from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_table
from cogsuite.cli.session import session_of
from cogsuite.workflows.steps.maps import MapRequest, keep_map


def command(
    context: typer.Context,
    datasets: shared.Datasets,
    plot: figures.Plot = None,
    meaning: Annotated[
        str | None,
        typer.Option(
            "--meaning", "-m", metavar="MEANING", help="Map this meaning's sets and loans."
        ),
    ] = None,
    groups: figures.Groups = None,
    coordinates: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A table of language, latitude, longitude and family."),
    ] = None,
    borders: Annotated[bool, typer.Option(help="Draw the borders of countries.")] = True,
    sets: shared.Sets = None,
    replace: shared.Replace = False,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """Coordinates come from the dataset, or from your own table, which is needed only once.

    Example: cog map polynesian -m dog --plot dog.png
    """
    figures.check_figure_path(plot, replace)
    session = session_of(context, datasets, languages, exclude)
    found = keep_map(session, MapRequest(meaning, groups, coordinates, sets))
    if plot:
        cogsuite.save_figure(cogsuite.map_figure(found, borders=borders), plot, replace)
    *_, stored = session.commit()
    table = found.table()
    print_table(table, style)
    note(f"Stored as the map {stored}.{'' if plot else ' --plot FILE draws it.'}")
