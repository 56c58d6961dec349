from collections.abc import Sequence
from typing import Annotated

import numpy as np
import typer

from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_columns
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.errors import CogError, counted
from cogsuite.kinship.likeness import (
    DEFAULT_KINSHIP_TEST,
    DEFAULT_PERMUTATIONS,
    SIGNIFICANCE,
    Likeness,
)
from cogsuite.kinship.tables import CITED_WORDS, likeness_table, likeness_words
from cogsuite.methods.registry import find
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.steps.groups import groups_of
from cogsuite.workflows.steps.kinship import MAY_BE_CONTACT, KinshipRequest, likeness_of, members_of

_FEW_MEANINGS = 30
_CITED_IN_A_TABLE = 3


@with_plugin_options("kinship test", shared=["seed"])
def command(
    context: typer.Context,
    datasets: shared.Datasets,
    group: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B,…", help="Test these languages as one group. Can be repeated."),
    ] = None,
    groups: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN|FILE", help="Test the groups of a column, such as family, or a table."
        ),
    ] = None,
    words: Annotated[
        bool, typer.Option("--words", help="List the words that carry each result instead.")
    ] = False,
    permutations: Annotated[
        int, typer.Option(metavar="N", min=1, help="How often to shuffle the meanings.")
    ] = DEFAULT_PERMUTATIONS,
    seed: shared.Seed = 0,
    loans: shared.CountLoans = False,
    all_meanings: Annotated[
        bool, typer.Option("--all-meanings", help="Count nursery words and pronouns too.")
    ] = False,
    model: shared.ModelName = None,
    method: shared.MethodName = DEFAULT_KINSHIP_TEST,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """The effect is in standard deviations above chance. One --group is tested against the rest.

    Example: cog related demo -l English -l Italian
    """
    if group and groups:
        raise CogError("give --group or --groups, not both.")
    test = find("kinship test", method).using(**options).taking({"seed": seed})
    session = session_of(context, datasets, languages, exclude)
    named = _typed_groups(session.wordlist, group) if group else None
    if groups:
        named = members_of(session.wordlist, groups_of(session, session.wordlist, groups))
    found, used = likeness_of(
        session, KinshipRequest(named, permutations, seed, test, loans, model, None, all_meanings)
    )
    session.commit()
    cited = _CITED_IN_A_TABLE if style is Format.TABLE else CITED_WORDS
    table = likeness_words(found, used) if words else likeness_table(found, used, cited)
    print_columns(table, np.arange(len(table["language_a"])), style)
    _summarise(found, permutations)


def _typed_groups(words: Wordlist, typed: Sequence[str]) -> dict[str, list[str]]:
    """A language whose own name has a comma can be a group by itself."""
    split = ([own] if own in words.languages else own.split(",") for own in typed)
    members = [[words.language_named(name.strip()) for name in own] for own in split]
    groups = {" + ".join(own): own for own in members}
    if len(typed) == 1 and (rest := [name for name in words.languages if name not in members[0]]):
        groups["the rest"] = rest
    return groups


def _summarise(found: list[Likeness], permutations: int) -> None:
    single = sum(each.p_value < SIGNIFICANCE for each in found)
    shown = sum(each.shown for each in found)
    corrected = f", and {shown:,} still do after allowing for their number" if found[1:] else ""
    note(
        f"Of {counted(len(found), 'comparison')}, {single:,} reach p < {SIGNIFICANCE}{corrected}. "
        f"With {counted(permutations, 'permutation')}, no p-value is below "
        f"{1 / (permutations + 1):.1g}."
    )
    if few := sum(each.meanings < _FEW_MEANINGS for each in found):
        note(f"Fewer than {_FEW_MEANINGS} shared meanings can show little, as in {few:,} of them.")
    note(f"{MAY_BE_CONTACT} `cog loans` looks for borrowed words.")
