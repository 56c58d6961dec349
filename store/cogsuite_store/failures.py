"""Say what a failure of DuckDB means for the user's store."""

from pathlib import Path

from cogsuite.errors import CogError
from cogsuite_store.mending import note_of

# DuckDB tells these apart only in words, which differ between systems.
_LOCKED = ("Could not set lock", "used by another process", "already open in", "handle conflict")
_DAMAGED = ("Could not read enough bytes", "Corrupt database", "Serialization Error")
_FOREIGN = "not a valid DuckDB database"


def is_lock(error: Exception) -> bool:
    return any(sign in str(error) for sign in _LOCKED)


def is_damage(error: Exception) -> bool:
    return any(sign in str(error).partition("\n")[0] for sign in _DAMAGED)


def explained(error: Exception, path: Path, read_only: bool) -> CogError:
    cause = str(error).partition("\n")[0]
    if _FOREIGN in cause or path.is_dir():
        return not_a_store(path)
    if is_damage(error) and note_of(path).exists():
        return CogError(
            f"a write to the store {path} was cut short, and cannot be mended here. Check the "
            "free space, and that the file and its folder are writable."
        )
    if is_damage(error):
        return CogError(
            f"the store {path} is damaged or cut short. Restore a copy, or name a new store with "
            f"--db. DuckDB says: {cause}"
        )
    if read_only:
        return CogError(f"cannot read the store {path}. DuckDB says: {cause}")
    return CogError(
        f"cannot write to the store {path}. Check the free space, and that the file and its "
        f"folder are writable, or use a copy with --db. The cause: {cause}"
    )


def not_a_store(path: Path) -> CogError:
    return CogError(f"{path} is not a cog store, and is untouched. Name one with --db.")
