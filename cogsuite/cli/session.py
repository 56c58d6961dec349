"""The session in which a command works."""

from collections.abc import Sequence

import typer

from cogsuite.cli.store import store_of
from cogsuite.workflows.sessions.session import Session


def session_of(
    context: typer.Context,
    datasets: str | Sequence[str],
    languages: Sequence[str] | None = None,
    exclude: Sequence[str] | None = None,
) -> Session:
    """Use it in a `with` block, which stores the results unless the command fails."""
    return Session(store_of(context), datasets, languages, exclude)
