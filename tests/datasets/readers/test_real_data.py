"""Every shared wordlist loads whole, with the coding that a naive reading of its file gives."""

import csv

import pytest

from cogsuite import Notation, read_wordlist
from tests.files import reading_of
from tests.support import shared

TRAIN = "austronesian bai chinese indoeuropean japanese obugrian"
TEST = """austroasiatic austronesian bahnaric chinese huon indoeuropean pamanyungan romance
    sinotibetan tujia uralic"""
TSV = [f"train/{n}" for n in TRAIN.split()] + [f"test/{n}" for n in TEST.split()] + ["large/abvd"]
CLDF = "constenlachibchan dravlex felekesemitic iecor sagartst utoaztecan walworthpolynesian"


def same_partition(first, second):
    first, second = list(first), list(second)
    return len(set(first)) == len(set(second)) == len(set(zip(first, second, strict=True)))


@pytest.mark.parametrize("name", TSV)
def test_lingpy_files(name):
    path = shared(f"data/{name}.tsv")
    lines = [line for line in path.read_text("utf-8").split("\n") if line and line[0] != "#"]
    cells = zip(*(line.split("\t") for line in lines), strict=True)
    given = {column[0].upper(): column[1:] for column in cells}
    labels = given.get("COGID") or given["COGNATE_CLASS"]
    words = read_wordlist(path)
    assert words.notation is Notation.IPA
    assert tuple(words.language_names) == (given.get("DOCULECT") or given["LANGUAGE"])
    assert tuple(words.id) == given.get("ID", tuple(words.id))
    assert [s.count(" ") for s in words.segments] == [s.count(" ") for s in given["TOKENS"]]
    assert [label is None for label in words.cognate_set] == [label == "0" for label in labels]
    assert same_partition(
        zip(words.meaning, words.cognate_set, words.loan, strict=True),
        zip(given["CONCEPT"], labels, strict=True),
    )
    if "COGID" not in given:
        assert same_partition(words.cognate_set, zip(given["CONCEPT"], labels, strict=True))


@pytest.mark.parametrize("name", CLDF.split())
def test_cldf_datasets(name):
    folder = shared(f"data/cldf/{name}")

    def rows(table):
        with (folder / f"{table}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    forms, words = rows("forms"), read_wordlist(folder)
    sets = {row["Form_ID"]: row["Cognateset_ID"] for row in reversed(rows("cognates"))}
    assert list(words.id) == [form["ID"] for form in forms]
    # Sagart's source has COGID 0 for uncoded words, and the CLDF makes labels such as 0-all of it.
    sets = {form: label for form, label in sets.items() if not label.startswith("0-")}
    assert list(words.cognate_set) == [sets.get(form["ID"]) or None for form in forms]
    assert same_partition(words.language, (form["Language_ID"] for form in forms))
    assert same_partition(words.meaning, (form["Parameter_ID"] for form in forms))
    assert words.loan[[form["Loan"] == "true" for form in forms]].all()


def test_iecor_as_spelling_sets_its_transcriptions_aside():
    reading = reading_of(shared("data/cldf/iecor"))
    row = next(row for row, word in enumerate(reading.words) if word.form == "schlofen")
    assert reading.wordlist().segments[row] == "ʃ l oː f ə n"
    assert reading.wordlist(Notation.SPELLING).segments[row] == "s c h l o f e n"
