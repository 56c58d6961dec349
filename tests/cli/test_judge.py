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
    assert stored == sets(cog) == before | {"hʊnt": before["kane"], "hant": "user-2"}
    cog("judge", "w", "--undo", 1, "--undo", 2)
    assert sets(cog) == before


def test_a_link_holds_through_a_language_that_is_left_out(cog):
    cog("judge", "w", 5, "--with", 6)
    cog("judge", "w", 6, "--with", 7)
    found = sets(cog, "-x", "B")
    assert found["dɔg"] == found["kane"]


def test_a_later_verdict_overrules_an_earlier_one_and_undo_brings_that_back(cog):
    for line in ("5 --with 6", "7 --with 6", "5 --loan", "5 --apart-from 7", "5 --no-loan"):
        cog("judge", "w", *line.split())
    found = sets(cog)
    assert found["dɔg"] != found["hʊnt"] == found["kane"]
    assert cog.sql("SELECT form FROM clusters WHERE loan") == []
    cog("judge", "w", "--undo", "4-5")
    assert sets(cog)["dɔg"] == found["kane"]
    cog("judge", "w", "--redo", "last")
    assert sets(cog) == found


def test_a_mistake_is_refused_with_the_reason(cog):
    for line, cause in [
        ("1 --with 1", "itself"),
        ("99 --apart", 'no word "99"'),
        ("1", "an edit"),
        ("1 --apart --to 2", "only one of"),
        ("--undo 1 --redo 1", "--undo and --redo do not go together"),
        ("1 --add E dog kan", "--add and a WORD do not go together"),
        ("--ancestor A --list --doubtful", "--ancestor, --list and --doubtful do not"),
        ("1 --affix", "only a morpheme"),
        ("--undo 9", "no edit 9"),
        ("--redo last", "no edit to redo"),
    ]:
        assert cause in cog.error("judge", "w", *line.split())


def test_every_kind_of_edit_has_its_option(cog):
    for line in [
        "hant --to kane --set-note doubtful",
        "hand --merge mano --proto-form *manda",
        "dɔg hʊnt --apart --confirm",
        "kanə --segments ka+nə",
        "kanə@2 --affix",
        "manu --donor C --donor-form mano --note late",
        "--add E dog kan",
        "--rename-language A Anglo",
        "mano --remove",
        "-m hand --confirm",
    ]:
        cog("judge", "w", *line.split())
    rows = {row["form"]: row for row in cog.rows("sql", "FROM analysis")}
    label = {form: row["cognate_set"] for form, row in rows.items()}
    assert label["hant"] == label["kane"] == label["kan"] != label["dɔg"] == label["hʊnt"]
    assert (rows["manu"]["proto_form"], rows["manu"]["donor"], rows["manu"]["note"]) == (
        "*manda",
        "C",
        "late",
    )
    assert (rows["kanə"]["segments"], rows["kanə"]["morpheme_roles"]) == ("k a + n ə", "root affix")
    assert (rows["hand"]["language"], rows["hand"]["confirmed"]) == ("Anglo", "true")
    assert "mano" not in rows
    cog("judge", "w", "hʊnt", "dɔg", "--alignment", "h ʊ n t - - -", "--alignment", "- - - - d ɔ g")
    assert {row["form"]: row["alignment"] for row in cog.rows("align", "w")}[
        "dɔg"
    ] == "- - - - d ɔ ɡ"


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

    before = distances("--loans")
    assert distances() == distances("--no-loans") != before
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
