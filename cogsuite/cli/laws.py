from collections.abc import Sequence
from typing import Annotated

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_rows, printable
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.errors import CogError, counted, listed
from cogsuite.laws.history import History
from cogsuite.laws.search import DEFAULT_LAW_FINDER
from cogsuite.laws.tables import DerivationRow, LawRow, derivation_rows, law_rows, spelled_out
from cogsuite.methods.registry import find
from cogsuite.wordlist.lookup import cite_word
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.steps.laws import Laws, session_laws

# Fewer words than this seldom show a change often enough.
_FEW_WORDS = 20


@with_plugin_options("law finder")
def command(
    context: typer.Context,
    datasets: shared.Datasets,
    ancestor: shared.Ancestor = None,
    targets: shared.Targets = None,
    derive: Annotated[
        bool, typer.Option("--derive", help="Derive each word, step by step.")
    ] = False,
    unexplained: Annotated[
        bool, typer.Option("--unexplained", help="List the words that the laws fail to derive.")
    ] = False,
    meanings: Annotated[
        list[str] | None,
        typer.Option(
            "--meaning", "-m", metavar="MEANING", help="Derive just its words. Can be repeated."
        ),
    ] = None,
    examples: shared.Examples = None,
    method: shared.MethodName = DEFAULT_LAW_FINDER,
    sets: shared.Sets = None,
    unit: shared.By = None,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """The laws lead from the common ancestor of the selected languages, and apply in order.

    Example: cog laws demo --target English
    """
    if derive and unexplained:
        raise CogError("give only one of --derive and --unexplained.")
    finder = find("law finder", method).using(**options)
    with session_of(context, datasets, languages, exclude) as session:
        session.wordlist.of_meanings(meanings or ())
        laws = session_laws(session, sets, ancestor, targets or (), finder, unit)
    words = laws.analysis.wordlist
    if derive or unexplained or meanings:
        _print_derivations(laws.histories, words, meanings or (), unexplained, style)
    elif style is Format.TABLE:
        _print_tables(laws.histories, words, 2 if examples is None else examples)
    else:
        print_rows(LawRow._fields, law_rows(laws.histories, words, examples), style)
    _sum_up(laws, advise=not (derive or unexplained))


def _print_tables(histories: Sequence[History], words: Wordlist, most: int) -> None:
    columns = ["", "law", "count", "exceptions", *["examples", "exception_words"] * bool(most)]
    for history in histories:
        regular = sum(each.regular for each in history.derivations)
        derived = f"{regular:,} of {counted(len(history.derivations), 'word')} derived"
        typer.secho(
            printable(f"{history.language}: {counted(len(history.laws), 'law')}, {derived}"),
            bold=True,
        )
        if history.laws:
            rows = (
                (row.number, row.law, row.count, row.exceptions, *row[-2:])[: len(columns)]
                for row in law_rows([history], words, most, whole=True)
            )
            print_rows(columns, rows, Format.TABLE)
        typer.echo()


def _print_derivations(
    histories: Sequence[History],
    words: Wordlist,
    meanings: Sequence[str],
    unexplained: bool,
    style: Format,
) -> None:
    wanted = words.of_meanings(meanings)
    if style is not Format.TABLE or unexplained:
        rows = derivation_rows(histories, words)
        kept = (
            r for r in rows if wanted[words.places[r.word_id]] and not (unexplained and r.regular)
        )
        print_rows(DerivationRow._fields, kept, style)
        return
    for history in histories:
        for each in (own for own in history.derivations if wanted[own.word]):
            typer.secho(printable(cite_word(words, each.word)), bold=True)
            lines = [(f"*{spelled_out(each.proto)}", "")]
            lines += [
                (f" {spelled_out(form)}", f"{n}. {history.laws[n - 1]}") for n, form in each.steps
            ]
            width = max(len(form) for form, _ in lines)
            for form, law in lines:
                typer.echo(printable(f"  {form:{width}}  {law}".rstrip()))
            if each.mismatches:
                typer.echo(printable(f"  Unexplained: {', '.join(map(str, each.mismatches))}"))
            typer.echo()


def _sum_up(laws: Laws, advise: bool) -> None:
    derivations = [each for history in laws.histories for each in history.derivations]
    regular = sum(each.regular for each in derivations)
    found = sum(len(each.laws) for each in laws.histories)
    note(
        f"Found {counted(found, 'law')} from {laws.basis}. "
        f"They derive {regular:,} of {counted(len(derivations), 'inherited word')}."
    )
    if advise and regular < len(derivations):
        note("--unexplained lists the others, and --derive shows the steps.")
    if thin := [each.language for each in laws.histories if len(each.derivations) < _FEW_WORDS]:
        note(
            f"Few laws can be found for {listed(thin)}, where fewer than {_FEW_WORDS} words have a "
            "proto-form and a cognate. Are the languages related?"
        )
    elif laws.inferred and len(laws.proto.daughters) == 2:
        note(
            "Two languages seldom show which of them changed, so a law may be the wrong way round."
        )
