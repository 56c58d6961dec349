"""The steps of a run, in order."""

import functools
import logging
import shlex
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cogsuite.cognates.sets import SetSource
from cogsuite.errors import CogError
from cogsuite.io.exports import write
from cogsuite.runtime.progress import track
from cogsuite.trees.files import format_tree
from cogsuite.trees.roots import require_outgroup_among
from cogsuite.wordlist.coding import Coding
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.files.ingest import Ingested
from cogsuite.workflows.report.figures import figures_of
from cogsuite.workflows.report.page import Output, render_report
from cogsuite.workflows.results import Results, RunRequest, analyse
from cogsuite.workflows.run.dataset import datasets_exported, judge_line, refresh_dataset
from cogsuite.workflows.run.folder import ResultsFolder
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.steps.dictionary import dictionary_of
from cogsuite_datasets.writers.columns import write_sheet
from cogsuite_store.edits import load_log
from cogsuite_store.store import Store
from cogsuite_store.wordlists import stored_fingerprint

log = logging.getLogger(__name__)

REPORT = "report.html"

# These can come back as edits.
_EDITABLE = ("words.xlsx", "words.tsv", "cldf")
_FIGURES = {"tree": "The tree, as a figure", "distances": "The distances, as a heat map"}


class _Export(NamedTuple):
    name: str
    content: str
    write: Callable[[Path], object]


def run(
    store: Store,
    name: str,
    source: Ingested | None,
    out: Path,
    request: RunRequest | None = None,
    languages: Sequence[str] = (),
    exclude: Sequence[str] = (),
) -> tuple[Results, list[Output]]:
    """Analyse a dataset, first storing its `source` if that was read, and write to `out`."""
    request = request or RunRequest()
    read_from = source and source.provenance.options["path"]
    folder = ResultsFolder(out, [store.path, *([Path(str(read_from))] if read_from else [])])
    if source and folder.dataset in datasets_exported(store, source, name):
        raise _own_export(source.provenance.options["source"], str(folder.dataset), out)
    folder.require_free(REPORT)
    folder.require_no_loss(name, len(load_log(store, [name])))
    if source:
        if not stored_fingerprint(store, name):
            _require_sensible(source.wordlist.select(languages, exclude), request)
        refresh_dataset(store, name, source)
    session = Session(store, name, languages, exclude)
    _require_sensible(session.wordlist, request)
    folder.create(name, len(session.log))

    results = analyse(session, request)
    session.commit()
    exports = list(_exports(results))
    outputs = [_put(folder, each, results) for each in track(exports, "Writing", len(exports))]
    for kind, svg in figures_of(results.phylogeny).items():
        outputs.append(_put(folder, _Export(f"{kind}.svg", _FIGURES[kind], _text(svg)), results))
    account = source.account if source else []
    page = render_report(results, outputs, account)
    report = _put(folder, _Export(REPORT, "Everything, on one page", _text(page)), results)
    folder.finish()
    return results, [report, *outputs]


def _own_export(file: object, dataset: str, out: Path) -> CogError:
    """Return the error for an export that is run into the folder that it came from.

    The user has most likely edited it, and wants the edits in the first dataset.
    """
    again = shlex.join(["cog", "run", dataset, "--out", str(out)])
    return CogError(
        f'{file} is an export of the dataset "{dataset}", whose results are in {out}. To take your '
        f"edits from it, type `{judge_line(dataset, file)}` and then `{again}`. To make a new "
        "dataset of it, choose another --out. Nothing was stored."
    )


def _require_sensible(words: Wordlist, request: RunRequest) -> None:
    """Find any mistake in the options before anything is stored."""
    words.require_languages(2, "a run")
    tips = [name for name in words.languages if not words.metadata.language(name).ancestor]
    require_outgroup_among(
        tips, [words.languages[words.language_place(n)] for n in request.outgroup]
    )
    if request.sets == SetSource.EXPERT:
        Coding(words).require("--sets expert")


def _exports(results: Results) -> Iterator[_Export]:
    coded = functools.partial(write, results.analysis.coded())
    yield _Export("words.xlsx", "Words, sets and alignments, as a spreadsheet", coded)
    yield _Export("words.tsv", "The same, for LingPy and EDICTOR", coded)
    yield _Export("cldf", "The same, as a CLDF dataset", coded)
    matrix = functools.partial(write, results.analysis.sets)
    yield _Export("cognates.nex", "A binary matrix for MrBayes, IQ-TREE and SplitsTree", matrix)
    if forms := results.proto_forms:
        rows = [list(forms), *zip(*(column.tolist() for column in forms.values()), strict=True)]
        sheet = functools.partial(write_sheet, rows=rows)
        yield _Export("proto-forms.csv", "Proto-forms, each marked as the machine's or not", sheet)
    if results.laws:
        entries = functools.partial(write, dictionary_of(results.laws, results.innovations))
        table = functools.partial(entries, writer="laws")
        yield _Export("laws.csv", "The machine's sound laws, with examples and exceptions", table)
        yield _Export("dictionary.html", "An etymological dictionary, with the laws", entries)
    if phylogeny := results.phylogeny:
        yield _Export("tree.nwk", "The tree, in Newick", _text(format_tree(phylogeny.tree)))
        table = functools.partial(write, phylogeny.distances)
        yield _Export("distances.csv", "The distances between the languages", table)


def _text(text: str) -> Callable[[Path], object]:
    return lambda path: path.write_bytes(text.encode())


def _put(folder: ResultsFolder, export: _Export, results: Results) -> Output:
    path, session = folder.path / export.name, results.session
    try:
        written = folder.put(export.name, export.write)
    except CogError as error:
        if export.name == REPORT:
            raise
        log.warning(f"Left out {path}: {error}")
        return Output(export.name, export.content, "left out")
    if not written and not folder.is_source(export.name):
        command = judge_line(session.whole.name, path)
        advice = f" `{command}` reads your edits." if export.name in _EDITABLE else ""
        log.warning(f"Kept your own {path}.{advice} Move it away to get a new one.")
    return Output(export.name, export.content, "written" if written else "kept yours")
