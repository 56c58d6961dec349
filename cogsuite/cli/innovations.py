from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Annotated

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_rows, printable
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.errors import CogError, counted, listed
from cogsuite.innovations.placement import NO_BRANCH, Status
from cogsuite.innovations.search import DEFAULT_STATE_FINDER, Innovation, Kind
from cogsuite.laws.tables import InnovationRow, innovation_rows
from cogsuite.methods.registry import find
from cogsuite.trees.tree import Tree
from cogsuite.workflows.steps.innovations import session_innovations

_HEADINGS = {
    Status.INNOVATION: "Shared innovations",
    Status.PARALLEL: "Shared, but cutting across the tree",
    Status.UNDECIDED: "New here, or in a sister branch",
    Status.RETENTION: "Merely kept",
}
_MOST_WORDS = 5


@with_plugin_options("state finder")
def command(
    context: typer.Context,
    datasets: shared.Datasets,
    ancestor: shared.Ancestor = None,
    tree: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Use this stored tree or file, and not the default tree."
        ),
    ] = None,
    outgroup: shared.Outgroup = None,
    branch: Annotated[
        list[str] | None,
        typer.Option(
            metavar="LANGUAGE",
            help="Show all about the smallest branch with this language. Can be repeated.",
        ),
    ] = None,
    method: shared.MethodName = DEFAULT_STATE_FINDER,
    sets: shared.Sets = None,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """Only innovations support a branch. What its languages merely kept is listed apart.

    Example: cog innovations demo --branch English --branch German
    """
    finder = find("state finder", method).using(**options)
    with session_of(context, datasets, languages, exclude) as session:
        named = {session.wordlist.language_named(name) for name in branch or ()}
        found = session_innovations(session, sets, ancestor, tree, outgroup or (), finder)
        if absent := sorted(named - set(found.tree.languages)):
            raise CogError(
                f"no branch has {listed(absent)}. An ancestor is on none, and nor is a language "
                "that the tree lacks. Give --branch other languages."
            )
    nodes = _nodes(found.tree, named)
    shown = [each for each in found.innovations if each.node in nodes]
    if style is Format.TABLE:
        for node in nodes:
            _print_branch(found.tree, node, [e for e in shown if e.node == node], bool(named))
    else:
        print_rows(
            InnovationRow._fields, innovation_rows(shown, found.laws.analysis.wordlist), style
        )
    counts = Counter(each.status for each in shown)
    note(
        f"Found {counted(counts[Status.INNOVATION], 'shared innovation')}, and "
        f"{counts[Status.PARALLEL]:,} cutting across the tree. Sound changes are reckoned from "
        f"{found.laws.basis}."
    )
    if not (found.laws.ancestor or outgroup or tree):
        note("What is old depends on the root, which is a guess. --outgroup or --ancestor sets it.")


def _nodes(tree: Tree, named: set[str]) -> list[int]:
    """The smallest branch with the named languages, or else all, from the root down."""
    inner = [node for node in tree.preorder if node >= len(tree.languages)]
    if not named:
        return [*inner, NO_BRANCH]
    return [node for node in inner if named <= tree.clade(node)][-1:]


def _print_branch(tree: Tree, node: int, found: Sequence[Innovation], whole: bool) -> None:
    if not found and node in (NO_BRANCH, tree.root):
        return
    names = {NO_BRANCH: "In scattered languages", tree.root: "All the languages"}
    typer.secho(printable(names.get(node) or ", ".join(sorted(tree.clade(node)))), bold=True)
    if node != NO_BRANCH and not any(each.status is Status.INNOVATION for each in found):
        typer.echo("  No shared innovation supports this branch.")
    for status, group in groupby(found, lambda each: each.status):
        own = list(group)
        most = len(own) if whole else _MOST_WORDS if status is Status.INNOVATION else 1
        words = [each for each in own if each.kind is Kind.WORD]
        typer.echo(f"  {_HEADINGS[status]} ({len(own):,}):")
        for each in [*(each for each in own if each.kind is Kind.SOUND), *words[:most]]:
            typer.echo(printable(f"    {_described(each)}"))
        if words[most:]:
            typer.echo(f"    … and {counted(len(words[most:]), 'more word')}")
    typer.echo()


def _described(each: Innovation) -> str:
    remarks = [counted(each.count, "word")] * (each.kind is Kind.SOUND and each.count > 0)
    if not each.branch:
        remarks.append(f"in {listed(each.shown_by)}")
    elif len(each.shown_by) < len(each.branch):
        remarks.append(f"in {len(each.shown_by)} of {len(each.branch)}")
    remarks += [f"also in {listed(each.also_in, 3)}"] * bool(each.also_in)
    return f"{each.change}  ({'; '.join(remarks)})" if remarks else each.change
