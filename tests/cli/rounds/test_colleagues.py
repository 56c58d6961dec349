"""Logs that two people exchange, and the conflicts between them."""

import pytest

from cogsuite.workflows.sessions.session import Session
from tests.cli.rounds.steps import names, now, proto_forms, send


def test_a_colleagues_edits_follow_the_names_that_we_gave(mine, theirs):
    theirs("judge", "w", "--add", "A", "three", "tri")
    send(theirs, mine)
    mine("judge", "w", "--rename-language", "A", "Z")
    theirs("judge", "w", "tri", "--note", "theirs")
    theirs("judge", "w", "--ancestor", "A", "--rename-language", "B", "Y")
    theirs("judge", "w", "5", "--donor", "A")
    theirs("judge", "w", "--rename-language", "A", "Alpha")
    said = send(theirs, mine)
    assert "idle" not in said and said.count("Conflict") == 1
    rows = {row["FORM"]: row for row in now(mine).values()}
    assert [rows["tri"][name] for name in ("DOCULECT", "NOTE", "ANCESTOR")] == [
        "Z",
        "theirs",
        "true",
    ]
    mine("judge", "w", "--redo", said.split("--redo ")[1].split()[0])
    rows = now(mine)
    assert (rows["1"]["DOCULECT"], rows["5"]["DONOR"]) == ("Alpha", "Alpha")


def test_a_word_that_both_have_added_is_one_word(mine, theirs):
    mine("judge", "w", "--add", "D", "two", "twa")
    theirs("judge", "w", "--add", "D", "dog", "hun")
    theirs("judge", "w", "--add", "D", "two", "twa")
    theirs("judge", "w", "twa", "--note", "theirs")
    send(theirs, mine)
    assert [row["NOTE"] for row in now(mine).values() if row["FORM"] == "twa"] == ["theirs"]


def test_a_backup_names_the_edits_that_were_taken_back_since(mine, theirs):
    theirs("judge", "w", "5", "--loan")
    send(theirs, mine)
    mine("judge", "w", "--undo", "last")
    assert "undone or overruled here: 1." in send(theirs, mine)


def test_a_colleagues_word_joins_our_language_when_their_name_for_it_is_held_back(mine, theirs):
    mine("judge", "w", "--rename-language", "A", "Mine")
    theirs("judge", "w", "--rename-language", "A", "Theirs")
    for form in ("mut", "kur"):
        theirs("judge", "w", "--add", "Theirs", "dog", form)
        send(theirs, mine)
        assert set(names(mine).values()) == {"Mine", "B", "C"}
    mine("judge", "w", "--redo", 2)
    assert sorted(names(mine).values()) == [*"BBBCCC", *["Theirs"] * 5]


@pytest.mark.parametrize("moved_first", [False, True])
def test_colleagues_agree_on_a_proto_form_whose_word_one_of_them_moved(mine, theirs, moved_first):
    lines = [(mine, "hand", "--proto-form", "*handu"), (theirs, "hand", "--to", "mano")]
    for cog, *line in lines[::-1] if moved_first else lines:
        cog("judge", "w", *line)
    send(mine, theirs), send(theirs, mine)
    assert proto_forms(mine) == proto_forms(theirs)
    assert moved_first or proto_forms(mine)["2"] == "*handu"


def test_colleagues_agree_on_the_proto_form_of_two_sets_that_are_merged_later(mine, theirs):
    mine("judge", "w", "hand", "--proto-form", "*handu")
    theirs("judge", "w", "mano", "--proto-form", "*manu")
    send(mine, theirs), send(theirs, mine)
    mine("judge", "w", "hand", "--merge", "mano")
    send(mine, theirs)
    assert proto_forms(mine)["1"] == proto_forms(theirs)["1"] == "*manu"


def test_a_log_that_comes_back_follows_the_names_that_were_sent(mine, theirs):
    mine("judge", "w", "--rename-language", "A", "X", "--rename-meaning", "hand", "arm")
    theirs("judge", "w", "--add", "A", "hand", "pau", "--note", "new")
    theirs("judge", "w", "B:hand", "--donor", "A")
    send(mine, theirs)
    send(theirs, mine)
    for rows in (now(mine), now(theirs)):
        assert [rows["10"][name] for name in ("DOCULECT", "CONCEPT", "NOTE")] == ["X", "arm", "new"]
        assert rows["2"]["DONOR"] == "X"


def test_a_colleague_who_gives_up_their_name_for_ours_brings_their_words_along(mine, theirs):
    mine("judge", "w", "--rename-language", "A", "X")
    theirs("judge", "w", "--add", "A", "hand", "pau")
    theirs("judge", "w", "--rename-language", "A", "Y")
    theirs("judge", "w", "--add", "Y", "dog", "mut")
    assert "--redo 4" in send(mine, theirs)
    theirs("judge", "w", "--redo", "4")
    send(theirs, mine)
    assert [row["DOCULECT"] for row in now(mine).values()] == list("XBCXBCXBCXX")


@pytest.mark.parametrize("we_rename", [True, False])
def test_a_renaming_neither_hides_a_conflict_nor_makes_one(mine, theirs, we_rename):
    mine("judge", "w", "--ancestor", "A", "--proto-sound", "A=d,B=t", "d")
    mine("judge", "w", "B:hand", "--donor", "A")
    (mine if we_rename else theirs)("judge", "w", "--rename-language", "A", "X")
    name = "A" if we_rename else "X"
    theirs("judge", "w", "--no-ancestor", name, "--proto-sound", f"{name}=d,B=t", "t")
    theirs("judge", "w", "B:hand", "--donor", name)
    assert send(theirs, mine).count("Conflict") == 2
    analysis = Session(mine.store, "w").analysis()
    assert analysis.wordlist.metadata.language("X").ancestor
    assert analysis.decisions.proto_sounds == {'{"B": "t", "X": "d"}': "d"}


def test_proto_forms_of_a_word_and_of_a_morpheme_are_no_conflict(mine, theirs):
    mine("judge", "w", "1", "--proto-form", "*a")
    theirs("judge", "w", "1@1", "--proto-form", "*b")
    assert "Conflict" not in send(theirs, mine)
    analysis = Session(mine.store, "w").analysis()
    assert analysis.details["1"].proto_form == "*a"
    assert analysis.morpheme_details["1"].proto_form == "*b"
