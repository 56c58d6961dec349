from typing import Annotated

import typer

from cogsuite.cli.output import Format, FormatOption, print_batches
from cogsuite.cli.store import store_of
from cogsuite_store.query import query


def command(
    context: typer.Context,
    sql: Annotated[str, typer.Argument(metavar="QUERY", help="One SELECT. Try SHOW TABLES.")],
    style: FormatOption = Format.TABLE,
) -> None:
    """It cannot change the store, open files or reach the network.

    Example: cog sql "SELECT language, count(*) FROM words GROUP BY 1"
    """
    # In an ASCII locale, Python cannot decode what a UTF-8 terminal sends.
    sql = sql.encode(errors="surrogateescape").decode(errors="replace")
    with query(store_of(context), sql, nested=style is Format.JSON) as (columns, batches):
        print_batches(columns, batches, style)
