"""Wait for other processes that work on the same store."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from cogsuite.errors import CogError
from cogsuite_store.failures import is_lock

log = logging.getLogger(__name__)

LOCK_TIMEOUT = 30.0


def wait_for_lock(connection: duckdb.DuckDBPyConnection, attach: str, path: Path) -> None:
    """The clock starts again whenever the file changes, so a queue of any length gets through."""
    since, changed, said = time.monotonic(), None, False
    while True:
        try:
            connection.execute(attach)
            return
        except duckdb.Error as error:
            if not is_lock(error):
                raise
        if (latest := path.stat().st_mtime_ns) != changed:
            since, changed = time.monotonic(), latest
        waited = time.monotonic() - since
        if waited > _lock_timeout():
            raise CogError(
                f"the store {path} is locked by another program. Close that, or set "
                "$COG_LOCK_TIMEOUT to wait for more seconds."
            )
        if waited > 0.5 and not said:
            log.info(f"Waiting for another program's lock on {path}.")
            said = True
        time.sleep(0.02)


def _lock_timeout() -> float:
    try:
        return float(os.environ.get("COG_LOCK_TIMEOUT") or LOCK_TIMEOUT)
    except ValueError:
        raise CogError("$COG_LOCK_TIMEOUT must be a number of seconds.") from None


@contextmanager
def turn_at(path: Path) -> Iterator[None]:
    """One process at a time, for a job that needs doing once and that DuckDB's lock misses."""
    from filelock import FileLock

    place = path.resolve()
    # If it is left behind in a shared folder, it must not keep other users out.
    with FileLock(lock := place.with_name(f".{place.name}.lock"), mode=0o666):
        yield
    with suppress(OSError):  # Windows keeps it while another command has it open.
        lock.unlink()
