from pathlib import Path

import pytest

from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.workbench.memory import Memory
from cogsuite.workflows.workbench.snapshot import Snapshot
from cogsuite.workflows.workbench.views import loans as loans_view
from cogsuite_store.trees import load_tree
from tests.strangers import as_table, declared, families, lent

BORROWED = range(0, 60, 5)


@pytest.fixture
def area(cog):
    words = lent(declared(families(A=2, B=2, C=1)), "A0", "B0", BORROWED)
    Path("area.tsv").write_text(as_table(words), "utf-8")
    wrong = as_table(words, DONOR=lambda word: "A0" * word.id.endswith("7"), COGID=lambda _: "1")
    Path("marked.tsv").write_text(wrong, "utf-8")
    cog("ingest", "area.tsv")
    return cog


def test_related_has_a_row_for_each_two_languages_and_stores_it(area):
    result = area("related", "area", "--permutations", "999")
    assert "may be contact" in result.stderr
    rows = area.rows("related", "area", "--permutations", "999")
    values = {(row["language_a"], row["language_b"]): float(row["p_value"]) for row in rows}
    assert len(values) == 10
    assert values["A0", "A1"] == values["A0", "B0"] == 0.001 < 0.05 < values["A0", "C0"]
    assert sorted(area.sql("SELECT p_value FROM likeness")) == [
        (p,) for p in sorted(values.values())
    ]


def test_groups_are_typed_or_taken_from_a_column(area):
    (typed,) = area.rows("related", "area", "--group", "A0,A1", "--group", "C0")
    by_family = area.rows("related", "area", "--groups", "family")
    assert (typed["language_a"], typed["language_b"]) == ("A0 + A1", "C0")
    assert [row["language_a"] + row["language_b"] for row in by_family] == ["AB", "AC", "BC"]
    assert by_family[1]["effect"] == typed["effect"]
    assert area.rows("related", "area", "--group", "C0")[0]["language_b"] == "the rest"


def test_accepted_loans_are_edits_that_no_longer_count_as_likeness(area):
    pair = "related", "area", "-l", "A0", "-l", "B0"
    carrying = [row["word_id_b"] for row in area.rows(*pair, "--words")[:12]]
    assert "Marked 12 new loans" in area("loans", "area", "--donor", "A0", "--accept").stderr
    marked = area.sql("SELECT word_id, donor FROM analysis WHERE loan")
    assert set(marked) == {(word, "A0") for word in carrying}
    assert (
        float(area.rows(*pair)[0]["p_value"])
        > 0.05
        > float(area.rows(*pair, "--loans")[0]["p_value"])
    )
    assert "Marked 0 new loans" in area("loans", "area", "--donor", "A0", "--accept").stderr
    area("judge", "area", "--undo", "last")
    assert not area.sql("SELECT word_id FROM analysis WHERE loan")


def test_a_word_that_the_user_calls_inherited_is_not_proposed_again(area):
    area("judge", "area", "B0-5", "--no-loan")
    rows = area.rows("loans", "area", "--donor", "A0", "-l", "B0")
    loans = {row["word_id"] for row in rows if row["role"] == "loan"}
    assert loans == {f"B0-{number}" for number in BORROWED if number != 5}
    assert area.sql("SELECT count(*) FROM loans") == [(22,)]


def test_a_refused_loan_stays_refused_when_datasets_are_joined(cog):
    words = lent(declared(families(A=2, B=2)), "A0", "B0", BORROWED)
    for name in "AB":
        Path(f"{name}.tsv").write_text(as_table(words.select([f"{name}0", f"{name}1"])), "utf-8")
        cog("ingest", f"{name}.tsv")
    cog("judge", "B", "B0-5", "--no-loan")
    rows = cog.rows("loans", "A", "B", "--donor", "A0")
    assert {"B:B0-5", "B:B0-10"} & {row["word_id"] for row in rows} == {"B:B0-10"}


def test_a_loan_that_the_user_says_went_the_other_way_is_not_proposed_or_accepted(area):
    area("judge", "area", "A0-5", "--loan", "--donor", "B0")
    rows = area.rows("loans", "area", "--donor", "A0", "--accept")
    assert {"B0-5", "B0-10"} & {row["word_id"] for row in rows} == {"B0-10"}
    assert area.sql("SELECT count(*) FROM analysis WHERE loan") == [(12,)]


def test_the_direction_of_a_loan_holds_when_its_donor_is_renamed(area):
    area("judge", "area", "A0-5", "--donor", "B0")
    area("judge", "area", "--rename-language", "B0", "Z")
    rows = area.rows("loans", "area", "--donor", "A0")
    assert {"B0-5", "B0-10"} & {row["word_id"] for row in rows} == {"B0-10"}


def test_the_search_within_a_family_goes_by_the_users_sets(cog, monkeypatch):
    Path("one.tsv").write_text(as_table(families(20, A=4)), "utf-8")
    cog("ingest", "one.tsv")
    cog("judge", "one", "A0-1", "--apart")
    asked = []
    monkeypatch.setattr("cogsuite_plugins.contact.within_family", lambda c: asked.append(c) or [])
    cog("loans", "one")
    sets = dict(zip(asked[0].wordlist.id, asked[0].sets, strict=True))
    assert sets["A0-1"] != sets["A1-1"] and sets["A0-2"] == sets["A1-2"]
    assert "has a family" in cog.invoke("loans", "one", "--by", "family").stderr


def test_the_workbench_searches_again_when_another_word_is_put_in_a_set(cog, monkeypatch):
    Path("one.tsv").write_text(as_table(families(20, A=4)), "utf-8")
    cog("ingest", "one.tsv")
    cog("cluster", "one")
    asked, lasting, session = [], Memory(), Session(cog.store, "one")
    monkeypatch.setattr("cogsuite_plugins.contact.within_family", lambda c: asked.append(c) or [])
    for word in ("A0-1", "A1-1"):
        session.apply(session.editor().move([word], "A2-2"))
        loans_view.answer(Snapshot(session, lasting=lasting))
        session.undo()
    assert len(asked) == 2


@pytest.mark.parametrize("options", [(), ("--donor", "A0")])
def test_the_label_columns_change_nothing(area, options):
    area("ingest", "marked.tsv")
    plain, marked = (area.rows("loans", name, *options) for name in ("area", "marked"))
    assert plain and plain == marked


def test_summaries_say_who_borrowed_and_in_which_meanings(area):
    (route,) = area.rows("loans", "area", "--donor", "A0", "--by", "language")
    assert (route["donor"], route["language"], route["loans"]) == ("A0", "B0", "12")
    (meaning,) = area.rows("loans", "area", "--by", "meaning", "-m", "meaning 5")
    assert (meaning["borrowers"], meaning["lists"], meaning["languages"]) == ("1", "5", "B0")


def test_an_unknown_donor_is_named(area):
    result = area.invoke("loans", "area", "--donor", "Spanish")
    assert result.exit_code == 1 and 'no language "Spanish" in area' in result.stderr


def test_a_stranger_is_drawn_apart_in_trees_and_runs(area):
    for line in (
        ("tree", "area", "--name", "t"),
        ("run", "area", "--out", "out", "--bootstrap", "0"),
    ):
        result = area(*line)
        assert "╌ C0" in result.stdout and "No kinship is shown" in result.stderr
    assert load_tree(area.store, "t").forest
    assert "╌" not in area("tree", "area", "--assume-related").stdout
    whole = area("run", "area", "--out", "out", "--bootstrap", "0", "--assume-related")
    assert "╌" not in whole.stdout and "No kinship" not in whole.stderr


def test_loans_are_summed_up_by_family(area):
    (route,) = area.rows("loans", "area", "--by", "family")
    assert (route["donor"], route["family"], route["loans"]) == ("A", "B", "12")


def test_a_retyped_word_joins_no_set_of_strangers(area):
    before = {row["word_id"]: row for row in area.rows("cluster", "area")}
    for word in ("C0-1", "B0-1"):
        area("judge", "area", word, "--form", before["A0-1"]["form"])
    after = {row["word_id"]: row["cognate_set"] for row in area.rows("align", "area")}
    assert after["B0-1"] == after["A0-1"] != after["C0-1"]
