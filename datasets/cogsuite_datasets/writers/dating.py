"""A whole BEAST 2.7 analysis that dates a family, with nothing but BEAST's own models.

Sets are gained and lost under the binary covarion model, at rates that a lognormal relaxed clock
varies from branch to branch. Each meaning is a partition with its own correction for the sets that
no language has. Times are in years.
"""

import logging
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np

from cogsuite.plugin import (
    Calibration,
    CogError,
    CognateSets,
    Source,
    format_tree,
    parse_calibrations,
    plain_names,
    starting_tree,
)
from cogsuite_datasets.readers.workbooks import table_text
from cogsuite_datasets.writers.binary import binary_matrix, of_tips
from cogsuite_datasets.writers.names import taxon_names
from cogsuite_datasets.writers.nexus import Loans

log = logging.getLogger(__name__)

_TEMPLATE = Path(__file__).with_name("dating.xml")
_SAMPLES = 2000


def beast_xml(
    sets: CognateSets,
    path: Path,
    *,
    calibrations: Annotated[
        str | None, "A table of the ages of groups and ancient languages."
    ] = None,
    steps: Annotated[int, "The length of BEAST's chain."] = 20_000_000,
    loans: Loans = "missing",
) -> None:
    """A BEAST 2 analysis for dates: covarion model, relaxed clock, ascertainment correction."""
    import jinja2

    sets = of_tips(sets)
    words = sets.wordlist
    words.require_languages(3, "dating")
    if steps < 1:
        raise CogError("--steps must be 1 or more.")
    known = _calibrations(sets, calibrations)
    matrix = binary_matrix(sets, loans, "meaning", variable=False)
    taxa = dict(zip(words.languages, taxon_names(words.languages, path), strict=True))
    used, starts, sizes = np.unique(matrix.meaning, return_index=True, return_counts=True)
    meanings = np.array(plain_names(words.meanings))[used]
    tree = starting_tree(sets, known)
    ages = dict(zip(tree.languages, tree.depths.max() - tree.depths, strict=False))
    dated = [each for each in known if each.is_tip and each.oldest > 0]
    ancient = {name: ages[name] for each in dated for name in each.languages}
    settings = {"autoescape": True, "trim_blocks": True, "lstrip_blocks": True}
    template = jinja2.Environment(**settings).from_string(_TEMPLATE.read_text("utf-8"))  # type: ignore[arg-type]
    text = template.render(
        rows={taxa[n]: row.tobytes().decode() for n, row in zip(taxa, matrix.cells, strict=True)},
        partitions=list(zip(meanings, starts + 1, starts + sizes, strict=True)),
        newick=format_tree(tree).strip(),
        dates=ancient and ",".join(f"{taxa[n]}={ancient.get(n, 0):.3f}" for n in taxa),
        priors=_priors([each for each in known if each.youngest < each.oldest], taxa),
        steps=steps,
        every=max(steps // _SAMPLES, 1),
    )
    path.write_text(text + "\n", "utf-8")


def _calibrations(sets: CognateSets, file: str | None) -> list[Calibration]:
    if file:
        return parse_calibrations(table_text(Source(Path(file))), sets.wordlist, file)
    log.warning("There are no --calibrations, so the root is given the age 1,000 as a mere unit.")
    return [Calibration("the root", frozenset(sets.wordlist.languages), 999, 1001)]


def _priors(known: Sequence[Calibration], taxa: dict[str, str]) -> list[dict[str, object]]:
    return [
        {
            "id": name,
            "taxa": sorted(taxa[language] for language in each.languages),
            "is_tip": each.is_tip,
            "is_dated": each.youngest > 0 or each.oldest < math.inf,
            "distribution": each.distribution,
            "youngest": each.youngest,
            "oldest": each.oldest if each.oldest < math.inf else "Infinity",
        }
        for name, each in zip(plain_names([each.name for each in known]), known, strict=True)
    ]
