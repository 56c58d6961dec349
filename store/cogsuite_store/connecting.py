"""Connect to a DuckDB file, waiting for its lock and explaining what goes wrong."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from cogsuite.errors import CogError

log = logging.getLogger(__name__)

Connection = duckdb.DuckDBPyConnection

LOCK_TIMEOUT = 30.0
_SETTINGS: dict[str, Any] = {
    "storage_compatibility_version": "v1.0.0",
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}
# DuckDB tells these apart only in words, which differ between systems.
_LOCKED = ("Could not set lock", "used by another process", "already open in", "handle conflict")
_DAMAGED = ("Could not read enough bytes", "Corrupt database", "Serialization Error")
_FOREIGN = "not a valid DuckDB database"

# Starting DuckDB takes five times as long as attaching a file, and a command does that often.
_idle_engines: list[Connection] = []


def in_memory() -> Connection:
    return duckdb.connect(config=_SETTINGS)


@contextmanager
def connected(path: Path, read_only: bool) -> Iterator[Connection]:
    """The file is attached under a fixed name, as its own might be that of a schema."""
    file = sql_path(path)
    try:
        with _engine() as engine, engine.cursor() as connection:
            attach = f"ATTACH '{file}' AS store (TYPE duckdb, READ_ONLY {read_only})"
            _wait_for_lock(connection, attach, path)
            connection.execute(f"USE store; SET temp_directory = '{file}.tmp'")
            yield connection
    except duckdb.OutOfMemoryException:
        raise MemoryError from None
    except (duckdb.OperationalError, duckdb.FatalException) as error:
        raise _explained(error, path, read_only) from None


@contextmanager
def _engine() -> Iterator[Connection]:
    """A DuckDB with no file attached. It serves again only if it can be left as it was found."""
    try:
        engine = _idle_engines.pop()
    except IndexError:
        engine = in_memory()
    with ExitStack() as closing:
        closing.enter_context(engine)
        yield engine
        with suppress(duckdb.Error):  # The seal around a user's query locks the settings.
            engine.execute("RESET temp_directory; DETACH store")
            closing.pop_all()
            _idle_engines.append(engine)


def sql_path(path: Path) -> str:
    """The absolute path as the inside of an SQL string, so that no prefix reads as a scheme."""
    try:
        text = os.fsencode(path.resolve()).decode("utf-8")
        if os.sep == "\\" or "\\" not in text:
            return text.replace("'", "''")
    except UnicodeError:
        pass
    raise CogError(f"a store's path must be UTF-8 without backslashes, unlike {path}. See --db.")


def log_of(path: Path) -> Path:
    """The write-ahead log. After a crash it holds the last changes, until the next write."""
    return Path(f"{path.resolve()}.wal")


def not_a_store(path: Path) -> CogError:
    return CogError(f"{path} is not a cog store, and is untouched. Name one with --db.")


def _wait_for_lock(connection: Connection, attach: str, path: Path) -> None:
    """The clock starts again whenever the file changes, so a queue of any length gets through."""
    since, changed, said = time.monotonic(), None, False
    while True:
        try:
            connection.execute(attach)
            return
        except duckdb.Error as error:
            if not any(sign in str(error) for sign in _LOCKED):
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


def _explained(error: Exception, path: Path, read_only: bool) -> CogError:
    cause = str(error).partition("\n")[0]
    if _FOREIGN in cause or path.is_dir():
        return not_a_store(path)
    if any(sign in cause for sign in _DAMAGED):
        return CogError(
            f"the store {path} is damaged or cut short. Restore a copy, or name a new store with "
            f"--db. DuckDB says: {cause}"
        )
    if read_only:
        return CogError(f"cannot read the store {path}. DuckDB says: {cause}")
    return CogError(
        f"cannot write to the store {path}. Check the free space, and that the file and its "
        f"folder are writable, or use a copy with --db. DuckDB says: {cause}"
    )
