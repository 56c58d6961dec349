from dataclasses import replace as changed
from typing import Annotated

import typer

from cogsuite.cli.options import Datasets, Exclude, Half, Languages, Replace, store_of
from cogsuite.cli.output import Format, FormatOption, print_rows
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.evaluation.holdout import half_of
from cogsuite.learning.learn import learn, realigned
from cogsuite.learning.training import Training
from cogsuite.registry import find
from cogsuite.workflows.analysis import Selection
from cogsuite.workflows.models import require_usable_name, resolve_model
from cogsuite_store.models import save_model
from cogsuite_store.results import check_name


@with_plugin_options("learner")
def command(
    context: typer.Context,
    datasets: Datasets,
    name: Annotated[str, typer.Option(help="A name for the model.")],
    learner: Annotated[str, typer.Option(help="See `cog plugins`.")] = "pam",
    alphabet: Annotated[
        str | None,
        typer.Option(help="latin (for spelling), asjp (for sounds), sca, dolgopolsky or segments."),
    ] = None,
    bigrams: Annotated[
        bool, typer.Option("--bigrams", help="Score each symbol together with the one before it.")
    ] = False,
    seed_matrix: Annotated[
        str | None,
        typer.Option(metavar="MODEL", help="Align the training pairs with this, as lim-bigrams."),
    ] = None,
    realign: Annotated[
        bool, typer.Option("--realign", help="Align again with what was learned, until it settles.")
    ] = False,
    half: Half = None,
    languages: Languages = None,
    exclude: Exclude = None,
    replace: Replace = False,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """Example: cog learn demo --name mine --learner pam --gaps"""
    store, method = store_of(context), find("learner", learner).using(**options)
    require_usable_name(name)
    selection = Selection.load(store, datasets, languages, exclude)
    check_name(store, "model", name, replace)
    words = selection.wordlist
    words = half_of(words, half, selection.whole.meanings) if half else words
    seed = resolve_model(store, seed_matrix, words.notation).matrix if seed_matrix else None
    training = Training.of(words, alphabet, seed, bigrams)
    training = realigned(training, method) if realign else training
    model = changed(learn(training, method), name=name)
    how = {"seed_matrix": seed_matrix, "realign": realign or None, "meanings": half}
    provenance = selection.provenance({"alphabet": training.alphabet.name, **how}, methods=[method])
    save_model(store, model, training, provenance, replace)
    row = model.label, learner, model.alphabet.name, len(training.pairs[0])
    print_rows(["model", "learner", "alphabet", "training_pairs"], [row], style)
