import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage

from cogsuite import find
from tests.support import grouped, seeds


def random_scores(seed, size):
    upper = np.triu(np.random.default_rng(seed).beta(0.5, 0.7, (size, size)), 1)
    return (upper + upper.T + np.eye(size)).astype(np.float32)


scores = st.builds(random_scores, seeds, st.integers(2, 12))


@given(scores, st.sampled_from([("average", "average"), ("connected", "single")]))
def test_linkages_agree_with_scipy(table, names):
    merges = linkage(1 - table[np.triu_indices(len(table), 1)], names[1])
    found = find("clusterer", names[0])(table.copy(), 0.45)
    assert grouped(found) == grouped(fcluster(merges, 0.55, "distance"))


@given(scores)
def test_bcubed_makes_the_joins_that_trying_every_one_would(table):
    weight = (1 - 0.45**2) / 0.9

    def expected(sets):
        return sum(
            table[word, list(own)].sum() * (1 / len(own) + weight / table[word].sum())
            for own in sets
            for word in own
        )

    sets = grouped(np.arange(len(table)))
    while len(sets) > 1:
        pairs = list(itertools.combinations(sets, 2))
        best = max([sets, *(sets - {a, b} | {a | b} for a, b in pairs)], key=expected)
        if best == sets:
            mean, a, b = max((table[np.ix_(list(a), list(b))].mean(), a, b) for a, b in pairs)
            if mean <= (1 + 0.45) / 2:
                break
            best = sets - {a, b} | {a | b}
        sets = best
    assert grouped(find("clusterer", "bcubed")(table.copy(), 0.45)) == sets


@pytest.mark.parametrize("name", ["bcubed", "average", "connected"])
def test_forbidden_pairs_stay_apart(name):
    table = np.ones((6, 6), np.float32)
    table[0, 1] = table[1, 0] = -np.inf
    labels = find("clusterer", name)(table, 0.45)
    assert labels[0] != labels[1]
    assert len(set(labels)) == 2


@pytest.mark.parametrize("chance", [0.8, 0.99])
@pytest.mark.parametrize("size", [24, 600])
def test_a_large_set_does_not_fall_apart(chance, size):
    true = np.arange(size) < 0.9 * size
    table = np.where(true[:, None] == true, chance, 0.02).astype(np.float32)
    assert grouped(find("clusterer", "bcubed")(table, 0.45)) == grouped(true)
