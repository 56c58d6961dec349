"""The session from Python: lasting ids, the three layers, and what an edit leaves alone."""

import numpy as np
import pandas as pd
import pytest

from cogsuite import CogError, Word, Wordlist, open_store, read_table


@pytest.fixture
def library(tmp_path):
    return open_store(tmp_path / "cog.duckdb")


def table_of(words, coded=False):
    """The words without ids, as a spreadsheet would have them."""
    columns = {"language": words.language_names, "meaning": words.meaning_names, "form": words.form}
    return pd.DataFrame(
        columns | {"segments": words.segments} | ({"cogid": words.cognate_set} if coded else {})
    )


def sets_by_id(analysis):
    found = {}
    for word, label in zip(analysis.wordlist.words(), analysis.sets.labels, strict=True):
        found.setdefault(label, set()).add(word[:3])
    return found


@pytest.mark.parametrize("change", ["language", "word", "order", "model"])
def test_an_unchanged_set_keeps_its_id_and_no_id_passes_on(library, demo, tmp_path, change):
    full = table_of(demo.take(demo.meaning < 30))
    first = {"language": full[full.language != "English"], "word": full[1:]}.get(change, full)
    first.to_csv(tmp_path / "w.csv", index=False)
    with library.add("w", tmp_path / "w.csv") as session:
        before = sets_by_id(session.cluster())
    full.sample(frac=1, random_state=1).to_csv(tmp_path / "w.csv", index=False)
    session = library.add("w", tmp_path / "w.csv", replace=True)
    after = sets_by_id(session.cluster(**{"measure": "nedit"} if change == "model" else {}))
    known = set().union(*before.values())
    now = {frozenset(members & known): label for label, members in after.items()}
    unchanged = {
        label: now[frozenset(own)] for label, own in before.items() if frozenset(own) in now
    }
    assert len(unchanged) > 40 and list(unchanged) == list(unchanged.values())
    for label in before.keys() & after.keys():
        assert 2 * len(before[label] & after[label]) > len(before[label])


def test_the_larger_part_of_a_set_keeps_its_id(library, demo):
    session = library.add("w", demo.take(demo.of_meanings(["tooth", "two"])))

    def label(word):
        return session.editor().label(session.editor().unit(word))

    two = label("English:two")
    leaving = [f"{name}:two" for name in demo.languages[1:]]
    session.apply(session.editor().split(leaving))
    assert (label("German:two"), label("English:two")) == (two, "user-1")
    session.apply(session.editor().merge("German:two", "English:two"))
    assert label("English:two") == two


def test_edits_lie_over_the_coding_which_lies_over_the_machine(library, demo):
    frame = table_of(demo.take(demo.meaning < 30), coded=True)
    frame.loc[frame.language == "Dutch", "cogid"] = None
    session = library.add("w", read_table(frame))
    session.apply(session.editor().split(["German:two"]))
    table = pd.DataFrame(session.analysis().table()).set_index(["language", "meaning"])
    assert table.decided_by.groupby("language").agg(set).to_dict() == {
        name: {"Dutch": {"machine"}, "German": {"source", "user"}}.get(name, {"source"})
        for name in demo.languages
    }
    assert table.cognate_set["Dutch", "two"] == table.cognate_set["English", "two"]
    assert session.analysis("expert").sets.labels[frame.language == "Dutch"].tolist() == [None] * 30
    assert set(session.analysis("inferred").decided_by) == {"machine", "user"}
    shown = pd.DataFrame(library.sql("FROM analysis")).set_index(["language", "meaning"])
    for column in ("cognate_set", "decided_by"):
        assert shown[column].to_dict() == table[column].to_dict()


def test_the_view_follows_every_step_of_two_sessions(library, demo):
    words = demo.take(demo.of_meanings(["tooth", "two"])).uncoded()
    one = library.add("w", words)
    one.analysis()
    one.commit()
    other = library.session("w")
    steps = [
        lambda: one.apply(one.editor().confirm_meaning("two")),
        lambda: one.apply(one.editor().split(["German:two"])),
        lambda: one.apply(one.editor().remove("Dutch:tooth")),
        lambda: other.apply(other.editor().loan("French:two")),
        lambda: one.apply(one.editor().proto_form("English:two", "*dwo")),
        lambda: one.undo(3),
        lambda: one.undo(1),
        lambda: one.undo(),
    ]
    for step in steps:
        step()
        shown = pd.DataFrame(library.sql("FROM analysis")).set_index("word_id")
        table = pd.DataFrame(library.session("w").analysis().table()).set_index("word_id")
        assert len(shown) == len(table)
        for column in ("cognate_set", "decided_by", "confirmed", "loan", "proto_form"):
            assert shown[column].dropna().to_dict() == table[column].dropna().to_dict()


def test_a_changed_form_is_placed_anew_and_no_other_word_moves(library, demo):
    session = library.add("w", demo.uncoded())
    before, row = session.analysis().sets.labels, demo.places["245"]
    session.apply(session.editor().form("French:dog", "hound", "h u n d"))
    after = session.analysis().sets.labels
    assert np.flatnonzero(after != before).tolist() == [row]
    assert after[row] == after[demo.places["242"]]
    session.commit()
    assert (library.session("w").analysis().sets.labels == after).all()
    session.undo()
    assert (session.analysis().sets.labels == before).all()
    assert library.sql("SELECT count(*) AS n FROM results WHERE kind = 'clustering'") == {"n": [1]}


def test_the_machine_learns_from_confirmed_sets_until_they_are_taken_back(library, demo):
    session = library.add("w", demo.take(demo.meaning < 30).uncoded())
    before = session.analysis().sets.labels
    session.apply(session.editor().move(["French:dog"], "English:dog"))
    assert (
        session.refine().sets.labels.tolist() == session.analysis("inferred").sets.labels.tolist()
    )
    session.apply(session.editor().confirm_meaning("dog"))
    confirmed = session.analysis()
    refined = session.refine()
    assert session.clustering().kind == "completion"
    assert (refined.sets.labels == confirmed.sets.labels)[confirmed.confirmed].all()
    session.commit()
    assert (library.session("w").analysis().sets.labels == refined.sets.labels).all()
    session.undo(1, 2)
    assert (session.analysis().sets.labels == before).all()


@pytest.fixture
def five(library):
    forms = {"A": "lima", "B": "rima", "C": "pitsok", "D": "nima"}
    words = Wordlist.of([Word(name, "five", form, name) for name, form in forms.items()], "ipa")
    session = library.add("w", words)
    session.cluster(measure="nedit", threshold=0.5)
    return session


def grouping(session):
    return {
        label: "".join(sorted(w[0] for w in own))
        for label, own in sets_by_id(session.analysis()).items()
    }


def test_a_move_outlasts_the_word_that_it_went_to(five):
    five.apply(five.editor().move(["D"], "C"))
    five.apply(five.editor().remove("C"))
    assert sorted(grouping(five).values()) == ["AB", "D"]


def test_a_changed_form_drags_no_other_word_along(five):
    five.apply(five.editor().split(["D"]))
    five.apply(five.editor().move(["C"], "D"))
    five.apply(five.editor().form("D", "pitsok"))
    assert sorted(grouping(five).values()) == ["AB", "CD"]


def test_a_moved_word_leaves_its_proto_form_behind(five):
    five.apply(five.editor().proto_form("A", "*lima"), five.editor().proto_form("C", "*pitsok"))
    five.apply(five.editor().move(["C"], "A"))
    assert set(five.analysis().table()["proto_form"]) == {"*lima"}


@pytest.mark.parametrize("threshold", [0, 0.999])
def test_a_confirmed_set_keeps_its_id_however_the_machine_divides_it(five, threshold):
    five.apply(five.editor().confirm("A"))
    (label,) = (label for label, own in grouping(five).items() if own == "ABD")
    five.cluster(measure="nedit", threshold=threshold)
    assert grouping(five)[label] == "ABD"


def test_an_edit_does_not_pass_to_another_word_that_takes_its_id(library, five):
    five.apply(five.editor().loan("C"))
    words = [
        word._replace(form="ono", segments=None) if word.id == "C" else word
        for word in five.datasets.words.source.words()
    ]
    assert not library.add("w", Wordlist.of(words, "ipa"), replace=True).whole.loan.any()


def test_the_machine_gets_no_credit_for_confirmed_sets(cog_small):
    before = cog_small.rows("evaluate", "small", "--what", "sets")
    for (meaning,) in cog_small.sql("SELECT meaning FROM meanings LIMIT 2"):
        cog_small("judge", "small", "-m", meaning, "--confirm")
    cog_small("judge", "small", "206", "--apart")
    assert cog_small.rows("evaluate", "small", "--what", "sets") == before


def test_a_session_sees_and_keeps_what_another_has_done(library, demo):
    one, other = library.add("w", demo), library.session("w")
    one.apply(one.editor().loan("English:two"))
    other.apply(other.editor().note("German:two", "odd"))
    assert one.refresh() and not one.refresh()
    assert (
        [edit.action for edit in one.log] == [edit.action for edit in other.log] == ["loan", "note"]
    )


def test_affixes_and_loans_are_no_evidence_of_descent(library):
    forms = {"A": "k a + t u", "B": "t u", "C": "t u + m i", "D": "t u"}
    words = (Word(name, "x", "?", segments=own, cognate_set="1") for name, own in forms.items())
    session = library.add("w", Wordlist.of(words, "ipa"))
    editor = session.editor()
    session.apply(editor.affix((0, 0)), editor.loan((2, 1), "Z"), editor.loan(3))
    assert session.analysis().inherited.rows().tolist() == ["t u", "t u", "t u", None]


def test_a_word_that_joins_a_set_is_fitted_to_the_users_alignment(library):
    forms = ["t a", "t a", "t a k"]
    words = (
        Word(f"L{n}", "x", "?", segments=own, cognate_set="112"[n]) for n, own in enumerate(forms)
    )
    session = library.add("w", Wordlist.of(words, "ipa"))
    session.apply(session.editor().align({0: "t a -", 1: "- t a"}))
    session.apply(session.editor().move([2], 0))
    first, second, third = (row.split() for row in session.analysis().alignments.rows())
    used = [column for column in zip(first, second, strict=True) if column != ("-", "-")]
    assert used == [("t", "-"), ("a", "t"), ("-", "a")]
    assert [cell for cell in third if cell != "-"] == ["t", "a", "k"] and len(third) == len(first)


def test_languages_and_meanings_are_renamed_and_merged(library, demo):
    session = library.add("w", demo)
    editor = session.editor()
    session.apply(
        editor.rename("language", "Czech", "Polish"), editor.rename("meaning", "dog", "hound")
    )
    words = session.whole
    assert "Czech" not in words.languages and (words.language_names == "Polish").sum() == 200
    assert words.of_meanings(["hound"]).sum() == 12
    session.undo()
    assert session.whole.languages == demo.languages


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda e: e.move(["English:two"], "English:two"), "itself"),
        (lambda e: e.affix(("English:two", 1)), "no morpheme 2"),
        (lambda e: e.align({"English:two": "x - y"}), "does not spell"),
        (lambda e: e.form("English:two", " "), "needs a form"),
        (lambda e: e.loan("English:two", certainty=2), "0 to 1"),
        (lambda e: e.describe("English", "latitude", 100), "degrees"),
        (lambda e: e.rename("language", "English", ""), "not blank"),
        (lambda e: [e.remove(row) for row in range(len(e.words))], "no word"),
    ],
)
def test_a_mistake_records_nothing(library, demo, make, cause):
    session = library.add("w", demo.take(demo.of_meanings(["two"])))
    with pytest.raises(CogError, match=cause):
        session.apply(make(session.editor()))
    assert session.log == library.session("w").log == [] and len(session.whole) == 12


@pytest.mark.parametrize("threshold", [0.001, 0.999])
def test_sets_get_their_ids_back_after_an_extreme_threshold(library, demo, threshold):
    session = library.add("w", demo.take(demo.meaning < 30).uncoded())
    before = sets_by_id(session.cluster())
    assert sets_by_id(session.cluster(threshold=threshold)).keys() != before.keys()
    session.commit()
    assert sets_by_id(library.session("w").cluster()) == before


def test_a_session_that_goes_on_agrees_with_one_that_replays_its_log(library, demo):
    session = library.add("w", demo.take(demo.meaning < 12).uncoded())
    chance, words = np.random.default_rng(0), session.whole
    for turn in range(16):
        editor, row = session.editor(), int(chance.integers(len(words)))
        other = int(chance.choice(np.flatnonzero(words.meaning == words.meaning[row])))
        if turn % 4 == 0 and editor.label((row, -1)) != editor.label((other, -1)):
            session.apply(editor.merge(row, other))
        else:
            session.apply(editor.form(row, words.form[other] if turn % 2 else f"zu{'m' * turn}i"))
    going_on = session.analysis().sets.labels
    session.commit()
    assert library.session("w").analysis().sets.labels.tolist() == going_on.tolist()
