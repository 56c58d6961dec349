"""Write with a writer plugin, so that no file is overwritten unasked or left half written."""

import tempfile
from collections.abc import Collection
from pathlib import Path

from cogsuite.cognates.sets import CognateSets
from cogsuite.distances import Distances
from cogsuite.errors import CogError, listed
from cogsuite.method import Method
from cogsuite.registry import find, registry
from cogsuite.scoring.model import Model
from cogsuite.trees.tree import Tree
from cogsuite.wordlist import Wordlist

Content = Wordlist | CognateSets | Distances | Tree | Model

_ALIASES = {"edictor": "lingpy", "tsv": "lingpy", "splitstree": "nexus"}
_BY_SUFFIX: dict[type, dict[str, str]] = {
    Wordlist: {"": "cldf", "tsv": "lingpy", "qlc": "lingpy", "csv": "csv", "xlsx": "xlsx"},
    CognateSets: {"nex": "nexus", "nexus": "nexus", "nxs": "nexus"},
    Distances: {"phy": "phylip", "dst": "phylip", "dist": "phylip"}
    | {
        "nex": "nexus-distances",
        "nexus": "nexus-distances",
        "csv": "distances",
        "tsv": "distances",
    },
    Tree: dict.fromkeys(("nwk", "newick", "tre", "tree"), "newick"),
    Model: {"json": "model", "tsv": "matrix", "csv": "matrix"},
}


def writer_for(path: Path, name: Method | str | None = None, kind: type | None = None) -> Method:
    """The named writer, or the one that the file's name suggests. `kind` settles a tie."""
    if isinstance(name, str):
        name = name if name in registry().methods("writer") else _ALIASES.get(name, name)
    if name is not None:
        return find("writer", name)
    suffix = "" if path.name.endswith("metadata.json") else path.suffix[1:].lower()
    for known in (_BY_SUFFIX.get(kind or Wordlist, {}), *_BY_SUFFIX.values()):
        if suffix in known:
            return find("writer", known[suffix])
    if suffix in registry().methods("writer"):
        return find("writer", suffix)
    formats = listed(registry().methods("writer"), 20)
    error = CogError(f"the name {path.name} suggests no format. Choose one with --as: {formats}.")
    raise registry().explaining(error)


def content_of(writer: Method) -> type:
    """What a writer writes, as the annotation of its first parameter says. Words by default."""
    kind: type = writer.parameters[0].annotation
    return kind if kind in _BY_SUFFIX else Wordlist


def write(
    content: Content,
    path: Path | str,
    writer: Method | str | None = None,
    replace: bool = False,
    protected: Collection[Path] = (),
) -> list[Path]:
    """Write a file, or a folder of them, and return all that were written.

    They are made out of sight and then moved into place. Other files in a folder are left alone.
    """
    path = Path(path)
    method = writer_for(path, writer, type(content))
    if isinstance(content, CognateSets) and content_of(method) is Wordlist:
        content = content.coded()
    if not isinstance(content, content_of(method)):
        wanted, given = content_of(method).__name__, type(content).__name__
        raise CogError(f"the format {method.name} is written from {wanted}, not from {given}.")
    try:
        target = path.resolve()
        folder = next(parent for parent in (*target.parents, target) if parent.exists())
        with tempfile.TemporaryDirectory(dir=folder, prefix=".cog-") as drafts:
            method(content, Path(drafts, target.name))
            made = sorted(file for file in Path(drafts).rglob("*") if file.is_file())
            if not made:
                raise method.fault("wrote no file at the path that it was given.")
            moves = {file: target.parent / file.relative_to(drafts) for file in made}
            for place in moves.values():
                if place.is_dir():
                    raise CogError(f"{place} is a folder. Name a file.")
                require_writable(place, replace, protected)
            for file, place in moves.items():
                place.parent.mkdir(parents=True, exist_ok=True)
                file.replace(place)
    except OSError as error:
        raise CogError(f"cannot write {path}: {error.strerror}.") from None
    if path.name != target.name:
        return list(moves.values())
    return [path.parent / place.relative_to(target.parent) for place in moves.values()]


def require_writable(path: Path, replace: bool, protected: Collection[Path] = ()) -> None:
    """A folder that exists is no obstacle: the files within it are checked one by one."""
    if not path.exists() or path.is_dir():
        return
    if not path.is_file() or any(other.exists() and path.samefile(other) for other in protected):
        raise CogError(f"{path} is not a file that an export may replace. Choose another name.")
    if not replace:
        raise CogError(f"{path} exists already. Choose another name, or use --replace.")
