"""The options that draw figures. Matplotlib is loaded only if one of them is given."""

from pathlib import Path
from typing import Annotated

import typer

Plot = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Draw the figure: .png, .svg or .pdf.")
]
Groups = Annotated[
    str | None,
    typer.Option(
        metavar="N|COLUMN|FILE",
        help="Colour by N branches of the tree, a column such as family, or a table of groups.",
    ),
]


def check_figure_path(path: Path | None, replace: bool) -> None:
    """Refuse a figure's place before the work starts."""
    if path:
        from cogsuite.plots.canvas import require_figure_path

        require_figure_path(path, replace)
