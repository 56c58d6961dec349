from typing import Annotated

import typer

from cogsuite.cli.output import Format, FormatOption, print_rows
from cogsuite.errors import unknown_name
from cogsuite.methods.registry import KINDS, registry


def command(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Describe this method's options.")
    ] = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """A plugin that failed to load is named after the table.

    Example: cog plugins --format csv
    """
    if name:
        _print_options(name, style)
        return
    rows = [
        (
            kind,
            method.name,
            f"{method.plugin} {method.version}",
            method.summary,
            " ".join(
                option.flag + ("" if option.default is None else f"={option.default}")
                for option in method.options.values()
            ),
        )
        for kind in KINDS
        for method in registry().offered(kind)
    ]
    print_rows(["kind", "name", "plugin", "summary", "options"], rows, style)
    registry().warn(*KINDS)


def _print_options(name: str, style: Format) -> None:
    methods = [method for kind in KINDS for method in registry().offered(kind)]
    if not (named := [method for method in methods if method.name.casefold() == name.casefold()]):
        raise registry().explaining(unknown_name("method", name, (each.name for each in methods)))
    rows = [(m.kind, o.flag, o.default, o.help) for m in named for o in m.options.values()]
    print_rows(["kind", "option", "default", "help"], rows, style)
