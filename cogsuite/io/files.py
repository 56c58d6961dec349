"""Write files for the user, so that none is overwritten unasked or left half written."""

import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from cogsuite.errors import CogError


def require_writable(path: Path, replace: bool, protected: Collection[Path] = ()) -> None:
    """Refuse a file's place before the work starts. Writing checks it again."""
    if path.is_dir():
        raise CogError(f"{path} is a folder. Name a file.")
    if file := next((parent for parent in path.parents if parent.is_file()), None):
        raise CogError(f"cannot write {path}: {file} is a file, not a folder.")
    if not path.exists():
        return
    if not path.is_file() or any(other.exists() and path.samefile(other) for other in protected):
        raise CogError(f"{path} is not a file that an export may replace. Choose another name.")
    if not replace:
        raise CogError(f"{path} exists already. Choose another name, or use the replace option.")


def write_files(
    path: Path,
    make: Callable[[Path], object],
    replace: bool = False,
    protected: Collection[Path] = (),
) -> list[Path]:
    """Let `make` write at or beside a path, out of sight, and then move its files into place.

    Returns their paths. Missing folders are made, and other files in a folder are left alone.
    """
    try:
        target = path.resolve()
        nearest = next(parent for parent in (*target.parents, target) if parent.exists())
        with drafted(nearest, target.name, make) as drafts:
            moves = {file: target.parent / name for name, file in drafts.items()}
            for place in moves.values():
                require_writable(place, replace, protected)
            for file, place in moves.items():
                place.parent.mkdir(parents=True, exist_ok=True)
                file.replace(place)
    except OSError as error:
        raise CogError(f"cannot write {path}: {error.strerror}.") from None
    folder = path.parent if path.name == target.name else target.parent
    return [folder / name for name in drafts]


def write_file(path: Path, content: bytes, replace: bool = False) -> None:
    write_files(path, lambda draft: draft.write_bytes(content), replace)


@contextmanager
def drafted(folder: Path, name: str, make: Callable[[Path], object]) -> Iterator[dict[str, Path]]:
    """Call `make` in a hidden folder within `folder`, and yield its files by relative name."""
    with tempfile.TemporaryDirectory(dir=folder, prefix=".cog-") as hidden:
        make(Path(hidden, name))
        files = sorted(file for file in Path(hidden).rglob("*") if file.is_file())
        yield {file.relative_to(hidden).as_posix(): file for file in files}
