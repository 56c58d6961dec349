from pathlib import Path
from typing import Annotated

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.output import Format, FormatOption, print_rows
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.workflows.files.export import ExportRequest, export


@with_plugin_options("writer")
def command(
    context: typer.Context,
    dataset: shared.Dataset,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file, or for CLDF a folder.")],
    writer: Annotated[
        str | None,
        typer.Option(
            "--as", metavar="FORMAT", help="The format. By default the file's name decides."
        ),
    ] = None,
    sets: shared.Sets = None,
    model: shared.ModelName = None,
    tree: Annotated[
        str | None, typer.Option(metavar="NAME", help="Write this stored tree, or its distances.")
    ] = None,
    estimate: Annotated[
        bool, typer.Option("--estimate", help="Estimate undefined distances, as a tree does.")
    ] = False,
    ancestor: shared.Ancestor = None,
    alignments: Annotated[bool, typer.Option(help="Write the words' alignments too.")] = True,
    replace: shared.Replace = False,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """Words with their sets and alignments: lingpy (.tsv), cldf (a folder), csv, xlsx.

    A comparative table, with meanings in rows: wide (.xlsx, .csv).

    Binary cognate matrices: nexus (.nex), mrbayes, beast.

    A whole BEAST 2 analysis for dates: beast-xml (.xml), with --calibrations.

    Distances: phylip (.phy), nexus-distances, distances.

    Etymological dictionaries: dictionary (.html), cldf-dictionary (a folder), laws.

    Trees: newick (.nwk).

    Models: matrix, model (.json).

    Example: cog export demo demo.nex
    """
    session = session_of(context, dataset, languages, exclude)
    request = ExportRequest(
        writer, sets, model, tree, estimate, alignments, replace, options, ancestor
    )
    exported = export(session, file, request)
    session.commit()
    print_rows(["file", "format"], [(str(path), exported.format) for path in exported.files], style)
