"""Columns of morphemes, loans and details, and the scope of labels."""

import csv

import pytest

from cogsuite import Language, Meaning, SetDetails, read_wordlist
from tests.files import reading_of, refusal, saved
from tests.support import shared


@pytest.fixture
def read(tmp_path):
    return lambda *rows, **options: reading_of(saved(tmp_path, "\n".join(rows)), **options)


@pytest.mark.parametrize("heading", ["CROSSIDS", "ROOTIDS"])
def test_sets_across_meanings_outrank_those_within(read, heading):
    rows = (
        f"DOCULECT,CONCEPT,TOKENS,COGIDS,{heading}",
        "A,eye,m a,1,1",
        "A,tear,v a + k i,2 3,2 1",
        "A,sun,l a,1,0",
    )
    assert [word.morpheme_sets for word in read(*rows).words] == ["1", "2 1", "sun:1"]
    chosen = read(*rows, cognate_column="COGIDS", classes="global")
    assert [word.morpheme_sets for word in chosen.words] == ["1", "2 3", "1"]


def test_glosses_and_roles_mark_affixes(read, tmp_path):
    reading = read(
        "DOCULECT,CONCEPT,TOKENS,MORPHEMES,MORPHEME_ROLES",
        "A,dogs,k u + n,DOG _PL,",
        "A,tear,v a + k i,WATER EYE,",
        "A,bus,a + b u s,,affix loan",
        "A,eyes,k i + n,_PL,",
    )
    assert [word.morpheme_roles for word in reading.words] == [
        "root affix",
        None,
        "affix loan",
        None,
    ]
    assert "do not match the morphemes" in " ".join(reading.skipped)
    path = saved(tmp_path, "DOCULECT,CONCEPT,TOKENS,MORPHEME_ROLES\nA,x,a,rot\n")
    assert "line 2" in refusal(path)


def test_a_donor_makes_a_loan_and_goes_with_the_coding(read):
    reading = read(
        "Language,Concept,Form,Donor language,Source word,Loan certainty,Loan",
        "A,cow,waka,Spanish,vaca,75%,",
        "A,cat,misi,Spanish,,perhaps,",
        "A,dog,allqu,-,,,",
        "A,sun,inti,Aymara,,,no",
    )
    assert [(w.loan, w.donor, w.donor_form, w.loan_certainty) for w in reading.words] == [
        (True, "Spanish", "vaca", 0.75),
        (True, "Spanish", None, 0.5),
        (False, None, None, 1),
        (False, "Aymara", None, 1),
    ]
    for words in (reading.uncoded().wordlist(), reading.wordlist().uncoded()):
        assert "Spanish" not in repr(words.words()) and not words.loan.any()


def test_details_of_languages_meanings_and_sets(read):
    reading = read(
        "DOCULECT;FAMILY;GLOTTOCODE;LATITUDE;LONGITUDE;CONCEPT;CONCEPTICON_ID;FORM;COGID;"
        "PROTO_FORM;SET_NOTE",
        "Tongan;Austronesian;tong1325;-21,17;184.75;eye;1248;mata;7;*mata;Regular",
        "Tongan;Oceanic;tong1325;;;sun;;laa;8;;",
        "Maori;;;north;;eye;1248;mata;7;;",
    )
    metadata = reading.metadata
    assert metadata.languages == {"Tongan": Language("Austronesian", "tong1325", -21.17, -175.25)}
    assert metadata.meanings == {"eye": Meaning("1248")}
    assert metadata.sets == {"7": SetDetails("*mata", "Regular")}
    assert len(reading.skipped) == 2
    assert reading.uncoded().metadata.sets == {}


def test_details_beside_a_wide_table(read):
    rows = read("Language,Family,Latitude,dog,eye,sun", "Maori,An,-38,kuri,mata,ra")
    assert rows.metadata.languages == {"Maori": Language("An", latitude=-38)}
    sets = read("Meaning,COGID,PROTO_FORM,Maori,Tongan", "eye,1,*mata,mata,mata", "sun,2,,ra,la")
    assert sets.metadata.sets == {"1": SetDetails("*mata")} and len(sets.words) == 4


def test_a_label_that_really_recurs_stays_one_set(read):
    def labels(second):
        rows = "A,eat,k a + n i,1 2", f"A,see,{second}"
        return [word.morpheme_sets for word in read("DOCULECT,CONCEPT,TOKENS,COGIDS", *rows).words]

    assert labels("m u + n i,3 2") == ["1 2", "3 2"]
    assert labels("m u + t o,1 2") == ["eat:1 eat:2", "see:1 see:2"]


def test_nothing_is_guessed_in_an_export_of_ours(read):
    reading = read(
        "word_id,language,meaning,form,segments,cognate_set,as_exported",
        '1,A,dog,"a, b (c)",a,1,x',
        "2,A,eye,ditto,?,1,x",
        "3,B,dog,no word,,(2),x",
        '4,B,eye," =sa",s a,NA,x',
    )
    assert [(word.form, word.segments, word.cognate_set) for word in reading.words] == [
        ("a, b (c)", "a", "1"),
        ("ditto", "?", "1"),
        ("no word", None, "(2)"),
        ("=sa", "s a", "NA"),
    ]


@pytest.mark.parametrize(
    "name", ["partial/train/blumpanotacana", "more/leeainu", "proto/panoan", "contact/sabor"]
)
def test_real_lists_read_as_their_cells_say(name):
    path = shared(f"data/{name}.tsv")
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    words = read_wordlist(path)
    fields = {"TOKENS": words.segments, "COGIDS": words.morpheme_sets, "DONOR": words.donor}
    for heading in fields.keys() & rows[0].keys():
        assert list(fields[heading]) == [row[heading] or None for row in rows]
    for row in rows:
        assert words.metadata.language(row["DOCULECT"]).family == row.get("FAMILY")
