"""What is exported reads back the same, here and in the tools that it is meant for."""

import csv
import logging
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cogsuite import Notation, Word, Wordlist, read_wordlist, write
from cogsuite.methods.registry import find
from cogsuite.plugin import Language, Meaning, Metadata, SetDetails, tidy
from tests.files import INPUTS, partition

FILES = ["out.tsv", "out.csv", "out.xlsx", "out"]
SAMPLES = """wide_semicolon.csv wide_cognates.xlsx lingpy_loans.tsv asjp.txt partial_cognates.tsv
    unsegmented_ipa.csv awkward_names.tsv cldf_forms.csv non_latin.csv"""


def assert_same(found, expected):
    def plain(wordlist):
        blank = {"cognate_set": None, "morpheme_sets": None, "cell": None}
        return [word._replace(**blank) for word in wordlist.words()]

    def morphemes(wordlist):
        labels = " | ".join(each or "" for each in wordlist.morpheme_sets).split()
        return [labels.index(label) for label in labels]

    assert found.notation is expected.notation
    assert plain(found) == plain(expected)
    assert partition(found.words()) == partition(expected.words())
    assert morphemes(found) == morphemes(expected)


@pytest.mark.parametrize("sample", SAMPLES.split())
def test_the_samples_read_back(sample, tmp_path):
    wordlist = read_wordlist(INPUTS / sample)
    for name in FILES:
        write(wordlist, tmp_path / name)
        assert_same(read_wordlist(tmp_path / name), wordlist)


AWKWARD = [
    "NA",
    "001",
    "=sa",
    "-4",
    "a, b",
    '"q"',
    "#x",
    "1?",
    "a (b)",
    "7",
    "07",
    "loan",
    "é",
    "A",
]
TEXTS = st.sampled_from(AWKWARD) | st.text(
    st.characters(exclude_categories=["Cs", "Cc", "Cn"]), min_size=1, max_size=5
).map(tidy).filter(bool)
WORDS = st.builds(
    lambda **fields: Word(**fields),
    language=TEXTS,
    meaning=st.sampled_from(["dog", "true", "fat, grease"]),
    form=TEXTS.map(lambda text: f"{text}a"),
    id=TEXTS,
    comment=st.none() | TEXTS,
    cognate_set=st.none() | st.sampled_from(AWKWARD),
    loan=st.booleans(),
    doubt=st.booleans(),
)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(WORDS, min_size=1, max_size=6, unique_by=lambda w: w.id), st.sampled_from(Notation))
def test_any_words_read_back(tmp_path, words, notation):
    coded = [w._replace(cognate_set=w.cognate_set and w.cognate_set + w.meaning[3:]) for w in words]
    wordlist = Wordlist.of(coded, notation)
    for name in FILES:
        write(wordlist, tmp_path / name, replace=True)
        found = read_wordlist(tmp_path / name)
        assert [w[:5] for w in found.words()] == [w[:5] for w in wordlist.words()], name
        assert list(found.loan) == list(wordlist.loan) and list(found.doubt) == list(wordlist.doubt)
        assert [bool(label) for label in found.cognate_set] == [bool(w.cognate_set) for w in words]


@pytest.mark.parametrize("sample", ["awkward_names.tsv", "partial_cognates.tsv", "asjp.txt"])
def test_pycldf_validates_the_cldf(sample, cog, caplog):
    import pycldf

    (account,) = cog.rows("ingest", INPUTS / sample, "--name", "words")
    cog("export", "words", "out")
    dataset = pycldf.Dataset.from_metadata("out/cldf-metadata.json")
    assert dataset.validate(log=logging.getLogger("cldf")), caplog.text
    forms = list(dataset.objects("FormTable"))
    assert len(forms) == int(account["words"])
    first = forms[0].language.name, forms[0].cldf.form, " ".join(forms[0].cldf.segments)
    assert [first] == cog.sql("SELECT language, form, segments FROM words LIMIT 1")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("sample", ["lingpy_loans.tsv", "cldf_forms.csv"])
def test_lingpy_loads_the_tsv(sample, cog):
    import lingpy

    cog("ingest", INPUTS / sample, "--name", "words")
    cog("export", "words", "out.tsv")
    loaded = lingpy.Alignments("out.tsv", ref="cogid")
    found = [
        (loaded[n, "doculect"], " ".join(loaded[n, "tokens"]), loaded[n, "cogid"] < 0)
        for n in sorted(loaded)
    ]
    assert found == cog.sql("SELECT language, segments, loan FROM words")
    assert len(loaded.msa["cogid"][1]["alignment"]) >= 3


def test_every_cell_of_a_workbook_is_text_and_csv_can_be_exact(tmp_path):
    import openpyxl

    forms = ["=sa", "001", "-sa", "1-2", "TRUE", "http://a.b", "+a"]
    wordlist = Wordlist.of([Word("=Hoan", "true", form) for form in forms])
    write(wordlist, tmp_path / "out.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_rows(min_row=2))
    assert [row[3].value for row in rows] == forms
    assert {(c.data_type, c.number_format) for row in rows for c in row if c.value} == {("s", "@")}
    write(wordlist, tmp_path / "out.csv", find("writer", "csv").using(exact=True))
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as file:
        assert [row["form"] for row in csv.DictReader(file)] == forms


@pytest.mark.parametrize("name", FILES)
def test_details_and_numbered_sets_read_back(name, tmp_path):
    loan = {"loan": True, "donor": "Arabic", "donor_form": "kitāb", "loan_certainty": 0.75}
    parts = {"morpheme_sets": "0 31", "morpheme_roles": "affix loan"}
    words = [
        Word("A", "book", "kitabu", "1", "k i + t a b u", cognate_set="207", **loan, **parts),
        Word("B", "letter", "tabu", "2", "t a b u", cognate_set="207"),
    ]
    said = Metadata(
        {"A": Language("Bantu", "swah1253", -6.5, 0.0), "B": Language(ancestor=True)},
        {"book": Meaning("963")},
        {"207": SetDetails("*-tabu", "=a note")},
    )
    write(replace(Wordlist.of(words, "ipa"), metadata=said), tmp_path / name)
    found = read_wordlist(tmp_path / name)
    assert [word._replace(cell=None) for word in found.words()] == words
    assert replace(found.metadata, title=None, archives=()) == said


def test_the_tsv_shows_the_real_id_of_a_set_that_it_numbers(tmp_path):
    words = [Word("A", "dog", "ka", cognate_set="dog:B"), Word("B", "dog", "pu", cognate_set="9")]
    write(Wordlist.of(words), tmp_path / "out.tsv")
    with (tmp_path / "out.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert [(row["SET_LABEL"], row["COGID"]) for row in rows] == [("dog:B", "10"), ("9", "9")]
    assert list(rows[0])[-1] == "COGID"


def test_pycldf_is_not_loaded_unless_cldf_metadata_is_read(tmp_path):
    code = "import sys, cogsuite as c; c.write(c.read_wordlist(sys.argv[1]), sys.argv[2]);"
    code += "assert not {'pycldf', 'csvw'} & sys.modules.keys()"
    files = INPUTS / "lingpy_loans.tsv", tmp_path / "out"
    subprocess.run([sys.executable, "-c", code, *files], check=True)
