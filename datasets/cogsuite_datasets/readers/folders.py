"""Folders and files, on disk or in a zip archive, which is read without being unpacked."""

import io
import zipfile
import zlib
from importlib.resources.abc import Traversable
from pathlib import Path

from cogsuite.plugin import MAX_FILE_SIZE, Source

# Python raises RuntimeError for a password, and for a compression that it does not know.
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def folder_of(source: Source) -> Traversable | None:
    """Return the source as a folder, or None if it is neither that nor a zip archive.

    If all of an archive lies in one folder, that is the one returned.
    """
    if source.path.is_dir():
        return source.path
    if not source.content.startswith(b"PK\x03\x04"):
        return None
    try:
        archive = zipfile.ZipFile(io.BytesIO(source.content))
    except _UNREADABLE:
        return None
    archive.filename = str(source.path)
    root = zipfile.Path(archive)
    # macOS adds a folder of its own.
    top = [each for each in root.iterdir() if not each.name.startswith(("__MACOSX", "."))]
    return top[0] if len(top) == 1 and top[0].is_dir() else root


def source_of(file: Traversable, encoding: str = "utf-8") -> Source:
    """Return a file, on disk or in an archive, as a `Source`."""
    if isinstance(file, Path):
        return Source(file, encoding)
    place = Source(Path(str(file)))
    if not file.is_file():
        raise place.error("the archive has no such file.")
    try:
        with file.open("rb") as content:
            return Source(place.path, encoding, content.read(MAX_FILE_SIZE + 1))
    except _UNREADABLE:
        cause = "the archive is broken, or has a password. Fetch it again, or unpack it yourself."
        raise place.error(cause) from None


def files_in(folder: Traversable, ending: str = "") -> list[Traversable]:
    found = folder.iterdir() if folder.is_dir() else ()
    return sorted(
        (each for each in found if each.name.endswith(ending) and each.is_file()), key=str
    )
