from typing import Annotated

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_record, printable
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.store import store_of
from cogsuite.errors import CogError, counted
from cogsuite.workflows.files.additions import append_to
from cogsuite.workflows.files.ingest import ingest
from cogsuite.workflows.files.sources import ReadingOptions


@with_plugin_options("reader")
def command(
    context: typer.Context,
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="A file, a CLDF folder or a catalogue name.")
    ],
    name: shared.DatasetName = None,
    encoding: shared.Encoding = None,
    notation: shared.NotationName = None,
    profile: shared.Profile = None,
    reader: shared.ReaderName = None,
    coding: shared.Coded = None,
    append: Annotated[
        bool, typer.Option("--append", help="Add the words to the dataset that --name names.")
    ] = False,
    replace: shared.Replace = False,
    afresh: Annotated[
        bool,
        typer.Option("--afresh", help="With --replace, forget appended words and earlier options."),
    ] = False,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """It reads spreadsheets (xlsx, ods, CSV, TSV), LingPy and EDICTOR files, CLDF and ASJP, and
    says what it assumed.

    The catalogue has demo (model-labelled), dyen, kessler, kessler-ipa and iecor.

    Example: cog ingest demo --name mine
    """
    if append and replace:
        raise CogError("--append keeps the dataset's words and --replace does not. Give only one.")
    if afresh and not replace:
        raise CogError("--afresh goes with --replace.")
    asked = ReadingOptions(encoding, notation, reader, options, profile, coding)
    if append:
        ingested, (wordlist, added, notes) = append_to(store_of(context), source, asked, name)
    else:
        ingested, wordlist = ingest(store_of(context), source, asked, name, replace, afresh)
        added, notes = len(wordlist), []
    missing, sets = ingested.reading.missing, len(set(wordlist.cognate_set) - {None})
    for text in [*ingested.account, *notes]:
        note(printable(text))
    note(f"{'Added' if append else 'Stored'} {counted(added, 'word')}, with {missing:,} missing.")
    row = {
        "dataset": wordlist.name,
        "languages": len(wordlist.languages),
        "meanings": len(wordlist.meanings),
        "words": len(wordlist),
        "missing": missing,
        "cognate_sets": sets,
        "loans": int(wordlist.loan.sum()),
        "notation": wordlist.notation,
    }
    print_record(row, style)
