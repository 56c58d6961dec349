"""Compare trees that are stored or in files."""

from collections.abc import Sequence
from pathlib import Path

from cogsuite.edits.edit import new_names
from cogsuite.errors import CogError, unknown_name
from cogsuite.io.side_tables import find_header
from cogsuite.io.sources import Source
from cogsuite.methods.provenance import Provenance
from cogsuite.trees.comparison import Comparison, compare_trees
from cogsuite.trees.groups import Groups, Verdict, parse_groups
from cogsuite.trees.parser import parse_tree
from cogsuite.trees.taxa import as_languages_of, with_present_names
from cogsuite.trees.tree import Tree
from cogsuite.wordlist.names import composed, resolve
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.sessions.datasets import Datasets
from cogsuite_datasets.readers.workbooks import table_text
from cogsuite_store.edits import load_log
from cogsuite_store.figures import Figure, save_figures
from cogsuite_store.store import Store
from cogsuite_store.trees import load_tree, tree_origins


def compare(
    store: Store,
    tree: str,
    reference: str,
    rooted: bool = False,
    languages: Sequence[str] = (),
    exclude: Sequence[str] = (),
) -> Comparison:
    """Compare two trees, each given by its stored name or its file, and store the figures."""
    origins = tree_origins(store)
    first, second = (_load(store, name, list(origins)) for name in (tree, reference))
    if not isinstance(first, Tree):
        raise CogError(f"{tree} is a table of groups. Name the tree first, and the table second.")
    by_name = {composed(name): own for name, own in origins.items()}
    used = dict.fromkeys(o for name in (tree, reference) for o in by_name.get(composed(name), ()))
    for dataset in dict.fromkeys(origin.name for origin in used):
        if words := _with_renamings(store, dataset):
            first, second = with_present_names(first, words), _renamed(second, words)
            languages, exclude = as_languages_of(words, languages), as_languages_of(words, exclude)
    comparison = compare_trees(_selected(first, tree, languages, exclude), second, rooted)
    figures = [Figure(tree, reference, name, value) for name, value in summary(comparison).items()]
    figures += [Figure(tree, group.name, group.verdict.value, 1) for group in comparison.groups]
    how = {"tree": tree, "reference": reference, "rooted": rooted}
    chosen = {"languages": sorted(languages), "exclude": sorted(exclude)}
    save_figures(store, figures, Provenance(list(used), {**how, **chosen}), "comparison")
    return comparison


def tree_named(store: Store, name: str) -> Tree:
    """A stored tree, or else the one in a file."""
    stored = list(tree_origins(store))
    found = _load(store, name, stored)
    if not isinstance(found, Tree):
        raise CogError(f"{name} is a table of groups, and not a tree. Name one in Newick or NEXUS.")
    return found


def summary(comparison: Comparison) -> dict[str, float | None]:
    return {
        "languages": comparison.languages,
        "robinson_foulds": comparison.robinson_foulds,
        "normalised_robinson_foulds": comparison.normalised_robinson_foulds,
        "generalized_quartet_distance": comparison.quartet_distance,
        "groups": len(comparison.groups),
        **{verdict.value: len(comparison.named(verdict)) for verdict in Verdict},
        "compatible_resolution": comparison.compatible_resolution,
        "no_missing_subgroups": comparison.no_missing_subgroups,
    }


def _with_renamings(store: Store, dataset: str) -> Wordlist | None:
    """Return a dataset's words if the user has renamed any of its languages."""
    log = [entry.edit for entry in load_log(store, [dataset]) if not entry.undone]
    return Datasets.load(store, [dataset]).words.wordlist if new_names(log, "language") else None


def _renamed(reference: Tree | Groups, words: Wordlist) -> Tree | Groups:
    """Give the languages of a reference the names that they have now."""
    if isinstance(reference, Tree):
        return with_present_names(reference, words)
    names = list(dict.fromkeys(name for members in reference.values() for name in members))
    now = dict(zip(names, as_languages_of(words, names), strict=True))
    return {group: [now[name] for name in members] for group, members in reference.items()}


def _selected(tree: Tree, name: str, languages: Sequence[str], exclude: Sequence[str]) -> Tree:
    wanted, unwanted = (
        {resolve("language", each, tree.languages, name) for each in names}
        for names in (languages, exclude)
    )
    kept = (wanted or set(tree.languages)) - unwanted
    if len(kept) < 2:
        raise CogError(f"comparing needs at least 2 languages of {name}. Check -l and -x.")
    return tree.restricted_to(kept)


def _load(store: Store, name: str, stored: list[str]) -> Tree | Groups:
    if composed(name) in map(composed, stored):
        return load_tree(store, name)
    if not Path(name).exists():
        raise unknown_name("stored tree or file", name, stored)
    text = table_text(Source(Path(name)))
    is_tree = text.lstrip().startswith(("(", "[", "#"))
    if not is_tree and "group" not in find_header(text, ["group"]).columns:
        raise CogError(
            f"{name} is neither a Newick or NEXUS tree nor a table with the columns "
            '"group" and "language".'
        )
    return parse_tree(text, name) if is_tree else parse_groups(text, name)
