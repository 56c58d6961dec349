"""The groups that colour the languages of a map or a network."""

from collections.abc import Callable
from pathlib import Path

from cogsuite.io.sources import Source
from cogsuite.maps.places import groups_by, tree_groups
from cogsuite.trees.groups import parse_groups
from cogsuite.trees.inference import Phylogeny
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.steps.trees import TreeRequest, phylogeny_of
from cogsuite_datasets.readers.workbooks import table_text


def groups_of(
    session: Session, words: Wordlist, choice: str | None, phylogeny: Phylogeny | None = None
) -> dict[str, str]:
    """Each language's group, as `chosen_groups` gives it or from the file that `choice` names.

    A number cuts the tree of `phylogeny`, or else the default tree.
    """
    if not choice or choice.isdecimal() or not Path(choice).is_file():
        return chosen_groups(
            words, choice, lambda: phylogeny or phylogeny_of(session, TreeRequest())[0]
        )
    table = parse_groups(table_text(Source(Path(choice))), choice)
    # Where groups lie within each other, a language is shown in its smallest.
    largest_first = sorted(table, key=lambda group: -len(table[group]))
    named = session.whole.language_named
    return {named(language): group for group in largest_first for language in table[group]}


def chosen_groups(
    words: Wordlist, choice: str | None, phylogeny: Callable[[], Phylogeny]
) -> dict[str, str]:
    """Each language's group, by a number of branches of the tree or by a column.

    With no `choice` the groups are the families, if there are several.
    """
    if not choice:
        families = {name: words.metadata.language(name).family for name in words.languages}
        known = {name: family for name, family in families.items() if family}
        return known if len(set(known.values())) > 1 else {}
    if choice.isdecimal():
        return tree_groups(phylogeny().tree, int(choice))
    return groups_by(words, choice)
