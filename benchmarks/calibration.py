"""Rebuild the networks for confidence and for placing words: `python -m benchmarks.calibration`.

They learn from the training lists, each scored by a model that never saw its family. This needs
the `peers` extra, for scikit-learn.
"""

import json
import logging
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.corpus import TRAINING, sample_of
from benchmarks.pretrain import model_without, transcriptions
from benchmarks.review import WAYS_TO_BE_RIGHT
from cogsuite import UNCODED, Coding, Scoring, Wordlist, find
from cogsuite.cognates.clustering import DEFAULT_CLUSTERER, DEFAULT_THRESHOLD
from cogsuite.cognates.coded_sets import Placement
from cogsuite.cognates.confidence import describe_memberships
from cogsuite.plugin import Flags, Floats, Ints, Scorer, groups_of

FILE = Path(__file__).parents[1] / "cogsuite" / "cognates" / "calibration.json"
# The languages and meanings of the samples of each list.
SHAPES = (60, 40), (20, 150), (6, 200), (2, 200)
HIDDEN_UNITS = 24

Examples = tuple[Floats, Flags]


def examples_of(words: Wordlist, scoring: Scoring) -> Iterator[tuple[str, Examples]]:
    """Yield features and answers for either question, from samples of one list."""
    rng = np.random.default_rng(0)
    for seed, shape in enumerate(SHAPES):
        part = sample_of(words, *shape, seed)
        part = part.take(Coding(part).coded)
        scorer, expert = scoring.prepare(part), Coding(part).sets
        found, features = _clustered(part, scorer)
        for is_right in WAYS_TO_BE_RIGHT:
            yield "confidence", (features, is_right(found, expert))
        for hidden in _ways_to_hide(part, expert, rng):
            yield "placement", _placings(part, scorer, found, hidden)


def _clustered(words: Wordlist, scorer: Scorer) -> tuple[Ints, Floats]:
    clusterer, found, parts = find("clusterer", DEFAULT_CLUSTERER), np.empty(len(words), int), []
    meanings = groups_of(words.meaning)
    for rows in meanings:
        scores = scorer.grid(rows, rows).astype(np.float32)
        labels = clusterer(scores.copy(), DEFAULT_THRESHOLD)
        found[rows] = rows[labels]
        parts.append(describe_memberships(scores, np.unique(labels, return_inverse=True)[1]))
    return found, np.vstack(parts)[np.argsort(np.concatenate(meanings))]


def _ways_to_hide(words: Wordlist, expert: Ints, rng: np.random.Generator) -> Iterator[Flags]:
    """A few languages are new; or most are; or just a part of some sets has been confirmed."""
    size = len(words.languages)
    turn = rng.permutation(size)[words.language]
    yield turn < max(1, size // 5)
    if size > 2:
        confirmed = (rng.random(expert.max() + 1) < 0.3)[expert] & (rng.random(len(words)) < 0.6)
        hidden = np.where(words.meaning % 2, ~confirmed, turn >= size // 3)
        yield hidden & (words.meaning % 5 < 2)


def _placings(words: Wordlist, scorer: Scorer, found: Ints, hidden: Flags) -> Examples:
    expert, features, answers = Coding(words).sets, [], []
    placement = Placement(words, scorer, np.where(hidden, UNCODED, expert), found, None)
    for rows in groups_of(words.meaning):
        new, known = rows[hidden[rows]], rows[~hidden[rows]]
        if len(new) and len(known):
            candidates = placement.candidates(new[:12], known, len(known) / len(rows))
            features.append(np.vstack(candidates.features))
            answers.append((expert[candidates.members] == expert[new[:12], None]).ravel())
    return np.vstack(features), np.concatenate(answers)


def fitted(examples: list[Examples]) -> list[object]:
    """Train a network, and return its two layers, each with its biases last."""
    from sklearn.neural_network import MLPClassifier

    features, answers = map(np.concatenate, zip(*examples, strict=True))
    network = MLPClassifier(HIDDEN_UNITS, alpha=0.02, batch_size=512, max_iter=1, random_state=0)
    for rate in (0.01, 0.01, 0.003, 0.001):
        network.set_params(learning_rate_init=rate, warm_start=True)
        network.fit(features.astype(np.float32), answers)
    hidden, output = map(np.vstack, zip(network.coefs_, network.intercepts_, strict=True))
    return [layer.astype(float).round(4).tolist() for layer in (hidden, output[:, 0])]


def main() -> None:
    logging.captureWarnings(True)
    examples: dict[str, list[Examples]] = {"confidence": [], "placement": []}
    for path, dataset in TRAINING.items():
        scoring = Scoring.of(model_without(dataset.family))
        for question, found in examples_of(transcriptions()[path], scoring):
            examples[question].append(found)
    layers = {question: fitted(found) for question, found in examples.items()}
    FILE.write_text(json.dumps(layers, separators=(",", ":")) + "\n", "utf-8")
    print(f"Wrote {FILE}")


if __name__ == "__main__":
    main()
