import numpy as np
import pytest

from cogsuite import (
    Alphabet,
    CogError,
    Matrix,
    parse_matrix,
)


def test_an_unseen_symbol_gets_median_scores():
    matrix = parse_matrix("\tA\tB\t-\nA\t2\nB\t-3\t4\n-\t0.5\t-1.5\t0\n", "table")
    wider = matrix.over(Alphabet("latin", ("Z", "B", "Y")))
    assert wider.scores.tolist() == [[3, -3, -3], [-3, 4, -3], [-3, -3, 3]]
    assert wider.gaps.tolist() == [-0.5, -1.5, -0.5]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a matrix"),
        ("\tA\tB\nA\t1\t0\n", "not a matrix"),
        ("\tA\tB\nA\t1\tx\nB\t0\t1\n", 'row "A"'),
        ("\tA\tB\nA\t1\t5\nB\t0\t1\n", "either order"),
        ("\tA\tB\nA\t1\t0\nB\t0\n", "finite"),
    ],
)
def test_a_broken_table_is_refused(text, cause):
    with pytest.raises(CogError, match=cause):
        parse_matrix(text, "table")


def test_a_matrix_must_fit_its_alphabet():
    with pytest.raises(CogError, match="shape"):
        Matrix.of(Alphabet.named("latin"), np.eye(3))


def test_an_unseen_bigram_is_the_mean_of_those_with_its_letter():
    known = Alphabet("latin-bigrams", ("^·A", "B·A", "A·B"))
    scores = np.array([[4.0, 2, -1], [2, 8, -3], [-1, -3, 6]])
    wider = Matrix(known, scores, np.array([0.0, -2, -5])).over(known.extended(["C·A", "A·Z"]))
    assert (wider.score("C·A", "A·B"), wider.score("C·A", "-")) == (-2, -1)
    assert (wider.score("C·A", "C·A"), wider.score("A·Z", "A·Z")) == (4, 5)
