import numpy as np
import pytest

from cogsuite import Scoring, combine, half_of, hold_out, learn, without_loans


def test_each_model_scores_only_the_other_half(demo):
    odd, even = (Scoring.of(learn(half_of(demo, half))) for half in ("odd", "even"))
    words, (joint,) = hold_out(demo, [odd, even])
    for meaning, scoring in ((0, even), (1, odd)):
        rows = np.flatnonzero(words.meaning == meaning)
        ours, expected = joint.prepare(words), scoring.prepare(words)
        assert ours.grid(rows, rows) == pytest.approx(expected.grid(rows, rows))
        assert ours.pairs(rows, rows[::-1]) == pytest.approx(expected.pairs(rows, rows[::-1]))
    assert hold_out(demo, [odd])[0].meanings == demo.meanings[1::2]


def test_loans_and_ccn_1_are_left_out(dyen, kessler):
    words = without_loans(combine([dyen, kessler.select(["Turkish"])]))
    forms = set(zip(words.language_names, words.form, strict=True))
    assert {("English ST", "HAND"), ("Turkish", "el")} <= forms
    assert not {("English ST", "FLOWER"), ("Turkish", "hayvan")} & forms
