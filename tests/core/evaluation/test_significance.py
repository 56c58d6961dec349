import numpy as np
import pytest
from scipy import stats

from cogsuite import (
    paired_t_test,
)


def test_the_t_test_is_scipys():
    a, b = np.random.default_rng(0).random((2, 10))
    expected = stats.ttest_rel(a, b, alternative="greater")
    assert paired_t_test(a, b)[1:] == pytest.approx((expected.statistic, expected.pvalue))
    assert np.isnan(paired_t_test(a, a).p_value)
    assert np.isnan(paired_t_test(a[:1], b[:1]).p_value)
