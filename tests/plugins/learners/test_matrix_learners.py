import numpy as np
import pytest

from cogsuite import (
    Scoring,
    Word,
    Wordlist,
    evaluate_ranking,
    find,
    learn,
    rank,
    read_model,
)
from tests.support import FIVE, SIX, TESTED, shared


def mean_precision(kessler, scoring):
    five = kessler.select(FIVE)
    return np.mean([pair.average for pair in evaluate_ranking(five, rank(five, scoring))])


@pytest.mark.parametrize(
    ("learner", "gaps", "aligner", "similarity", "published"),
    [
        ("ml", False, "nw", "sim3", 0.598),
        ("afr", False, "nw", "sim5", 0.669),
        ("pmi", False, "sw", "sim3", 0.711),
        ("pam", False, "sw", "sim3", 0.732),
        ("pam", True, "sw", "sim3", 0.749),
    ],
)
def test_precision_on_kessler(dyen, kessler, learner, gaps, aligner, similarity, published):
    model = learn(dyen.select(SIX), find("learner", learner).using(gaps=gaps))
    precision = mean_precision(kessler, Scoring.of(model, aligner, similarity))
    assert precision == pytest.approx(published, abs=0.014)


def test_the_published_matrix_gives_the_published_precision(kessler):
    scoring = Scoring.of(read_model(shared("published/day6b-pam5.tsv")))
    assert mean_precision(kessler, scoring) == pytest.approx(0.747, abs=0.002)


def test_day76b_is_the_published_matrix(dyen):
    published = read_model(shared("published/day76b-pam4.tsv")).matrix
    learned = learn(dyen.select(exclude=TESTED)).at(4).matrix
    assert np.corrcoef(learned.scores.ravel(), published.scores.ravel())[0, 1] > 0.995


@pytest.mark.parametrize("learner", ["ml", "afr", "pmi", "pam"])
@pytest.mark.parametrize("gaps", [False, True])
def test_one_pair_is_enough_for_finite_scores_of_every_letter(learner, gaps):
    words = [Word("A", "x", "pa", cognate_set="1"), Word("B", "x", "bas", cognate_set="1")]
    model = learn(Wordlist.of(words), find("learner", learner).using(gaps=gaps))
    assert len(model.alphabet) == 26
    assert all(np.isfinite(matrix.table).all() for matrix in model.matrices.values())
    assert (model.matrix.gaps == -1).all() != gaps
