"""Edits that arrive in a file: an edited export, or a log."""

import csv
import shutil
from pathlib import Path

import pytest

from tests.conftest import Cog

SUN = "ID\tDOCULECT\tCONCEPT\tTOKENS\n" + "".join(
    f"{n}\t{language}\tsun\t{first} ¹ + v a n ¹\n"
    for n, (language, first) in enumerate(
        {"A": "d a", "B": "l a", "C": "l a m", "D": "l ə"}.items(), 1
    )
)


def rows_of(path):
    with Path(path).open(encoding="utf-8") as file:
        return {row["ID"]: row for row in csv.DictReader(file, delimiter="\t")}


def save(path, rows):
    columns = list(dict.fromkeys(name for row in rows.values() for name in row))
    lines = [columns, *([row.get(name, "") for name in columns] for row in rows.values())]
    Path(path).write_text("".join("\t".join(line) + "\n" for line in lines), "utf-8")


def edit(path, **cells):
    """`edit(path, COGID={"3": "7"})` types into some cells."""
    rows = rows_of(path)
    for column, values in cells.items():
        for word, value in values.items():
            rows[word][column] = value
    save(path, rows)


def partition(rows):
    labels = {word: row["COGID"].lstrip("-") for word, row in rows.items()}
    return {frozenset(w for w in labels if labels[w] == label) for label in labels.values()}


def exported(cog, dataset, *options, name="out.tsv"):
    cog("export", dataset, name, "--replace", *options)
    return rows_of(name)


@pytest.fixture
def sun(cog):
    Path("sun.tsv").write_text(SUN, "utf-8")
    cog("ingest", "sun.tsv")
    cog("cluster", "sun")
    exported(cog, "sun")
    return cog


@pytest.fixture
def colleague(cog_small, tmp_path):
    shutil.copy(cog_small.store.path, tmp_path / "theirs.duckdb")
    return Cog(tmp_path / "theirs.duckdb")


@pytest.mark.parametrize("view", [[], ["--sets", "inferred"]])
def test_after_each_round_the_sets_are_those_of_the_last_file(cog_small, view):
    for word, other in [("206", "193"), ("205", None), ("193", "207"), ("206", "205")]:
        rows = exported(cog_small, "small", *view)
        edit("out.tsv", COGID={word: rows[other]["COGID"] if other else "9999"})
        said = cog_small("judge", "small", "--from", "out.tsv").stderr
        assert "Did not take" not in said
        assert partition(exported(cog_small, "small", *view, name="now.tsv")) == partition(
            rows_of("out.tsv")
        )


def test_a_right_fix_to_inferred_sets_leaves_the_sources_sets_alone(cog):
    lines = zip("ABCDE", ["mata"] * 4 + ["kilup"], "12222", strict=True)
    Path("eye.csv").write_text(
        "Language,Meaning,IPA,COGID\n" + "".join(f"{a},eye,{b},{c}\n" for a, b, c in lines)
    )
    cog("ingest", "eye.csv")
    rows = exported(cog, "eye", "--sets", "inferred")
    edit("out.tsv", COGID={"5": rows["1"]["COGID"]})
    cog("judge", "eye", "--from", "out.tsv")
    assert partition(exported(cog, "eye", "--sets", "inferred")) == {frozenset("12345")}
    assert partition(exported(cog, "eye")) == {frozenset("1"), frozenset("2345")}


def test_a_changed_row_of_an_alignment_is_kept(sun):
    rows = rows_of("out.tsv")
    wider = {
        word: row["ALIGNMENT"].strip().replace("v a n", "v - a n") for word, row in rows.items()
    }
    wider["2"] = wider["2"].replace("v - a n", "v a - n")
    edit("out.tsv", ALIGNMENT=wider)
    assert [row["verdict"] for row in sun.rows("judge", "sun", "--from", "out.tsv")] == ["align"]
    sun("cluster", "sun")
    assert {w: row["ALIGNMENT"].strip() for w, row in exported(sun, "sun").items()} == wider


def test_a_row_that_spells_another_word_is_named(sun):
    edit("out.tsv", ALIGNMENT={"2": "x y z"})
    said = sun("judge", "sun", "--from", "out.tsv").stderr
    assert "Did not take the alignment of B" in said and "Recorded 0" in said


def test_changed_segments_are_kept_and_their_morphemes_keep_their_sets(sun):
    before = rows_of("out.tsv")["2"]["COGIDS"]
    edit("out.tsv", TOKENS={"2": "l a ¹ + w a n ¹"})
    assert "Did not" not in sun("judge", "sun", "--from", "out.tsv").stderr
    row = exported(sun, "sun")["2"]
    assert (row["TOKENS"], row["COGIDS"]) == ("l a ¹ + w a n ¹", before)


def test_one_morpheme_moves_alone(sun):
    before = rows_of("out.tsv")
    edit("out.tsv", COGIDS={"3": before["3"]["COGIDS"].split()[0] + " 99"})
    (made,) = sun.rows("judge", "sun", "--from", "out.tsv")
    assert (made["word_id"], made["morpheme"], made["verdict"]) == ("3", "2", "apart")
    after = exported(sun, "sun")
    assert partition(after) == partition(before)
    first, second = zip(*(row["COGIDS"].split() for row in after.values()), strict=True)
    assert first == tuple(row["COGIDS"].split()[0] for row in before.values())
    assert second[0] == second[1] == second[3] != second[2]


def test_alignments_go_out_by_morpheme_set(cog):
    words = ["j e + l a ŋ\t1 2", "ŋ j a t + k o ŋ\t1 3", "j a t + k w o ŋ\t1 3", "g e t\t1"]
    lines = (f"{n}\t{'ABCD'[n - 1]}\tmoon\t{word}\n" for n, word in enumerate(words, 1))
    Path("moon.tsv").write_text("ID\tDOCULECT\tCONCEPT\tTOKENS\tCOGIDS\n" + "".join(lines), "utf-8")
    cog("ingest", "moon.tsv")
    rows = [row["ALIGNMENT"].split(" + ") for row in exported(cog, "moon").values()]
    assert len({len(row[0].split()) for row in rows}) == 1
    assert [row[1] for row in rows[:3]] == ["l a ŋ", "k - o ŋ", "k w o ŋ"]
    cog("export", "moon", "cldf")
    assert "Segment_Slice" in Path("cldf/cognates.csv").read_text("utf-8")


def test_words_are_respelled_added_renamed_and_removed(cog_small):
    rows = exported(cog_small, "small")
    rows["9000"] = {"ID": "9000", "DOCULECT": "Frisian", "CONCEPT": "father", "FORM": "heit"}
    rows["9000"] |= {"TOKENS": "h a i t", "COGID": rows["205"]["COGID"]}
    rows["206"] |= {"FORM": "Vatter", "NOTE": "dialectal", "COGID": "-" + rows["206"]["COGID"]}
    rows["206"]["DONOR"] = "Dutch"
    for row in rows.values():
        row["DOCULECT"] = row["DOCULECT"].replace("Italian", "Tuscan")
    del rows["193"]
    save("out.tsv", rows)
    assert "no row for English mother" in cog_small("judge", "small", "--from", "out.tsv").stderr
    (removal,) = cog_small.rows("judge", "small", "--from", "out.tsv", "--remove-missing")
    assert removal["verdict"] == "remove"
    now = exported(cog_small, "small", name="now.tsv")
    columns = "DOCULECT", "CONCEPT", "FORM", "TOKENS", "COGID", "NOTE", "DONOR"
    assert {w: [r.get(c, "") for c in columns] for w, r in now.items()} == {
        w: [r.get(c, "") for c in columns] for w, r in rows.items()
    }
    assert cog_small.sql("SELECT form FROM words WHERE word_id = '206'") == [("Vater",)]


def test_a_file_that_is_edited_further_takes_back_what_it_gave(cog_small):
    rows = exported(cog_small, "small")
    edit("out.tsv", COGID={"206": "9999"}, FORM={"205": "dad"})
    cog_small("judge", "small", "--from", "out.tsv")
    assert cog_small.rows("judge", "small", "--from", "out.tsv") == []
    save("out.tsv", rows)
    cog_small("judge", "small", "--from", "out.tsv")
    now = exported(cog_small, "small", name="now.tsv")
    assert partition(now) == partition(rows) and now["205"]["FORM"] == "father"


def test_an_old_copy_undoes_no_later_edit_and_says_so(cog_small):
    rows = exported(cog_small, "small")
    edit("out.tsv", COGID={"194": "-" + rows["194"]["COGID"]})
    cog_small("judge", "small", "206", "--apart")
    said = cog_small("judge", "small", "--from", "out.tsv").stderr
    assert "Did not take the cognate set of German Vater (206)" in said
    assert [row["verdict"] for row in cog_small.rows("judge", "small")] == ["apart", "loan"]


def stored(cog, word, *columns):
    return cog.sql(f"SELECT {', '.join(columns)} FROM analysis WHERE word_id = '{word}'")[0]


def test_cells_that_were_not_touched_overrule_nothing(cog_small):
    for line in ("206 --donor X", "205 --proto-form *a"):
        cog_small("judge", "small", *line.split())
    rows = exported(cog_small, "small")
    for line in ("206 --donor Y", "194 --loan --note late", "205 --proto-form *b"):
        cog_small("judge", "small", *line.split())
    edit("out.tsv", FORM={"194": "Mutti"}, NOTE={"206": "odd"}, COGID={"193": rows["205"]["COGID"]})
    cog_small("judge", "small", "--from", "out.tsv")
    assert stored(cog_small, 194, "form", "loan", "note") == ("Mutti", True, "late")
    assert stored(cog_small, 206, "donor", "note", "proto_form") == ("Y", "odd", "*b")


def test_a_cell_is_taken_once_and_copies_do_not_undo_each_other(cog_small):
    rows = exported(cog_small, "small")
    Path("theirs").mkdir()
    shutil.copy("out.tsv", "theirs")
    edit("out.tsv", COGID={"206": rows["193"]["COGID"], "195": "9999"})
    cog_small("judge", "small", "--from", "out.tsv")
    cog_small("judge", "small", "206", "--to", "205")
    edit("out.tsv", FORM={"205": "dad"})
    edit("theirs/out.tsv", FORM={"207": "pa"})
    for name in ("out.tsv", "theirs/out.tsv"):
        assert [row["verdict"] for row in cog_small.rows("judge", "small", "--from", name)] == [
            "form"
        ]


@pytest.mark.parametrize("view", [[], ["--sets", "inferred"]])
def test_in_a_partial_export_the_changed_word_joins_the_set_of_that_id(cog_small, view):
    before = exported(cog_small, "small", *view)
    rows = exported(cog_small, "small", "-l", "English", "-l", "German", *view)
    save("out.tsv", {word: rows[word] for word in ("205", "206")})
    edit("out.tsv", COGID={"205": before["193"]["COGID"]})
    cog_small("judge", "small", "--from", "out.tsv")
    after = exported(cog_small, "small", *view)
    moved = {w: row["COGID"] for w, row in after.items() if row["COGID"] != before[w]["COGID"]}
    assert moved == {"205": before["193"]["COGID"]}


def test_a_word_whose_segments_change_stays_in_the_set_that_the_file_gives_it(cog_small):
    exported(cog_small, "small", "--sets", "inferred")
    edit("out.tsv", TOKENS={"206": "k i l u p"})
    assert "Did not" not in cog_small("judge", "small", "--from", "out.tsv").stderr
    now = exported(cog_small, "small", "--sets", "inferred", name="now.tsv")
    assert partition(now) == partition(rows_of("out.tsv"))


def test_words_that_came_after_the_export_are_not_taken_for_deleted(cog_small):
    rows = exported(cog_small, "small")
    cog_small("judge", "small", "--add", "German", "father", "Papa")
    save("out.tsv", {word: row for word, row in rows.items() if word != "193"})
    assert "not in the export" in cog_small.error(
        "judge", "small", "--from", "out.tsv", "--remove-missing"
    )


def test_a_word_is_found_though_both_its_names_were_changed(cog_small):
    rows = exported(cog_small, "small")
    for row in rows.values():
        row["DOCULECT"] = row["DOCULECT"].replace("German", "Deutsch")
        row["CONCEPT"] = row["CONCEPT"].replace("father", "sire")
    save("out.tsv", rows)
    made = cog_small.rows("judge", "small", "--from", "out.tsv")
    assert [row["verdict"] for row in made] == ["rename language", "rename meaning"]


def test_one_rows_proto_form_counts_and_a_cell_that_cannot_is_named(cog_small):
    cog_small("judge", "small", "205", "--proto-form", "*a")
    exported(cog_small, "small")
    edit("out.tsv", PROTO_FORM={"207": "*b"}, IPA={"193": "mama"})
    assert (
        "Did not take the IPA of English" in cog_small("judge", "small", "--from", "out.tsv").stderr
    )
    assert stored(cog_small, 205, "proto_form") == ("*b",)


def test_an_ipa_cell_that_only_lags_behind_its_tokens_draws_no_objection(cog_small):
    exported(cog_small, "small")
    edit("out.tsv", TOKENS={"193": "m a m a"})
    for _ in range(2):
        assert "the IPA" not in cog_small("judge", "small", "--from", "out.tsv").stderr


def correct(cog):
    for line in (
        "206 --to 193",
        "205 --apart --note odd",
        "194 --donor Latin --certainty 0.5",
        "195 --form moer",
        "193 --proto-form *mōdēr",
        "--add Frisian mother mem",
        "207 --confirm",
    ):
        cog("judge", "small", *line.split())


@pytest.mark.parametrize("name", ["log.csv", "log.json", "out.tsv", "out.csv", "out.xlsx", "cldf"])
def test_corrections_reach_a_fresh_store(cog_small, colleague, name):
    correct(cog_small)
    if name.startswith("log"):
        Path(name).write_text(cog_small("judge", "small", "--format", name[4:]).stdout, "utf-8")
    else:
        cog_small("export", "small", name)
    assert cog_small.rows("judge", "small", "--from", name) == []
    colleague("judge", "small", "--from", name)
    assert colleague.rows("judge", "small", "--from", name) == []
    ours, theirs = (exported(each, "small", name="now.tsv") for each in (cog_small, colleague))
    assert partition(ours) == partition(theirs)
    assert stored(colleague, 207, "confirmed") == (True,)
    for column in ("FORM", "TOKENS", "NOTE", "DONOR", "LOAN_CERTAINTY", "PROTO_FORM"):
        assert [row[column] for row in ours.values()] == [row[column] for row in theirs.values()]


def test_two_logs_merge_and_their_conflicts_are_listed(cog_small, colleague):
    for line in ("206 --apart", "194 --form Mutti", "207 --loan"):
        cog_small("judge", "small", *line.split())
    for line in ("206 --to 193", "194 --form Mama", "207 --loan", "195 --apart"):
        colleague("judge", "small", *line.split(), "--author", "B")
    Path("log.csv").write_text(colleague("judge", "small", "--format", "csv").stdout, "utf-8")
    said = cog_small("judge", "small", "--from", "log.csv").stderr
    assert said.count("Conflict") == 2 and "by B would undo your edit 1" in said
    rows = exported(cog_small, "small")
    assert {frozenset(["206"]), frozenset(["195"])} <= partition(rows)
    assert rows["194"]["FORM"] == "Mutti"
    cog_small("judge", "small", "--redo", 5)
    assert exported(cog_small, "small")["194"]["FORM"] == "Mama"


def test_a_damaged_log_records_nothing(cog_small):
    correct(cog_small)
    text = cog_small("judge", "small", "--format", "csv").stdout
    Path("log.csv").write_text(text.replace(",form,,", ",describe,,"), "utf-8")
    assert "line 6" in cog_small.error("judge", "small", "--from", "log.csv")


def test_a_table_without_marks_is_compared_with_the_analysis(cog_small):
    rows = "German,father,Vater,1", "English,father,father,2", "Latin,father,pater,1"
    Path("mine.csv").write_text("\n".join(["Language,Concept,Form,Cogid", *rows]))
    said = cog_small("judge", "small", "--from", "mine.csv").stderr
    assert "no column AS_EXPORTED" in said and "the dataset has no such word" in said
    rows = exported(cog_small, "small")
    assert rows["205"]["COGID"] != rows["206"]["COGID"]


def remarks(cog):
    rows = exported(cog, "sun", name="now.tsv").values()
    columns = "PROTO_FORM", "SET_NOTE", "MORPHEME_PROTO_FORMS", "MORPHEME_SET_NOTES"
    return [tuple(row.get(column, "") for column in columns) for row in rows]


@pytest.mark.parametrize("name", ["out.tsv", "out.xlsx", "cldf"])
@pytest.mark.parametrize("way", ["ingest", "judge"])
def test_a_word_set_and_a_morpheme_set_with_one_id_keep_their_own_remarks(cog, tmp_path, name, way):
    lines = ["ID\tDOCULECT\tCONCEPT\tTOKENS\tCOGID\tCOGIDS", "1\tA\tsun\tl a + v a n\t1\t1 2"]
    Path("sun.tsv").write_text("\n".join([*lines, "2\tB\tsun\td a + v a n\t2\t3 2\n"]), "utf-8")
    cog("ingest", "sun.tsv")
    cog("judge", "sun", "A:sun", "--proto-form", "*lawan", "--set-note", "a compound")
    cog("judge", "sun", "A:sun@1", "--proto-form", "*la")
    cog("judge", "sun", "B:sun@2", "--proto-form", "*wan", "--set-note", "day")
    said = [("*lawan", "a compound", "*la + *wan", "? + day"), ("", "", "? + *wan", "? + day")]
    assert remarks(cog) == said
    cog("export", "sun", name, "--replace")
    cog.store.path.unlink()
    cog("ingest", name if way == "ingest" else "sun.tsv", "--name", "sun")
    if way == "judge":
        cog("judge", "sun", "--from", name)
    assert remarks(cog) == said


def test_a_morphemes_proto_form_can_be_typed_in_a_cell(sun):
    edit("out.tsv", MORPHEME_PROTO_FORMS={"1": "? + *wan", "2": "*a + *b + *c"})
    said = sun("judge", "sun", "--from", "out.tsv").stderr
    assert "morpheme proto forms of B" in said and "one for each" in said
    assert [row[2] for row in remarks(sun)] == ["? + *wan"] * 4


def test_a_changed_set_label_is_named(cog_small):
    cog_small("judge", "small", "205", "--apart")
    assert exported(cog_small, "small")["205"]["SET_LABEL"] == "user-1"
    edit("out.tsv", SET_LABEL={"207": "user-1"})
    said = cog_small("judge", "small", "--from", "out.tsv").stderr
    assert said.count("Did not take") == 1 and "set label" in said
