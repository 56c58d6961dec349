"""Edits keep their language or meaning when it is renamed, or the renaming is undone."""

from pathlib import Path

import pytest

from cogsuite import open_store
from cogsuite.workflows.sessions.session import Session
from tests.cli.rounds.steps import WORDS, names, now


def test_a_proto_sound_follows_a_renamed_language(mine):
    mine("judge", "w", "--proto-sound", "A=h,B=h", "k")
    mine("judge", "w", "--rename-language", "A", "Z")
    analysis = open_store(mine.store.path).session("w").analysis()
    assert analysis.decisions.proto_sounds == {'{"B": "h", "Z": "h"}': "k"}


def test_later_edits_follow_a_renaming_that_is_undone_and_put_back(mine):
    mine("judge", "w", "--rename-language", "A", "New")
    mine("judge", "w", "--rename-meaning", "dog", "hound")
    mine("judge", "w", "--add", "New", "hound", "mut", "--to", "5", "--note", "slang")
    mine("judge", "w", "mano", "--donor", "New")
    mine("judge", "w", "--ancestor", "New")
    renamed = now(mine)

    def state():
        rows = now(mine).values()
        (added,) = (row for row in rows if row["FORM"] == "mut")
        cells = [added[name] for name in ("DOCULECT", "CONCEPT", "COGID", "NOTE", "ANCESTOR")]
        return cells, {row["DOCULECT"] for row in rows}, {row["DONOR"] for row in rows}

    mine("judge", "w", "--undo", "1-2")
    assert state() == (["A", "dog", "5", "slang", "true"], {"A", "B", "C"}, {"", "A"})
    mine("judge", "w", "--redo", "last")
    assert now(mine) == renamed


def test_undoing_a_merger_leaves_later_words_with_the_language_that_owns_the_name(mine):
    mine("judge", "w", "--rename-language", "A", "B")
    mine("judge", "w", "--add", "B", "dog", "mut")
    mine("judge", "w", "--undo", 1)
    assert sorted(names(mine).values()) == [*"AAABBBBCCC"]


def test_a_second_renaming_outlasts_the_undoing_of_the_first(mine):
    for pair in (("A", "X"), ("X", "Y"), ("B", "X")):
        mine("judge", "w", "--rename-language", *pair)
    mine("judge", "w", "--add", "X", "dog", "mut")
    for option in ("--undo", "--redo"):
        mine("judge", "w", option, 1)
        assert sorted(names(mine).values()) == [*"CCCXXXXYYY"]


def test_a_proto_sound_stays_with_its_languages_in_a_swap_and_in_a_join(mine):
    Path("v.csv").write_text(WORDS, "utf-8")
    mine("ingest", "v.csv")
    mine("judge", "w", "--proto-sound", "A=d,B=t", "d")
    for old, new in ("AX", "BA", "XB"):
        mine("judge", "w", "--rename-language", old, new)
    alone, joined = (Session(mine.store, names).analysis() for names in ("w", ["v", "w"]))
    assert alone.decisions.proto_sounds == {'{"A": "t", "B": "d"}': "d"}
    assert joined.decisions.proto_sounds == {'{"A (w)": "t", "B (w)": "d"}': "d"}


def test_the_second_of_two_renamings_can_be_put_back_alone(mine):
    mine("judge", "w", "--rename-language", "A", "X")
    mine("judge", "w", "--rename-language", "X", "Y")
    mine("judge", "w", "--add", "Y", "hand", "pau")
    for step, name in [
        ("--undo 1-2", "A"),
        ("--redo 2", "Y"),
        ("--undo 2", "A"),
        ("--redo 1", "X"),
    ]:
        mine("judge", "w", *step.split())
        rows = now(mine)
        assert rows["1"]["DOCULECT"] == rows["10"]["DOCULECT"] == name


@pytest.mark.parametrize(
    ("before", "step", "way_out"),
    [
        ("--rename-language A X; --rename-language B A", "--undo 1", "--undo 2"),
        ("--rename-language A C; --rename-language B A", "--undo 1", "--undo 2"),
        ("--rename-meaning dog X; --rename-meaning two dog", "--undo 1", "--undo 2"),
        ("--rename-language A X; --undo 1; --rename-language B X", "--redo 1", "--undo 2"),
        ("--rename-language A X; --undo 1; --add X dog kau", "--redo 1", "--undo 2"),
        ("--rename-meaning dog X; --add A dog kau", "--undo 1", "--undo 2"),
        ("--rename-language A X; --rename-language B A; --undo 1-2", "--redo 2", "--redo 1"),
    ],
)
def test_no_undo_or_redo_merges_what_the_user_kept_apart(mine, before, step, way_out):
    for line in before.split(";"):
        mine("judge", "w", *line.split())
    rows = now(mine)
    said = mine.error("judge", "w", *step.split())
    assert "would merge" in said
    assert way_out in said
    assert now(mine) == rows
    mine("judge", "w", *way_out.split())
    mine("judge", "w", *step.split())


def test_a_merge_that_was_meant_can_be_taken_apart_and_put_back(mine):
    mine("judge", "w", "--rename-language", "A", "X")
    mine("judge", "w", "--rename-language", "B", "X")
    for step, wanted in [("--undo 1", "AXC"), ("--redo 1", "XXC"), ("--undo 2", "XBC")]:
        mine("judge", "w", *step.split())
        assert "".join(Session(mine.store, "w").whole.language_names[:3]) == wanted
