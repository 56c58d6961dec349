"""Everything that a run finds out."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cogsuite.checks.check import check
from cogsuite.checks.findings import Finding
from cogsuite.edits.analysis import Analysis
from cogsuite.errors import CogError
from cogsuite.evaluation.column_score import AlignmentScores
from cogsuite.innovations.search import Innovation
from cogsuite.io.tables import Table
from cogsuite.reconstruction.units import units_of
from cogsuite.trees.inference import Phylogeny
from cogsuite.workflows.files.sources import stored_sources
from cogsuite.workflows.sessions.proposals import ClusterRequest
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.steps.alignments import align, evaluate_alignments
from cogsuite.workflows.steps.evaluation import score_sets
from cogsuite.workflows.steps.innovations import keep_innovations, subgrouping
from cogsuite.workflows.steps.laws import Laws, keep_laws, laws_of
from cogsuite.workflows.steps.reconstruction import ProtoLanguage
from cogsuite.workflows.steps.trees import TreeRequest, phylogeny_of
from cogsuite_store.trees import save_phylogeny

log = logging.getLogger(__name__)

DEFAULT_BOOTSTRAP = 100
# Each language's laws take about a tenth of a second, and a page or so to read.
MOST_LANGUAGES_FOR_LAWS = 200


@dataclass(frozen=True)
class RunRequest:
    """The options of `cog run` that bear on the analysis."""

    sets: str | None = None
    outgroup: Sequence[str] = ()
    bootstrap: int = DEFAULT_BOOTSTRAP
    seed: int = 0
    assume_related: bool = False

    @property
    def tree(self) -> TreeRequest:
        return TreeRequest(
            sets=self.sets,
            outgroup=self.outgroup,
            bootstrap=self.bootstrap,
            seed=self.seed,
            assume_related=self.assume_related,
        )


@dataclass(frozen=True)
class Results:
    """An `analysis`, and what follows from it.

    Where the source is coded, `inferred` has the sets that the machine finds without that coding,
    and `agreement` scores them against it. Without a `phylogeny`, `no_tree` says why. `made` has
    the options and methods of the "dataset", and of any "clustering" and "tree". `proto` is the
    ancestor of the languages, and `proto_forms` its table. Without `laws` from that, `no_laws` says
    why.
    """

    session: Session
    request: RunRequest
    findings: Sequence[Finding]
    analysis: Analysis
    inferred: Analysis | None
    phylogeny: Phylogeny | None
    no_tree: str
    agreement: Mapping[str, NamedTuple]
    alignment_scores: AlignmentScores | None
    made: Mapping[str, Mapping[str, Any]]
    proto: ProtoLanguage
    proto_forms: Table | None
    laws: Laws | None
    no_laws: str
    innovations: Sequence[Innovation]


def analyse(session: Session, request: RunRequest, refine: bool = True) -> Results:
    """Take every step. The session keeps each one's result, as its own command would.

    To `refine` lets the machine first learn from what the user has confirmed.
    """
    words, last = session.wordlist, ClusterRequest.of(session.proposals.latest())
    if request.assume_related and not last.assume_related:
        session.cluster(replace(last, assume_related=True))
    inferred = session.analysis("inferred") if words.cognate_set.any() else None
    analysis = session.refine() if refine and not request.sets else session.analysis(request.sets)
    align(session, analysis)
    proto = ProtoLanguage(units_of(analysis), session.languages)
    proto_forms, laws, no_laws = _reconstructed(session, proto)
    made = {"dataset": stored_sources(session.store)[session.whole.name]}
    clustering = session.clustering(request.sets, False) or session.clustering("inferred", False)
    if clustering:
        made["clustering"] = {**clustering.options, "methods": clustering.methods}
    phylogeny, no_tree = None, ""
    try:
        phylogeny, provenance = phylogeny_of(session, request.tree)
    except CogError as error:
        no_tree = f"There is no tree: {error}"
        log.warning(no_tree)
    else:
        session.keep(save_phylogeny, phylogeny, provenance)
        made["tree"] = {**provenance.settings, "methods": provenance.records}
    return Results(
        session=session,
        request=request,
        findings=check(words, analysis.decisions.placed_words),
        analysis=analysis,
        inferred=inferred,
        phylogeny=phylogeny,
        no_tree=no_tree,
        agreement=score_sets(session, inferred) if inferred else {},
        alignment_scores=_alignment_scores(session),
        made=made,
        proto=proto,
        proto_forms=proto_forms,
        laws=laws,
        no_laws=no_laws,
        innovations=_innovations(session, request, laws, phylogeny),
    )


def _reconstructed(session: Session, proto: ProtoLanguage) -> tuple[Table | None, Laws | None, str]:
    """The proto-forms and the sound laws, or else the reason why there are no laws."""
    forms = None
    try:
        if len(proto.daughters) > MOST_LANGUAGES_FOR_LAWS:
            raise CogError(
                f"a run finds them for up to {MOST_LANGUAGES_FOR_LAWS} languages. `cog laws` takes "
                "any number."
            )
        forms = proto.keep(session) if proto.is_possible else None
        laws = laws_of(proto)
    except CogError as error:
        log.warning(reason := f"There are no sound laws: {error}")
        return forms, None, reason
    keep_laws(session, laws)
    return forms, laws, ""


def _innovations(
    session: Session, request: RunRequest, laws: Laws | None, phylogeny: Phylogeny | None
) -> Sequence[Innovation]:
    if not laws or not phylogeny or len(phylogeny.tree.languages) < 3:
        return ()
    keep_innovations(session, found := subgrouping(laws, phylogeny.tree), None, request.outgroup)
    return found.innovations


def _alignment_scores(session: Session) -> AlignmentScores | None:
    try:
        return evaluate_alignments(session.wordlist) if session.wordlist.alignment.any() else None
    except CogError:  # The file's alignments cover no whole set.
        return None
