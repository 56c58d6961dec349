"""`cog reconstruct` and `cog predict`."""

from pathlib import Path

import pytest

from tests.core.reconstruction.families import CHANGES, ROOTS, reflex


def ingest(cog, name, rows):
    lines = ["DOCULECT\tCONCEPT\tTOKENS\tCOGID"]
    lines += [f"{own}\tm{label}\t{' '.join(form)}\t{label}" for own, form, label in rows]
    Path(f"{name}.tsv").write_text("\n".join(lines), "utf-8")
    cog("ingest", f"{name}.tsv", "--classes", "global")


def daughters(numbers, languages=CHANGES):
    return [(own, reflex(ROOTS[n], own), n + 1) for n in numbers for own in languages]


def forms(rows):
    return {row["cognate_set"]: row["segments"].replace(" ", "") for row in rows}


@pytest.fixture
def family(cog):
    old = [("Old", ROOTS[n].replace("n", "ŋ"), n + 1) for n in range(20)]
    ingest(cog, "family", [*daughters(range(40)), *old])
    return cog


def test_an_ancestor_is_named_or_marked_and_the_result_is_stored(family):
    right = {str(n + 1): ROOTS[n].replace("n", "ŋ") for n in range(40)}
    rows = family.rows("reconstruct", "family", "--ancestor", "Old")
    assert forms(rows) == right
    assert [row["decided_by"] for row in rows] == ["source"] * 20 + ["machine"] * 20
    stored = family.sql("SELECT cognate_set, replace(segments, ' ', '') FROM proto_forms")
    assert dict(stored) == right
    family("judge", "family", "--ancestor", "Old")
    assert family.sql("SELECT stale FROM results WHERE kind = 'reconstruction'") == [(True,)]
    assert forms(family.rows("reconstruct", "family")) == right


def test_a_named_ancestor_joins_the_selected_languages(family):
    rows = family.rows("reconstruct", "family", "-l", "East", "-l", "West", "--ancestor", "Old")
    assert {row["words"] for row in rows} == {"2"}
    assert "ŋ" in "".join(row["segments"] for row in rows[20:])


def test_the_users_form_is_the_familys_and_not_a_subgroups(family):
    family("judge", "family", "North:m3", "--proto-form", "*ʔuʔu")
    whole, part = (
        family.rows("reconstruct", "family", "-m", "m3", *more)[0]
        for more in (["-x", "Old"], ["-l", "East", "-l", "West"])
    )
    assert (whole["segments"], whole["decided_by"], whole["confidence"]) == (
        "ʔ u ʔ u",
        "user",
        "1.0",
    )
    assert (part["decided_by"], "ʔ" in part["segments"]) == ("machine", False)


def test_a_patterns_proto_sound_reaches_every_form_until_it_is_undone(family):
    def counts():
        rows = family.rows("reconstruct", "family", "-x", "Old", "--inventory")
        return {row["sound"]: int(row["count"]) for row in rows}

    before = counts()
    family("judge", "family", "--proto-sound", "north=t, East=k", "*c")
    assert counts()["c"] == before["t"] == "".join(ROOTS[:40]).count("t")
    patterns = family.rows("reconstruct", "family", "-x", "Old", "--patterns")
    assert [(r["North"], r["East"]) for r in patterns if r["proto_sound"] == "c"] == [("t", "k")]
    family("judge", "family", "--undo", "last")
    assert counts() == before


def test_loans_and_affixes_stay_out(cog):
    rows = [("A", "tama+ni", 1), ("B", "tama+ni", 1), ("A", "pulo", 2), ("B", "kisa", 2)]
    ingest(cog, "pair", rows)
    cog("judge", "pair", "B:m2", "--loan")
    cog("judge", "pair", "A:m1@2", "B:m1@2", "--affix")
    assert forms(cog.rows("reconstruct", "pair")) == {"1": "tama", "2": "pulo"}


def test_another_datasets_sets_are_filled_under_the_labels_of_its_file(family):
    witnesses = daughters([100, 101], ["East", "South", "West"])
    ingest(family, "test", [(own, form, 7 if n == 101 else -7) for own, form, n in witnesses])
    rows = family.rows("predict", "family", "--target", "North", "--for", "test")
    assert forms(rows) == {"7": reflex(ROOTS[100], "North"), "-7": reflex(ROOTS[101], "North")}
    stale = "SELECT stale FROM results WHERE kind = 'prediction'"
    assert (family.sql("SELECT count(*) FROM predictions"), family.sql(stale)) == (
        [(2,)],
        [(False,)],
    )
    family("judge", "test", "East:m7", "--form", "a")
    assert family.sql(stale) == [(True,)]


def test_unrelated_lists_get_a_warning(cog):
    ingest(cog, "apart", [("AB"[n % 2], root, n + 1) for n, root in enumerate(ROOTS[:20])])
    assert "Nothing shows a common ancestor" in cog("reconstruct", "apart").stderr
    assert "are guesses" in cog("predict", "apart").stderr
    assert cog.rows("predict", "apart", "--irregular") == []


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("reconstruct family -l North", "at least 2 languages"),
        ("reconstruct family -l North --ancestor Old", "besides the ancestor"),
        ("reconstruct family --ancestor Olde", 'Did you mean "Old"'),
        ("reconstruct family --weights family.tsv", "not a file of networks"),
        ("predict family --target Nort", 'Did you mean "North"'),
        ("predict family --for family --irregular", "Leave out --for"),
        ("judge family --proto-sound t:k t", "no correspondence pattern"),
        ("judge family --proto-sound North=t,Eastt=k t", 'Did you mean "East"'),
    ],
)
def test_mistakes_are_explained(family, line, message):
    assert message in family.error(*line.split())


def test_an_irregular_word_is_listed_under_its_own_meaning(cog):
    ingest(cog, "family", [*daughters(range(1, 40)), *daughters([0], ["North", "East"])])
    with Path("family.tsv").open("a", encoding="utf-8") as file:
        file.write("\nWest\tshifted\tz u z u\t1")
    cog("ingest", "family.tsv", "--replace")
    rows = cog.rows("predict", "family", "--irregular", "-m", "shifted")
    assert [(row["language"], row["attested_meaning"]) for row in rows] == [("West", "shifted")]
