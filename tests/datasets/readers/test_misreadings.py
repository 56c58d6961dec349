"""Cells and layouts that look like something else."""

import pytest

from cogsuite import read_wordlist, with_profile
from cogsuite_datasets.profiles import read_profile
from cogsuite_datasets.readers.cells import Cutter
from tests.files import INPUTS, partition, reading_of, refusal, saved, triples


def told(reading):
    return " ".join([*reading.notes, *reading.skipped])


def test_brackets_that_touch_a_word_are_part_of_it():
    reading = reading_of(INPUTS / "optional_sounds.csv")
    assert list(reading.wordlist().segments) == ["p aː t ə", "k u l i", "k a ŋ a", "h u n d"]
    assert "read as part of the word (first at line 2): 4." in told(reading)


@pytest.mark.parametrize(
    ("cell", "forms"),
    [
        ("ka(ŋ)a (old), li[h]", [("ka(ŋ)a", "(old)"), ("li[h]", None)]),
        ("(ma-)ta(ː)(n)", [("(ma-)ta(ː)(n)", None)]),
        ("[ka(ŋ)a]", [("ka(ŋ)a", None)]),
        ("pelo (hair(s))", [("pelo", "(hair(s))")]),
        ("<i>kuli</i>, \x1b[1;31muli\x1b[0m", [("kuli", None), ("uli", None)]),
        ("(to) go", [("go", "(to)")]),
        ("pata, see above", [("pata", "see above")]),
        *((f"pa{c}", [("pa", c)]) for c in ("(pl.)", "(2)", "(?)", "(loan)", "(of a tree)")),
    ],
)
def test_sounds_in_brackets_are_told_from_comments(cell, forms):
    assert [form[:2] for form in Cutter().forms(cell)] == forms


def test_placeholders_are_missing_and_listed():
    reading = reading_of(INPUTS / "placeholders.tsv")
    assert [word.form for word in reading.words] == ["täi", "tü", "tuj", "tuli", "jos"]
    assert reading.missing == 4
    assert '"[Form not found]" (2), "[No equivalent]" (2)' in told(reading)


@pytest.mark.parametrize(
    "cell",
    ["no word", "See above", "not attested", "same as 'hand'", "<missing>", "[not sure]", "see 12"],
)
def test_the_usual_remarks_are_no_words(cell):
    assert Cutter().forms(cell) == ()
    assert Cutter(words=frozenset([cell])).forms(cell)[0].text == cell


def test_a_phrase_gives_itself_away_by_recurring_across_unrelated_meanings(tmp_path):
    text = """Meaning,A,B,C
        dog,ei tiedossa,kuri,[puuttuu kokonaan]
        fire,tuli,ei tiedossa,[puuttuu kokonaan]
        star,ei tiedossa,whetu,see fire
        hand,ringa nui,ringa nui,kasi
        arm,ringa nui,ringa nui,kasi
        wing,ringa nui,ringa nui,siipi
        he,dia itu,ia,se
        she,dia itu,ia,se
        it,dia itu,ia,se"""
    reading = reading_of(saved(tmp_path, text))
    assert {word.form for word in reading.words if " " in word.form} == {"ringa nui", "dia itu"}
    assert reading.missing == 6 and '"ei tiedossa" (3)' in told(reading)


def test_the_account_tells_of_all_that_is_taken_from_a_cell(tmp_path):
    text = 'Meaning,A,B\ndog,"perro, can",%cane\nfire,fuego (old),/fwoko/\neye,XXX,-\n'
    account = told(reading_of(saved(tmp_path, text)))
    for line in ("into synonyms", "mark a loan", "a comment", "marks around", '"XXX" (1), "-" (1)'):
        assert line in account


def test_the_account_tells_of_transcriptions_too(tmp_path):
    text = 'Language,Gloss,Form,IPA\nA,sun,sol,no word\nA,dog,perro,"pero, kan"\n'
    account = told(reading_of(saved(tmp_path, text)))
    assert 'transcriptions: Read as missing: "no word"' in account
    assert "spellings that do not match" in account


def test_digits_in_a_list_without_tones_are_consonants(cog):
    account = cog("ingest", INPUTS / "digits.csv").stderr
    assert "7 is read as the sound ʔ" in account and "9 is read as the sound ʕ" in account
    assert ("ʕ a sʼ ɨ m",) in cog.sql("SELECT segments FROM words")


def test_digits_among_given_segments_are_consonants_too(tmp_path):
    text = "Language,Gloss,Tokens\nA,ear,7 u z n\nA,eye,b a 9\nC,sun,l a\n"
    text += "B,ear,h u 6\nB,eye,t a 7\nB,sun,l a 1"
    segments = read_wordlist(saved(tmp_path, text)).segments
    assert list(segments[:5]) == ["7/ʔ u z n", "b a 9/ʕ", "l a", "h u 6", "t a 7"]


def test_a_transcription_beside_a_spelling_is_cut_by_its_habits_too(tmp_path):
    reading = reading_of(
        saved(tmp_path, "Language,Gloss,Form,IPA\nA,ear,uzn,7uzn\nA,eye,ayn,(9)ajn")
    )
    assert [word.segments for word in reading.words] == ["ʔ u z n", "ʕ a j n"]
    assert "7 is read as the sound ʔ" in told(reading) and "in brackets" in told(reading)


@pytest.mark.parametrize("separator", "\t,;")
def test_a_quotation_mark_may_be_a_grapheme(tmp_path, separator):
    text = (INPUTS / "quote_profile.tsv").read_text("utf-8").replace("\t", separator)
    profile = read_profile(saved(tmp_path, text))
    words = with_profile(reading_of(INPUTS / "quote_forms.tsv"), profile).words
    assert [word.segments for word in words] == ["k a ʔ a", "kʼ a t a"]


def test_quotation_marks_between_tabs_swallow_no_rows(tmp_path):
    text = 'Meaning\tA\tB\ndog\t"ala\tpa\neye\tka"\tma\nsun\t"ura\tla"\n'
    forms = [word.form for word in reading_of(saved(tmp_path, text)).words]
    assert forms == ['"ala', "pa", 'ka"', "ma", '"ura', 'la"']


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text,
        lambda text: f"sep=,\n{text}",
        lambda text: text.replace('"', "").replace("\n", "\r\n"),
        lambda text: text.replace('"Tongan",""', '"Tongan","Nukuʻalofa"'),
        lambda text: "".join(f"{r}{',' * (3 - r.count(','))}\n" for r in text.splitlines()),
        lambda text: "\n".join(filter(None, text.splitlines()[2:])),
        lambda text: "Gloss,Form,Note,Source\n" + "\n".join(text.splitlines()[5:]),
    ],
)
def test_lists_in_blocks_as_wordsurv_exports_them(tmp_path, change):
    words = read_wordlist(saved(tmp_path, change((INPUTS / "wordsurv7.csv").read_text("utf-8"))))
    assert words.languages == ("Tongan", "Samoan", "Maori") and len(words) == 13
    assert ("Samoan", "dog", "uli") in triples(words.words())


def test_the_sections_of_a_wide_table_are_no_blocks(tmp_path):
    text = "Meaning,A,B\n\nAnimals\ndog,kuli,kuri\n\nBody\neye,mata,mata\n"
    assert read_wordlist(saved(tmp_path, text)).languages == ("A", "B")


@pytest.mark.parametrize("order", [(0, 1, 2, 3, 4), (1, 2, 0, 3, 4)])
@pytest.mark.parametrize(
    "options", [{"layout": "languages-in-columns", "meaning_column": "Sense"}, {}]
)
def test_a_named_column_of_classes_codes_the_rows_of_a_wide_table(tmp_path, order, options):
    rows = [line.split("\t") for line in (INPUTS / "set_rows.tsv").read_text("utf-8").splitlines()]
    path = saved(tmp_path, "\n".join("\t".join(row[n] for n in order) for row in rows))
    words = read_wordlist(path, cognate_column="Entry", **options)
    assert words.languages == ("Tongan", "Samoan", "Maori")
    assert sorted(map(len, partition(words.words()))) == [1, 3, 3, 3, 3]


def test_no_option_is_ignored_in_a_wide_table(tmp_path):
    path = saved(tmp_path, "Meaning,A,Cog,B,Cog\ndog,kuli,1,kuri,1\n")
    assert not partition(reading_of(path, cognate_column="none").words)
    assert "is for long tables" in refusal(path, segments_column="A", layout="languages-in-columns")


@pytest.mark.parametrize(
    ("cell", "forms"),
    [
        ("*susu or *huhu", ["*susu", "*huhu"]),
        ("susu (old) or huhu or uu", ["susu", "huhu", "uu"]),
        ("*fale lahi or *whare", ["*fale lahi", "*whare"]),
        ("Hund oder Rüde, Köter", ["Hund", "Rüde", "Köter"]),
        ("man or i stap", ["man or i stap"]),
        ("or", ["or"]),
    ],
)
def test_alternatives_are_synonyms(cell, forms):
    assert [form.text for form in Cutter().forms(cell)] == forms


@pytest.mark.parametrize(
    ("other", "segments"),
    [("ʔuha", "m a t + a ŋ i"), ("|ʼao", "m a t ǀ a ŋ i"), ("i!aŋa", "m a t ǀ a ŋ i")],
)
def test_a_bar_is_a_click_only_in_a_language_with_clicks(tmp_path, other, segments):
    reading = reading_of(saved(tmp_path, f"Meaning,Language,IPA\nwind,A,mat|aŋi\nrain,A,{other}\n"))
    assert reading.wordlist().segments[0] == segments


@pytest.mark.parametrize("row", ["{form},{gloss}", "{number},{gloss},{form}"])
def test_the_glosses_of_a_block_need_not_come_first(tmp_path, row):
    lists = {"Tongan": ["kuli", "vai", "afi"], "Niuean": ["kuli", "vai", "afi"]}
    glosses, lines = ["dog", "water", "fire"], []
    for language, forms in lists.items():
        pairs = enumerate(zip(glosses, forms, strict=True), 1)
        lines += [language, *(row.format(number=n, gloss=g, form=f) for n, (g, f) in pairs), ""]
    expected = [(name, *pair) for name in lists for pair in zip(glosses, lists[name], strict=True)]
    assert triples(reading_of(saved(tmp_path, "\n".join(lines))).words) == sorted(expected)


@pytest.mark.parametrize("label", ["-7", "7"])
def test_one_set_in_two_meanings_does_not_make_the_labels_restart(tmp_path, label):
    rows = f"A,tree,pa,7\nB,tree,pe,7\nC,wood,po,{label}\nA,sun,so,1\n"
    words = read_wordlist(saved(tmp_path, f"Language,Meaning,Form,COGID\n{rows}"))
    assert list(words.cognate_set) == ["7", "7", "7", "1"]


def test_ids_that_pandas_made_fractions_of_are_the_same_ids(tmp_path):
    words = reading_of(saved(tmp_path, "ID,Language,Meaning,Form\n7.0,A,dog,ka\n,B,dog,ko\n")).words
    assert [word.id for word in words] == ["7", None]
