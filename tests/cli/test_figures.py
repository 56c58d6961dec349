"""Networks, similarity tables, maps and dates, through to the store and the files."""

from pathlib import Path

import pytest

PLACES = "language,latitude,longitude,family\nEnglish,52,359,West\nDutch,52.4,4.9,West\n"
SUMMARY = """((English:1500,Dutch:1500)[&height_95%_HPD={1200,1900},posterior=0.9]:500,German:2000)
[&height_95%_HPD={1700,2600}];"""


def test_a_network_is_fitted_to_the_trees_distances(cog_small):
    scoring = "--sets", "expert", "--distance", "d1"
    splits = cog_small.rows("network", "small", *scoring, "--splits", "--plot", "net.svg")
    cog_small("tree", "small", *scoring)
    for a, b, distance in cog_small.sql("SELECT language_a, language_b, distance FROM distances"):
        parting = [s for s in splits if (a in s["languages"]) != (b in s["languages"])]
        assert sum(float(s["weight"]) for s in parting) == pytest.approx(distance, abs=1e-5)
    assert len(cog_small.sql("FROM splits")) == len(splits)
    assert len(cog_small.sql("FROM networks WHERE delta BETWEEN 0 AND 1")) == 4
    assert "Italian" in Path("net.svg").read_text()


def test_three_languages_have_a_network_but_no_scores(cog_small):
    rows = cog_small.rows("network", "small", "--measure", "nedit", "-x", "Dutch")
    assert [row["delta"] for row in rows] == [""] * 3
    assert cog_small.sql("SELECT count(*), count(delta) FROM networks") == [(3, 0)]


def test_similarity_follows_an_edit(cog_small):
    def counts():
        (row,) = cog_small.rows("similarity", "small", "-l", "German", "-l", "Dutch")
        return int(row["shared"]), int(row["compared"])

    shared, compared = counts()
    cog_small("judge", "small", "German:two", "--loan")
    assert counts() == (shared - 1, compared - 1)
    assert cog_small.sql("SELECT shared, compared FROM similarities") == [counts()]


def test_a_table_of_places_is_needed_once(cog_small):
    assert "no coordinates for English" in cog_small.error("map", "small")
    Path("places.csv").write_text(PLACES)
    assert "no meaning" in cog_small.error(
        "map", "small", "--coordinates", "places.csv", "-m", "zz"
    )
    cog_small("map", "small", "--coordinates", "places.csv", "-l", "Dutch")
    rows = cog_small.rows("map", "small", "-m", "two", "--plot", "two.svg")
    assert [(row["longitude"], row["form"]) for row in rows] == [("-1.0", "two"), ("4.9", "twee")]
    assert "Dutch: twee" in Path("two.svg").read_text()
    assert len(cog_small.sql("FROM maps WHERE meaning = 'two'")) == 2
    cog_small("map", "small", "--coordinates", "places.csv")
    assert len(cog_small.rows("judge", "small", "--list")) == 6


def test_groups_come_from_a_file_or_a_column(cog_small):
    assert "has a family" in cog_small.error(
        "network", "small", "--plot", "n.svg", "--groups", "family"
    )
    Path("places.csv").write_text(PLACES)
    Path("groups.csv").write_text("group,language\nAll,English\nAll,Dutch\nIsland,english\n")
    rows = cog_small.rows("map", "small", "--coordinates", "places.csv", "--groups", "groups.csv")
    assert [row["group"] for row in rows] == ["Island", "All"]


def test_dates_are_stored_and_keep_their_ages_for_some_languages(cog_small):
    Path("summary.tree").write_text(SUMMARY)
    cog_small("dates", "small", "summary.tree", "--plot", "dates.svg")
    sql = "SELECT age, low, high, posterior FROM dates WHERE size = 2"
    assert cog_small.sql(sql) == [(1500, 1200, 1900, 0.9)]
    assert "1,500 (0.90)" in Path("dates.svg").read_text()
    (row,) = cog_small.rows("dates", "small", "summary.tree", "-x", "Dutch")
    assert (row["age"], row["high"], row["languages"]) == ("2000.0", "2600.0", "English; German")


def test_a_contradictory_calibration_writes_no_analysis(cog_small):
    Path("ages.csv").write_text("languages,min,max\nEnglish;Dutch,1500,1800\nall,500,900\n")
    said = cog_small.error("export", "small", "dates.xml", "--calibrations", "ages.csv")
    assert "must be older than anything in it" in said and not Path("dates.xml").exists()


def test_a_tree_of_other_languages_cannot_order_a_table(cog_small):
    Path("other.csv").write_text("language,meaning,form\nA,dog,asu\nB,dog,aso\n")
    cog_small("ingest", "other.csv")
    cog_small("tree", "small", "--name", "t")
    assert "none of the selected" in cog_small.error("similarity", "other", "--tree", "t")


def test_a_networks_groups_are_cut_from_the_tree_of_its_own_distances(cog):
    # The coding pairs A with B, and the forms pair A with C.
    words = [("A", "pata", 1), ("B", "kumi", 1), ("C", "pata", 2), ("D", "kumi", 2)]
    lines = [f"{name}\tm{n}\t{form}\t{2 * n + k}\n" for name, form, k in words for n in range(9)]
    Path("crossed.tsv").write_text("DOCULECT\tCONCEPT\tFORM\tCOGID\n" + "".join(lines))
    cog("ingest", "crossed.tsv")
    how = "--measure", "nedit", "--assume-related", "--groups", 2
    cog("network", "crossed", *how, "--plot", "n.svg")
    figure = Path("n.svg").read_text("utf-8")
    assert "A, C" in figure and "A, B" not in figure
