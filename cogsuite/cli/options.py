"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from cogsuite.sounds.segments import Notation

Dataset = Annotated[str, typer.Argument(metavar="DATASET", help="A stored dataset.")]
Datasets = Annotated[
    list[str], typer.Argument(metavar="DATASET...", help="One or more stored datasets.")
]
WORD = typer.Argument(metavar="WORD", help="An id, a form, LANGUAGE:FORM or LANGUAGE:MEANING.")
Languages = Annotated[
    list[str] | None,
    typer.Option(
        "--language", "-l", metavar="LANGUAGE", help="Use only this language. Can be repeated."
    ),
]
Exclude = Annotated[
    list[str] | None,
    typer.Option(
        "--exclude", "-x", metavar="LANGUAGE", help="Leave this language out. Can be repeated."
    ),
]
Meanings = Annotated[
    list[str] | None,
    typer.Option(
        "--meaning", "-m", metavar="MEANING", help="Print only this meaning. Can be repeated."
    ),
]
Outgroup = Annotated[
    list[str] | None,
    typer.Option(metavar="LANGUAGE", help="Root the tree on this language. Can be repeated."),
]
Ancestor = Annotated[
    str | None,
    typer.Option(metavar="LANGUAGE", help="Take the known proto-forms from this list."),
]
By = Annotated[
    Literal["word", "morpheme"] | None,
    typer.Option(
        "--by",
        help="Work on the sets of these. [default: morpheme in a list of compounds, else word]",
    ),
]
Targets = Annotated[
    list[str] | None,
    typer.Option("--target", metavar="LANGUAGE", help="Show only this language. Can be repeated."),
]
Examples = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        min=0,
        help="How many examples a row has. By default 2, and all in CSV or JSON.",
    ),
]
CountLoans = Annotated[bool, typer.Option("--loans", help="Count the marked loans too.")]
MethodName = Annotated[
    str, typer.Option(metavar="NAME", help="Use this method. `cog plugins` lists the choices.")
]
Bootstrap = Annotated[
    int,
    typer.Option(
        metavar="N", min=0, help="Resample the meanings this often, to give each group a support."
    ),
]
Replace = Annotated[
    bool, typer.Option("--replace", help="Overwrite a file or a stored thing of the same name.")
]
AssumeRelated = Annotated[
    bool, typer.Option("--assume-related", help="Treat all the languages as one family.")
]
Seed = Annotated[int, typer.Option(metavar="N", min=0, help="The seed for random choices.")]

DatasetName = Annotated[
    str | None,
    typer.Option("--name", metavar="NAME", help="The dataset's name. [default: the file's name]"),
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The encoding of a text file. [default: utf-8]")
]
NotationName = Annotated[
    Notation | None, typer.Option(help="How the forms are written. It is guessed if not given.")
]
Profile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A table that gives the sound of each letter.")
]
Coded = Annotated[
    bool | None,
    typer.Option(
        "--coding/--no-coding", help="Read the file's cognate coding and loans, or leave them out."
    ),
]
ReaderName = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Use this reader, and not the first that knows the file."),
]

ModelName = Annotated[
    str | None,
    typer.Option(
        "--model",
        metavar="MODEL",
        help="Score words with a stored or built-in model, NAME:LEVEL, or a matrix file.",
    ),
]
AlignerName = Annotated[
    str | None,
    typer.Option(
        "--aligner",
        metavar="NAME",
        help="Align whole words (nw) or their best parts (sw, the default).",
    ),
]
SimilarityName = Annotated[
    str | None,
    typer.Option(
        "--similarity",
        metavar="NAME",
        help="How to allow for word length: raw, or sim1 to sim9. [default: sim3]",
    ),
]
MeasureName = Annotated[
    str | None,
    typer.Option(
        "--measure",
        metavar="NAME",
        help="Score words with a measure that needs no model, such as nedit.",
    ),
]
ModelNames = Annotated[
    list[str] | None,
    typer.Option(
        "--model",
        metavar="MODEL",
        help="Score words with a stored or built-in model, or a matrix file. NAME:5, NAME:3-6 and "
        "NAME:all choose its levels. Can be repeated.",
    ),
]
AlignerNames = Annotated[
    list[str] | None,
    typer.Option(
        "--aligner",
        metavar="NAME",
        help="Align whole words (nw), their best parts (sw, the default), or all. Can be repeated.",
    ),
]
SimilarityNames = Annotated[
    list[str] | None,
    typer.Option(
        "--similarity",
        metavar="NAME",
        help="How to allow for word length: raw, sim1 to sim9, or all. Can be repeated. "
        "[default: sim3]",
    ),
]
MeasureNames = Annotated[
    list[str] | None,
    typer.Option(
        "--measure",
        metavar="NAME",
        help="Score words with a measure such as nedit, or all. Can be repeated.",
    ),
]
Half = Annotated[
    Literal["odd", "even"] | None,
    typer.Option("--meanings", help="Use only the 1st, 3rd, … or the 2nd, 4th, … meanings."),
]
Sets = Annotated[
    Literal["expert", "inferred"] | None,
    typer.Option(
        help="Use only the dataset's own cognate sets, or only the machine's. Your edits apply to "
        "both."
    ),
]
