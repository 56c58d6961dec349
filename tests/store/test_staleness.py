"""A result is never reused silently once what made it has changed."""

from pathlib import Path

LEARN = "learn", "small", "--name", "m", "--replace", "--learner"
ALIGN = "align", "small", "--sets", "inferred"


def stale(cog):
    return {kind for (kind,) in cog.sql("SELECT kind FROM results WHERE stale")}


def test_a_replaced_model_makes_all_that_rests_on_it_stale(cog_small):
    cog_small(*LEARN, "pam")
    cog_small("rank", "small", "--model", "m:3")
    cog_small("cluster", "small", "--model", "m")
    cog_small("tree", "small", "--sets", "inferred", "--name", "t")
    cog_small(*LEARN, "pam")
    assert stale(cog_small) == set()

    cog_small(*LEARN, "pmi")
    assert stale(cog_small) == {"ranking", "clustering", "tree"}
    assert "have since changed" in cog_small("compare", "t", "t").stderr
    assert "The model m has changed" in cog_small(*ALIGN).stderr
    newest = "SELECT kind, stale FROM results ORDER BY result DESC LIMIT 2"
    assert cog_small.sql(newest) == [("alignment", False), ("clustering", False)]

    cog_small("drop", "m")
    assert "its model m is gone" in cog_small(*ALIGN).stderr


def test_so_does_an_edited_matrix_file(cog_small):
    Path("m.tsv").write_text("asjp\ta\te\na\t2\t-1\ne\t-1\t2\n")
    cog_small("cluster", "small", "--model", "m.tsv")
    assert "clustered again" not in cog_small(*ALIGN).stderr
    Path("m.tsv").write_text("asjp\ta\te\na\t2\t1\ne\t1\t2\n")
    assert "The model m.tsv has changed" in cog_small(*ALIGN).stderr
