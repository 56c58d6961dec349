"""Exports as people really edit them, over several rounds."""

import shutil
from pathlib import Path

import pytest

from tests.cli.rounds.steps import now, read_back
from tests.cli.test_judge_from import edit, exported, partition, rows_of, save


def test_a_languages_details_are_taken_from_any_of_its_rows(mine, theirs):
    edit("out.tsv", FAMILY={"4": "North"}, LATITUDE={"2": "52,5", "3": "far"}, ANCESTOR={"9": "x"})
    assert "Did not take the latitude of C mano" in read_back(mine)
    exported(mine, "w")
    assert "Did not" not in read_back(theirs)
    rows = now(theirs)
    assert [rows[word]["FAMILY"] for word in "123"] == ["North", "West", "South"]
    assert (rows["5"]["LATITUDE"], rows["3"]["ANCESTOR"]) == ("52.5", "true")


def test_an_old_copy_takes_back_no_detail_of_a_language(mine):
    shutil.copy("out.tsv", "old.tsv")
    edit("out.tsv", FAMILY={"4": "North"})
    read_back(mine)
    assert "Did not take the family of A" in mine("judge", "w", "--from", "old.tsv").stderr
    assert now(mine)["1"]["FAMILY"] == "North"


def test_what_no_edit_can_keep_is_named_and_moves_no_word(mine):
    before = now(mine)
    edit(
        "out.tsv",
        COGID={"2": "1?", "5": "4, 3"},
        CONCEPTICON_ID={"1": "1277"},
        ALIGNMENT={"3": "m a n ( o )"},
        ETYMOLOGY={"3": "from Latin"},
    )
    said = read_back(mine)
    for cell in ("doubt of B", "cognate set of B", "Concepticon id of A", "brackets", "ETYMOLOGY"):
        assert cell in said
    assert now(mine) == before


@pytest.mark.parametrize("name", ["out.tsv", "out.csv"])
def test_a_deleted_column_says_nothing(mine, name):
    mine("judge", "w", "5", "--note", "hi", "--proto-form", "*k", "--donor", "Q", "--form", "Hund")
    before = now(mine)
    mine("export", "w", name, "--replace")
    delimiter = "\t" if name == "out.tsv" else ","
    lines = [line.split(delimiter) for line in Path(name).read_text("utf-8").splitlines()]
    names = {"id", "word_id", "doculect", "language", "concept", "meaning", "ipa", "segments"}
    names |= {"as_exported", "cogids", "morpheme_sets"}
    kept = [place for place, heading in enumerate(lines[0]) if heading.lower() in names]
    Path(name).write_text("\n".join(",".join(line[n] for n in kept) for line in lines), "utf-8")
    assert mine("judge", "w", "--from", name).stderr == "Recorded 0 edits.\n"
    assert now(mine) == before


def test_columns_that_were_sorted_without_the_others_are_refused(mine):
    rows = rows_of("out.tsv")
    marks = [rows[word]["AS_EXPORTED"] for word in reversed(rows)]
    edit("out.tsv", AS_EXPORTED=dict(zip(rows, marks, strict=True)))
    assert "only some columns are sorted" in mine.error("judge", "w", "--from", "out.tsv")


def test_rows_that_were_copied_or_typed_can_be_mended_in_the_next_round(mine):
    rows = rows_of("out.tsv")
    rows["copy"] = rows["3"] | {"FORM": "palma"}
    rows["new"] = {"DOCULECT": "D", "CONCEPT": "hand", "FORM": "man", "COGID": "2"}
    save("out.tsv", rows)
    read_back(mine)
    del rows["7"]
    rows["copy"]["FORM"], rows["new"]["FORM"] = "palme", "main"
    save("out.tsv", rows)
    read_back(mine, "--remove-missing")
    rows = now(mine).values()
    assert [row["FORM"] for row in rows if row["COGID"] == "2"] == ["mano", "palme", "main"]
    assert len(rows) == 10


def test_a_language_is_renamed_though_one_of_its_rows_is_deleted(mine):
    edit("out.tsv", DOCULECT=dict.fromkeys("147", "Z"))
    save("out.tsv", {word: row for word, row in rows_of("out.tsv").items() if word != "7"})
    assert "no row for A tu" in read_back(mine)
    assert now(mine)["7"]["DOCULECT"] == "Z"


def test_a_morpheme_moves_alone_though_its_set_has_the_number_of_its_words(mine):
    before = partition(rows_of("out.tsv"))
    edit("out.tsv", COGIDS={"2": "5"})
    assert "Did not" not in read_back(mine)
    assert partition(rows := now(mine)) == before and rows["2"]["COGIDS"] == "5"


def test_a_word_with_a_new_language_and_form_is_found_in_another_store(mine, theirs):
    mine("judge", "w", "--rename-language", "A", "Z")
    mine("judge", "w", "4", "--form", "hound")
    exported(mine, "w")
    read_back(theirs)
    assert [row["FORM"] for row in now(theirs).values()] == [r["FORM"] for r in now(mine).values()]


def test_a_set_that_is_renumbered_into_another_fills_its_gaps_and_the_rest_is_named(mine):
    mine("judge", "w", "1", "--proto-form", "*a", "--set-note", "first")
    mine("judge", "w", "3", "--proto-form", "*b")
    exported(mine, "w")
    edit("out.tsv", COGID={"1": "2", "2": "2"})
    assert "Did not take the proto form of A hand (1), B hant (2)" in read_back(mine)
    assert [now(mine)["3"][name] for name in ("PROTO_FORM", "SET_NOTE")] == ["*b", "first"]


def test_the_na_that_r_writes_in_empty_cells_is_no_edit(mine):
    mine("judge", "w", "3", "--segments", "m a n + o", "--note", "hi", "--proto-form", "*m")
    mine("judge", "w", "3@2", "--affix")
    mine("judge", "w", "5", "--donor", "Q", "--certainty", "0.5")
    rows = exported(mine, "w")
    rows["4"]["COGID"] = "4"
    save("out.tsv", {w: {k: cell or "NA" for k, cell in row.items()} for w, row in rows.items()})
    assert read_back(mine) == "Recorded 1 edit.\n"
    exported(mine, "w")
    edit("out.tsv", NOTE={"1": "NA"})
    read_back(mine)
    assert now(mine)["1"]["NOTE"] == "NA"


def test_a_cell_that_cannot_be_read_takes_nothing_away(mine):
    mine("judge", "w", "5", "--donor", "Q", "--certainty", "0.5")
    before = exported(mine, "w")
    cells = {"FORM": {"1": "#NAME?"}, "COGID": {"2": "#REF!"}, "LOAN_CERTAINTY": {"5": "so-so"}}
    edit("out.tsv", **cells, MORPHEME_ROLES={"3": "root affix"})
    assert read_back(mine).count("Did not take") == 4
    assert now(mine) == before


def test_an_affix_stays_when_another_boundary_is_typed(mine):
    mine("judge", "w", "3", "--segments", "m a n + o")
    mine("judge", "w", "3@2", "--affix")
    exported(mine, "w")
    edit("out.tsv", TOKENS={"3": "m a + n + o"})
    assert "Did not" not in read_back(mine)
    assert now(mine)["3"]["MORPHEME_ROLES"] == "root root affix"


def test_an_invisible_mark_that_reading_drops_is_no_edit(mine):
    mine("judge", "w", "1", "--note", "لال\u200e / lal", "--set-note", "لال\u200e / lal")
    exported(mine, "w")
    assert read_back(mine) == "Recorded 0 edits.\n"


def test_a_new_row_may_have_the_id_of_a_word_that_was_removed(mine):
    mine("judge", "w", "9", "--remove")
    rows = exported(mine, "w")
    rows["9"] = {"ID": "9", "DOCULECT": "C", "CONCEPT": "hand", "FORM": "palma", "COGID": "2"}
    save("out.tsv", rows)
    read_back(mine)
    sets = {row["FORM"]: row["COGID"] for row in now(mine).values()}
    assert "due" not in sets and sets["palma"] == sets["mano"]


def test_a_copied_row_gives_its_family_only_to_a_new_language(mine):
    rows = rows_of("out.tsv")
    rows["old"] = rows["1"] | {"DOCULECT": "C", "FORM": "palma"}
    rows["new"] = rows["1"] | {"DOCULECT": "D", "FORM": "hond"}
    save("out.tsv", rows)
    read_back(mine)
    families = {row["FORM"]: row["FAMILY"] for row in now(mine).values()}
    assert (families["mano"], families["palma"], families["hond"]) == ("South", "South", "West")
