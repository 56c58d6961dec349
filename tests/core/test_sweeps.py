import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from cogsuite import (
    KernelAligner,
    Ranking,
    Scoring,
    Word,
    Wordlist,
    evaluate_ranking,
    learn,
    paired_t_test,
    rank,
    sweep,
)


@given(st.lists(st.booleans(), min_size=1, max_size=40).filter(any))
def test_interpolated_precision_follows_its_definition(cognate):
    hits = np.cumsum(cognate)
    expected = [
        max(hit / place for place, hit in enumerate(hits, 1) if 10 * hit >= tenths * hits[-1])
        for tenths in range(11)
    ]
    words = Wordlist.of(
        Word(language, str(n), "a", cognate_set=f"{n}" if same else f"{n}{language}")
        for n, same in enumerate(cognate)
        for language in "AB"
    )
    places = np.arange(len(cognate))
    (pair,) = evaluate_ranking(words, [Ranking(2 * places, 2 * places + 1, -places, places + 1)])
    assert pair.curve.tolist() == expected


def test_a_sweep_gives_what_each_system_gives_alone(demo):
    model = learn(demo)
    scorings = [Scoring.of(model.at(n), "nw", s) for s in ("raw", "sim5") for n in (2, 5)]
    scorings.insert(1, Scoring.of(measure="dice"))
    result = sweep(demo, scorings)
    for scoring, row, summary in zip(scorings, result.precisions, result.summaries, strict=True):
        alone = [pair.average for pair in evaluate_ranking(demo, rank(demo, scoring))]
        assert row == pytest.approx(alone)
        kinds = statistics.mean, statistics.stdev, statistics.variance, statistics.median
        assert summary == pytest.approx([kind(alone) for kind in kinds])


def test_similarities_share_their_alignments(demo, install_plugin):
    made = []

    def counting(words, matrix):
        made.append(matrix)
        return KernelAligner(words, matrix)

    install_plugin(cog_aligners={"counting": counting})
    model = learn(demo)
    sweep(demo, [Scoring.of(model.at(n), "counting", f"sim{s}") for s in (1, 2, 3) for n in (4, 5)])
    assert len(made) == 2


def test_the_t_test_is_scipys():
    a, b = np.random.default_rng(0).random((2, 10))
    expected = stats.ttest_rel(a, b, alternative="greater")
    assert paired_t_test(a, b)[1:] == pytest.approx((expected.statistic, expected.pvalue))
    assert np.isnan(paired_t_test(a, a).p_value)
    assert np.isnan(paired_t_test(a[:1], b[:1]).p_value)
