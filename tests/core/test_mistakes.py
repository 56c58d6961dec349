"""Results that are passed with the wrong words are refused, and never misread."""

import pytest

from cogsuite import (
    CogError,
    CognateSets,
    Scoring,
    align_sets,
    evaluate_ranking,
    infer_tree,
    rank,
    ranking_table,
)


@pytest.mark.parametrize("use", [ranking_table, evaluate_ranking])
def test_a_ranking_of_other_words(demo, use):
    ranked = rank(demo.select(["Polish", "Czech"]), Scoring.of(measure="nedit"))
    with pytest.raises(CogError, match="other words"):
        use(demo, ranked)


@pytest.mark.parametrize("use", [infer_tree, align_sets])
def test_sets_of_other_words(demo, use):
    with pytest.raises(CogError, match="other words"):
        use(demo, CognateSets.expert(demo.select(exclude="Czech")))
