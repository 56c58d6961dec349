from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
import typer

from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_columns, whole_numbers
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.contact.loans import UNKNOWN_DONOR, Loans
from cogsuite.contact.search import (
    BETWEEN_FAMILIES,
    DEFAULT_LOAN_FINDER,
    FROM_A_DONOR,
    WITHIN_A_FAMILY,
)
from cogsuite.edits.editor import Editor
from cogsuite.errors import CogError, counted, listed
from cogsuite.io.tables import Table
from cogsuite.methods.registry import find
from cogsuite.workflows.steps.loans import LoanRequest, accepting, loans_of, without_refused

_SHOWN = ("loan_set", "meaning", "language", "form", "word_id", "role", "probability", "evidence")
_MOST_LISTED = 6
# Leads are listed at lower probabilities, but most of those would be wrong as edits.
LIKELY = 0.5


@with_plugin_options("loan finder")
def command(
    context: typer.Context,
    datasets: shared.Datasets,
    donors: Annotated[
        list[str] | None,
        typer.Option(
            "--donor", metavar="LANGUAGE", help="Find only loans from it. Can be repeated."
        ),
    ] = None,
    within: Annotated[
        bool, typer.Option("--within", help="Look within each family, and not between them.")
    ] = False,
    threshold: Annotated[
        float | None,
        typer.Option(
            metavar="X",
            help=f"The least probability to list. [default: {FROM_A_DONOR} from a donor, "
            f"{BETWEEN_FAMILIES} between families, {WITHIN_A_FAMILY} within one]",
        ),
    ] = None,
    by: Annotated[
        Literal["language", "family", "meaning"] | None,
        typer.Option(help="Sum up who borrowed from whom, or which meanings were borrowed."),
    ] = None,
    accept: Annotated[
        bool,
        typer.Option(
            "--accept", help=f"Mark the loans from {LIKELY} up, or from --threshold, as yours."
        ),
    ] = False,
    sets: Annotated[
        Literal["expert", "inferred"] | None,
        typer.Option(help="Within a family, go by these sets with your edits."),
    ] = None,
    model: shared.ModelName = None,
    method: shared.MethodName = DEFAULT_LOAN_FINDER,
    meanings: shared.Meanings = None,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """It looks between the families if there are several. It reads no mark of a loan.

    Example: cog loans demo --by language
    """
    finder = find("loan finder", method).using(**options)
    session = session_of(context, datasets, languages, exclude)
    if accept and len(set(datasets)) > 1:
        raise CogError("--accept edits one dataset. Join them first, with `cog ingest --append`.")
    words = session.wordlist
    words.of_meanings(meanings or ())  # A mistyped meaning is refused before the work.
    if by == "family" and not any(words.metadata.language(n).family for n in words.languages):
        raise CogError(
            f"no language of {words.name} has a family. Give the wordlist a FAMILY column, or use "
            "--by language."
        )
    loans = loans_of(session, LoanRequest(donors or (), within, threshold, sets, model, finder))
    loans = without_refused(loans, session)
    wanted = loans.wordlist.of_meanings(meanings or ())
    loans = replace(loans, found=tuple(loan for loan in loans.found if wanted[loan.word]))
    likely = [loan for loan in loans.found if loan.probability >= (threshold or LIKELY)]
    edits = []
    if accept:
        editor = Editor(session.analysis(compute=False))
        edits = accepting(editor, replace(loans, found=tuple(likely)))
    if edits:
        session.apply(edits, note="Accepted from cog loans.")
    session.commit()
    table = _table(loans, by, style)
    print_columns(table, np.arange(len(table[by or "word_id"])), style)
    _summarise(loans)
    if accept:
        undo = " `cog judge --undo last` takes that back." if edits else ""
        least = threshold or LIKELY
        note(f"Marked {counted(len(edits), 'new loan')} with a probability from {least} up.{undo}")


def _table(loans: Loans, by: str | None, style: Format) -> Table:
    if by == "meaning":
        table = loans.by_meaning()
    else:
        table = loans.by_language(families=by == "family") if by else loans.table()
    if style is not Format.TABLE:
        return table
    if not by:
        # People read from the top, so the likeliest loan sets come first.
        best = np.zeros(len(loans.rows) + 1)
        np.maximum.at(best, table["loan_set"], table["probability"])
        order = np.argsort(-best[table["loan_set"]], kind="stable")
        return {name: table[name][order] for name in _SHOWN}
    long = "languages" if by == "meaning" else "meanings"
    cut = [listed(own.split("; "), _MOST_LISTED) for own in table[long]]
    rounded = {name: whole_numbers(table[name]) for name in table.keys() & {"percent"}}
    return {**table, **rounded, long: np.array(cut, object)}


def _summarise(loans: Loans) -> None:
    routes = loans.by_language()
    columns = (routes[name].tolist() for name in ("donor", "language", "loans"))
    most = [
        f"{'into' if donor == UNKNOWN_DONOR else f'{donor} to'} {language} ({count:,})"
        for donor, language, count in zip(*columns, strict=True)
    ]
    weak = sum(loan.probability for loan in loans.found) < len(loans.found) / 2
    found = counted(len(loans.found), "possible loan" if weak else "likely loan")
    note(f"Found {found}{': ' * bool(most)}{listed(most, 4)}.")
    if marked := sum(bool(loans.wordlist.loan[loan.word]) for loan in loans.found):
        note(f"Already marked as loans: {marked:,} of them.")
    if weak:
        note("These are only leads to check: most of them will not hold.")
