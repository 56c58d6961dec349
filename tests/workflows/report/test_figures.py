import sys

import pytest

import cogsuite
from cogsuite.workflows.report import figures


@pytest.mark.parametrize("failing", [False, True])
def test_a_second_process_draws_the_same_figures_or_else_this_one_does(demo, monkeypatch, failing):
    phylogeny = cogsuite.infer_tree(demo, cogsuite.CognateSets.expert(demo))
    expected = figures.figures_of(phylogeny)
    monkeypatch.setenv("COG_THREADS", "2")
    monkeypatch.delitem(sys.modules, "matplotlib")
    monkeypatch.setattr(figures, "figures_of", lambda _: "drawn here")
    if failing:
        monkeypatch.setenv("MPLBACKEND", "nonesuch")
    with figures.drawing() as draw:
        assert draw(phylogeny)() == ("drawn here" if failing else expected)
