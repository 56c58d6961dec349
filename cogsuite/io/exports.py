"""Choose a writer plugin, and write with it."""

import functools
from collections.abc import Collection
from pathlib import Path

from cogsuite.cognates.sets import CognateSets
from cogsuite.errors import CogError, listed
from cogsuite.io.files import write_files
from cogsuite.laws.dictionary import Dictionary
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find, registry
from cogsuite.runtime.garbage import without_collection
from cogsuite.scoring.model import Model
from cogsuite.surveys.similarity import SimilarityTable
from cogsuite.trees.distances import Distances
from cogsuite.trees.tree import Tree
from cogsuite.wordlist.words import Wordlist

Content = Wordlist | CognateSets | Distances | Tree | Model | SimilarityTable | Dictionary

_ALIASES = {"edictor": "lingpy", "tsv": "lingpy", "splitstree": "nexus"}
_BY_SUFFIX: dict[type, dict[str, str]] = {
    Wordlist: {"": "cldf", "tsv": "lingpy", "qlc": "lingpy", "csv": "csv", "xlsx": "xlsx"},
    CognateSets: {"nex": "nexus", "nexus": "nexus", "nxs": "nexus", "xml": "beast-xml"},
    Distances: {"phy": "phylip", "dst": "phylip", "dist": "phylip"}
    | {
        "nex": "nexus-distances",
        "nexus": "nexus-distances",
        "csv": "distances",
        "tsv": "distances",
    },
    Tree: dict.fromkeys(("nwk", "newick", "tre", "tree"), "newick"),
    SimilarityTable: dict.fromkeys(("xlsx", "csv", "tsv"), "similarity"),
    Model: {"json": "model", "tsv": "matrix", "csv": "matrix"},
    Dictionary: {"html": "dictionary", "htm": "dictionary", "": "cldf-dictionary"},
}


def writer_for(path: Path, name: Method | str | None = None, kind: type | None = None) -> Method:
    """Return the named writer, or the one that the file's name suggests for this `kind`."""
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
    error = CogError(f"the name {path.name} suggests no format. Name one of {formats}.")
    raise registry().explaining(error)


def suffix_for(writer: Method) -> str:
    """The usual ending of a writer's files, with its dot. It is empty for a folder."""
    kind = content_of(writer)
    own = [suffix for suffix, name in _BY_SUFFIX[kind].items() if name == writer.name]
    usual = "nex" if kind is CognateSets else "xlsx" if "xlsx" in writer.name else "csv"
    suffix = own[0] if own else usual if writer.built_in else writer.name
    return suffix and f".{suffix}"


def content_of(writer: Method) -> type:
    """Return the type that a writer writes: that of its first parameter, or else `Wordlist`."""
    kind: type = writer.parameters[0].annotation
    return kind if kind in _BY_SUFFIX else Wordlist


@without_collection()
def write(
    content: Content,
    path: Path | str,
    writer: Method | str | None = None,
    replace: bool = False,
    protected: Collection[Path] = (),
) -> list[Path]:
    """Write words, sets, distances, a tree or a model, and return the paths of the files.

    The file's name suggests the format, unless a `writer` is named. An existing file is overwritten
    only with `replace`, and never if it is one of the `protected`. A failure leaves nothing behind.

    >>> write(sets, "sets.nex", "beast")
    """
    path = Path(path)
    method = writer_for(path, writer, type(content))
    if isinstance(content, CognateSets) and content_of(method) is Wordlist:
        content = content.coded()
    if not isinstance(content, content_of(method)):
        wanted, given = content_of(method).__name__, type(content).__name__
        raise CogError(f"the format {method.name} is written from {wanted}, not from {given}.")
    files = write_files(path, functools.partial(method, content), replace, protected)
    if not files:
        raise method.fault("wrote no file at the path that it was given.")
    return files
