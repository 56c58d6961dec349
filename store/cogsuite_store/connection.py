"""Connect to a DuckDB file."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from cogsuite_store.failures import is_lock
from cogsuite_store.files import sql_path, stamp_of
from cogsuite_store.locks import attempts

Connection = duckdb.DuckDBPyConnection

_SETTINGS: dict[str, Any] = {
    "storage_compatibility_version": "v1.0.0",
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    # Only drafts are written, and a draft is flushed to the disk once, when it is complete.
    "fsync_mode": "NONE",
}
READ_ONLY, DRAFT = "READ_ONLY", "RECOVERY_MODE no_wal_writes"

# Starting DuckDB takes five times as long as attaching a file, and a command does that often.
_idle_engines: list[Connection] = []


def in_memory() -> Connection:
    return duckdb.connect(config=_SETTINGS)


@contextmanager
def connected(path: Path, mode: str = READ_ONLY) -> Iterator[Connection]:
    """Attach a file under a fixed name, as its own might be that of a schema.

    This waits for a DuckDB client that has the file open to write, and then keeps such out.
    """
    file = sql_path(path)
    with _engine() as engine, engine.cursor() as connection:
        for _ in attempts(path):
            before = stamp_of(path)
            try:
                connection.execute(f"ATTACH '{file}' AS store (TYPE duckdb, {mode})")
            except duckdb.Error as error:
                if not is_lock(error):
                    raise
                continue
            # If the file was replaced meanwhile, we might have the old one without its log.
            if mode == DRAFT or stamp_of(path) == before:
                break
            connection.execute("DETACH store")
        connection.execute(f"USE store; SET temp_directory = '{file}.tmp'")
        yield connection


@contextmanager
def _engine() -> Iterator[Connection]:
    """A DuckDB with no file attached. It serves again only if it can be left as it was found."""
    try:
        engine = _idle_engines.pop()
    except IndexError:
        engine = in_memory().execute("PRAGMA disable_checkpoint_on_shutdown")
    with ExitStack() as closing:
        closing.enter_context(engine)
        yield engine
        with suppress(duckdb.Error):  # The seal around a user's query locks the settings.
            engine.execute("RESET temp_directory; RESET threads; DETACH store")
            closing.pop_all()
            _idle_engines.append(engine)
