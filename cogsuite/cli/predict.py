from typing import Annotated

import numpy as np
import typer

from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_columns
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.edits.analysis import Analysis
from cogsuite.errors import CogError, counted, listed
from cogsuite.io.tables import Table
from cogsuite.methods.registry import find
from cogsuite.reconstruction.reflexes import DEFAULT_PREDICTOR
from cogsuite.reconstruction.tables import of_meanings
from cogsuite.reconstruction.units import unit_of, units_of
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.steps.prediction import Predictions

_SHOWN = ("language", "meaning", "cognate_set", "segments", "confidence", "doubts")
_ATTESTED = ("attested_form", "attested_meaning", "distance")
# With fewer sets to learn from, a prediction is little more than a copy of a sister's word.
_FEW_SETS = 10


@with_plugin_options("predictor")
def command(
    context: typer.Context,
    datasets: shared.Datasets,
    targets: shared.Targets = None,
    other: Annotated[
        str | None,
        typer.Option("--for", metavar="OTHER", help="Fill the sets of this dataset instead."),
    ] = None,
    irregular: Annotated[
        bool,
        typer.Option("--irregular", help="List the words furthest from their own prediction."),
    ] = False,
    top: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Print only so many rows.")
    ] = None,
    method: shared.MethodName = DEFAULT_PREDICTOR,
    sets: shared.Sets = None,
    unit: shared.By = None,
    meanings: shared.Meanings = None,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """The surest words come first, each with the nearest word that the language does have.

    Example: cog predict demo --target English --top 20
    """
    if irregular and other:
        raise CogError("--irregular looks at the dataset's own words. Leave out --for.")
    predictor = find("predictor", method).using(**options)
    session = session_of(context, datasets, languages, exclude)
    if session.languages and targets:
        session.select([*session.languages, *targets], session.exclude)
    session.wordlist.require_languages(2, "predicting words")
    names = [session.wordlist.language_named(name) for name in targets or ()]
    filled = _selected_alike(session_of(context, other), session) if other else None
    words = (filled or session).wordlist
    wanted = set(words.meaning_names[words.of_meanings(meanings or ())])
    analysis, wanting = session.analysis(sets), None
    if filled:
        wanting = units_of(
            filled.analysis(sets), unit if analysis.sets.morpheme_sets.any() else unit or "word"
        )
    analysis = units_of(analysis, unit_of(wanting) if wanting else unit)
    predictions = Predictions(analysis, names, predictor)
    table = predictions.irregular() if irregular else predictions.missing(wanting)
    predictions.keep(session, table, irregular, filled)
    session.commit()
    if irregular:
        shown = np.isin(table["attested_meaning"], list(wanted))
    else:
        shown = of_meanings(table, (wanting or analysis).sets, wanted)
    rows = np.flatnonzero(shown)[:top]
    print_columns(_for_people(table) if style is Format.TABLE else table, rows, style)
    count = len(table["meaning"])
    if irregular:
        note(f"Found {counted(count, 'word')} that the other languages do not quite predict.")
    else:
        note(
            f"Predicted {counted(count, 'word')}. The attested word is the nearest of any meaning."
        )
    if unit_of(analysis) == "morpheme":
        note("These are the sets of morphemes. --by word gives those of whole words.")
    if style is Format.TABLE and count:
        note("--format csv adds the alternatives, and the correspondences behind each sound.")
    _warn_of_guesses(analysis, set(table["language"]))


def _selected_alike(other: Session, session: Session) -> Session:
    """A language that is left out of the learning is no witness either."""
    other.select((), [name for name in other.whole.languages if name in session.wordlist.left_out])
    return other


def _for_people(table: Table) -> Table:
    shown = {name: table[name] for name in (*_SHOWN, *_ATTESTED, "witnesses")}
    return shown | {"doubts": np.where(table["doubts"] == table["segments"], "", table["doubts"])}


def _warn_of_guesses(analysis: Analysis, targets: set[str]) -> None:
    aligned = analysis.inherited
    names = aligned.wordlist.language_names

    def shared_sets(name: str) -> int:
        return len(
            np.intersect1d(
                *(aligned.sets[aligned.aligned & own] for own in (names == name, names != name))
            )
        )

    if poor := [name for name in sorted(targets) if shared_sets(name) < _FEW_SETS]:
        note(
            f"Warning: the words of {listed(poor)} are guesses, as fewer than {_FEW_SETS} cognate "
            "sets show how their sounds correspond to the others'."
        )
