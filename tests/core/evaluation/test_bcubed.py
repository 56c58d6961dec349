import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogsuite.evaluation.bcubed import bcubed


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1))
def test_bcubed_follows_its_definition(items):
    precision, recall = (
        np.mean([items.count(item) / sum(o[side] == item[side] for o in items) for item in items])
        for side in (0, 1)
    )
    assert bcubed(*np.array(items).T)[:2] == pytest.approx((precision, recall))
