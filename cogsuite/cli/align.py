from typing import Annotated

import numpy as np
import typer

from cogsuite.cli import options as shared
from cogsuite.cli.aligned import aligned_lines, print_aligned_sets
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_columns, print_rows
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.cognates.alignment import DEFAULT_SET_ALIGNER, align_sets, typed_words
from cogsuite.errors import CogError, counted
from cogsuite.io.tables import sets_table
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.sounds.segments import Notation
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.steps.alignments import align


@with_plugin_options("set aligner")
def command(
    context: typer.Context,
    names: Annotated[
        list[str],
        typer.Argument(metavar="DATASET...", help="Stored datasets, or with --words, the words."),
    ],
    sets: shared.Sets = None,
    meanings: shared.Meanings = None,
    words: Annotated[
        bool, typer.Option("--words", help="Align the arguments. Spaces may part the segments.")
    ] = False,
    notation: Annotated[
        Notation | None, typer.Option(help="How the typed words are written.")
    ] = None,
    method: Annotated[
        str | None, typer.Option(metavar="NAME", help="Compute every row with this set aligner.")
    ] = None,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """Your alignments and the file's own are kept, unless you name a --method.

    Example: cog align demo --meaning tooth

    Example: cog align --words dɔːtər tɔxtər dɔtər
    """
    aligner = find("set aligner", method or DEFAULT_SET_ALIGNER).using(**options)
    if words:
        if sets or meanings or languages or exclude:
            raise CogError("--words uses no dataset. Leave out --sets, -m, -l and -x.")
        _align_typed(names, notation, aligner, style)
        return
    if notation:
        raise CogError("--notation goes with --words. A dataset's is set by `cog ingest`.")
    session = _load(context, names, languages, exclude)
    wanted = session.wordlist.of_meanings(meanings or ())
    analysis = session.analysis(sets)
    chosen, aligned = (
        analysis.sets,
        align(session, analysis, aligner if method or options else None),
    )
    session.commit()
    shown = chosen.in_order(aligned.aligned & wanted)
    if style is Format.TABLE:
        print_aligned_sets(chosen, aligned.rows(), shown)
    else:
        print_columns(sets_table(chosen, aligned), shown, style)
    if uncoded := int((wanted & ~aligned.aligned).sum()):
        note(f"Left out {counted(uncoded, 'uncoded word')}. Without --sets, every word is aligned.")


def _load(
    context: typer.Context, names: list[str], languages: list[str] | None, exclude: list[str] | None
) -> Session:
    try:
        return session_of(context, names, languages, exclude)
    except CogError as error:
        hint = " To align these as words, add --words." if len(names) > 1 else ""
        raise CogError(f"{error}{hint}") from None


def _align_typed(
    forms: list[str], notation: Notation | None, aligner: Method, style: Format
) -> None:
    if len(forms) < 2 or not all(form.strip() for form in forms):
        raise CogError("--words needs two words or more, none of them blank.")
    wordlist = typed_words(forms, notation)
    rows = align_sets(wordlist, np.zeros(len(forms), np.int64), aligner).rows()
    if style is Format.TABLE:
        typer.echo("\n".join(aligned_lines([(form,) for form in forms], rows, wordlist.notation)))
    else:
        print_rows(["form", "alignment"], zip(forms, rows, strict=True), style)
    if notation is None:
        note(f"Read the words as {wordlist.notation}. --notation changes that.")
