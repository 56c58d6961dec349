from typing import Annotated

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_rows
from cogsuite.cli.session import session_of
from cogsuite.correspondences.citations import cite_sets
from cogsuite.correspondences.correspondence import POSITIONS, Correspondence, Position
from cogsuite.correspondences.inventory import class_name
from cogsuite.correspondences.rivals import find_conditions
from cogsuite.correspondences.suspects import Suspect
from cogsuite.errors import CogError, counted
from cogsuite.sounds.alphabets import ALPHABETS
from cogsuite.workflows.steps.correspondences import ComparedLanguages

_FIGURES = [
    "count",
    *POSITIONS,
    "expected",
    "strength",
    "examples",
    "exceptions",
    "condition",
    "rivals",
]


def command(
    context: typer.Context,
    datasets: shared.Datasets,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    sets: shared.Sets = None,
    position: Annotated[
        Position | None, typer.Option(help="Count only at this place in a word.")
    ] = None,
    sound: Annotated[
        str | None,
        typer.Option(
            "--sound", metavar="SOUND", help="Show only this sound's rows, with more examples."
        ),
    ] = None,
    alphabet: Annotated[
        str, typer.Option(metavar="NAME", help=f"Count in sound classes: {', '.join(ALPHABETS)}.")
    ] = "segments",
    examples: shared.Examples = None,
    suspects: Annotated[
        bool, typer.Option("--suspects", help="List the look-alikes that break correspondences.")
    ] = False,
    style: FormatOption = Format.TABLE,
) -> None:
    """Name two languages or a group with -l. Strength is in standard deviations above chance.

    Example: cog correspondences demo -l English -l Italian
    """
    if suspects and (position or sound):
        raise CogError("--suspects looks at whole words. Leave out --position and --sound.")
    if suspects and examples is not None:
        raise CogError("--suspects lists every pair of words in full. Leave out --examples.")
    session = session_of(context, datasets, languages, exclude)
    compared = ComparedLanguages.of(session, sets, languages or ())
    if suspects:
        odd = compared.suspects(alphabet)
        session.commit()
        _print_suspects(compared, odd, style)
        return
    sound = sound and class_name(sound, compared.sets.wordlist, alphabet)
    found = compared.correspondences(alphabet, position, sound)
    odd = compared.suspects(alphabet) if len(compared.languages) == 2 else []
    session.commit()
    shown = [each for each in found if not sound or each.has(sound)]
    if examples is None and style is Format.TABLE:
        examples = 6 if sound else 2
    _print_correspondences(compared, found, alphabet, sound, examples, style)
    having = f", {len(shown):,} of them with {sound}" if sound else ""
    note(f"Found {counted(len(found), 'regular correspondence')}{having}.")
    whose = f"first language that has {sound or 'a sound'} there"
    note(f"A position is that of the sound in its own word, in the {whose}.")
    if odd:
        note(
            f"--suspects lists {counted(len(odd), 'look-alike pair')} that may be loans or errors."
        )


def _print_correspondences(
    compared: ComparedLanguages,
    found: list[Correspondence],
    alphabet: str,
    sound: str | None,
    most: int | None,
    style: Format,
) -> None:
    words = compared.sets.wordlist
    conditions = find_conditions(compared.aligned, compared.languages, found, alphabet)
    rows = [
        (
            *each.sounds,
            each.count,
            *each.counts,
            round(each.expected, 6),
            round(each.strength, 6),
            cite_sets(words, each.examples, most),
            cite_sets(words, each.exceptions, most),
            str(why),
            "; ".join(str(found[rival]) for rival in why.rivals[: None if most is None else 3]),
        )
        for each, why in zip(found, conditions, strict=True)
        if not sound or each.has(sound)
    ]
    names = [f"{name} sound" if name in _FIGURES else name for name in compared.languages]
    print_rows([*names, *_FIGURES], rows, style)


def _print_suspects(compared: ComparedLanguages, found: list[Suspect], style: Format) -> None:
    sets, words = compared.sets, compared.sets.wordlist
    numbers = sets.numbers
    rows = [
        (
            "irregular",
            words.meaning_names[each.first],
            *(c[row] for row in each[:2] for c in (words.id, words.language_names, words.form)),
            " : ".join(each.found),
            " : ".join(each.usual),
            each.usual_count,
            bool(numbers[each.first] == numbers[each.second] >= 0),
            bool(sets.loan[each.first] or sets.loan[each.second]),
        )
        for each in found
    ]
    sides = [f"{name}_{side}" for side in "ab" for name in ("word_id", "language", "form")]
    evidence = ["found", "usual", "usual_count", "same_set", "marked_as_loan"]
    print_rows(["suspicion", "meaning", *sides, *evidence], rows, style)
    note(f"Found {counted(len(found), 'look-alike pair')} that may be loans or errors.")
