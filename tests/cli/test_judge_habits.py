"""Exports and logs as people really treat them, over several rounds."""

import shutil
import unicodedata
from pathlib import Path

import pytest

from cogsuite import Word, Wordlist, open_store
from cogsuite.workflows.sessions.session import Session
from tests.cli.test_judge_from import edit, exported, partition, rows_of, save
from tests.conftest import Cog

WORDS = """ID,DOCULECT,CONCEPT,FORM,TOKENS,COGID,COGIDS,FAMILY
1,A,hand,hand,h a n d,1,1,West
2,B,hand,hant,h a n t,1,1,West
3,C,hand,mano,m a n o,2,2,South
4,A,dog,dog,d o k,3,3,West
5,B,dog,hunt,h u n t,4,5,West
6,C,dog,kane,k a n e,4,5,South
7,A,two,tu,t u,5,6,West
8,B,two,tsvai,ts v ai,5,6,West
9,C,two,due,d u e,5,6,South
"""


@pytest.fixture
def mine(cog):
    Path("w.csv").write_text(WORDS, "utf-8")
    cog("ingest", "w.csv")
    exported(cog, "w")
    return cog


@pytest.fixture
def theirs(mine, tmp_path):
    shutil.copy(mine.store.path, tmp_path / "theirs.duckdb")
    return Cog(tmp_path / "theirs.duckdb")


def read_back(cog, *options):
    return cog("judge", "w", "--from", "out.tsv", *options).stderr


def now(cog):
    return exported(cog, "w", name="now.tsv")


def send(sender, receiver):
    Path("log.csv").write_text(sender("judge", "w", "--list", "--format", "csv").stdout, "utf-8")
    return receiver("judge", "w", "--from", "log.csv").stderr


def test_a_languages_details_are_taken_from_any_of_its_rows(mine, theirs):
    edit("out.tsv", FAMILY={"4": "North"}, LATITUDE={"2": "52,5", "3": "far"}, ANCESTOR={"9": "x"})
    assert "Did not take the latitude of C mano" in read_back(mine)
    exported(mine, "w")
    assert "Did not" not in read_back(theirs)
    rows = now(theirs)
    assert [rows[word]["FAMILY"] for word in "123"] == ["North", "West", "South"]
    assert (rows["5"]["LATITUDE"], rows["3"]["ANCESTOR"]) == ("52.5", "true")


def test_an_old_copy_takes_back_no_detail_of_a_language(mine):
    shutil.copy("out.tsv", "old.tsv")
    edit("out.tsv", FAMILY={"4": "North"})
    read_back(mine)
    assert "Did not take the family of A" in mine("judge", "w", "--from", "old.tsv").stderr
    assert now(mine)["1"]["FAMILY"] == "North"


def test_what_no_edit_can_keep_is_named_and_moves_no_word(mine):
    before = now(mine)
    edit(
        "out.tsv",
        COGID={"2": "1?", "5": "4, 3"},
        CONCEPTICON_ID={"1": "1277"},
        ALIGNMENT={"3": "m a n ( o )"},
        ETYMOLOGY={"3": "from Latin"},
    )
    said = read_back(mine)
    for cell in ("doubt of B", "cognate set of B", "Concepticon id of A", "brackets", "ETYMOLOGY"):
        assert cell in said
    assert now(mine) == before


@pytest.mark.parametrize("name", ["out.tsv", "out.csv"])
def test_a_deleted_column_says_nothing(mine, name):
    mine("judge", "w", "5", "--note", "hi", "--proto-form", "*k", "--donor", "Q", "--form", "Hund")
    before = now(mine)
    mine("export", "w", name, "--replace")
    delimiter = "\t" if name == "out.tsv" else ","
    lines = [line.split(delimiter) for line in Path(name).read_text("utf-8").splitlines()]
    names = {"id", "word_id", "doculect", "language", "concept", "meaning", "ipa", "segments"}
    names |= {"as_exported", "cogids", "morpheme_sets"}
    kept = [place for place, heading in enumerate(lines[0]) if heading.lower() in names]
    Path(name).write_text("\n".join(",".join(line[n] for n in kept) for line in lines), "utf-8")
    assert mine("judge", "w", "--from", name).stderr == "Recorded 0 edits.\n"
    assert now(mine) == before


def test_columns_that_were_sorted_without_the_others_are_refused(mine):
    rows = rows_of("out.tsv")
    marks = [rows[word]["AS_EXPORTED"] for word in reversed(rows)]
    edit("out.tsv", AS_EXPORTED=dict(zip(rows, marks, strict=True)))
    assert "only some columns are sorted" in mine.error("judge", "w", "--from", "out.tsv")


def test_rows_that_were_copied_or_typed_can_be_mended_in_the_next_round(mine):
    rows = rows_of("out.tsv")
    rows["copy"] = rows["3"] | {"FORM": "palma"}
    rows["new"] = {"DOCULECT": "D", "CONCEPT": "hand", "FORM": "man", "COGID": "2"}
    save("out.tsv", rows)
    read_back(mine)
    del rows["7"]
    rows["copy"]["FORM"], rows["new"]["FORM"] = "palme", "main"
    save("out.tsv", rows)
    read_back(mine, "--remove-missing")
    rows = now(mine).values()
    assert [row["FORM"] for row in rows if row["COGID"] == "2"] == ["mano", "palme", "main"]
    assert len(rows) == 10


def test_a_language_is_renamed_though_one_of_its_rows_is_deleted(mine):
    edit("out.tsv", DOCULECT=dict.fromkeys("147", "Z"))
    save("out.tsv", {word: row for word, row in rows_of("out.tsv").items() if word != "7"})
    assert "no row for A tu" in read_back(mine)
    assert now(mine)["7"]["DOCULECT"] == "Z"


def test_a_morpheme_moves_alone_though_its_set_has_the_number_of_its_words(mine):
    before = partition(rows_of("out.tsv"))
    edit("out.tsv", COGIDS={"2": "5"})
    assert "Did not" not in read_back(mine)
    assert partition(rows := now(mine)) == before and rows["2"]["COGIDS"] == "5"


def test_a_word_with_a_new_language_and_form_is_found_in_another_store(mine, theirs):
    mine("judge", "w", "--rename-language", "A", "Z")
    mine("judge", "w", "4", "--form", "hound")
    exported(mine, "w")
    read_back(theirs)
    assert [row["FORM"] for row in now(theirs).values()] == [r["FORM"] for r in now(mine).values()]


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


def test_a_proto_sound_follows_a_renamed_language(mine):
    mine("judge", "w", "--proto-sound", "A=h,B=h", "k")
    mine("judge", "w", "--rename-language", "A", "Z")
    analysis = open_store(mine.store.path).session("w").analysis()
    assert analysis.decisions.proto_sounds == {'{"B": "h", "Z": "h"}': "k"}


def test_one_detail_of_a_loan_is_changed_and_the_others_stay(mine):
    mine("judge", "w", "5", "--donor", "Q", "--donor-form", "hund")
    assert mine.rows("judge", "w", "5", "--certainty", "0.5")[0]["value"] == "Q, hund, 0.5"
    assert mine.rows("judge", "w", "5", "--donor", "R")[0]["value"] == "R, 0.5"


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


def test_a_set_that_is_merged_brings_what_the_source_says_of_it(cog):
    Path("w.csv").write_text(WORDS.replace("FAMILY", "SET_NOTE").replace(",West", ","), "utf-8")
    cog("ingest", "w.csv")
    cog("judge", "w", "C:hand", "--merge", "A:hand")
    assert [now(cog)[word]["SET_NOTE"] for word in "1234"] == ["South"] * 3 + [""]


def test_a_set_that_is_renumbered_into_another_fills_its_gaps_and_the_rest_is_named(mine):
    mine("judge", "w", "1", "--proto-form", "*a", "--set-note", "first")
    mine("judge", "w", "3", "--proto-form", "*b")
    exported(mine, "w")
    edit("out.tsv", COGID={"1": "2", "2": "2"})
    assert "Did not take the proto form of A hand (1), B hant (2)" in read_back(mine)
    assert [now(mine)["3"][name] for name in ("PROTO_FORM", "SET_NOTE")] == ["*b", "first"]


def test_the_na_that_r_writes_in_empty_cells_is_no_edit(mine):
    mine("judge", "w", "3", "--segments", "m a n + o", "--note", "hi", "--proto-form", "*m")
    mine("judge", "w", "3@2", "--affix")
    mine("judge", "w", "5", "--donor", "Q", "--certainty", "0.5")
    rows = exported(mine, "w")
    rows["4"]["COGID"] = "4"
    save("out.tsv", {w: {k: cell or "NA" for k, cell in row.items()} for w, row in rows.items()})
    assert read_back(mine) == "Recorded 1 edit.\n"
    exported(mine, "w")
    edit("out.tsv", NOTE={"1": "NA"})
    read_back(mine)
    assert now(mine)["1"]["NOTE"] == "NA"


def test_a_cell_that_cannot_be_read_takes_nothing_away(mine):
    mine("judge", "w", "5", "--donor", "Q", "--certainty", "0.5")
    before = exported(mine, "w")
    cells = {"FORM": {"1": "#NAME?"}, "COGID": {"2": "#REF!"}, "LOAN_CERTAINTY": {"5": "so-so"}}
    edit("out.tsv", **cells, MORPHEME_ROLES={"3": "root affix"})
    assert read_back(mine).count("Did not take") == 4
    assert now(mine) == before


def test_an_affix_stays_when_another_boundary_is_typed(mine):
    mine("judge", "w", "3", "--segments", "m a n + o")
    mine("judge", "w", "3@2", "--affix")
    exported(mine, "w")
    edit("out.tsv", TOKENS={"3": "m a + n + o"})
    assert "Did not" not in read_back(mine)
    assert now(mine)["3"]["MORPHEME_ROLES"] == "root root affix"


def test_an_invisible_mark_that_reading_drops_is_no_edit(mine):
    mine("judge", "w", "1", "--note", "لال\u200e / lal", "--set-note", "لال\u200e / lal")
    exported(mine, "w")
    assert read_back(mine) == "Recorded 0 edits.\n"


def test_no_option_and_no_word_of_a_command_is_passed_over(mine):
    mine("judge", "w", "--add", "D", "hand", "man", "--to", "C:hand", "--note", "new", "--loan")
    assert [now(mine)["10"][name] for name in ("COGID", "NOTE")] == ["-2", "new"]
    mine("judge", "w", "A:hand", "B:hand", "A:dog", "--proto-form", "*x")
    assert [word for word, row in now(mine).items() if row["PROTO_FORM"]] == ["1", "2", "4"]
    mine("judge", "w", "A:hand", "A:dog", "--merge", "A:two")
    assert frozenset("124789") in partition(now(mine))
    assert "needs a WORD" in mine.error("judge", "w", "-m", "hand", "--confirm", "--loan")


def test_words_from_python_keep_their_ids_when_they_come_again_in_another_order(mine):
    words = [Word(*line.split(",")[1:4]) for line in WORDS.splitlines()[1:]]
    library = open_store(mine.store.path)
    first = library.add("plain", Wordlist.of(words)).whole
    assert library.add("plain", Wordlist.of(words[::-1]), replace=True).whole.keys == first.keys


def names(cog, column="DOCULECT"):
    return {word: row[column] for word, row in now(cog).items()}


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


def test_a_colleagues_word_joins_our_language_when_their_name_for_it_is_held_back(mine, theirs):
    mine("judge", "w", "--rename-language", "A", "Mine")
    theirs("judge", "w", "--rename-language", "A", "Theirs")
    for form in ("mut", "kur"):
        theirs("judge", "w", "--add", "Theirs", "dog", form)
        send(theirs, mine)
        assert set(names(mine).values()) == {"Mine", "B", "C"}
    mine("judge", "w", "--redo", 2)
    assert sorted(names(mine).values()) == [*"BBBCCC", *["Theirs"] * 5]


def proto_forms(cog):
    return dict(cog.sql("SELECT word_id, proto_form FROM analysis"))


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


def test_the_sql_view_has_the_sources_proto_forms_under_the_users(mine):
    edit("out.tsv", PROTO_FORM={"4": "*dokka", "7": "*dwo"})
    mine("ingest", "out.tsv", "--name", "w", "--replace")
    assert [proto_forms(mine)[word] for word in "4589"] == ["*dokka", None, "*dwo", "*dwo"]
    mine("judge", "w", "dog", "--merge", "hunt")
    mine("judge", "w", "tu", "--proto-form", "*duo")
    assert [proto_forms(mine)[word] for word in "4589"] == ["*dokka", "*dokka", "*duo", "*duo"]


def test_a_new_word_does_not_bring_back_an_added_one_that_was_removed(mine):
    mine("judge", "w", "--add", "A", "hand", "paw")
    mine("judge", "w", "A:paw", "--remove")
    mine("judge", "w", "--add", "B", "dog", "koter", "--note", "rare")
    assert mine.sql("SELECT form, note FROM analysis WHERE word_id LIKE 'added%'") == [
        ("koter", "rare")
    ]


def test_a_new_row_may_have_the_id_of_a_word_that_was_removed(mine):
    mine("judge", "w", "9", "--remove")
    rows = exported(mine, "w")
    rows["9"] = {"ID": "9", "DOCULECT": "C", "CONCEPT": "hand", "FORM": "palma", "COGID": "2"}
    save("out.tsv", rows)
    read_back(mine)
    sets = {row["FORM"]: row["COGID"] for row in now(mine).values()}
    assert "due" not in sets and sets["palma"] == sets["mano"]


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


def test_a_copied_row_gives_its_family_only_to_a_new_language(mine):
    rows = rows_of("out.tsv")
    rows["old"] = rows["1"] | {"DOCULECT": "C", "FORM": "palma"}
    rows["new"] = rows["1"] | {"DOCULECT": "D", "FORM": "hond"}
    save("out.tsv", rows)
    read_back(mine)
    families = {row["FORM"]: row["FAMILY"] for row in now(mine).values()}
    assert (families["mano"], families["palma"], families["hond"]) == ("South", "South", "West")


def test_a_new_loan_does_not_keep_the_sources_certainty_of_0(cog):
    rows = "1,A,hand,hand,B,0\n2,B,hand,hant,,\n"
    Path("w.csv").write_text(f"ID,DOCULECT,CONCEPT,FORM,DONOR,LOAN_CERTAINTY\n{rows}", "utf-8")
    cog("ingest", "w.csv")
    cog("judge", "w", "1", "--loan")
    word = Session(cog.store, "w").whole.words()[0]
    assert (word.loan, word.donor, word.loan_certainty) == (True, "B", 1)


def test_no_command_leaves_a_dataset_without_words(mine):
    mine("judge", "w", *"12345678", "--remove")
    Path("w.csv").write_text(WORDS[: WORDS.index("9,C")], "utf-8")
    assert "leave no word" in mine.error("ingest", "w.csv", "--replace")
    mine("judge", "w", "--undo", "last")
    mine("judge", "w", "9", "--remove")
    assert "leave no word" in mine.error("judge", "w", "--redo", "last")


def test_a_proto_sound_stays_with_its_languages_in_a_swap_and_in_a_join(mine):
    Path("v.csv").write_text(WORDS, "utf-8")
    mine("ingest", "v.csv")
    mine("judge", "w", "--proto-sound", "A=d,B=t", "d")
    for old, new in ("AX", "BA", "XB"):
        mine("judge", "w", "--rename-language", old, new)
    alone, joined = (Session(mine.store, names).analysis() for names in ("w", ["v", "w"]))
    assert alone.decisions.proto_sounds == {'{"A": "t", "B": "d"}': "d"}
    assert joined.decisions.proto_sounds == {'{"A (w)": "t", "B (w)": "d"}': "d"}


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


def test_a_later_edit_to_a_word_hides_no_earlier_one(cog):
    rows = ["ID,DOCULECT,CONCEPT,TOKENS,COGID,ALIGNMENT", "1,A,hand,h a n d,1,h a n d"]
    Path("w.csv").write_text("\n".join([*rows, "2,B,hand,h a n,1,h a n -"]), "utf-8")
    cog("ingest", "w.csv")
    cog("judge", "w", "2", "--segments", "a n d", "--loan", "--note", "checked")
    assert now(cog)["2"]["ALIGNMENT"].strip() == "- a n d"
    assert Session(cog.store, "w").analysis().sets.corrected.tolist() == [False, True]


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
    for step, names in [("--undo 1", "AXC"), ("--redo 1", "XXC"), ("--undo 2", "XBC")]:
        mine("judge", "w", *step.split())
        assert "".join(Session(mine.store, "w").whole.language_names[:3]) == names


def test_a_move_holds_in_a_join_after_its_only_witness_is_removed(mine):
    Path("v.csv").write_text(WORDS, "utf-8")
    mine("ingest", "v.csv")
    for line in ("1 --to C:hand", "2 --to C:hand", "B:dog --to A:dog", "4 --remove", "3 --remove"):
        mine("judge", "w", *line.split())
    table = Session(mine.store, ["v", "w"]).analysis().table()
    sets = dict(zip(table["word_id"], table["cognate_set"], strict=True))
    assert [sets.get(f"w:{n}") for n in range(1, 7)] == ["w:2", "w:2", None, None, "w:3", "w:4"]
    assert len(mine.rows("cluster", "v", "w")) == 16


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
