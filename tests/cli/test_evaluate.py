import json
import statistics
from pathlib import Path

import pytest

from tests.support import shared

THREE = ["-l", "English", "-l", "German", "-l", "Dutch"]


def test_one_system_has_a_row_per_language_pair_and_a_summary(cog_demo):
    rows = cog_demo.rows("evaluate", "demo", "--measure", "nedit", *THREE, "--plot", "new/p.svg")
    figures = [float(row["average_precision"]) for row in rows]
    assert [r["language_a"] for r in rows[3:]] == [
        "mean",
        "standard_deviation",
        "variance",
        "median",
    ]
    assert figures[3] == pytest.approx(statistics.mean(figures[:3]))
    assert cog_demo.sql("SELECT value FROM evaluations WHERE subject = 'mean'") == [(figures[3],)]
    assert "English – German" in Path("new/p.svg").read_text()


def test_a_sweep_over_levels_aligners_similarities_and_measures(cog_demo):
    cog_demo("learn", "demo", "--name", "m")
    line = ["evaluate", "demo", *THREE, "--model", "m:3-5", "--aligner", "all"]
    line += ["--similarity", "all", "--measure", "dice"]
    rows = json.loads(cog_demo(*line, "--plot", "p.svg", "--format", "json").stdout)
    assert len(rows) == 3 * 2 * 10 + 1
    assert {row["level"] for row in rows} == {3, 4, 5, None}
    assert max(rows, key=lambda row: row["mean"])["p_value"] is None
    assert "Level" in Path("p.svg").read_text()
    assert len(cog_demo(*line).stdout.splitlines()) == 2 + 3 * 2 + 1


def test_t_tests_put_the_better_system_first(cog_demo):
    line = "evaluate demo --measure truncation --measure nedit --show tests"
    (row,) = cog_demo.rows(*line.split())
    assert (row["system_a"], row["system_b"]) == ("nedit", "truncation")
    assert float(row["p_value"]) < 0.001


def test_stored_sets_are_scored_unless_a_scoring_is_named(cog_demo):
    cog_demo("cluster", "demo", "--measure", "nedit", "--threshold", "2")
    assert "sets of `cog cluster`" in cog_demo("evaluate", "demo").stderr
    (alone,) = cog_demo.rows("evaluate", "demo")
    assert float(alone["precision"]) == 1
    assert "average_precision" in cog_demo.rows("evaluate", "demo", "--measure", "nedit")[0]
    (joined,) = cog_demo.rows("evaluate", "demo", "--measure", "nedit", "--threshold", "0.4")
    assert float(joined["recall"]) > float(alone["recall"])
    assert cog_demo.sql("SELECT count(*) FROM evaluations WHERE measure = 'recall'") == [(2,)]


def test_scoring_another_threshold_leaves_the_users_clustering(cog_demo):
    cog_demo("cluster", "demo", "--measure", "nedit", "--threshold", "2")
    (joined,) = cog_demo.rows("evaluate", "demo", "--measure", "nedit", "--threshold", "0.4")
    (alone,) = cog_demo.rows("evaluate", "demo")
    assert float(joined["precision"]) < float(alone["precision"]) == 1


def test_alignments_are_scored(cog):
    cog("ingest", shared("data/bdpa/phonalign_1.msa"), "--name", "a")
    (row,) = cog.rows("evaluate", "a", "--what", "alignments")
    assert (row["sets"], float(row["column_score"]) > 0.5) == ("1", True)


def test_data_that_does_not_suit_is_named(cog):
    Path("plain.csv").write_text("DOCULECT,CONCEPT,FORM\nA,x,hand\nB,x,hant\n")
    Path("coded.csv").write_text("DOCULECT,CONCEPT,FORM,COGID\nA,x,hand,1\nB,x,hant,1\n")
    for name in ("plain.csv", "coded.csv"):
        cog("ingest", name)
    for what in ("rankings", "sets"):
        assert "needs expert cognate coding" in cog.error("evaluate", "plain", "--what", what)
    assert "in spelling" in cog.error("evaluate", "coded", "--measure", "aline")
    assert "Left out: aline" in cog("evaluate", "coded", "--measure", "all").stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--plot taken.png", "exists already"),
        ("--plot p.gif", ".png, .svg or .pdf"),
        ("--plot taken.png/p.png", "cannot write"),
        ("--show tests", "two or more systems"),
        ("--model lim:1-3", "no level"),
        ("--measure nedit --aligner nw", "works alone"),
        ("--what sets --plot p.png", "for scoring rankings"),
        ("--what sets --measure nedit --measure dice", "one way at a time"),
        ("--measure nedit --letters 3", "no option of the measure nedit"),
    ],
)
def test_a_mistake_is_named(cog_demo, options, cause):
    Path("taken.png").write_text("mine")
    assert cause in cog_demo.error("evaluate", "demo", *options.split())
    assert Path("taken.png").read_text() == "mine"
