"""Edits hold when the source is read again in a new edition."""

from pathlib import Path

from cogsuite import Word, Wordlist, open_store
from tests.cli.rounds.steps import WORDS, now, proto_forms
from tests.cli.test_judge_from import edit


def test_boundaries_follow_a_form_that_is_mended_in_the_source(mine):
    mine("judge", "w", "3", "--segments", "m a n + o")
    mine("judge", "w", "3@2", "--affix")
    mine("judge", "w", "6", "--segments", "k a ɲ e")
    mended = WORDS.replace("mano,m a n o", "maina,m a i n a").replace("e,k a n e", "i,k a n i")
    Path("w.csv").write_text(mended, "utf-8")
    said = mine("ingest", "w.csv", "--replace").stderr
    assert "The file has changed C kani (6), but so have your edits" in said and "--undo 3" in said
    row = now(mine)["3"]
    assert (row["TOKENS"], row["MORPHEME_ROLES"]) == ("m a i n + a", "root affix")


def test_edits_find_a_word_to_which_the_source_has_given_the_same_new_form(mine):
    mine("judge", "w", "7", "--form", "dva", "--loan")
    Path("w.csv").write_text(WORDS.replace("tu,t u", "dva,d v a"), "utf-8")
    said = mine("ingest", "w.csv", "--replace").stderr
    assert "idle" not in said and "has changed" not in said
    assert now(mine)["7"]["COGID"] == "-5"


def test_words_from_python_keep_their_ids_when_they_come_again_in_another_order(mine):
    words = [Word(*line.split(",")[1:4]) for line in WORDS.splitlines()[1:]]
    library = open_store(mine.store.path)
    first = library.add("plain", Wordlist.of(words)).whole
    assert library.add("plain", Wordlist.of(words[::-1]), replace=True).whole.keys == first.keys


def test_the_sql_view_has_the_sources_proto_forms_under_the_users(mine):
    edit("out.tsv", PROTO_FORM={"4": "*dokka", "7": "*dwo"})
    mine("ingest", "out.tsv", "--name", "w", "--replace")
    assert [proto_forms(mine)[word] for word in "4589"] == ["*dokka", None, "*dwo", "*dwo"]
    mine("judge", "w", "dog", "--merge", "hunt")
    mine("judge", "w", "tu", "--proto-form", "*duo")
    assert [proto_forms(mine)[word] for word in "4589"] == ["*dokka", "*dokka", "*duo", "*duo"]


def test_an_added_word_that_the_file_takes_in_is_not_doubled(mine):
    mine("judge", "w", "--rename-language", "A", "X")
    mine("judge", "w", "--add", "X", "hand", "pau", "--note", "first")
    mine("judge", "w", "--add", "B", "dog", "mut", "--note", "second")
    mine("judge", "w", "mut", "--form", "mot")
    more = "10,A,hand,pau,p a u,8,8,West\n11,B,dog,mot,m o t,9,9,West\n"
    Path("w.csv").write_text(WORDS + more, "utf-8")
    mine("ingest", "w.csv", "--replace")
    last = [(row["DOCULECT"], row["FORM"], row["NOTE"]) for row in now(mine).values()][9:]
    assert last == [("X", "pau", "first"), ("B", "mot", "second")]
