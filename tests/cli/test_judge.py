import csv
from pathlib import Path

import pytest

WORDS = "Language,Concept,IPA\n" + "".join(
    f"{language},{meaning},{form}\n"
    for meaning, forms in {"hand": "hand hant mano manu", "dog": "dɔg hʊnt kane kanə"}.items()
    for language, form in zip("ABCD", forms.split(), strict=True)
)


@pytest.fixture
def cog(cog):
    Path("w.csv").write_text(WORDS, "utf-8")
    cog("ingest", "w.csv")
    return cog


def sets(cog, *options):
    return {row["form"]: row["cognate_set"] for row in cog.rows("cluster", "w", *options)}


def test_corrections_move_their_words_and_no_others(cog):
    before = sets(cog)
    assert before["hʊnt"] != before["kane"] == before["kanə"]
    cog("judge", "w", 6, "--with", 7)
    cog("judge", "w", 2, "--apart")
    stored = dict(cog.sql("SELECT form, cognate_set FROM clusters"))
    assert stored == sets(cog) == before | {"hʊnt": before["kane"], "hant": "user-1"}
    cog("judge", "w", "--undo", 1, "--undo", 2)
    assert sets(cog) == before


def test_a_link_holds_through_a_language_that_is_left_out(cog):
    cog("judge", "w", 5, "--with", 6)
    cog("judge", "w", 6, "--with", 7)
    found = sets(cog, "-x", "B")
    assert found["dɔg"] == found["kane"]


def test_what_cannot_hold_is_refused_with_the_reason(cog):
    for earlier in ("5 --with 6", "7 --with 6", "5 --loan"):
        cog("judge", "w", *earlier.split())
    for line, cause in [
        ("6 --apart", "contradicts correction 1"),
        ("5 --apart-from 7", "correction 2"),
        ("5 --no-loan", "contradicts correction 3"),
        ("1 --with 5", "one meaning"),
        ("1 --with 1", "itself"),
        ("99 --apart", 'no word "99"'),
        ("1", "one of --with"),
        ("--undo 9", "no correction 9"),
    ]:
        assert cause in cog.error("judge", "w", *line.split())
    assert len(cog.rows("judge", "w", "--list")) == 3


def test_corrections_follow_their_words_when_rows_shift(cog):
    cog("judge", "w", 6, "--with", 7)
    Path("w.csv").write_text(WORDS.replace("A,hand,hand\n", ""), "utf-8")
    cog("ingest", "w.csv", "--replace")
    Path("more.csv").write_text("Language,Concept,IPA\nE,dog,sɔbaka\n", "utf-8")
    cog("ingest", "more.csv", "--name", "w", "--append")
    found = sets(cog)
    assert found["hʊnt"] == found["kane"] != found["dɔg"]


def test_a_correction_does_not_pass_to_the_word_that_takes_its_row(cog):
    cog("judge", "w", 5, "--loan")
    Path("w.csv").write_text(WORDS.replace("A,dog,dɔg\n", "A,dog,haʊnd\nA,dog,pʊtʃ\n"), "utf-8")
    cog("ingest", "w.csv", "--replace")
    cog("cluster", "w")
    assert cog.sql("SELECT form FROM clusters WHERE loan") == []
    assert "idle" in cog("judge", "w", "--list").stderr


def test_changed_words_are_clustered_again_with_the_same_options(cog):
    cog("cluster", "w", "--threshold", 1)
    Path("more.csv").write_text("Language,Concept,IPA\nE,dog,kane\n", "utf-8")
    cog("ingest", "more.csv", "--name", "w", "--append")
    assert len({row["cognate_set"] for row in cog.rows("judge", "w", "--doubtful")}) == 9


def test_an_edited_export_arrives_as_corrections_and_undoes_no_later_one(cog):
    cog("cluster", "w")
    cog("export", "w", "out.tsv")
    cog("judge", "w", 2, "--apart")
    with Path("out.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader((line for line in file if line[0] != "#"), delimiter="\t"))
    rows[5]["COGID"] = rows[6]["COGID"]
    lines = ["\t".join(rows[0]), *("\t".join(row.values()) for row in rows)]
    Path("out.tsv").write_text("\n".join(lines), "utf-8")
    cog("judge", "w", "--from", "out.tsv")
    listed = [(row["form"], row["verdict"]) for row in cog.rows("judge", "w", "--list")]
    assert listed == [("hant", "apart"), ("hʊnt", "with")]


@pytest.mark.parametrize("evidence", [[], ["--sets", "inferred"], ["--sets", "expert"]])
def test_corrections_reach_trees(cog_demo, evidence):
    def distance():
        cog_demo("tree", "demo", "--name", "t", "--replace", *evidence)
        sql = (
            "SELECT distance FROM distances WHERE (language_a, language_b) = ('English', 'French')"
        )
        return cog_demo.sql(sql)[0][0]

    before = distance()
    ids = dict(cog_demo.sql("SELECT form, word_id FROM words WHERE dataset = 'demo'"))
    cog_demo("judge", "demo", ids["dog"], "--with", ids["chien"])
    assert cog_demo.sql("SELECT stale FROM results WHERE name = 't'") == [(True,)]
    assert distance() < before


def test_doubtful_words_come_first_and_go_once_judged(cog_demo):
    first, second, *_ = cog_demo.rows("judge", "demo", "--doubtful")
    assert float(first["confidence"]) <= float(second["confidence"]) < 0.5
    cog_demo("judge", "demo", first["word_id"], "--apart")
    assert cog_demo.rows("judge", "demo", "--doubtful")[0] == second


def test_words_need_no_id(cog):
    (row,) = cog.rows("judge", "w", "b:DOG", "--with", "C")
    assert (row["word_id"], row["other_word_id"]) == ("6", "7")


def test_lists_are_narrowed_by_language_and_meaning(cog):
    cog("judge", "w", 1, "--loan")
    cog("judge", "w", 5, "--with", 6)
    assert [row["form"] for row in cog.rows("judge", "w", "-l", "B")] == ["dɔg"]
    (row,) = cog.rows("judge", "w", "--doubtful", "-l", "C", "-m", "Hand")
    assert row["form"] == "mano"
    assert row["most_like"] == "A:hand" and row["set_with"] == "D:manu"
    assert "go with --doubtful" in cog.error("judge", "w", 2, "--apart", "-x", "A")


def test_a_correction_stays_with_its_own_words_when_datasets_are_joined(cog):
    Path("v.csv").write_text(WORDS.replace(",hand,", ",the hand,"), "utf-8")
    cog("ingest", "v.csv")
    cog("judge", "v", 1, "--with", 3)
    cog("judge", "v", 6, "--with", 7)
    found = {row["word_id"]: row["cognate_set"] for row in cog.rows("cluster", "w", "v")}
    assert (found["v:1"], found["v:6"]) == (found["v:3"], found["v:7"])
    assert found["w:1"] != found["w:3"] and found["w:6"] != found["w:7"]


def verdicts(cog):
    return [(row["form"], row["verdict"]) for row in cog.rows("judge", "w", "--list")]


def edit(source, target, form, cell):
    """Give a form's row the COGID that `cell` makes of all the COGIDs, by form."""
    with Path(source).open(encoding="utf-8") as file:
        rows = {row["FORM"]: row for row in csv.DictReader(file, delimiter="\t")}
    rows[form]["COGID"] = cell({own: row["COGID"] for own, row in rows.items()})
    lines = [rows[form].keys(), *(row.values() for row in rows.values())]
    Path(target).write_text("\n".join(map("\t".join, lines)), "utf-8")


def test_an_old_copy_brings_only_its_edits_whatever_was_exported_since(cog):
    cog("export", "w", "out.tsv", "--sets", "inferred")
    edit("out.tsv", "copy.tsv", "manu", lambda sets: "-" + sets["manu"])
    cog("judge", "w", 2, "--apart")
    cog("cluster", "w", "--threshold", 1)
    cog("export", "w", "out.tsv", "--replace")
    assert "They stand" in cog("judge", "w", "--from", "copy.tsv").stderr
    assert verdicts(cog) == [("hant", "apart"), ("manu", "loan")]


def test_an_edit_that_restores_an_earlier_export_counts(cog):
    cog("export", "w", "first.tsv", "--sets", "inferred")
    cog("judge", "w", 2, "--apart")
    cog("export", "w", "second.tsv")
    edit("second.tsv", "copy.tsv", "hant", lambda sets: sets["hand"])
    assert "overrules correction 1" in cog("judge", "w", "--from", "copy.tsv").stderr
    assert verdicts(cog) == [("hant", "with")]


@pytest.mark.parametrize("name", ["out.tsv", "out.csv", "out.xlsx", "cldf"])
def test_an_unedited_export_corrects_nothing_even_in_another_store(cog, name):
    cog("cluster", "w", "--threshold", 1)
    cog("judge", "w", 1, "--loan")
    cog("export", "w", name)
    cog.store.path.unlink()
    cog("ingest", "w.csv")
    cog("cluster", "w")
    assert cog.rows("judge", "w", "--from", name) == []


def test_a_file_without_export_marks_is_compared_with_the_present_sets(cog):
    Path("mine.csv").write_text("Language,Concept,IPA,Cogid\nB,dog,hʊnt,1\nC,dog,kane,1\n", "utf-8")
    cog("cluster", "w")
    assert "no column AS_EXPORTED" in cog("judge", "w", "--from", "mine.csv").stderr
    found = sets(cog)
    assert found["hʊnt"] == found["kane"] != found["dɔg"]


def reingest(cog, text):
    Path("w.csv").write_text(text, "utf-8")
    return cog("ingest", "w.csv", "--replace").stderr


@pytest.mark.parametrize(
    ("old", "new", "form"),
    [("hʊnt", "hʊnd", "hʊnd"), ("\nB,", "\nDeutsch,", "hʊnt"), (",dog,", ",dog (n.),", "hʊnt")],
)
def test_a_correction_follows_a_mended_form_or_name(cog, old, new, form):
    cog("judge", "w", 6, "--with", 7)
    assert "idle" not in reingest(cog, WORDS.replace(old, new).replace("A,hand,hand\n", ""))
    found = sets(cog)
    assert found[form] == found["kane"]


def test_a_correction_does_not_pass_to_a_like_synonym_and_waits_for_its_word(cog):
    reingest(cog, WORDS + "D,dog,kani\n")
    cog("judge", "w", "D:kanə", "--loan")
    assert "idle" in reingest(cog, WORDS.replace("kanə", "kani"))
    cog("cluster", "w")
    assert cog.sql("SELECT form FROM clusters WHERE loan") == []
    reingest(cog, WORDS)
    cog("cluster", "w")
    assert cog.sql("SELECT form FROM clusters WHERE loan") == [("kanə",)]


def test_several_links_at_once_and_a_range_taken_back(cog):
    assert len(cog.rows("judge", "w", 5, "--with", 6, "--with", 7)) == 2
    cog("judge", "w", 1, "--loan")
    cog("judge", "w", "--undo", "1-2")
    assert verdicts(cog) == [("hand", "loan")]


def test_a_trial_on_some_languages_is_not_taken_for_the_whole(cog):
    whole = sets(cog)
    cog("cluster", "w", "-l", "A", "-l", "B", "--threshold", 1)
    assert {row["form"]: row["cognate_set"] for row in cog.rows("align", "w")} == whole


def test_a_word_ruled_inherited_counts_in_trees_as_any_other(cog_demo):
    def distances(*options):
        cog_demo("tree", "demo", "--measure", "nedit", "--name", "t", "--replace", *options)
        return cog_demo.sql("FROM distances ORDER BY ALL")

    before = distances()
    assert distances("--no-loans") != before
    for (loan,) in cog_demo.sql("SELECT word_id FROM words WHERE loan"):
        cog_demo("judge", "demo", loan, "--no-loan")
    assert distances() == distances("--no-loans") == before


def test_learning_heeds_corrections(cog_demo):
    def pairs():
        (row,) = cog_demo.rows(
            "learn", "demo", "--name", "m", "--replace", "-l", "English", "-l", "German"
        )
        return int(row["training_pairs"])

    before = pairs()
    cog_demo("judge", "demo", "German:tooth", "--apart")
    assert pairs() == before - 1


def test_a_form_that_was_edited_is_not_passed_over_silently(cog_small):
    cog_small("export", "small", "out.csv", "--no-alignments")
    assert "spells" not in cog_small("judge", "small", "--from", "out.csv").stderr
    header, first, *rest = Path("out.csv").read_text("utf-8").splitlines()
    cells = first.split(",")
    cells[3] += "x"
    Path("out.csv").write_text("\n".join([header, ",".join(cells), *rest]), "utf-8")
    assert "spells 1 form otherwise" in cog_small("judge", "small", "--from", "out.csv").stderr
