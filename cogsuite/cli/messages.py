"""Show the library's notes and progress on standard error."""

import logging
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any, TextIO, cast

from cogsuite.cli.output import printable
from cogsuite.runtime import progress

_PACKAGES = ("cogsuite", "cogsuite_store", "cogsuite_datasets", "cogsuite_plugins")
_PATIENCE = 0.5


def note(message: str) -> None:
    """Print a message on standard error, without any control characters from users' files."""
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


class _Notes(logging.Handler):
    """Says each thing once, however many steps of a command come upon it."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._said:
            self._said.add(message)
            note(with_flags(message))


class _Results:
    """Standard output, but for a plugin's prints. Those may come from any thread at any time."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stderr if progress.in_plugin.get() else self._stream, name)


@contextmanager
def messages_on_stderr() -> Iterator[None]:
    handler, loggers = _Notes(), [logging.getLogger(package) for package in _PACKAGES]
    for logger in loggers:
        logger.addHandler(handler)
        logger.setLevel(logging.INFO)
    token = progress.display.set(_with_bar if sys.stderr.isatty() else None)
    try:
        with redirect_stdout(cast(TextIO, _Results(sys.stdout))):
            yield
    finally:
        progress.display.reset(token)
        for logger in loggers:
            logger.removeHandler(handler)


def _with_bar(steps: Iterable[Any], description: str, total: int) -> Iterator[Any]:
    """Yield the steps, and show a progress bar once the work has proved slow."""
    remaining, started, done = iter(steps), time.monotonic(), 0
    for done, step in enumerate(remaining, 1):  # noqa: B007
        yield step
        if time.monotonic() - started > _PATIENCE:
            break
    if done < total:
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            yield from bar.track(remaining, total, done, description=description)


def with_flags(message: str) -> str:
    """Put a flag such as --encoding where the library says "the encoding option"."""
    return re.sub(r"\b[Tt]he ([a-z_-]+) option\b", lambda m: "--" + m[1].replace("_", "-"), message)
