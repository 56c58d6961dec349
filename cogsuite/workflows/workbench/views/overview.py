"""A report's first page: its agreement with the source, its methods, and how to repeat it."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cogsuite.cognates.alignment import DEFAULT_SET_ALIGNER
from cogsuite.errors import CogError, counted
from cogsuite.methods.registry import find, registry
from cogsuite.workflows.results import Results
from cogsuite.workflows.workbench import methods
from cogsuite.workflows.workbench.snapshot import Snapshot
from cogsuite.workflows.workbench.views.neighbours import first_pair


def answer(snapshot: Snapshot) -> dict[str, object]:
    if not (results := snapshot.results):
        raise CogError("only a report has an overview.")
    text = methods.paragraph(results)
    return {
        "credit": results.made["dataset"].get("credit"),
        "agreement": [{"unit": unit, "scores": own} for unit, own in results.agreement.items()],
        "remarks": list(_remarks(results)),
        "methods": text,
        "references": methods.references(text),
        "steps": _steps(results),
        "commands": list(_commands(results, first_pair(snapshot))),
        "files": [each[:2] for each in snapshot.outputs if each.status == "written"],
    }


def _remarks(results: Results) -> Iterator[str]:
    if not results.inferred:
        return
    made = results.session.clustering("inferred", compute=False)
    if made and made.options.get("keep_coded"):
        yield "The sets were built on that coding, so they fit it."
    else:
        yours = ", but your edits count" if results.inferred.sets.corrected.any() else ""
        yield methods.caveat(results) or f"That coding was hidden from the inference{yours}."
    yield (
        "Low precision means that sets were merged which the source keeps apart, and low recall "
        "that they were split."
    )
    if scores := results.alignment_scores:
        yield (
            f"On the {counted(scores.sets, 'set')} that the source aligns, the aligner has a mean "
            f"column score of {scores.column_score:.3f}, and matches {scores.perfect:.0%} exactly."
        )


def _commands(results: Results, pair: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each has the run's own selection and options, so that it prints the report's numbers."""
    session, request = results.session, results.request
    sets = ["--sets", request.sets] if request.sets else []
    chosen = [*_each("-l", session.languages), *_each("-x", session.exclude)]

    def line(command: str, *options: object) -> str:
        return shlex.join(["cog", command, session.whole.name, *map(str, options)])

    yield "The sets and their alignments", line("align", *sets, *chosen)
    yield (
        "The correspondences of two languages",
        line("correspondences", *sets, *_each("-l", pair)),
    )
    if results.phylogeny:
        how = *_each("--outgroup", request.outgroup), "--bootstrap", request.bootstrap
        yield "The tree", line("tree", *sets, *chosen, *how, "--seed", request.seed)
    if results.agreement:
        yield "The agreement", line("evaluate", "--what", "sets", "--sets", "inferred", *chosen)
    yield "The data check", line("check", *chosen)
    yield "To review and correct the sets", line("edit")


def _each(flag: str, values: Sequence[str]) -> list[str]:
    return [part for value in values for part in (flag, value)]


def _steps(results: Results) -> list[tuple[str, ...]]:
    """Each step's plugin methods: the step, and the method's kind, name, maker and summary."""
    aligner = find("set aligner", DEFAULT_SET_ALIGNER)
    made = [(step, each) for step, how in results.made.items() for each in how["methods"]]
    return [
        (step, each["kind"], each["name"], f"{each['plugin']} {each['version']}", _summary(each))
        for step, each in [*made, ("alignment", vars(aligner))]
    ]


def _summary(made: Mapping[str, Any]) -> str:
    """The plugin that made a stored result may have been uninstalled since."""
    method = registry().methods(made["kind"]).get(made["name"])
    return method.summary if method else ""
