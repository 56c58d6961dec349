from pathlib import Path

import pytest

GROUPS = "group\tlanguage\nIberian\tSpanish\nIberian\tPortuguese\nOdd\tFrench\nOdd\tDutch\n"


def test_a_stored_tree_against_its_own_file(cog_demo):
    Path("t.nex").write_text(cog_demo("tree", "demo", "--name", "t", "--format", "nexus").stdout)
    (row,) = cog_demo.rows("compare", "t", "t.nex")
    assert (row["robinson_foulds"], row["generalized_quartet_distance"]) == ("0", "0.0")
    assert row["found"] == row["groups"] == "9"
    stored = "SELECT dataset, value FROM evaluations WHERE measure = 'found' AND subject = 't.nex'"
    assert cog_demo.sql(stored) == [("demo", 9)]


def test_a_file_against_a_table_of_groups(cog):
    Path("t.nwk").write_text("(((Spanish,Portuguese),French),(Dutch,German));")
    Path("g.tsv").write_text(GROUPS)
    rows = cog.rows("compare", "t.nwk", "g.tsv", "--groups")
    assert {r["group"]: r["verdict"] for r in rows} == {"Iberian": "found", "Odd": "contradicted"}
    assert cog.rows("compare", "t.nwk", "g.tsv")[0]["contradicted_groups"] == "Odd"
    assert "Odd" in cog("compare", "t.nwk", "g.tsv").stdout
    assert "tree first" in cog.error("compare", "g.tsv", "t.nwk")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, 'no stored tree or file "other"'),
        (b"((A,B),(C", "not a Newick or NEXUS tree"),
        (b"((W,X),(Y,Z));", "0 languages in common"),
        (b"((A,B),(B,D));", "several tips named B."),
        (b"", "neither"),
        (b"group,language\nx,A\ny\n", "line 3"),
        (b"group,language\nx,A\n", "no group"),
        (b"(\xe9,B);", "not UTF-8"),
    ],
)
def test_a_bad_reference_is_named(cog, content, cause):
    Path("t.nwk").write_text("((A,B),(C,D));")
    if content is not None:
        Path("other").write_bytes(content)
    assert cause in cog.error("compare", "t.nwk", "other")
