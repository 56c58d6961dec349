"""Read the store, or write to it. Writers take turns, and readers wait for nobody."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from cogsuite.errors import CogError
from cogsuite_store.connection import DRAFT, connected, in_memory
from cogsuite_store.connection import Connection as Connection
from cogsuite_store.drafts import (
    draft_of,
    flushing_meanwhile,
    install_successor,
    put_in_place,
    successor_of,
)
from cogsuite_store.failures import explained, not_a_store
from cogsuite_store.files import Stamp, exists, sql_path, stamp_of
from cogsuite_store.locks import turn_at
from cogsuite_store.schema import MIGRATIONS, migrate, version_of

log = logging.getLogger(__name__)

_transaction: ContextVar[tuple["Store", Connection] | None] = ContextVar("open", default=None)


@dataclass(frozen=True)
class Store:
    path: Path

    @classmethod
    def at(cls, path: Path | str | None = None) -> "Store":
        """The store in the given file, else in `$COG_DB`, else in `./cog.duckdb`."""
        named = path or os.environ.get("COG_DB") or "cog.duckdb"
        return cls(Path(os.path.expanduser(named)))  # noqa: PTH111  Path's raises on "~name".

    @property
    def exists(self) -> bool:
        return exists(self.path) or self._joined is not None

    @property
    def stamp(self) -> Stamp:
        """A value that changes with every write. Finding it does not open the store."""
        return stamp_of(self.path)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection that can change nothing. A store that does not exist yet reads as empty.

        It sees the store as it was when it was opened, and holds up no writer.
        """
        if joined := self._joined:
            yield joined
            return
        if not self.exists:
            with in_memory() as empty:
                migrate(empty, 0)
                yield empty
            return
        with explained(self.path, writing=False), connected(self.path) as connection:
            current = self._version(connection) == len(MIGRATIONS)
            if current and not successor_of(self.path).exists():
                yield connection
                return
        with self.writing():
            pass
        with explained(self.path, writing=False), connected(self.path) as connection:
            yield connection

    @contextmanager
    def writing(self, small: bool = False) -> Iterator[Connection]:
        """One transaction: all of it is stored, or none. Reads and writes within it join it.

        A `small` one runs on one thread, as waking others would take longer than its work.
        """
        if joined := self._joined:
            yield joined
            return
        with self.turn(), ExitStack() as handles, ExitStack() as original:
            install_successor(self.path)
            # Holding the original open keeps out DuckDB clients, whose changes would be lost.
            held = original.enter_context(connected(self.path)) if self.exists else None
            version, before = self._version(held) if held else 0, self.stamp
            with draft_of(self.path, handles) as draft:
                with flushing_meanwhile(draft), self._transaction(draft, version) as connection:
                    if small:
                        connection.execute("SET threads = 1")
                    yield connection
                if held and self.stamp != before:
                    raise CogError(
                        f"another program changed the store {self.path} while this one was "
                        "writing, so nothing was stored. Try again."
                    )
                if os.name != "posix":  # Windows replaces no file that is open.
                    original.close()
                    handles.close()
                put_in_place(draft, self.path)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Keep other writers out for longer than one write, as to note the stamp that it leaves."""
        sql_path(self.path)
        if not self.path.resolve().parent.is_dir():
            raise CogError(
                f"cannot create the store {self.path}: there is no folder {self.path.parent}."
            )
        with explained(self.path, writing=True), turn_at(self.path):
            yield

    @contextmanager
    def _transaction(self, draft: Path, version: int) -> Iterator[Connection]:
        with connected(draft, DRAFT) as connection:
            connection.begin()
            if version == 0:
                migrate(connection, version)
            elif version < len(MIGRATIONS):
                self._upgrade(connection, version)
            token = _transaction.set((self, connection))
            try:
                yield connection
            finally:
                _transaction.reset(token)
            connection.commit()
            connection.execute("CHECKPOINT store")

    @property
    def _joined(self) -> Connection | None:
        store, connection = _transaction.get() or (None, None)
        return connection if store == self else None

    def _upgrade(self, connection: Connection, version: int) -> None:
        log.info(f"Upgrading {self.path} from schema {version} to {len(MIGRATIONS)}.")
        try:
            migrate(connection, version)
        except duckdb.Error as error:
            raise CogError(
                f"cannot upgrade the store {self.path}. It is as it was, and the cogsuite that "
                f"wrote it still reads it. DuckDB says: {error}"
            ) from None

    def _version(self, connection: Connection) -> int:
        version = version_of(connection)
        if version is None:
            raise not_a_store(self.path)
        if version > len(MIGRATIONS):
            raise CogError(
                f"the store {self.path} has schema {version}, from a newer cogsuite than this "
                f"one, which knows {len(MIGRATIONS)}. Upgrade cogsuite. The store is untouched."
            )
        return version


def insert(connection: Connection, table: str, arrays: Mapping[str, Any], **shared: Any) -> None:
    """Add a row for each element of the NumPy arrays, all rows with the same `shared` values."""
    if not len(next(iter(arrays.values()))):
        return
    constants = "".join(f', ${name} AS "{name}"' for name in shared)
    connection.register("incoming", dict(arrays))
    connection.execute(
        f"INSERT INTO cog_private.{table} BY NAME SELECT *{constants} FROM incoming", shared
    )
    connection.unregister("incoming")


def insert_row(connection: Connection, table: str, **values: Any) -> None:
    columns = ", ".join(f'${name} AS "{name}"' for name in values)
    connection.execute(f"INSERT INTO cog_private.{table} BY NAME SELECT {columns}", values)
