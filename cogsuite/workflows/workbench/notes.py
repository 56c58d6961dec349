"""What a step says as it works, for a view to show on the page."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def notes_of(*modules: str) -> Iterator[list[str]]:
    """Collect what these modules log on this thread, in place of printing it."""
    notes, thread = list[str](), threading.get_ident()

    def passes(record: logging.LogRecord) -> bool:
        if record.thread == thread:
            notes.append(record.getMessage())
        return record.thread != thread

    for logger in map(logging.getLogger, modules):
        logger.addFilter(passes)
    try:
        yield notes
    finally:
        for logger in map(logging.getLogger, modules):
            logger.removeFilter(passes)
