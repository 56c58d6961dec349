"""The whole job of `cog learn`: from a session's words to a stored model."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from cogsuite.edits.analysis import Decider
from cogsuite.edits.edit import MEMBERSHIP, Action
from cogsuite.errors import CogError
from cogsuite.evaluation.holdout import Half, half_of
from cogsuite.learning.learn import DEFAULT_LEARNER, learn, realigned
from cogsuite.learning.training import Training
from cogsuite.methods.method import OptionValue
from cogsuite.methods.registry import find, registry
from cogsuite.scoring.model import Model
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.models import resolve_model
from cogsuite.workflows.sessions.session import Session
from cogsuite_store.models import save_model
from cogsuite_store.results import check_name

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LearnRequest:
    """The options of `cog learn`."""

    learner: str = DEFAULT_LEARNER
    alphabet: str | None = None
    bigrams: bool = False
    seed_matrix: str | None = None
    realign: bool = False
    half: Half | None = None
    options: Mapping[str, OptionValue] = field(default_factory=dict)


def learn_model(
    session: Session, request: LearnRequest, name: str, overwrite: bool = False
) -> tuple[Model, Training]:
    """Learn a model, which the session keeps. Returns it with what it was learned from."""
    learner = find("learner", request.learner).using(**request.options)
    _require_usable_name(name)
    check_name(session.store, "model", name, overwrite)
    notation, given = session.wordlist.notation, request.seed_matrix
    seed = resolve_model(session.store, given, notation) if given else None
    training = _training(session, request, seed)
    if request.realign:
        training = realigned(training, learner)
    model = replace(learn(training, learner), name=name)
    how = {
        "alphabet": training.alphabet.name,
        "seed_matrix": request.seed_matrix,
        "realign": request.realign or None,
        "meanings": request.half,
    }
    provenance = session.provenance(how, methods=[learner], uses_sets=True)
    if seed and seed.name != name:  # A model that replaces its own seed is not stale for that.
        provenance = replace(provenance, models={seed.name: seed.fingerprint()})
    session.keep(save_model, model, training, provenance, overwrite)
    return model, training


def _training(session: Session, request: LearnRequest, seed: Model | None) -> Training:
    words = session.wordlist
    if any(edit.action in MEMBERSHIP for edit in session.log):
        log.info("Learning from the dataset's own cognate sets and from those that you decided.")
        words = _decided_words(session)
    if request.half:
        words = half_of(words, request.half, session.whole.meanings)
    return Training.of(words, request.alphabet, seed.matrix if seed else None, request.bigrams)


def _decided_words(session: Session) -> Wordlist:
    """Return the words, coded with the sets that the source or the user gave, and no others."""
    analysis, id_of = (
        session.layers(None, None).analysis(session.datasets),
        session.datasets.words.id_of,
    )
    linked = {id_of(e.others[0].word) for e in session.datasets.edits if e.action == Action.WITH}
    gold = (analysis.decided_by != Decider.MACHINE) | [each in linked for each in session.whole.id]
    sets = replace(analysis.sets, labels=np.where(gold, analysis.sets.labels, np.array(None)))
    return sets.restricted_to(session.wordlist).coded()


def _require_usable_name(name: str) -> None:
    if ":" in name:
        raise CogError("a model's name cannot hold a colon, which sets off the level.")
    if name in registry().methods("model"):
        raise CogError(f'"{name}" is already the name of a built-in model. Choose another --name.')
