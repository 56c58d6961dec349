"""Rebuild the weights of the segmenter and the linker: `python -m benchmarks.morphology`."""

import functools
import json
import os
import tempfile
import warnings
from pathlib import Path

import numpy as np

from benchmarks.compounding import compounded, sample, shifted
from benchmarks.corpus import TRAINING, family_of, transcribed
from benchmarks.pretrain import model_without
from cogsuite import Scoring, cluster
from cogsuite.plugin import Floats, Ints, Wordlist, groups_of, numbered
from cogsuite_plugins.morphology.candidates import for_all_sets
from cogsuite_plugins.morphology.linker import compare
from cogsuite_plugins.morphology.members import Members
from cogsuite_plugins.morphology.perceptrons import Perceptron
from cogsuite_plugins.morphology.segmenter import Evidence
from cogsuite_plugins.morphology.sites import Sites

SHIPPED = Path(__file__).parents[1] / "plugins/cogsuite_plugins/morphology/weights.json"

PARTIAL = [
    f"partial/train/{name}.tsv"
    for name in (
        *("blumpanotacana", "crossandean", "lairgyalrong"),
        *("liusinitic", "mannburmish", "mixtecansubgrouping"),
    )
]
# The other two number every meaning's sets apart, even where a root plainly recurs.
CODED_ACROSS = [path for path in PARTIAL if "gyalrong" not in path and "burmish" not in path]
# Lists that mark boundaries in a fifth of their words or more.
MARKED = [
    *("more/gaotb.tsv", "more/houchinese.tsv", "more/lieberherrkhobwa.tsv"),
    *("more/starostinkaren.tsv", "cldf/sagartst", "cldf/utoaztecan", "cldf/walworthpolynesian"),
]
# The first pass learns from compounds made from these, whose families are in no list of PARTIAL.
PLAIN = [
    path
    for path in TRAINING
    if path not in MARKED and family_of(path) not in map(family_of, PARTIAL)
]

# Only four lists show real links, so their features are blurred by this share of their spread.
_NOISE = 0.3

Examples = dict[str, tuple[Floats, Floats]]


def fitted(examples: Examples, without: str = "", hidden: tuple[int, ...] = (32,)) -> Perceptron:
    """A classifier trained on the examples of every list but those of one family."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    kept = (each for path, each in examples.items() if family_of(path) != without)
    features, answers = map(np.concatenate, zip(*kept, strict=True))
    network = MLPClassifier(
        hidden,
        alpha=0.02,
        batch_size=512,
        learning_rate_init=0.003,
        max_iter=12,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(features, answers)
    return Perceptron([*map(np.vstack, zip(network.coefs_, network.intercepts_, strict=True))])


@functools.cache
def _boundary_examples() -> tuple[Perceptron, Examples]:
    """The classifier of the first pass, and the examples that it yields for the second."""
    rng, lists = np.random.default_rng(0), {}
    for path in PLAIN:
        whole = transcribed(path)
        lists[path] = [(compounded(whole, rng), 2_000) for _ in range(4)]
    for paths, size in ((PARTIAL, 10_000), (MARKED, 4_000)):
        lists |= {path: [(sample(transcribed(path), rng, 36, 500), size)] for path in paths}
    studied = {
        path: [
            (
                evidence := Evidence(Sites.of(words)),
                rng.choice(evidence.sites.inner.nonzero()[0], n),
            )
            for words, n in own
        ]
        for path, own in lists.items()
    }

    def examples(paths: list[str], describe) -> Examples:
        return {
            path: (
                np.concatenate([describe(each)[chosen] for each, chosen in studied[path]]),
                np.concatenate([e.sites.after("boundary")[chosen] for e, chosen in studied[path]]),
            )
            for path in paths
        }

    first = fitted(examples(PLAIN, lambda each: each.first))
    return first, examples(list(studied), lambda each: each.second(first(each.first)))


def _links(words: Wordlist, found: Ints, true: Ints, overlapping: bool) -> tuple[Floats, ...]:
    """The features of the links to be weighed, which are true, and their sets' least size."""
    members = Members(words, found)
    first, second = for_all_sets(members)
    compared = compare(members, first, second)
    kept = compared.allowed & (compared.overlapping == overlapping)
    main = np.array([np.bincount(true[rows]).argmax() for rows in groups_of(members.sets)])
    a, b = members.sets[first[kept]], members.sets[second[kept]]
    return compared.features[kept], main[a] == main[b], np.minimum(*members.sizes[[a, b]])


@functools.cache
def _link_examples() -> tuple[Examples, Perceptron]:
    """Examples of sets with a language in common, and the classifier for the sets with none.

    The first are inferred sets, since the linker must cope with their mistakes.
    """
    rng, shared, shifts = np.random.default_rng(0), {}, {}
    for path in CODED_ACROSS:
        words = sample(transcribed(path), rng, 36, 500)
        inferred = cluster(
            words, Scoring.of(model_without(family_of(path))), partial=True, segmenter="marks"
        )
        found, true = (
            numbered(" ".join(each.morpheme_sets).split())[1] for each in (inferred, words)
        )
        features, right, sizes = _links(words, found, true, True)
        # A link between large sets decides the fate of many morphemes.
        chosen = rng.choice(len(right), 12_000, p=sizes / sizes.sum())
        noise = _NOISE * features[chosen].std(axis=0) * rng.normal(size=features[chosen].shape)
        shared[path] = features[chosen] + noise, right[chosen]
    for path in PLAIN:
        whole = transcribed(path)
        lists = (shifted(whole, rng) for _ in range(6))
        found = [_links(w, true * len(true) + w.meaning, true, False)[:2] for w, true in lists]
        shifts[path] = tuple(map(np.concatenate, zip(*found, strict=True)))
    return shared, fitted(shifts, hidden=(16,))


def train(without: str = "") -> str:
    """The text of a file of weights that learned nothing from the given family."""
    first, boundaries = _boundary_examples()
    shared, shifts = _link_examples()
    networks = {
        "first": first,
        "second": fitted(boundaries, without),
        "shared": fitted(shared, without, hidden=(16,)),
        "shifted": shifts,
    }
    layers = {
        name: [layer.astype(float).round(4).tolist() for layer in network.layers]
        for name, network in networks.items()
    }
    return json.dumps(layers, separators=(",", ":")) + "\n"


@functools.cache
def weights_without(family: str) -> str:
    """A file of weights that never saw a family of PARTIAL. `$COG_MODELS` may name a cache."""
    path = Path(os.environ.get("COG_MODELS") or tempfile.mkdtemp(), f"morphology-{family}.json")
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(train(family), "utf-8")
    return str(path)


if __name__ == "__main__":
    SHIPPED.write_text(train(), "utf-8")
    print(f"Wrote {SHIPPED}")
