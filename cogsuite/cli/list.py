import typer

from cogsuite.cli.output import Format, FormatOption, print_rows
from cogsuite.cli.store import store_of
from cogsuite_store.contents import Entry, contents

_WIDEST_DESCRIPTION = 56


def command(context: typer.Context, style: FormatOption = Format.TABLE) -> None:
    """A result is stale if its words, edits or stored model have since changed.

    The table cuts long descriptions short. The `results` view of `cog sql` has every option.

    Example: cog list --format csv
    """
    entries = contents(store_of(context))
    if style is Format.TABLE:
        entries = [each._replace(description=_shortened(each.description)) for each in entries]
    print_rows(Entry._fields, entries, style)


def _shortened(text: str) -> str:
    return text if len(text) <= _WIDEST_DESCRIPTION else text[: _WIDEST_DESCRIPTION - 1] + "…"
