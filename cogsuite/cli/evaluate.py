from pathlib import Path
from typing import Annotated, Literal

import typer

from cogsuite.cli import options as shared
from cogsuite.cli.messages import note
from cogsuite.cli.output import Format, FormatOption, print_rows
from cogsuite.cli.plugin_options import PluginOptions, with_plugin_options
from cogsuite.cli.session import session_of
from cogsuite.cli.sweep_tables import print_pairs, print_systems, print_tests
from cogsuite.cognates.alignment import DEFAULT_SET_ALIGNER
from cogsuite.errors import CogError
from cogsuite.evaluation.bcubed import BCubed
from cogsuite.methods.method import require_known_options
from cogsuite.methods.registry import find
from cogsuite.wordlist.coding import Coding
from cogsuite.workflows.sessions.proposals import ClusterRequest
from cogsuite.workflows.sessions.session import SCORING_KINDS, Session
from cogsuite.workflows.steps.alignments import evaluate_alignments
from cogsuite.workflows.steps.evaluation import (
    evaluate_rankings,
    save_scores,
    score_clustering,
    score_sets,
)
from cogsuite.workflows.steps.systems import Systems
from cogsuite_store.sets import CLUSTERING

_VIEWS = {"pairs": print_pairs, "systems": print_systems, "tests": print_tests}


@with_plugin_options(*SCORING_KINDS, "clusterer", "set aligner")
def command(
    context: typer.Context,
    dataset: shared.Dataset,
    what: Annotated[
        Literal["rankings", "sets", "alignments"] | None,
        typer.Option(help="What to score. [default: the sets of `cog cluster`, else rankings]"),
    ] = None,
    models: shared.ModelNames = None,
    aligners: shared.AlignerNames = None,
    similarities: shared.SimilarityNames = None,
    measures: shared.MeasureNames = None,
    show: Annotated[
        Literal["pairs", "systems", "tests"] | None,
        typer.Option(help="A row per language pair, per system, or per t-test of two systems."),
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw precision by level or recall: .png, .svg or .pdf."),
    ] = None,
    sets: shared.Sets = None,
    threshold: Annotated[
        float | None, typer.Option(metavar="X", help="Cluster again, at this threshold.")
    ] = None,
    clusterer: Annotated[
        str | None, typer.Option(metavar="NAME", help="Cluster again, with this clusterer.")
    ] = None,
    method: Annotated[
        str | None, typer.Option(metavar="NAME", help="The set aligner to score.")
    ] = None,
    replace: shared.Replace = False,
    languages: shared.Languages = None,
    exclude: shared.Exclude = None,
    style: FormatOption = Format.TABLE,
    *,
    options: PluginOptions,
) -> None:
    """It scores rankings by average precision, sets by B-cubed, and alignments by their columns.
    If you name several models or measures, their rankings are compared with each other.

    Example: cog evaluate demo --measure nedit --measure aline --model identity --show tests
    """
    session = session_of(context, dataset, languages, exclude)
    systems = Systems.of(models, aligners, similarities, measures)
    owned: dict[str, dict[str, object]] = {
        "rankings": {"--show": show, "--plot": plot},
        "sets": {"--sets": sets, "--threshold": threshold, "--clusterer": clusterer},
        "alignments": {"--method": method},
    }
    given = {flag: job for job in owned for flag, value in owned[job].items() if value is not None}
    job = what or (min(given.values()) if given else _usual_job(session, systems, options))
    for flag, own_job in given.items():
        if own_job != job:
            raise CogError(f"{flag} is for scoring {own_job}, not {job}. See --what.")
    if job == "rankings":
        _rankings(session, systems, options, show, plot, replace, style)
    elif job == "sets":
        _sets(session, systems, options, sets, threshold, clusterer, style)
    elif systems:
        raise CogError("alignments take no scoring. --method chooses the set aligner.")
    else:
        _alignments(session, method or DEFAULT_SET_ALIGNER, options, style)


def _usual_job(session: Session, systems: Systems, options: PluginOptions) -> str:
    if systems or options or not any(m.kind == CLUSTERING for m in session.proposals.made):
        return "rankings"
    note("Scoring the sets of `cog cluster`. --what rankings scores rankings.")
    return "sets"


def _rankings(
    session: Session,
    systems: Systems,
    options: PluginOptions,
    show: str | None,
    plot: Path | None,
    replace: bool,
    style: Format,
) -> None:
    if plot:
        from cogsuite.plots.canvas import require_figure_path, save_figure
        from cogsuite.plots.precision import sweep_figure

        require_figure_path(plot, replace)
    scorings = systems.scorings(session, options)
    require_known_options(options, [method for each in scorings for method in each.methods])
    if show == "tests" and (len(scorings) < 2 or len(session.wordlist.languages) < 3):
        raise CogError("a t-test needs two or more systems, and three or more languages.")
    sweep = evaluate_rankings(session, scorings)
    if plot:
        save_figure(sweep_figure(sweep), plot, replace)
    session.commit()
    _VIEWS[show or ("systems" if len(sweep.scorings) > 1 else "pairs")](sweep, style)


def _sets(
    session: Session,
    systems: Systems,
    options: PluginOptions,
    source: str | None,
    threshold: float | None,
    clusterer: str | None,
    style: Format,
) -> None:
    Coding(session.wordlist).require("evaluation")
    names = systems.models, systems.aligners, systems.similarities, systems.measures
    if any(len(each) > 1 for each in names):
        raise CogError("sets are scored one way at a time. Only rankings make a sweep.")
    if systems or options or clusterer or threshold is not None:
        if source == "expert":
            raise CogError("the expert sets take no scoring or clustering options.")
        usual = ClusterRequest()
        model, aligner, similarity, measure = (each[0] if each else None for each in names)
        cut = clusterer or usual.clusterer, usual.threshold if threshold is None else threshold
        request = ClusterRequest(model, aligner, similarity, measure, *cut, options=options)
        found = score_clustering(session, request)
    else:
        found = score_sets(session, session.analysis(source or "inferred"))
    rows = [(unit, *scores) for unit, scores in found.items()]
    session.commit()
    print_rows(["unit", *BCubed._fields], rows, style)


def _alignments(session: Session, name: str, options: PluginOptions, style: Format) -> None:
    aligner = find("set aligner", name).using(**options)
    scores = evaluate_alignments(session.wordlist, aligner)
    provenance = session.provenance({"what": "alignments"}, methods=[aligner])
    save_scores(session, aligner.name, {"alignments": scores}, provenance)
    session.commit()
    print_rows(scores._fields, [scores], style)
