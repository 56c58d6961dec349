"""Write a session's words, sets, distances or tree, or a model, for other programs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from cogsuite.cognates.sets import CognateSets
from cogsuite.edits.edit import MEMBERSHIP
from cogsuite.errors import CogError, listed
from cogsuite.io.exports import Content, content_of, write, writer_for
from cogsuite.io.files import require_writable
from cogsuite.laws.dictionary import Dictionary
from cogsuite.methods.method import Method, OptionValue
from cogsuite.scoring.model import Model
from cogsuite.surveys.similarity import SimilarityTable, lexical_similarity
from cogsuite.trees.distances import Distances, completed
from cogsuite.trees.inference import Phylogeny
from cogsuite.trees.taxa import as_languages_of, with_present_names
from cogsuite.trees.tree import Tree
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.models import resolve_model
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.steps.dictionary import session_dictionary
from cogsuite.workflows.steps.systems import Systems
from cogsuite.workflows.steps.trees import TreeRequest, phylogeny_of
from cogsuite_store.trees import load_distances, load_tree

# The options that bear on each kind of content.
_OPTIONS: dict[type, tuple[str, ...]] = {
    Wordlist: ("sets",),
    CognateSets: ("sets",),
    Distances: ("sets", "model", "tree", "estimate"),
    Tree: ("sets", "model", "tree"),
    Model: ("model",),
    Dictionary: ("sets", "ancestor", "tree"),
    SimilarityTable: ("sets",),
}


@dataclass(frozen=True)
class ExportRequest:
    """The options of `cog export`. Without a `format`, the file's name suggests one."""

    format: str | None = None
    sets: str | None = None
    model: str | None = None
    tree: str | None = None
    estimate: bool = False
    alignments: bool = True
    replace: bool = False
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    ancestor: str | None = None


@dataclass(frozen=True)
class Exported:
    format: str
    files: list[Path]


def export(session: Session, path: Path | str, request: ExportRequest | None = None) -> Exported:
    path, request = Path(path), request or ExportRequest()
    if str(path) == "-":
        raise CogError("an export goes to a file. Name one, or print rows with `cog sql`.")
    writer = _writer(path, request)
    protected = [session.store.path]
    if not path.is_dir():  # A folder's files are checked as they are written.
        require_writable(path, request.replace, protected)
    kind = content_of(writer)
    content: Content
    if kind is Model:
        if not request.model:
            raise CogError(f"the format {writer.name} holds a model. Add --model, or see --as.")
        content = resolve_model(session.store, request.model, session.wordlist.notation)
    elif kind is Dictionary:
        content = session_dictionary(
            session, request.sets, request.ancestor, request.tree, request.alignments
        )
    elif kind is Tree:
        content = _tree(session, request)
    elif kind is Distances:
        content = _distances(session, request)
    elif kind is SimilarityTable:
        content = lexical_similarity(session.wordlist, session.analysis(request.sets).sets)
    elif kind is CognateSets:
        content = session.analysis(request.sets).sets
    else:
        # Words that were never coded or clustered go out as they are.
        wanted = bool(request.sets or session.whole.cognate_set.any() or session.proposals.made)
        wanted |= any(edit.action in MEMBERSHIP for edit in session.log)
        content = session.analysis(request.sets, wanted).coded(request.alignments)
    return Exported(writer.name, write(content, path, writer, request.replace, protected))


def _writer(path: Path, request: ExportRequest) -> Method:
    hint = Distances if request.tree or request.estimate else Model if request.model else None
    writer = writer_for(path, request.format, hint).using(**request.options)
    for name in (*_OPTIONS[Distances], "ancestor"):
        if getattr(request, name) and name not in _OPTIONS[content_of(writer)]:
            raise CogError(f"--{name} has no bearing on the format {writer.name}. See --as.")
    given = sum(map(bool, (request.sets, request.model, request.tree)))
    if given > 1 and content_of(writer) is not Dictionary:
        raise CogError("give only one of --sets, --model and --tree.")
    return writer


def _phylogeny(session: Session, request: ExportRequest) -> Phylogeny:
    systems = Systems([request.model] if request.model else [])
    return phylogeny_of(session, TreeRequest(systems, request.sets))[0]


def _tree(session: Session, request: ExportRequest) -> Tree:
    if not request.tree:
        return _phylogeny(session, request).tree
    tree = with_present_names(load_tree(session.store, request.tree), session.whole)
    return tree.restricted_to(_selected(tree.languages, session, request.tree))


def _distances(session: Session, request: ExportRequest) -> Distances:
    if request.tree:
        stored = load_distances(session.store, request.tree)
        languages = as_languages_of(session.whole, stored.languages)
        names = _selected(languages, session, request.tree)
        kept = np.isin(languages, names)
        distances = Distances(names, stored.values[np.ix_(kept, kept)])
    else:
        distances = _phylogeny(session, request).distances
    nothing = np.empty(0, np.int64)
    return completed(distances, (nothing, nothing)) if request.estimate else distances


def _selected(languages: tuple[str, ...], session: Session, tree: str) -> tuple[str, ...]:
    """A stored tree's languages, less those that are not selected."""
    if not set(languages) & set(session.whole.languages):
        raise CogError(f"the tree {tree} has none of the languages of {session.whole.name}.")
    wanted = set(session.wordlist.languages)
    if session.languages and (lacking := wanted - set(languages)):
        raise CogError(f"the tree {tree} lacks {listed(sorted(lacking))}. Leave out --tree.")
    unwanted = set(session.whole.languages) - wanted
    names = tuple(name for name in languages if name not in unwanted)
    if len(names) < 2:
        raise CogError(f"an export needs two languages of the tree {tree}. Check -l and -x.")
    return names
