from typing import Annotated

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.output import Format, FormatOption, print_rows
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.learning.learn import DEFAULT_LEARNER
from cogsuite.methods.registry import find
from cogsuite.workflows.steps.learning import LearnRequest, learn_model


@with_plugin_options("learner")
def command(
    context: typer.Context,
    datasets: shared.Datasets,
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="A name for the model.")],
    learner: shared.MethodName = DEFAULT_LEARNER,
    alphabet: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The symbols to score: latin, asjp, sca, dolgopolsky or segments.",
        ),
    ] = None,
    bigrams: Annotated[
        bool, typer.Option("--bigrams", help="Score each symbol together with the one before it.")
    ] = False,
    seed_matrix: Annotated[
        str | None,
        typer.Option(metavar="MODEL", help="Align the training pairs with this model."),
    ] = None,
    realign: Annotated[
        bool, typer.Option("--realign", help="Align again with what was learned, until it settles.")
    ] = False,
    half: shared.Half = None,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    replace: shared.Replace = False,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """You need this only if you want another model than the pretrained one.

    Example: cog learn demo --name mine --learner pam --gaps
    """
    session = session_of(context, datasets, languages, exclude)
    request = LearnRequest(learner, alphabet, bigrams, seed_matrix, realign, half, options)
    model, training = learn_model(session, request, name, replace)
    session.commit()
    row = model.label, find("learner", learner).name, model.alphabet.name, len(training.pairs[0])
    print_rows(["model", "learner", "alphabet", "training_pairs"], [row], style)
