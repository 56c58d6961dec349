"""Score rankings, sets and alignments against the expert coding."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from cogsuite.edits.analysis import Analysis
from cogsuite.errors import CogError, counted
from cogsuite.evaluation.bcubed import evaluate_sets, morpheme_scores
from cogsuite.evaluation.overlap import training_caveat
from cogsuite.evaluation.sweeps import Sweep, sweep
from cogsuite.methods.provenance import Provenance
from cogsuite.scoring.model import Model
from cogsuite.scoring.scoring import Scoring
from cogsuite.workflows.models import resolve_model
from cogsuite.workflows.sessions.proposals import ClusterRequest
from cogsuite.workflows.sessions.session import Session
from cogsuite_store.figures import Figure, save_figures

log = logging.getLogger(__name__)

MOST_FIGURES = 500_000


def evaluate_rankings(session: Session, scorings: Sequence[Scoring]) -> Sweep:
    result = sweep(session.wordlist, scorings)
    size = len(session.wordlist.languages)
    if unscored := size * (size - 1) // 2 - len(result.language_pairs):
        log.info(f"Left out {counted(unscored, 'language pair')} with no cognates to rank.")
    session.keep(save_figures, _figures_of(result), session.provenance({}, scorings))
    for model in {each.model.name: each.model for each in scorings if each.model}.values():
        _warn_if_trained_on(session, model)
    return result


def score_sets(session: Session, analysis: Analysis) -> Mapping[str, NamedTuple]:
    """B-cubed scores of the words, and of the morphemes where both sides code them."""
    system, scores, provenance = _scored(session, analysis)
    save_scores(session, system, scores, provenance)
    return scores


def score_clustering(session: Session, request: ClusterRequest) -> Mapping[str, NamedTuple]:
    """Cluster on trial, and keep only the scores, so that the user's own clustering stands."""
    trial = session.twin()
    system, scores, provenance = _scored(trial, trial.cluster(request))
    save_scores(session, system, scores, provenance)
    return scores


def _scored(
    session: Session, analysis: Analysis
) -> tuple[str, Mapping[str, NamedTuple], Provenance]:
    # The user's edits may well come from the coding, so the machine gets no credit for them.
    sets = session.proposed() if analysis.view == "inferred" else analysis.sets
    scores = {"words": evaluate_sets(sets), **morpheme_scores(sets)}
    made = session.clustering(analysis.view, compute=False)
    how = made.options if made else {}
    for name in made.models if made else ():
        with suppress(CogError):  # The sets outlive their model.
            _warn_if_trained_on(session, resolve_model(session.store, name, sets.wordlist.notation))
    if how.get("keep_coded"):
        log.warning("These sets were built on the expert coding, by --keep-coded, so it fits them.")
    provenance = session.provenance({"what": "sets", "clustering": how}, analysis=analysis)
    return f"{sets.source} sets", scores, provenance


def save_scores(
    session: Session, system: str, scores: Mapping[str, NamedTuple], provenance: Provenance
) -> None:
    figures = [
        Figure(system, subject, measure, value)
        for subject, each in scores.items()
        for measure, value in each._asdict().items()
    ]
    session.keep(save_figures, figures, provenance)


def _warn_if_trained_on(session: Session, model: Model) -> None:
    if caveat := training_caveat(model, session.wordlist):
        log.warning(caveat)


def _figures_of(result: Sweep) -> list[Figure]:
    labels = [scoring.label for scoring in result.scorings]
    figures = [
        Figure(label, name, "average_precision", value)
        for label, summary in zip(labels, result.summaries, strict=True)
        for name, value in summary._asdict().items()
    ]
    if result.precisions.size > MOST_FIGURES:
        log.info(f"The {result.precisions.size:,} figures of language pairs are too many to store.")
        return figures
    subjects = [f"{a} – {b}" for a, b in result.language_pairs]
    return figures + [
        Figure(label, subject, "average_precision", value)
        for label, row in zip(labels, result.precisions.tolist(), strict=True)
        for subject, value in zip(subjects, row, strict=True)
    ]
