"""Long work reports its progress here; the command line chooses how to show it."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, TypeVar

Step = TypeVar("Step")

Display = Callable[[Iterable[Any], str, int], Iterable[Any]]
display: ContextVar[Display | None] = ContextVar("display", default=None)
# Whether this thread is running a plugin's code. What that prints is shown as progress is.
in_plugin: ContextVar[bool] = ContextVar("in_plugin", default=False)


def track(steps: Iterable[Step], description: str, total: int) -> Iterable[Step]:
    """Pass `steps` through, under a progress bar if there is a display."""
    show = display.get()
    return show(steps, description, total) if show else steps
