from typing import Annotated

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.output import Format, FormatOption, print_record, print_rows
from cogsuite.cli.store import store_of
from cogsuite.errors import listed
from cogsuite.trees.groups import GroupResult, Verdict
from cogsuite.workflows.steps.comparison import compare, summary

_MOST_SHOWN = 30


def command(
    context: typer.Context,
    tree: Annotated[
        str, typer.Argument(metavar="TREE", help="A stored tree, or a Newick or NEXUS file.")
    ],
    reference: Annotated[
        str,
        typer.Argument(
            metavar="REFERENCE",
            help="Another tree, or a table with columns group and language.",
        ),
    ],
    groups: Annotated[
        bool, typer.Option("--groups", help="Print a row for each group of the reference.")
    ] = False,
    rooted: Annotated[
        bool, typer.Option("--rooted", help="Count a group only if the root lies outside it.")
    ] = False,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
) -> None:
    """A group is found, missed (left unresolved) or contradicted (mixed with other languages).

    Example: cog tree demo --name one && cog tree demo --name two --model lim && cog compare one two
    """
    comparison = compare(store_of(context), tree, reference, rooted, languages or (), exclude or ())
    figures = summary(comparison)
    if groups:
        _print_groups(comparison.groups, style)
    elif style is Format.TABLE:
        print_rows(["measure", "value"], figures.items(), style)
        absent = [group for group in comparison.groups if group.verdict is not Verdict.FOUND]
        if absent:
            print()
            _print_groups(absent[:_MOST_SHOWN], style)
        if absent[_MOST_SHOWN:]:
            print(f"… and {len(absent) - _MOST_SHOWN:,} more, which --groups lists.")
    else:
        names = {
            f"{verdict}_groups": "; ".join(comparison.named(verdict))
            for verdict in (Verdict.MISSED, Verdict.CONTRADICTED)
        }
        row = {"tree": tree, "reference": reference, **figures, **names}
        print_record(row, style)


def _print_groups(groups: list[GroupResult], style: Format) -> None:
    def names(languages: tuple[str, ...]) -> str:
        return listed(languages, 3) if style is Format.TABLE else "; ".join(languages)

    rows = [(g.name, g.size, g.verdict.value, names(g.strays), names(g.intruders)) for g in groups]
    print_rows(["group", "languages", "verdict", "strays", "intruders"], rows, style)
