"""A result is never reused silently once what made it has changed."""

from pathlib import Path

from tests.conftest import forget_plugins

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


def test_trees_and_models_know_their_matrix_file(cog_small):
    Path("m.tsv").write_text("asjp\ta\te\na\t2\t-1\ne\t-1\t2\n")
    cog_small("learn", "small", "--name", "seeded", "--seed-matrix", "m.tsv")
    cog_small("tree", "small", "--model", "m.tsv", "--name", "scored")
    cog_small("cluster", "small", "--model", "m.tsv")
    cog_small("cluster", "small", "--measure", "nedit", "-x", "Dutch")
    cog_small("tree", "small", "--sets", "inferred", "--name", "clustered")
    assert "has changed" not in cog_small("compare", "scored", "scored").stderr

    Path("m.tsv").write_text("asjp\ta\te\na\t2\t1\ne\t1\t2\n")
    for line in (
        "export small a.nwk --tree scored",
        "export small a.phy --tree clustered",
        "rank small --model seeded",
    ):
        assert "The model file m.tsv has changed" in cog_small(*line.split()).stderr
    Path("m.tsv").unlink()
    assert "m.tsv has changed or moved" in cog_small("compare", "scored", "scored").stderr


PLUGIN = """
from cogsuite import hookimpl
from cogsuite_plugins import learners, measures

@hookimpl
def cog_measures():
    return {"mine": measures.cog_measures()["nedit"]}

@hookimpl
def cog_learners():
    return {"mine": learners.cog_learners()["pmi"]}
"""


def test_so_does_another_version_of_a_plugin(cog_small, install_package):
    install_package("own", PLUGIN)
    cog_small(*LEARN, "mine")
    cog_small("cluster", "small", "--measure", "mine")
    cog_small("tree", "small", "--sets", "inferred", "--name", "t")
    assert "has changed" not in cog_small("compare", "t", "t").stderr

    about = Path("site-packages/own-1.0.dist-info/METADATA")
    about.write_text(about.read_text().replace("Version: 1.0", "Version: 2.0"))
    forget_plugins()
    for line in (["compare", "t", "t"], ["rank", "small", "--model", "m"], ALIGN):
        assert "mine has changed from own 1.0 to own 2.0" in cog_small(*line).stderr
    assert "has changed" not in cog_small(*ALIGN).stderr
