"""The contracts of the hooks that score pairs of words."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from cogsuite.arrays import Ints, groups_of, pairs_within
from cogsuite.conformance.samples import Samples
from cogsuite.learning.learn import learn
from cogsuite.methods.method import Method
from cogsuite.methods.registry import registry
from cogsuite.scoring.aligner import Aligner, Alignments
from cogsuite.scoring.model import Model
from cogsuite.scoring.scoring import Scoring, Selves, builtin_model
from cogsuite.sounds.segments import Notation
from cogsuite.wordlist.coding import UNCODED, Coding
from cogsuite.wordlist.words import Wordlist


def learner(method: Method, samples: Samples) -> object:
    return _model_scores(method, learn(samples.wordlist, method), samples.wordlist)


def model(method: Method, samples: Samples) -> object:
    models = {notation: Model.returned_by(method, method(notation)) for notation in Notation}
    return _model_scores(method, models[samples.wordlist.notation], samples.wordlist)


def scorer(method: Method, samples: Samples) -> object:
    scoring = Scoring(samples.model or _model_for(method, samples.wordlist), (method,))
    return _scores(method, scoring, samples.wordlist)


def measure(method: Method, samples: Samples) -> object:
    return _scores(method, Scoring.of(measure=method), samples.wordlist)


def aligner(method: Method, samples: Samples) -> object:
    plain = builtin_model("identity", samples.wordlist.notation)
    scores = _scores(method, Scoring.of(plain, aligner=method), samples.wordlist)
    words = plain.alphabet.encode(samples.wordlist)
    made: Aligner = method(words, plain.matrix.over(words.alphabet))
    sides = pairs_within(samples.wordlist.meaning)
    aligned = method.expect(method.guarded(lambda: made.align(*sides)), Alignments)
    if len(aligned) != len(sides[0]) or not np.allclose(aligned.scores, made.pairs(*sides)):
        raise method.fault("gives other scores from align() than from pairs().")
    for places, rows in zip(aligned.columns.T, sides, strict=True):
        owners = np.searchsorted(words.offsets, places[places >= 0], side="right") - 1
        if (owners != rows[aligned.pair[places >= 0]]).any():
            raise method.fault("aligns symbols that are not those of the pair.")
    return scores, aligned.columns.tolist()


def similarity(method: Method, samples: Samples) -> object:
    selves = np.array([[3.0, 0.0, -1.0], [3.0, 1.0, 2.0]])
    sides = Selves(*selves[:, :, None]), Selves(*selves[:, None, :])
    # A word may score zero or less with itself, and the result must be finite all the same.
    method.expect_numbers(method(np.ones((3, 3)), *sides), (3, 3))
    plain = builtin_model("identity", samples.wordlist.notation)
    return _scores(method, Scoring.of(plain, similarity=method), samples.wordlist)


def _model_scores(method: Method, made: Model, wordlist: Wordlist) -> object:
    """Score the sample with a model, after saving and loading it as the store would."""
    stored = replace(method.guarded(lambda: Model.from_json(made.to_json())), name=method.name)
    return _scores(method, method.guarded(lambda: Scoring.of(stored)), wordlist)


def _model_for(method: Method, wordlist: Wordlist) -> Model:
    if method.name in registry().methods("learner"):
        return learn(wordlist, method.name)
    if method.name in registry().methods("model"):
        return builtin_model(method.name, wordlist.notation)
    raise method.fault("needs a model to be checked with. Pass check() one.")


def _scores(method: Method, scoring: Scoring, wordlist: Wordlist) -> object:
    made, (first, second) = scoring.prepare(wordlist), pairs_within(wordlist.meaning)
    scores = made.pairs(first, second)

    def agree(found: object, wanted: object) -> bool:
        return np.allclose(found, wanted, rtol=1e-4, atol=1e-4)  # type: ignore[arg-type]

    def grid_agrees(rows: Ints) -> bool:
        listed = made.pairs(np.repeat(rows[1:], len(rows)), np.tile(rows, len(rows) - 1))
        return agree(made.grid(rows[1:], rows).ravel(), listed)

    if not agree(made.pairs(first[::-3].copy(), second[::-3].copy()), scores[::-3]):
        raise method.fault("scores a pair differently in another batch.")
    with ThreadPoolExecutor(3) as pool:
        if not all(pool.map(grid_agrees, [r for r in groups_of(wordlist.meaning) if len(r) > 1])):
            raise method.fault("gives other scores from grid() than from pairs(), in threads.")
    sets = Coding(wordlist).sets
    taught = made.taught(np.where(wordlist.meaning % 2, sets, UNCODED))
    taught.pairs(first, second)
    rows = max(groups_of(wordlist.meaning), key=len)
    if part := made.applied_to(wordlist.take(rows)):
        part.grid(np.arange(len(rows)), np.arange(len(rows)))
    if not agree(made.pairs(first, second), scores):
        raise method.fault("changes its own scores in taught() or applied_to(). Return a new one.")
    cognate = (sets[first] == sets[second]) & (sets[first] != UNCODED)
    if scores[cognate].mean() <= scores[~cognate].mean():
        raise method.fault("does not score cognates above other pairs. Higher must be more alike.")
    return scores.tolist()
