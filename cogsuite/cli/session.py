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
    """Open a session on some datasets.

    In a `with` block, it stores its results unless that fails.
    """
    return Session(store_of(context), datasets, languages, exclude)
