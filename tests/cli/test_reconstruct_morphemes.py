"""Proto-forms, predictions and laws in a list of compounds."""

import csv
from pathlib import Path

import pytest

from tests.core.reconstruction.families import CHANGES, ROOTS, reflex

SETS = 40


@pytest.fixture
def compounds(cog):
    """Each language joins a meaning's root to another second root, and West lacks the last."""
    lines = ["DOCULECT\tCONCEPT\tTOKENS\tCOGIDS"]
    for shift, language in enumerate(CHANGES, 1):
        for n in range(SETS):
            parts = [k for k in (n, (n + shift) % SETS) if (language, k) != ("West", SETS - 1)]
            tokens = " + ".join(" ".join(reflex(ROOTS[k], language)) for k in parts)
            lines.append(f"{language}\tm{n}\t{tokens}\t{' '.join(str(k + 1) for k in parts)}")
    Path("words.tsv").write_text("\n".join(lines), "utf-8")
    cog("ingest", "words.tsv", "--classes", "global")
    return cog


def forms(rows):
    return {row["cognate_set"]: row["segments"].replace(" ", "") for row in rows}


def test_the_proto_forms_are_those_of_the_morphemes(compounds):
    rows = compounds.rows("reconstruct", "words")
    assert forms(rows) == {str(n + 1): ROOTS[n] for n in range(SETS)}
    assert {row["unit"] for row in rows} == {"morpheme"}
    assert "1+2" in forms(compounds.rows("reconstruct", "words", "--by", "word"))


def test_a_missing_morpheme_is_predicted(compounds):
    assert forms(compounds.rows("predict", "words")) == {str(SETS): reflex(ROOTS[SETS - 1], "West")}


def test_laws_and_the_dictionary_go_by_morpheme_and_cite_whole_words(compounds):
    laws = compounds.rows("laws", "words", "--target", "East")
    assert {(row["source"], row["target"]) for row in laws} == {("t", "k"), ("u", "o")}
    compounds("export", "words", "out.html")
    page = Path("out.html").read_text("utf-8")
    assert f"<b>*{ROOTS[0]}</b>" in page
    assert "The sets are of morphemes" in page
    compounds("export", "words", "out", "--as", "cldf-dictionary")
    with Path("out/cognatesets.csv").open(encoding="utf-8") as file:
        etyma = {row["ID"]: row["Etymon"].replace(" ", "") for row in csv.DictReader(file)}
    assert etyma["1"] == ROOTS[0]


def test_a_list_without_sets_of_morphemes_is_refused(cog):
    cog("ingest", "demo")
    assert "has no sets of morphemes" in cog.error("reconstruct", "demo", "--by", "morpheme")


def test_a_meaning_selects_every_set_that_its_words_are_in(compounds):
    rows = compounds.rows("reconstruct", "words", "-m", "m5")
    assert set(forms(rows)) == {str(6 + shift) for shift in range(len(CHANGES) + 1)}
    assert set(forms(compounds.rows("predict", "words", "-m", f"m{SETS - 2}"))) == {str(SETS)}
