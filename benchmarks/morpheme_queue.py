"""How well the workbench's queue finds misplaced morphemes, and the weights that it ranks them by.

python -m benchmarks.morpheme_queue

Each list is clustered with its boundaries and without its coding. A morpheme is misplaced if that
coding puts it elsewhere. A list is ranked by weights that were fitted on the others, and the last
row has those of all, which `cogsuite.review.doubts` uses.
"""

from collections.abc import Iterator

import numpy as np

import cogsuite
from benchmarks.corpus import DATA
from benchmarks.tables import Row, print_parts
from cogsuite.edits.analysis import Analysis
from cogsuite.plugin import Flags, Floats
from cogsuite.review.doubts import disagreements, morpheme_features
from cogsuite.review.tiers import Tier

LISTS = "liusinitic", "mannburmish", "lairgyalrong", "crossandean"


def morpheme_queue() -> Iterator[Row]:
    lists = {name: _examples(name) for name in LISTS}
    yield "list", "misplaced", "of first 100", "in first tenth"
    for name, (features, wrong) in lists.items():
        weights = _fitted([own for other, own in lists.items() if other != name])
        ranked = wrong[np.argsort(-features @ weights)]
        tenth = ranked[: len(ranked) // 10].sum() / wrong.sum()
        yield name, *(f"{share:.0%}" for share in (wrong.mean(), ranked[:100].mean(), tenth))
    yield "weights", str(_fitted(list(lists.values())).round(2)), "", ""


def _examples(name: str) -> tuple[Floats, Flags]:
    words = cogsuite.read_wordlist(DATA / f"partial/train/{name}.tsv")
    tier = Tier(Analysis(cogsuite.cluster(words, partial=True)), morphemes=True)
    coded = tier.spread(words.morpheme_sets)
    wrong = np.isin(np.arange(len(coded)), list(disagreements(tier.sets, coded)))
    known = coded.astype(bool) & tier.sets.labels.astype(bool)
    return morpheme_features(tier)[known], wrong[known]


def _fitted(lists: list[tuple[Floats, Flags]]) -> Floats:
    """Logistic regression."""
    from scipy.optimize import minimize

    features, wrong = (np.concatenate(each) for each in zip(*lists, strict=True))
    signed = features * np.where(wrong, -1, 1)[:, None]
    return minimize(lambda w: np.logaddexp(0, signed @ w).mean(), np.zeros(signed.shape[1])).x


if __name__ == "__main__":
    print_parts(morpheme_queue)
