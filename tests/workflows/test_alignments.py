from pathlib import Path

import pytest

from cogsuite import CogError
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.steps.alignments import evaluate_alignments


@pytest.fixture
def aligned(cog):
    """The experts aligned "hand" as no program would."""
    Path("sets").mkdir()
    Path("sets/1.msa").write_text("X\nhand\nAa\th\ta\t-\t-\nBb\t-\t-\th\ta\nCc\th\ta\t-\t-\n")
    Path("sets/2.msa").write_text("X\nfoot\nAa\tf\tu\tt\nBb\tf\tu\t-\n")
    cog("ingest", "sets")
    return cog


def rows_of(cog, source=None, **choice):
    session = Session(cog.store, "sets", **choice)
    return session.analysis(source).alignments.rows().tolist()


def test_the_files_alignments_are_kept_for_its_own_sets_only(aligned):
    assert rows_of(aligned)[:2] == ["h a - -", "- - h a"]
    assert rows_of(aligned, "inferred")[:2] == ["h a", "h a"]


def test_columns_that_a_selection_leaves_empty_are_dropped(aligned):
    assert rows_of(aligned, exclude=["Bb"])[:2] == ["h a", "h a"]


def test_a_set_that_loses_a_word_keeps_the_files_alignment_of_the_rest(aligned):
    aligned("judge", "sets", "3", "--apart")
    assert rows_of(aligned) == ["h a - -", "- - h a", "h a", "f u t", "f u -"]


def test_the_command_computes_only_if_a_method_is_named(aligned):
    assert aligned.rows("align", "sets")[0]["alignment"] == "h a - -"
    assert [row["alignment"] for row in aligned.rows("align", "sets", "--method", "profile")][
        :3
    ] == ["h a"] * 3


def test_evaluation_averages_over_sets(aligned):
    assert evaluate_alignments(Session(aligned.store, "sets").wordlist) == (0.5, 0.5, 2)


def test_evaluation_needs_expert_alignments(cog_demo):
    with pytest.raises(CogError, match="demo has none"):
        evaluate_alignments(Session(cog_demo.store, "demo").wordlist)
