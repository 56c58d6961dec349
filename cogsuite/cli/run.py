import gc
from pathlib import Path
from typing import Annotated, Literal

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_rows, printable
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.store import store_of
from cogsuite.cli.tree_formats import TreeFormat, print_tree
from cogsuite.workflows.files.sources import ReadingOptions
from cogsuite.workflows.precompilation import compiling_ahead
from cogsuite.workflows.results import DEFAULT_BOOTSTRAP, RunRequest
from cogsuite.workflows.run.dataset import dataset_for
from cogsuite.workflows.run.steps import REPORT, run

_MOST_LANGUAGES_DRAWN = 100


@with_plugin_options("reader")
def command(
    context: typer.Context,
    source: Annotated[
        str,
        typer.Argument(
            metavar="SOURCE", help="A file or folder, catalogue name or stored dataset."
        ),
    ],
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="DIR", help="The folder for the results.")
    ],
    name: shared.DatasetName = None,
    sets: Annotated[
        Literal["expert", "inferred"] | None,
        typer.Option(help="Show these sets, and build the tree from them."),
    ] = None,
    outgroup: shared.Outgroup = None,
    bootstrap: shared.Bootstrap = DEFAULT_BOOTSTRAP,
    seed: shared.Seed = 0,
    assume_related: shared.AssumeRelated = False,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    encoding: shared.Encoding = None,
    notation: shared.NotationName = None,
    profile: shared.Profile = None,
    reader: shared.ReaderName = None,
    coding: shared.Coded = None,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """Run it again after editing the file, or after `cog judge`. Your edits are kept, and so is
    any file in DIR that you wrote or changed.

    Example: cog run demo --out results
    """
    store = store_of(context)
    asked = ReadingOptions(encoding, notation, reader, options, profile, coding)
    name, words = dataset_for(store, source, asked, name)
    for sentence in words.account if words else ():
        note(printable(sentence))
    request = RunRequest(sets, outgroup or (), bootstrap, seed, assume_related)
    # Compiling makes millions of objects, which a run is too short to search for cycles.
    gc.set_threshold(3_000_000)
    with compiling_ahead():
        results, outputs = run(store, name, words, out, request, languages or (), exclude or ())
    tree = results.phylogeny and results.phylogeny.tree
    if style is Format.TABLE and tree and len(tree.languages) <= _MOST_LANGUAGES_DRAWN:
        print_tree(tree, TreeFormat.TABLE)
        print()
    rows = [(str(out / each.name), each.content, each.status) for each in outputs]
    print_rows(["file", "content", "status"], rows, style)
    note(
        printable(f"The dataset is {results.session.whole.name}. Open {out / REPORT} in a browser.")
    )
