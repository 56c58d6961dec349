"""The whole job of `cog tree`: from a session's words to a tree."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from cogsuite.arrays import Ints
from cogsuite.cognates.sets import CognateSets
from cogsuite.edits.analysis import Analysis, Decider
from cogsuite.errors import CogError, counted
from cogsuite.evaluation.holdout import Half, half_of, hold_out, without_loans
from cogsuite.methods.method import OptionValue, require_known_options
from cogsuite.methods.provenance import Provenance
from cogsuite.methods.registry import find
from cogsuite.scoring.scoring import Scoring
from cogsuite.trees.evidence import DecidedScoring
from cogsuite.trees.inference import (
    DEFAULT_DISTANCE,
    DEFAULT_MEASURE,
    DEFAULT_METHOD,
    Consensus,
    Phylogeny,
    infer_tree,
    needs_sets,
)
from cogsuite.wordlist.coding import UNCODED
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.steps.systems import Systems

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TreeRequest:
    """The options of `cog tree`. Marked loans are left out, unless `loans` is true."""

    systems: Systems = field(default_factory=Systems)
    sets: str | None = None
    distances: Sequence[str] = ()
    method: str = DEFAULT_METHOD
    outgroup: Sequence[str] = ()
    bootstrap: int = 0
    seed: int = 0
    consensus: Consensus = "average"
    half: Half | None = None
    loans: bool | None = None
    held_out: bool = False
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    assume_related: bool = False


def phylogeny_of(session: Session, request: TreeRequest) -> tuple[Phylogeny, Provenance]:
    """Infer a tree, and say what it was made from."""
    options = {"seed": request.seed, **request.options}
    method = find("tree method", request.method).taking(options)
    named = [find("distance", name) for name in request.distances or [DEFAULT_DISTANCE]]
    distances = list({each.name: each.taking(options) for each in named}.values())
    from_sets = request.sets is not None or needs_sets(method)
    if from_sets and (request.systems or request.held_out):
        raise CogError("a tree from cognate sets takes no scoring. Give that to `cog cluster`.")
    systems = request.systems or Systems(measures=[DEFAULT_MEASURE])
    scorings = [] if from_sets else systems.scorings(session, options)
    used = [*(m for s in scorings for m in s.methods), method, *distances]
    require_known_options(request.options, used)
    words = _words(session, request)
    analysis = session.analysis(request.sets) if from_sets else _deciding(session, request)
    words, scored = hold_out(words, scorings) if request.held_out else (words, scorings)
    evidence: CognateSets | list[Scoring]
    if analysis and from_sets:
        evidence = replace(analysis.sets.restricted_to(words), loan=words.loan)
    else:
        evidence = [_informed(session, each, analysis, not request.systems) for each in scored]
    rest = request.outgroup, request.bootstrap, request.seed, request.consensus
    known = None if from_sets or not analysis else _decided_sets(analysis, words)
    phylogeny = infer_tree(words, evidence, method, distances, *rest, request.assume_related, known)
    how = _settings(request) | {
        "sets": analysis.sets.source.value if analysis and from_sets else None
    }
    how["coding"] = bool(not from_sets and not request.systems and words.cognate_set.any()) or None
    return phylogeny, session.provenance(how, scorings, [*distances, method], analysis, True)


def _deciding(session: Session, request: TreeRequest) -> Analysis | None:
    """The analysis whose decided words bear on the scores. A named scoring is blind to coding."""
    view = "inferred" if request.systems else None
    known = session.analysis(view, compute=False)
    if placed := int((known.decided_by == Decider.USER).sum()):
        log.info(f"The result follows your decisions on {counted(placed, 'word')}.")
        return session.analysis(view)
    if not (known.decided_by == Decider.SOURCE).any():
        return None
    log.info("The result follows the dataset's own coding. `cog tree --measure kinship` does not.")
    return known


def _decided_sets(analysis: Analysis, words: Wordlist) -> Ints:
    """The set of each of some words, where a person chose it."""
    decided = (analysis.decided_by == Decider.SOURCE) | (analysis.decided_by == Decider.USER)
    places = analysis.wordlist.places
    return np.where(decided, analysis.sets.numbers, UNCODED)[[places[own] for own in words.id]]


def _informed(
    session: Session, scoring: Scoring, analysis: Analysis | None, usual: bool
) -> Scoring:
    """In the `usual` measure, what is decided takes the place of the model's chance of cognacy.

    Any other score goes halfway to what the user has decided.
    """
    cognacy = session.scoring() if scoring.inner(session.wordlist.notation) else None
    scoring = replace(scoring, cognacy=cognacy)
    if not analysis:
        return scoring
    inner = cognacy if cognacy and usual else scoring
    decided = DecidedScoring(
        inner.model,
        inner.methods,
        usual=inner,
        sets=analysis.sets,
        coded=analysis.decided_by == Decider.SOURCE,
        placed=analysis.decided_by == Decider.USER,
        weight=1 if inner is cognacy else 0.5,
    )
    return replace(scoring, cognacy=decided) if inner is cognacy else decided


def _words(session: Session, request: TreeRequest) -> Wordlist:
    words = session.wordlist
    if request.half:
        words = half_of(words, request.half, session.whole.meanings)
    if request.loans:
        return replace(words, loan=np.zeros(len(words), bool))
    if request.loans is None and words.loan.any():
        log.info(f"Left out {counted(int(words.loan.sum()), 'marked loan')}.")
    return words if request.loans is None else without_loans(words)


def _settings(request: TreeRequest) -> dict[str, object]:
    names = "outgroup", "bootstrap", "seed", "consensus", "half", "loans", "held_out"
    settings = {name: getattr(request, name) for name in names}
    return settings | {"assume_related": request.assume_related or None}
