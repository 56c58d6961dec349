"""What one edit does to the others, and to later commands."""

import unicodedata
from pathlib import Path

import pytest

from cogsuite import Word, Wordlist, open_store
from cogsuite.workflows.sessions.session import Session
from tests.cli.rounds.steps import WORDS, now
from tests.cli.test_judge_from import partition
from tests.conftest import Cog


def test_a_set_that_is_merged_brings_what_the_source_says_of_it(cog):
    Path("w.csv").write_text(WORDS.replace("FAMILY", "SET_NOTE").replace(",West", ","), "utf-8")
    cog("ingest", "w.csv")
    cog("judge", "w", "C:hand", "--merge", "A:hand")
    assert [now(cog)[word]["SET_NOTE"] for word in "1234"] == ["South"] * 3 + [""]


def test_no_option_and_no_word_of_a_command_is_passed_over(mine):
    mine("judge", "w", "--add", "D", "hand", "man", "--to", "C:hand", "--note", "new", "--loan")
    assert [now(mine)["10"][name] for name in ("COGID", "NOTE")] == ["-2", "new"]
    mine("judge", "w", "A:hand", "B:hand", "A:dog", "--proto-form", "*x")
    assert [word for word, row in now(mine).items() if row["PROTO_FORM"]] == ["1", "2", "4"]
    mine("judge", "w", "A:hand", "A:dog", "--merge", "A:two")
    assert frozenset("124789") in partition(now(mine))
    assert "needs a WORD" in mine.error("judge", "w", "-m", "hand", "--confirm", "--loan")


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def test_accents_match_whether_or_not_they_are_composed(cog, tmp_path):
    words = WORDS.replace(",A,", ",Ā,").replace("hand", "hánd").replace("\n1,", "\né1,")
    Path(decomposed("é.csv")).write_text(words.replace("n o,2", "n o,sé"), "utf-8")
    other = Cog(tmp_path / "other.duckdb")
    for each in (cog, other):
        each("ingest", decomposed("é.csv"))
    for line in ("judge é é1 --to sé", "judge é --add Ā hánd pá", "tree é --name té"):
        cog(*decomposed(line).split())
    log = cog("judge", "é", "--list", "--format", "csv").stdout
    Path("log.csv").write_text(decomposed(log), "utf-8")
    assert "idle" not in other("judge", "é", "--from", "log.csv").stderr
    sql = "SELECT word_id, language, meaning, form FROM analysis WHERE language LIKE '_' ORDER BY 1"
    assert other.sql(sql) == cog.sql(sql) and ("added-1", "Ā", "hánd", "pá") in other.sql(sql)
    cog("export", "é", "out.tsv")
    Path("out.tsv").write_text(decomposed(Path("out.tsv").read_text("utf-8")), "utf-8")
    assert "Recorded 0 edits" in cog("judge", "é", "--from", "out.tsv").stderr
    cog("export", "é", "tree.nwk", "--tree", "té")
    cog("drop", "té")
    assert Wordlist.of([Word(*map(decomposed, "Āéá"))]).words()[0][:3] == tuple("Āéá")


def test_a_word_that_the_user_has_placed_is_not_reported_as_uncoded(mine):
    mine("judge", "w", "--add", "A", "dog", "haund")
    assert "uncoded" in mine("check", "w").stdout
    mine("judge", "w", "haund", "--to", "hunt")
    assert "uncoded" not in mine("check", "w").stdout


def test_a_new_word_does_not_bring_back_an_added_one_that_was_removed(mine):
    mine("judge", "w", "--add", "A", "hand", "paw")
    mine("judge", "w", "A:paw", "--remove")
    mine("judge", "w", "--add", "B", "dog", "koter", "--note", "rare")
    assert mine.sql("SELECT form, note FROM analysis WHERE word_id LIKE 'added%'") == [
        ("koter", "rare")
    ]


def test_one_editor_adds_several_words_in_turn(mine):
    session = open_store(mine.store.path).session("w")
    editor = session.editor()
    for form in ("paw", "fist"):
        session.apply(editor.add("A", "hand", form))
    assert session.whole.form[-2:].tolist() == ["paw", "fist"]


def test_an_ancestor_is_refused_as_the_outgroup(mine):
    mine("judge", "w", "--ancestor", "C")
    assert "the outgroup cannot have C" in mine.error("tree", "w", "--outgroup", "C")


@pytest.mark.parametrize("other", ["1", "last"])
def test_last_is_not_passed_over_beside_another_number(mine, other):
    mine("judge", "w", "1", "--apart")
    mine("judge", "w", "4", "--apart")
    assert "give last alone" in mine.error("judge", "w", "--undo", "last", "--undo", other)


def test_no_command_leaves_a_dataset_without_words(mine):
    mine("judge", "w", *"12345678", "--remove")
    Path("w.csv").write_text(WORDS[: WORDS.index("9,C")], "utf-8")
    assert "leave no word" in mine.error("ingest", "w.csv", "--replace")
    mine("judge", "w", "--undo", "last")
    mine("judge", "w", "9", "--remove")
    assert "leave no word" in mine.error("judge", "w", "--redo", "last")


def test_a_later_edit_to_a_word_hides_no_earlier_one(cog):
    rows = ["ID,DOCULECT,CONCEPT,TOKENS,COGID,ALIGNMENT", "1,A,hand,h a n d,1,h a n d"]
    Path("w.csv").write_text("\n".join([*rows, "2,B,hand,h a n,1,h a n -"]), "utf-8")
    cog("ingest", "w.csv")
    cog("judge", "w", "2", "--segments", "a n d", "--loan", "--note", "checked")
    assert now(cog)["2"]["ALIGNMENT"].strip() == "- a n d"
    assert Session(cog.store, "w").analysis().sets.corrected.tolist() == [False, True]


def test_a_move_holds_in_a_join_after_its_only_witness_is_removed(mine):
    Path("v.csv").write_text(WORDS, "utf-8")
    mine("ingest", "v.csv")
    for line in ("1 --to C:hand", "2 --to C:hand", "B:dog --to A:dog", "4 --remove", "3 --remove"):
        mine("judge", "w", *line.split())
    table = Session(mine.store, ["v", "w"]).analysis().table()
    sets = dict(zip(table["word_id"], table["cognate_set"], strict=True))
    assert [sets.get(f"w:{n}") for n in range(1, 7)] == ["w:2", "w:2", None, None, "w:3", "w:4"]
    assert len(mine.rows("cluster", "v", "w")) == 16
