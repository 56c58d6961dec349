"""Exports as downloads: whatever a writer plugin writes, the log, the figures and the report."""

import functools
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cogsuite.cognates.sets import CognateSets
from cogsuite.edits.logs import format_log
from cogsuite.errors import unknown_name
from cogsuite.io.exports import content_of, suffix_for
from cogsuite.laws.dictionary import Dictionary
from cogsuite.methods.registry import registry
from cogsuite.trees.distances import Distances
from cogsuite.trees.tree import Tree
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.files.export import ExportRequest, export
from cogsuite.workflows.report.figures import figures_of
from cogsuite.workflows.report.page import render_report
from cogsuite.workflows.results import RunRequest, analyse
from cogsuite.workflows.workbench.snapshot import Snapshot

_CONTENTS = {
    Wordlist: "Words and sets",
    CognateSets: "Matrix",
    Tree: "Tree",
    Distances: "Distances",
    Dictionary: "Dictionary and laws",
}


class Download(NamedTuple):
    name: str
    content: bytes


class Format(NamedTuple):
    """`write` makes a file, or several, at or beside a path that ends in the `suffix`."""

    content: str
    summary: str
    suffix: str
    write: Callable[[Snapshot, Path], object]


def formats() -> dict[str, Format]:
    written = {
        name: Format(content, writer.summary, suffix_for(writer), functools.partial(_export, name))
        for kind, content in _CONTENTS.items()
        for name, writer in registry().methods("writer").items()
        if content_of(writer) is kind
    }
    return {
        "report": Format("Everything", "These pages, read-only, in one file.", ".html", _report),
        **written,
        "tree-figure": Format(
            "Figure", "The tree, as SVG.", ".svg", functools.partial(_figure, "tree")
        ),
        "heat-map": Format(
            "Figure", "The distances, as SVG.", ".svg", functools.partial(_figure, "distances")
        ),
        "edits": Format(
            "Your edits",
            "The log, to keep or to send. `cog judge --from` replays it.",
            ".csv",
            _log,
        ),
    }


def download(snapshot: Snapshot, name: str) -> Download:
    """Export in the named format. One that makes several files comes as a zip file of them."""
    if name not in (known := formats()):
        raise unknown_name("format", name, known)
    dataset = "".join(c if c.isalnum() else "-" for c in snapshot.wordlist.name[:60])
    stem = dataset if known[name].suffix == f".{name}" else f"{dataset}-{name}"
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "files")).mkdir()
        known[name].write(snapshot, folder / f"{stem}{known[name].suffix}")
        file, *more = folder.iterdir()
        if more or file.is_dir():
            file = Path(shutil.make_archive(str(Path(scratch, stem)), "zip", folder))
        return Download(file.name, file.read_bytes())


def _export(name: str, snapshot: Snapshot, path: Path) -> None:
    export(snapshot.session(), path, ExportRequest(name))


def _report(snapshot: Snapshot, path: Path) -> None:
    path.write_text(render_report(analyse(snapshot.session(), RunRequest(), refine=False)), "utf-8")


def _figure(name: str, snapshot: Snapshot, path: Path) -> None:
    path.write_text(figures_of(snapshot.phylogeny())[name], "utf-8")


def _log(snapshot: Snapshot, path: Path) -> None:
    path.write_text(format_log(snapshot.session().log), "utf-8")
