"""The details of a loan, and the roles of morphemes."""

from pathlib import Path

from cogsuite.workflows.sessions.session import Session
from tests.cli.rounds.steps import read_back, send
from tests.cli.test_judge_from import edit, exported


def test_one_detail_of_a_loan_is_changed_and_the_others_stay(mine):
    mine("judge", "w", "5", "--donor", "Q", "--donor-form", "hund")
    assert mine.rows("judge", "w", "5", "--certainty", "0.5")[0]["value"] == "Q, hund, 0.5"
    assert mine.rows("judge", "w", "5", "--donor", "R")[0]["value"] == "R, 0.5"


def test_a_new_loan_does_not_keep_the_sources_certainty_of_0(cog):
    rows = "1,A,hand,hand,B,0\n2,B,hand,hant,,\n"
    Path("w.csv").write_text(f"ID,DOCULECT,CONCEPT,FORM,DONOR,LOAN_CERTAINTY\n{rows}", "utf-8")
    cog("ingest", "w.csv")
    cog("judge", "w", "1", "--loan")
    word = Session(cog.store, "w").whole.words()[0]
    assert (word.loan, word.donor, word.loan_certainty) == (True, "B", 1)


def test_saying_that_one_part_is_no_loan_changes_no_other_judgement(mine):
    mine("judge", "w", "1", "--segments", "h a n + d")
    mine("judge", "w", "1@1", "--donor", "B")
    mine("judge", "w", "1@2", "--affix")
    mine("judge", "w", "1@2", "--no-loan")
    words = Session(mine.store, "w").whole
    assert (words.morpheme_roles[0], words.donor[0]) == ("loan affix", "B")
    mine("judge", "w", "1@1", "--no-loan")
    words = Session(mine.store, "w").whole
    assert (words.morpheme_roles[0], words.donor[0]) == ("root affix", None)


def roles_and_donor(cog):
    words = Session(cog.store, "w").whole
    return words.morpheme_roles[0], words.donor[0]


def test_no_role_of_a_morpheme_replaces_another_in_silence(mine):
    mine("judge", "w", "1", "--segments", "h a n + d")
    mine("judge", "w", "1@2", "--donor", "B")
    mine("judge", "w", "1@2", "--no-affix")
    assert "--no-loan" in mine.error("judge", "w", "1@2", "--affix")
    assert roles_and_donor(mine) == ("root loan", "B")
    mine("judge", "w", "1@2", "--no-loan", "--affix")
    assert "--no-affix" in mine.error("judge", "w", "1@2", "--loan")
    assert "only one" in mine.error("judge", "w", "1@1", "--loan", "--affix")
    assert roles_and_donor(mine) == ("root affix", None)
    mine("judge", "w", "1@2", "--no-affix", "--donor", "C")
    assert roles_and_donor(mine) == ("root loan", "C")


def test_a_role_that_is_typed_over_another_replaces_it(mine):
    mine("judge", "w", "1", "--segments", "h a n + d")
    for roles in ("loan affix", "affix loan", "affix root"):
        exported(mine, "w")
        edit("out.tsv", MORPHEME_ROLES={"1": roles})
        assert "Did not take" not in read_back(mine)
        assert roles_and_donor(mine) == (roles, None)


def test_their_affix_is_in_conflict_with_our_loan(mine, theirs):
    mine("judge", "w", "1", "--segments", "h a n + d")
    send(mine, theirs)
    mine("judge", "w", "1@2", "--donor", "B")
    theirs("judge", "w", "1@2", "--affix")
    assert "Conflict" in send(theirs, mine)
    assert roles_and_donor(mine) == ("root loan", "B")


def test_the_donor_of_a_borrowed_morpheme_can_be_typed_in_an_export(mine):
    mine("judge", "w", "1", "--segments", "h a n + d")
    mine("judge", "w", "1@2", "--donor", "B", "--certainty", "0.5")
    for cells, wanted in [
        ({"DONOR": {"1": "C"}}, ("root loan", "C")),
        ({"MORPHEME_ROLES": {"1": "loan root"}}, ("loan root", "C")),
    ]:
        exported(mine, "w")
        edit("out.tsv", **cells)
        read_back(mine)
        words = Session(mine.store, "w").whole
        assert roles_and_donor(mine) == wanted
        assert (words.loan[0], words.loan_certainty[0]) == (False, 0.5)
    exported(mine, "w")
    edit("out.tsv", MORPHEME_ROLES={"1": "root root"})
    read_back(mine)
    assert roles_and_donor(mine) == (None, None)
