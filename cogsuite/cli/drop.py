from typing import Annotated

import typer

from cogsuite.cli.output import Format, FormatOption, print_rows
from cogsuite.cli.store import store_of
from cogsuite_store.removal import drop


def command(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="Its name, as `cog list` shows it.")],
    kind: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The kind to drop, if several things have the name."),
    ] = None,
    with_edits: Annotated[
        bool,
        typer.Option(
            "--with-edits", "--with-corrections", help="Drop a dataset even if you have edited it."
        ),
    ] = False,
    style: FormatOption = Format.TABLE,
) -> None:
    """A dataset takes its results with it, but not the models learned from it.

    Example: cog drop demo
    """
    print_rows(["dropped", "name"], drop(store_of(context), name, kind, with_edits), style)
