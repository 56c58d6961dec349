import re
from typing import Annotated

import numpy as np
import typer

from cogsuite.arrays import Flags
from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_rows
from cogsuite.cli.store import store_of
from cogsuite.cognates.corrections import Correction, Verdict, place
from cogsuite.cognates.doubts import doubts
from cogsuite.cognates.sets import CognateSets, SetSource
from cogsuite.errors import CogError, counted, listed
from cogsuite.workflows.analysis import Selection
from cogsuite.workflows.ingest import read
from cogsuite.workflows.judging import judge, judge_from, undo
from cogsuite.workflows.sets import sets_of


def command(
    context: typer.Context,
    dataset: shared.Dataset,
    word: Annotated[str | None, shared.WORD] = None,
    with_words: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="WORD", help="Move it to this word's set. Repeats."),
    ] = None,
    apart: Annotated[bool, typer.Option("--apart", help="Give it a set of its own.")] = False,
    apart_from: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD", help="Keep it out of this word's set. Repeats."),
    ] = None,
    loan: Annotated[bool | None, typer.Option(help="Mark it as a loan, or as inherited.")] = None,
    edited: Annotated[
        str | None, typer.Option("--from", metavar="FILE", help="Read an export that you edited.")
    ] = None,
    numbers: Annotated[
        list[str] | None,
        typer.Option("--undo", metavar="NUMBER", help="Take back a correction, or some as 3-7."),
    ] = None,
    show: Annotated[bool, typer.Option("--list", help="List your corrections.")] = False,
    doubtful: Annotated[
        bool, typer.Option("--doubtful", help="List the most doubtful words first.")
    ] = False,
    top: Annotated[int, typer.Option(min=1, help="How many doubtful words to list.")] = 30,
    meanings: shared.Meanings = None,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    encoding: shared.Encoding = "utf-8",
    style: FormatOption = Format.TABLE,
) -> None:
    """Corrections outlive reruns, and reach sets, alignments, trees and exports.

    The second word may be just a language. -m, -l and -x narrow --doubtful and --list.

    Example: cog judge demo French:tooth --with English
    """
    if sum(map(bool, (word, edited, numbers, show, doubtful))) > 1:
        raise CogError("give only one of WORD, --from, --undo, --list and --doubtful.")
    verdicts: list[tuple[Verdict, str | None]] = [(Verdict.APART, None)] if apart else []
    verdicts += [(Verdict.WITH, other) for other in with_words or ()]
    verdicts += [(Verdict.APART_FROM, other) for other in apart_from or ()]
    verdicts += [] if loan is None else [(Verdict.LOAN if loan else Verdict.INHERITED, None)]
    if bool(word) != bool(verdicts) or (apart and with_words):
        raise CogError("name a WORD and one of --with, --apart, --apart-from or --loan.")
    if (meanings or languages or exclude) and (word or edited or numbers):
        raise CogError("-m, -l and -x go with --doubtful or --list. Leave them out.")
    selection = Selection.load(store_of(context), dataset)
    whole = selection.whole
    chosen = whole.select(languages or (), exclude or ()).languages
    wanted = whole.of_meanings(meanings or ()) & np.isin(whole.languages, chosen)[whole.language]
    if doubtful:
        _print_doubtful(sets_of(selection, SetSource.INFERRED), wanted, top, style)
    elif word:
        _print_corrections(selection, judge(selection, word, verdicts), "Recorded", style)
    elif edited:
        found = judge_from(selection, read(edited, encoding))
        _print_corrections(selection, found, "Recorded", style)
    elif numbers:
        _print_corrections(
            selection, undo(selection, list(map(_span, numbers))), "Took back", style
        )
    else:
        placed = place(whole, selection.corrections)
        hidden = {each.correction for each in placed if not wanted[[each.word, each.other]].any()}
        shown = [each for each in selection.corrections if each not in hidden]
        _print_corrections(selection, shown, "Found", style)


def _span(text: str) -> range:
    if not (found := re.fullmatch(r"(\d+)(?:-(\d+))?", text)):
        raise CogError(f'--undo takes a number from --list, or a range such as 3-7, not "{text}".')
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def _print_corrections(
    selection: Selection, corrections: list[Correction], verb: str, style: Format
) -> None:
    found = {each.correction for each in place(selection.whole, corrections)}
    rows = [
        (c.number, c.word.meaning, c.word.id, c.word.language, c.word.form, c.verdict.value)
        + ((c.other.id, c.other.language, c.other.form) if c.other else (None, None, None))
        for c in corrections
    ]
    columns = ["number", "meaning", "word_id", "language", "form", "verdict"]
    print_rows([*columns, "other_word_id", "other_language", "other_form"], rows, style)
    note(f"{verb} {counted(len(corrections), 'correction')}.")
    if idle := [str(each.number) for each in corrections if each not in found]:
        note(f"Kept but idle, as their words have left the dataset: {listed(idle)}.")


def _print_doubtful(sets: CognateSets, wanted: Flags, top: int, style: Format) -> None:
    words, rows = sets.wordlist, []

    def cite(row: int) -> str:
        return f"{words.language_names[row]}:{words.form[row]}"

    for row, mates, rival in doubts(sets, wanted, top):
        word = words.id[row], words.meaning_names[row], words.language_names[row], words.form[row]
        company = None if rival is None else cite(rival), listed(map(cite, mates), 2)
        rows.append((*word, float(sets.confidence[row]), sets.labels[row], *company))
    columns = ["word_id", "meaning", "language", "form", "confidence", "cognate_set"]
    print_rows([*columns, "most_like", "set_with"], rows, style)
