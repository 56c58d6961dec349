from collections import Counter
from typing import Annotated

import numpy as np
import typer

from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_columns, print_rows
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.edits.analysis import Decider
from cogsuite.errors import CogError, counted
from cogsuite.io.tables import Table
from cogsuite.methods.registry import find
from cogsuite.reconstruction.ancestors import DEFAULT_RECONSTRUCTOR
from cogsuite.reconstruction.tables import of_meanings
from cogsuite.reconstruction.units import unit_of, units_of
from cogsuite.sounds.notations import sounds_of
from cogsuite.sounds.segments import Notation
from cogsuite.workflows.steps.reconstruction import ProtoLanguage, select_with_ancestor

_SHOWN = ("meaning", "cognate_set", "segments", "confidence", "doubts", "words", "decided_by")
_EXAMPLES = 3


@with_plugin_options("reconstructor")
def command(
    context: typer.Context,
    datasets: shared.Datasets,
    ancestor: shared.Ancestor = None,
    inventory: Annotated[
        bool, typer.Option("--inventory", help="List the proto-language's sounds instead.")
    ] = False,
    patterns: Annotated[
        bool, typer.Option("--patterns", help="List the patterns and their proto-sounds instead.")
    ] = False,
    method: shared.MethodName = DEFAULT_RECONSTRUCTOR,
    sets: shared.Sets = None,
    unit: shared.By = None,
    meanings: shared.Meanings = None,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """Name a subgroup with -l. It learns from each form that you give by `cog judge --proto-form`.

    Example: cog reconstruct demo -l French -l Italian -l Spanish
    """
    if inventory + patterns + bool(meanings) > 1:
        raise CogError("give only one of --inventory, --patterns and -m.")
    reconstructor = find("reconstructor", method).using(**options)
    session = session_of(context, datasets, languages, exclude)
    named = select_with_ancestor(session, ancestor)
    words = session.wordlist
    words.require_languages(2, "reconstruction")
    wanted = set(words.meaning_names[words.of_meanings(meanings or ())])
    ancestor = ancestor and words.language_named(ancestor)
    proto = ProtoLanguage(units_of(session.analysis(sets), unit), named, ancestor, reconstructor)
    table = proto.keep(session)
    session.commit()
    if inventory:
        _print_inventory(proto, style)
    elif patterns:
        _print_patterns(proto, style)
    else:
        rows = np.flatnonzero(of_meanings(table, proto.analysis.sets, wanted))
        print_columns(_for_people(table) if style is Format.TABLE else table, rows, style)
    _summarise(proto, table)


def _for_people(table: Table) -> Table:
    doubts = np.where(table["doubts"] == table["segments"], "", table["doubts"])
    shown = [name for name in (*_SHOWN, "later_language") if name in table]
    return {name: table[name] for name in shown} | {"doubts": doubts}


def _print_inventory(proto: ProtoLanguage, style: Format) -> None:
    notation = proto.analysis.wordlist.notation
    rows = []
    for sound, count in proto.reconstruction.inventory():
        phone = sounds_of(sound, notation)[0].phone
        rows.append((sound, phone.kind, phone.place, phone.manner, count))
    print_rows(
        ["sound", "kind", "place", "manner", "count"], sorted(rows, key=lambda r: r[1]), style
    )


def _print_patterns(proto: ProtoLanguage, style: Format) -> None:
    found, meanings = proto.reconstruction, proto.names.meanings
    own = ["proto_sound", "count", "examples"]
    rows = [
        (
            sound,
            *(pattern.get(name, "") for name in found.languages),
            len(sets),
            "; ".join(list(dict.fromkeys(meanings[number] for number in sets))[:_EXAMPLES]),
        )
        for pattern, sound, sets in found.patterns()
        if len(sets) > 1 or style is not Format.TABLE
    ]
    names = [f"{name} sound" if name in own else name for name in found.languages]
    print_rows([own[0], *names, *own[1:]], rows, style)


def _summarise(proto: ProtoLanguage, table: Table) -> None:
    whose, languages = Counter(table["decided_by"]), len(proto.reconstruction.languages)
    made, known = whose[Decider.MACHINE], len(table["words"]) - whose[Decider.MACHINE]
    source = f" It takes {proto.known_list} for their ancestor." if proto.known_list else ""
    note(
        f"The machine reconstructed {counted(made, 'proto-form')} from "
        f"{counted(languages, 'language')} and {counted(known, 'known form')}.{source}"
    )
    if unit_of(proto.analysis) == "morpheme":
        note("These are the sets of morphemes. --by word gives those of whole words.")
    if later := len(proto.reconstruction.later):
        note(f"It learned nothing from {later:,} forms that are given for later languages.")
    if proto.is_subgroup and any(each.proto_form for each in proto.analysis.details.values()):
        note("The proto-forms that are given are the whole family's, so this subgroup has none.")
    alone = int(((table["words"] == 1) & (table["decided_by"] == Decider.MACHINE)).sum())
    if alone:
        note(f"A set of one word may not go back to the ancestor at all. This list has {alone:,}.")
    if alone > 0.9 * len(table["words"]):
        note("Warning: these languages share hardly any cognates. Nothing shows a common ancestor.")
    if proto.analysis.wordlist.notation is Notation.SPELLING:
        note("The forms are spellings, so these are letters and not sounds. IPA does better.")
