import pytest

from cogsuite import open_store
from tests.files import INPUTS, saved

HEAD = "ID,Language,Concept,Form,COGID\n"
FIRST = HEAD + "1,A,dog,kana,1\n2,B,dog,kan,1\n3,A,two,du,2\n4,B,two,bi,3\n"
WORDS = "SELECT word_id, language, meaning, form, cognate_set FROM words"


@pytest.fixture
def append(cog, tmp_path):
    def ingest(first, second, *options):
        cog("ingest", saved(tmp_path, first))
        before = cog.sql(WORDS)
        result = cog("ingest", saved(tmp_path, second), "--append", *options)
        after = cog.sql(WORDS)
        assert after[: len(before)] == before
        return after[len(before) :], result.stderr

    return ingest


def test_appended_words_keep_free_ids_and_continue_the_sets(append):
    added, notes = append(FIRST, HEAD + "1,C,Dog,kan,1\n20,C,two,bis,3\n21,C,sun,sol,4\n")
    assert added == [
        ("22", "C", "dog", "kan", "1"),
        ("20", "C", "two", "bis", "3"),
        ("21", "C", "sun", "sol", "4"),
    ]
    assert "new ids to 1 word" in notes and "New meanings: sun" in notes


def test_a_file_numbered_on_its_own_joins_no_set_by_chance(append):
    added, _ = append(FIRST, HEAD + "5,C,dog,pes,1\n6,C,sun,sol,2\n7,C,sea,mar,3\n")
    assert not {word[4] for word in added} & {"1", "2", "3"}


def test_classes_that_restart_are_continued_by_a_file_too_small_to_show_it(append):
    first = "Meaning,A,Cog,B,Cog\ndog,kana,A,pes,B\ntwo,du,A,dva,A\n"
    added, _ = append(first, "Meaning,C,Cog\ndog,pies,B\ntwo,dwa,A\n")
    assert [word[4] for word in added] == ["dog:B", "two:A"]


def test_a_file_that_has_grown_adds_only_what_is_new(append):
    first = "Meaning,A,B\ndog,kana,kan\ntwo,du,bi\n"
    added, notes = append(first, "Meaning,C,A,B\ndog,pes,kana,kan\ntwo,-,du,bi\n")
    assert added == [("5", "C", "dog", "pes", None)]
    assert "has already: 4" in notes


def test_plain_letters_are_appended_in_the_notation_of_the_dataset(append, cog):
    append("Meaning,A\ndog,ʃɛ̃\ntwo,dø\n", "Meaning,B\ndog,tsa\ntwo,du\n")
    assert cog.sql("SELECT segments FROM words WHERE form = 'tsa'") == [("ts a",)]
    assert "--notation to ipa" in cog.error(
        "ingest", INPUTS / "asjp.txt", "--append", "--name", "list"
    )


def test_corrections_outlive_appending_and_replacing(cog, tmp_path):
    cog("ingest", saved(tmp_path, FIRST))
    cog("judge", "list", "4", "--with", "3")
    for option in ("--append", "--replace"):
        cog("ingest", saved(tmp_path, FIRST + "5,C,two,dva,2\n"), option)
        rows = cog.rows("align", "list", "--meaning", "two")
        assert [row["cognate_set"] for row in rows] == ["2"] * 3


def test_a_taken_or_unknown_name_says_what_to_do(cog, tmp_path):
    path = saved(tmp_path, FIRST)
    assert "--name" in cog.error("ingest", path, "--append") and not cog.store.exists
    cog("ingest", path)
    message = cog.error("ingest", path)
    assert all(way in message for way in ("--replace", "--append", "cog judge list --from FILE"))


def test_the_account(cog, tmp_path):
    text = "My list\nLanguage,Concept,Form,Page\nA,dog,kana,1\na,two,du,1\nA,sun,(not heard),2\n"
    result = cog("ingest", saved(tmp_path, text))
    for part in (
        "Columns not read: Page.",
        "left out: sun.",
        "taken to be spelling. If not: --notation ipa",
        "lines above the header (first at line 1): 1.",
        "only a comment in brackets (first at line 5): 1.",
        '"A" and "a" are read as different languages',
        "Stored 2 words, with 1 missing.",
    ):
        assert part in result.stderr


def test_learning_and_evaluation_work_on_a_coded_spreadsheet(cog):
    cog("ingest", INPUTS / "wide_cognates.xlsx", "--name", "words")
    cog("learn", "words", "--name", "mine")
    assert cog.rows("evaluate", "words", "--model", "mine")


def test_an_orthography_profile(cog, tmp_path):
    rules = (
        "Grapheme\tIPA\tLanguage\nsch\tʃ\t\nch\tx\t\nch\tʃ\tFrench\nx\tk s\t\n^h\tNULL\tFrench\n"
    )
    profile = saved(tmp_path, rules + "e$\tNULL\tFrench\ne\tə\t\n", "profile.tsv")
    text = "Meaning,German,French\ndog,Schach,chiche\ntwo,Hexe,herbe-x\n"
    result = cog("ingest", saved(tmp_path, text), "--profile", profile)
    found = [segments for (segments,) in cog.sql("SELECT segments FROM words")]
    assert found == ["ʃ a x", "ʃ i ʃ", "h ə k s ə", "ə r b ə + k s"]
    assert "a (as in Schach)" in result.stderr
    assert cog.sql("SELECT notation FROM datasets") == [("ipa",)]
    given = "ingest", INPUTS / "cldf_forms.csv", "--profile", profile
    assert "given segments outrank" in cog.error(*given)
    cog(*given, "--notation", "spelling")
    assert cog.sql("SELECT segments FROM words WHERE form = 'xemx'") == [("k s ə m k s",)]
    saved(tmp_path, rules + "x\tχ\t\n", "profile.tsv")
    assert "profile.tsv, line 7" in cog.error(*given)


def test_the_demo_is_introduced_as_model_labelled_and_nothing_more(cog):
    about, stored = cog("ingest", "demo").stderr.splitlines()
    assert "model-labelled" in about and stored.startswith("Stored 1,200 words")


def test_appending_without_the_coding(append):
    added, _ = append(FIRST, HEAD + "5,C,dog,kan,1\n", "--no-coding")
    assert added == [("5", "C", "dog", "kan", None)]


def test_cldf_languages_answer_to_their_other_names(cog, tmp_path):
    cog("ingest", saved(tmp_path, FIRST))
    cog("export", "list", "out")
    table = "ID,Name,Glottocode\nA,Reo Māori,maor1246\nB,Lea Fakatonga,\n"
    saved(tmp_path / "out", table, "languages.csv")
    cog("ingest", "out")
    for name in ("A", "maor1246", "reo maori"):
        assert {row["language_a"] for row in cog.rows("rank", "out", "-l", name, "-l", "B")} == {
            "Reo Māori"
        }
    assert cog.sql("SELECT count(*) FROM results WHERE kind = 'ranking'") == [(1,)]
    cog("ingest", "out", "--language-column", "glottocode", "--replace")
    assert cog.sql("SELECT language FROM languages WHERE dataset = 'out'") == [
        ("maor1246",),
        ("B",),
    ]
    assert "Glottocode" in cog.error("ingest", "out", "--language-column", "Glotocode")


def test_a_bar_that_a_profile_lacks_is_a_boundary(cog, tmp_path):
    profile = saved(tmp_path, "Grapheme,IPA\nng,ŋ\n", "profile.csv")
    source = saved(tmp_path, "Meaning,A,B\nwind,mat|angi,|ao\n")
    assert "a boundary in A." in cog("ingest", source, "--profile", profile).stderr
    assert cog.sql("SELECT segments FROM words") == [("m a t + a ŋ i",), ("ǀ a o",)]


def test_appending_knows_the_names_and_forms_that_the_user_gave(cog, tmp_path):
    cog("ingest", saved(tmp_path, "Meaning,A,Cog,B,Cog\ndog,kana,A,pes,B\ntwo,du,A,dva,A\n"))
    cog("judge", "list", "--rename-language", "A", "Alpha")
    cog("judge", "list", "--rename-meaning", "dog", "hound")
    cog("judge", "list", "du", "--form", "duo")
    cog("judge", "list", "--add", "C", "two", "bi")
    more = "Meaning,Alpha,Cog,C,Cog\nhound,kana,A,pies,B\ntwo,duo,A,bi,B\nsun,sol,A,,\n"
    notes = cog("ingest", saved(tmp_path, more), "--append").stderr
    assert "New languages" not in notes and "New meanings: sun." in notes
    assert [word[1:] for word in cog.sql(WORDS)[4:]] == [
        ("C", "dog", "pies", "dog:B"),
        ("A", "sun", "sol", "sun:A"),
    ]


@pytest.mark.parametrize(
    ("options", "segments"), [([], "k a n e"), (["--notation=ipa"], "c a n e")]
)
def test_appended_words_are_read_by_the_datasets_profile(cog, tmp_path, options, segments):
    profile = saved(tmp_path, "Grapheme,IPA\nc,k\n", "profile.csv")
    first = cog("ingest", saved(tmp_path, "Meaning,A,B\ndog,can,cao\n"), "--profile", profile)
    assert "by the profile" in first.stderr and "as asked" not in first.stderr
    cog("ingest", saved(tmp_path, "Meaning,C\ndog,cane\n"), "--append", *options)
    assert cog.sql("SELECT segments FROM words WHERE language = 'C'") == [(segments,)]


def test_the_library_reads_a_file_again_with_its_options(cog, tmp_path):
    source = saved(tmp_path, "Meaning,A,B\ndog,can,cao\n")
    cog("ingest", source, "--profile", saved(tmp_path, "Grapheme,IPA\nc,k\n", "profile.csv"))
    session = open_store(cog.store.path).add("list", source, replace=True)
    assert list(session.whole.segments) == ["k a n", "k a o"]
