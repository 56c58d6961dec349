"""Note what a session's result was made from: its data, options, methods, models and edits."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from cogsuite.edits.analysis import Analysis
from cogsuite.edits.edit import OF_SETS
from cogsuite.methods.method import Method
from cogsuite.methods.provenance import Provenance
from cogsuite.scoring.scoring import Scoring

if TYPE_CHECKING:
    from cogsuite.workflows.sessions.session import Session


def provenance_of(
    session: "Session",
    options: Mapping[str, object],
    scorings: Sequence[Scoring],
    methods: Sequence[Method],
    analysis: Analysis | None,
    uses_sets: bool,
) -> Provenance:
    """Record the data, options, methods and edits that a session's result is made from.

    A result that goes by an `analysis` also rests on whatever made the machine's sets. Edits to
    words bear on every result, and edits to sets only on one that `uses_sets`.
    """
    notation, uses_sets = session.wordlist.notation, uses_sets or bool(analysis)
    how = {"languages": session.languages, "exclude": session.exclude}
    how |= {"scoring": [scoring.label for scoring in scorings]}
    scorings = [each for own in scorings for each in (own, *own.inner(notation))]
    models = {scoring.model.name: scoring.model for scoring in scorings if scoring.model}
    used = [*(method for scoring in scorings for method in scoring.methods), *methods]
    used += [model.provider for model in models.values() if model.provider]
    made = session.clustering(analysis.view, compute=False) if analysis else None
    return Provenance(
        session.whole.origins,
        {**how, "sets": analysis and analysis.sets.source.value, **options},
        used,
        [edit.number for edit in session.log if uses_sets or edit.action not in OF_SETS],
        uses_sets,
        (made.models if made else {}) | {name: m.fingerprint() for name, m in models.items()},
        made.methods if made else (),
    )
