"""Find the files of a CLDF dataset, on disk or in an archive, and never on the network."""

import json
import posixpath
import re
from collections.abc import Sequence
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple
from urllib.parse import unquote

from cogsuite.plugin import Source
from cogsuite_datasets.readers.account import Account
from cogsuite_datasets.readers.cldf.terms import FILES, TERMS
from cogsuite_datasets.readers.delimited import Sheet
from cogsuite_datasets.readers.folders import files_in, folder_of, source_of

_ADDRESS = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|[/\\]")
# What a dataset names is copied into its exports, so outside its folder it may name only these.
_SHARED = (".csv", ".tsv", ".bib")


class Location(NamedTuple):
    """A dataset's folder, and its metadata file if it has one."""

    folder: Traversable
    metadata: Source | None

    def file(self, name: str) -> Traversable | None:
        """The file that the metadata names, if it is at hand. A large one may be zipped."""
        for spelling in (posixpath.normpath(name), posixpath.normpath(unquote(name))):
            outside = ".." in re.split(r"[/\\]", spelling) and not spelling.endswith(_SHARED)
            if outside or _ADDRESS.match(spelling) or len(spelling) > 250:
                continue
            if (file := self.folder / spelling).is_file():
                return file
            if (packed := self.folder / f"{spelling}.zip").is_file():
                return _unpacked(source_of(packed), file.name)
        return None

    def require(self, name: str) -> Traversable:
        if file := self.file(name):
            return file
        cause = "which is not in the dataset's folder"
        if "://" in name:
            cause = "but nothing is fetched from the network"
        remedy = "Put the file beside this one, and name it there."
        assert self.metadata
        raise self.metadata.error(f"it names {name}, {cause}. {remedy}")


def locate(source: Source) -> Location | None:
    """Find the dataset of a folder, a zip archive, a metadata file or a table of forms."""
    path = source.path
    if path.suffix == ".json" and not path.is_dir():
        return Location(path.parent, source) if "cldf.clld.org" in source.text else None
    whole = folder_of(source)
    for folder in (whole, whole / "cldf") if whole else (path.parent,):
        named = files_in(folder, "metadata.json") or (files_in(folder, ".json") if whole else [])
        files = map(source_of, named)
        found = [file for file in files if b"terms.rdf#FormTable" in file.content]
        found = [file for file in found if whole or path.name in _form_tables(file)]
        if len(found) > 1:
            names = ", ".join(each.path.name for each in found)
            remedy = "Name" if path.is_dir() or not whole else "Unpack it, and name"
            raise source.error(f"there are several wordlists here. {remedy} one of {names}.")
        if found:
            return Location(folder, found[0])
        bare = [file for file in FILES.values() if (folder / file).is_file()]
        if FILES["FormTable"] in bare and (whole or (len(bare) > 1 and _refers(source))):
            return Location(folder, None)
    return None


def parsed(source: Source) -> Any:
    """The content of a JSON file."""
    try:
        return json.loads(source.text, object_hook=_without_json_schema)
    except json.JSONDecodeError as error:
        raise source.error(f"the JSON is broken: {error.msg}.", error.lineno) from None
    except RecursionError:
        raise source.error("the JSON is nested too deeply to be CLDF metadata.") from None


def _without_json_schema(description: dict[str, Any]) -> dict[str, Any]:
    """Drop the schema of a column of JSON, since csvw would fetch whatever it refers to."""
    if description.get("base") == "json":
        description.pop("format", None)
    return description


def _form_tables(metadata: Source) -> list[str]:
    try:
        tables = parsed(metadata)["tables"]
        return [each["url"] for each in tables if each.get("dc:conformsTo") == f"{TERMS}FormTable"]
    except (KeyError, TypeError, AttributeError):
        return []


def _refers(source: Source) -> bool:
    """Whether it is a table of forms that refers to the tables beside it."""
    return source.path.name == FILES["FormTable"] and "Parameter_ID" in source.text[:1000]


def _unpacked(archive: Source, name: str) -> Traversable:
    if not ((inside := folder_of(archive)) and (files := files_in(inside))):
        raise archive.error("the archive is broken. Fetch it again.")
    return next((each for each in files if each.name == name), files[0])


def rectangle(sheet: Sheet, header: Sequence[str] | None, account: Account) -> Sheet:
    """Return the rows that hold something, with the header first. An uneven row is refused."""
    rows, lines = ([list(header)], [1]) if header else ([], [])
    for row, line in zip(sheet.rows, sheet.lines, strict=True):
        if not any(row):
            continue
        fits = len(row) == len(rows[0]) if rows else not row[0].startswith("#")
        if fits:
            rows.append(row)
            lines.append(line)
        elif row[0].startswith("#"):
            account.skip("lines that are commented out", line)
        elif "".join(row).strip():
            raise account.error(f"{len(row)} cells, but the header has {len(rows[0])}.", line)
    return Sheet(sheet.name, rows or [[]], lines or [1])
