"""Change the store by changing a copy of it, which then takes its place in one step.

DuckDB rewrites some blocks where they are, and a kill in the middle of one would ruin the file.
The store itself is therefore never written to. The caller of these functions has the writer's turn.
"""

import errno
import itertools
import logging
import os
import shutil
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cogsuite_store.files import exists, hidden_beside, log_of
from cogsuite_store.locks import attempts

log = logging.getLogger(__name__)


@contextmanager
def draft_of(path: Path, handles: ExitStack) -> Iterator[Path]:
    """A copy of the store and of any log, or a free name if there is no store yet.

    Closing any handle of a file ends this process's locks on it, so ours are left to `handles`.
    """
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    draft = hidden_beside(path, "draft")
    _remove(draft)
    try:
        if exists(path):
            for file, copy in ((path, draft), (log_of(path), log_of(draft))):
                if file.exists():
                    copy.touch(0o600)
                    source = file.open("rb")
                    handles.callback(_close, source)
                    with copy.open("wb") as target:
                        shutil.copyfileobj(source, target, 2**20)
        else:
            _set_aside(log_of(path))
        yield draft
    finally:
        _remove(draft)


def _close(file: BinaryIO) -> None:
    """Closing a file that has been replaced frees its space, which nobody need wait for."""
    if os.fstat(file.fileno()).st_nlink:
        file.close()
    else:
        threading.Thread(target=file.close).start()


@contextmanager
def flushing_meanwhile(draft: Path) -> Iterator[None]:
    """Send a fresh copy to the disk while it is being changed, so that little is left to send."""
    worthwhile = os.name == "posix" and draft.exists()  # Windows shares no file that is written.
    with ThreadPoolExecutor(1) as pool:
        flushed = pool.submit(_flush, draft, os.O_RDWR) if worthwhile else None
        yield
        if flushed:
            flushed.result()


def put_in_place(draft: Path, path: Path) -> None:
    """Make a complete draft the store, with the permissions that the store had."""
    place = path.resolve()
    if place.exists():
        _copy_permissions(place, draft)
    _flush(draft, os.O_RDWR)
    if log_of(place).exists():
        # DuckDB drops the end of a log that it cannot read, and does not say so.
        log.warning(
            f"A program was stopped while it wrote to {path}. Whatever could be read of "
            f"{log_of(place).name} is now in the store. Check that your last changes are there."
        )
        draft.replace(successor_of(place))
        install_successor(place)
    else:
        _rename(draft, place)


def successor_of(path: Path) -> Path:
    """Where a complete draft waits while the log that it includes is removed.

    The old file needs that log, and the new file must not have it. No one step can change both,
    so whoever finds a successor here after a kill installs it.
    """
    return hidden_beside(path, "next")


def install_successor(path: Path) -> None:
    if successor_of(path).exists():
        log_of(path).unlink(missing_ok=True)
        _rename(successor_of(path), path.resolve())


def _rename(file: Path, place: Path) -> None:
    for _ in attempts(place):
        try:
            file.replace(place)
            break
        except PermissionError:
            if os.name == "posix":  # Windows refuses for as long as a reader has the file open.
                raise
    with suppress(OSError):  # Not every system can flush a folder.
        _flush(place.parent, os.O_RDONLY)


def _flush(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _copy_permissions(original: Path, draft: Path) -> None:
    status = original.stat()
    if os.name == "posix":
        # Only root may give a file away, but any member of its group may keep the group.
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    with suppress(OSError):  # Some file systems have no permissions.
        shutil.copystat(original, draft)
    os.utime(draft)


def _set_aside(orphan: Path) -> None:
    """DuckDB would replay a deleted store's log into the new one. A moved store may need it."""
    if orphan.exists():
        names = (Path(f"{orphan}.{number}") for number in itertools.count(1))
        kept = orphan.rename(next(name for name in names if not name.exists()))
        log.warning(f"Set aside {kept}: it has the last changes of a store that is gone from here.")


def _remove(draft: Path) -> None:
    for file in (draft, log_of(draft)):
        file.unlink(missing_ok=True)
