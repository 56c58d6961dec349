from dataclasses import replace

import numpy as np
import pytest

from cogsuite import CogError, Model, Scoring, Training, learn, sweep
from cogsuite_plugins.learners.edit_model import DELETE, INSERT, MATCH, STOP, EditModel
from tests.support import one_meaning

FIRST, SECOND = np.array([0]), np.array([1])


@pytest.fixture(scope="module")
def model():
    """Writes 1 0 from 0 1 1, with a row of its own for each place."""
    chance = np.random.default_rng(0)
    words = np.array([0, 1, 1, 1, 0], np.int32), np.array([0, 3, 5])
    return EditModel(*words, np.arange(7), chance.random((7, 5)), chance.random((3, 4)))


def every_path(model, i=0, j=0, last=MATCH):
    edits, target = model.edits[i], model.codes[3:]
    if (i, j) == (3, 2):
        return [edits[4] * model.moves[last, STOP]]
    steps = [(DELETE, 1, 0, edits[4])] if i < 3 else []
    steps += [(INSERT, 0, 1, edits[2 + target[j]])] if j < 2 else []
    steps += [(MATCH, 1, 1, edits[target[j]])] if i < 3 and j < 2 else []
    return [
        odds * model.moves[last, step] * rest
        for step, down, across, odds in steps
        for rest in every_path(model, i + down, j + across, step)
    ]


def test_forward_sums_every_path_and_viterbi_takes_the_best(model):
    paths = every_path(model)
    assert model.log_odds(FIRST, SECOND)[0] == pytest.approx(np.log(sum(paths)))
    assert model.log_odds(FIRST, SECOND, True)[0] == pytest.approx(np.log(max(paths)))


def test_expected_counts_are_the_slopes_of_the_log_odds(model):
    for name, counts in zip(("edits", "moves"), model.expected(FIRST, SECOND), strict=True):
        for cell in np.ndindex(counts.shape):
            nudged = getattr(model, name).copy()
            nudged[cell] *= 1 + 1e-7
            ratio = sum(every_path(replace(model, **{name: nudged}))) / sum(every_path(model))
            assert counts[cell] == pytest.approx(np.log(ratio) / 1e-7, abs=1e-5)


@pytest.fixture(scope="module", params=["phmm", "dbn"])
def learned(request, demo):
    return learn(demo.take(demo.meaning < 50), request.param)


def test_unseen_meanings_are_ranked_better_than_by_edit_distance(learned, demo):
    scorings = [Scoring.of(Model.from_json(learned.to_json())), Scoring.of(measure="nedit")]
    ours, baseline = sweep(demo.take(demo.meaning >= 50), scorings).summaries
    assert ours.mean > baseline.mean


def test_scores_are_symmetric_and_finite_for_any_word(learned):
    words = one_meaning("hand", "hant", "ǃʘǁ", "字", "a", "pt" * 100, notation="ipa")
    grid = Scoring.of(learned).prepare(words).grid(np.arange(6), np.arange(6))
    assert grid == pytest.approx(grid.T)
    assert grid[0, 0] == pytest.approx(1)
    assert grid[0, 0] > grid[0, 1] > grid[0, 4] > 0


def test_bigrams_are_refused(demo):
    with pytest.raises(CogError, match="no bigrams"):
        learn(Training.of(demo, bigrams=True), "dbn")
