from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from cogsuite import CogError, CognateSets, cluster, find, parse_dated_tree, write
from cogsuite.dates.calibrations import parse_calibrations
from cogsuite.dates.first_tree import starting_tree
from tests.strangers import families
from tests.support import run_program

HEADER = "name,languages,min,max,distribution\n"
GROUPS = """Romance,French; Italian; Spanish,1600,2000,normal
Slavic,Polish;Czech,1000,1200
Germanic,English;German;Dutch,,
"""
ANCIENT = ",Dutch,300,500\n,Czech,200,200\n"
SUMMARY = """#NEXUS
Begin trees; Translate 1 Old_English, 2 Dutch, 3 Czech;
tree TREE1 = ((1[&height_95%_HPD={900.0,1.1E3}]:1000,2[&height=0.0]:2000)
[&length_95%_HPD={7,8},height_95%_HPD={1500.5,2500},posterior=0.8]:3000,3:5000.000001)
[&CAheight_95%_HPD={4000,6500},height_95%_HPD={1,2},posterior=1.0]:0.0;
End;"""


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("G,English;German,2000,1000", "line 2: G cannot be at least 2000 and at most 1000"),
        ("G,English;German,-500,100", "years before the present"),
        ("G,English;German,500,500", "needs a range"),
        ("G,English;German,5 ka,900", "not a number"),
        ("G,English;Germen,500,900", 'line 2: no language "Germen".*Did you mean "German"'),
        ("G,English;German,500,900,gamma", "uniform or normal"),
        ("G,English;German,500,900\nH,German;Dutch,1,2", "both the group G and the group H"),
        ("G,English;German,500,900\nH,German;English,950,999", "G is given twice"),
        ("G,English;German,1500,1900\nH,all,500,900", "G is 1500 to 1900 years old, but belongs"),
        ("G,English;German,500,900\n,German,900,900", "German is 900 years old, but belongs to G"),
        ("G,English;German,500,", "nothing sets the clock"),
        (",English,500,", "needs a max"),
    ],
)
def test_a_calibration_that_cannot_hold_is_refused(demo, rows, cause):
    with pytest.raises(CogError, match=cause):
        parse_calibrations(HEADER + rows, demo)


def test_the_first_tree_keeps_to_every_calibration(demo):
    calibrations = parse_calibrations(f"{HEADER}{GROUPS}{ANCIENT},all,1650,1700", demo)
    tree = starting_tree(CognateSets.expert(demo), calibrations)
    ages = {tree.clade(n): tree.depths.max() - tree.depths[n] for n in range(len(tree))}
    assert (tree.lengths[:-1] > 0).all() and len(tree) == 23
    assert frozenset(["German", "Dutch"]) in ages
    for each in calibrations:
        assert each.youngest - 1e-9 <= ages[each.languages] <= each.oldest + 1e-9


def test_strangers_have_no_root_to_date():
    words = families(A=2, B=2)
    with pytest.raises(CogError, match=r"no common ancestor to date.*\(A0, A1\)"):
        starting_tree(cluster(words), parse_calibrations('languages,min,max\n"A0, A1",5,9', words))


def test_a_summary_tree_has_ages_intervals_and_the_users_names():
    table = parse_dated_tree(SUMMARY, ["Czech", "Dutch", "Old English"]).ages_table()
    assert table["languages"].tolist()[1:] == ["Dutch; Old English", "Old English"]
    found = np.column_stack([table[name] for name in ("age", "low", "high", "posterior")])
    expected = [[5000, 4000, 6500, np.nan], [2000, 1500.5, 2500, 0.8], [1000, 900, 1100, np.nan]]
    assert found == pytest.approx(np.array(expected), nan_ok=True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("((A:1,B:1):1,C:2);((A:1,C:1):1,B:2);", "TreeAnnotator"),
        ("((A,B),C);", "no ages"),
        ("((X:1,Y:1):1,Z:2);", "of other languages"),
    ],
)
def test_what_is_no_summary_of_these_languages_is_refused(text, cause):
    with pytest.raises(CogError, match=cause):
        parse_dated_tree(text, "ABC")


@pytest.mark.parametrize("ancient", ["", ANCIENT], ids=["living", "ancient"])
def test_beast_runs_the_analysis_and_its_summary_reads_back(demo, tmp_path, monkeypatch, ancient):
    monkeypatch.chdir(tmp_path)
    Path("ages.csv").write_text(HEADER + GROUPS + ancient)
    words = demo.take(demo.meaning < 12).select(exclude=["Swedish", "Romanian"])
    writer = find("writer", "beast-xml").using(calibrations="ages.csv", steps=1500)
    write(CognateSets.expert(words), "dates.xml", writer)
    analysis = ElementTree.parse("dates.xml")
    rows = [sequence.get("value") for sequence in analysis.iter("sequence")]
    starts = [part.get("filter") for part in analysis.iterfind(".//data[@ascertained='true']")]
    assert len(starts) == 12
    assert {row[int(start.split("-")[0]) - 1] for row in rows for start in starts} <= {"0", "?"}
    run_program("beast2-mcmc", "-java", "-seed", "1", "dates.xml")
    run_program("treeannotator2", "-burnin", "50", "dates.trees", "summary.tree")
    dated = parse_dated_tree(Path("summary.tree").read_text(), words.languages)
    found = {names: row for *row, _, names in zip(*dated.ages_table().values(), strict=True)}
    age, low, high, posterior = found["Czech; Polish"]
    assert 1000 <= low < age < high <= 1200 and posterior == 1
    assert 1400 < found["French; Italian; Spanish"][0] < 2200
    if ancient:
        assert found["Czech"][0] == pytest.approx(200) and 300 < found["Dutch"][0] < 500
    else:
        assert (dated.ages[: len(words.languages)] == 0).all()
