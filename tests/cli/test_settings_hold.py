"""What the user has marked or set up holds in every later command."""

import random
from pathlib import Path

import pytest

from cogsuite import parse_tree, read_wordlist

ROMANCE = """Language,Meaning,Form
Italian,key,chiave
Spanish,key,llave
Italian,dog,cane
Spanish,dog,NA
"""
RUN = "--out", "out", "--bootstrap", 0


@pytest.fixture
def loans(cog):
    """A2 has borrowed most of its words from B1. Without them it is nearest to A1."""
    chance, lines = random.Random(0), ["Language,Meaning,IPA,Loan"]
    for n in range(24):
        a, b, other = (
            "".join(chance.choice("ptkmnsl") + chance.choice("aiu") for _ in "abc") for _ in "abc"
        )
        forms = {"A1": a, "A2": b if n < 15 else a, "A3": a if n % 2 else other, "B1": b, "B2": b}
        lines += [f"{k},m{n},{form},{'yes' * (k == 'A2' and n < 15)}" for k, form in forms.items()]
    Path("loans.csv").write_text("\n".join(lines))
    cog("run", "loans.csv", *RUN)
    return cog


def test_marked_loans_stay_marked_and_count_in_no_tree_or_correspondence(loans):
    for name in ("words.tsv", "words.xlsx", "cldf"):
        assert read_wordlist(f"out/{name}").loan.sum() == 15
    assert loans.sql("SELECT count(*) FROM clusters WHERE loan") == [(15,)]
    assert not loans.rows("correspondences", "loans", "-l", "A2", "-l", "B1", "--sets", "inferred")
    for options in ([], ["--sets", "inferred"], ["--measure", "nedit"], ["--loans"]):
        loans("tree", "loans", "--name", "t", "--replace", *options)
        pair = "(tree, language_a, language_b) = ('t', 'A1', 'A2')"
        ((distance,),) = loans.sql(f"SELECT distance FROM distances WHERE {pair}")
        assert (distance < 0.2) == (options != ["--loans"])


def test_the_default_tree_goes_by_the_coding_and_a_named_scoring_is_blind_to_it(cog_small):
    cog_small("ingest", "small.tsv", "--name", "bare", "--no-coding")

    def tree(dataset, *options):
        return cog_small("tree", dataset, "--format", "newick", *options).stdout

    assert tree("bare") == tree("small", "--measure", "kinship") != tree("small")
    for options in (["--model", "pretrained"], ["--sets", "inferred"]):
        assert tree("bare", *options) == tree("small", *options)


def test_an_ancestor_is_no_tip(cog_small):
    cog_small("judge", "small", "--ancestor", "Italian")
    assert (
        "Italian"
        not in parse_tree(cog_small("tree", "small", "--format", "newick").stdout).languages
    )


@pytest.fixture
def romance(cog):
    Path("romance.csv").write_text(ROMANCE)
    Path("profile.tsv").write_text("Grapheme\tIPA\nch\tk\nll\tʎ\nc\tk\n", "utf-8")
    Path("catalan.csv").write_text("Language,Meaning,IPA\nCatalan,key,klaw\n")
    cog("ingest", "romance.csv", "--profile", "profile.tsv", "--missing", "NA")
    cog("ingest", "catalan.csv", "--name", "romance", "--append")
    return cog


@pytest.mark.parametrize(
    "line", [["run", "romance.csv", *RUN], ["ingest", "romance.csv", "--replace"]]
)
def test_a_file_is_read_as_before_and_appended_words_stay(romance, line):
    before = romance.sql("SELECT word_id, language, segments FROM words")
    assert ("1", "Italian", "k i a v e") in before and len(before) == 4
    for _ in range(2):
        assert "as before" in romance(*line).stderr
        assert romance.sql("SELECT word_id, language, segments FROM words") == before
    romance("ingest", "romance.csv", "--replace", "--afresh")
    assert romance.sql("SELECT DISTINCT language FROM words ORDER BY 1") == [
        ("Italian",),
        ("Spanish",),
    ]


def test_a_typed_form_goes_through_the_profile_too(romance):
    romance("judge", "romance", "cane", "--form", "chane")
    romance("judge", "romance", "--add", "Spanish", "dog", "callo")
    sql = "SELECT segments FROM analysis WHERE meaning = 'dog' ORDER BY 1"
    assert romance.sql(sql) == [("k a n e",), ("k a ʎ o",)]


def test_a_renamed_source_keeps_its_edits_and_a_copy_overwrites_no_corrected_report(romance):
    romance("judge", "romance", "llave", "--loan")
    romance("run", "romance.csv", *RUN)
    Path("romance.csv").rename("final.csv")
    romance("run", "final.csv", *RUN)
    assert read_wordlist("out/words.tsv").loan.sum() == 1
    Path("copy.csv").write_text(ROMANCE)
    assert "with your edits" in romance.error("run", "copy.csv", *RUN)


def test_a_threshold_stays_in_force_and_is_announced(cog_small):
    cog_small("cluster", "small", "--threshold", 0.9)
    assert "--threshold 0.9" in cog_small("run", "small", *RUN, "--sets", "inferred").stderr


def test_a_name_cannot_steer_the_terminal(cog):
    Path("w.csv").write_text("Language,Meaning,Form\nA\x1b[2J,one,un\nB,one,uno\n")
    said = cog("run", "w.csv", *RUN).output + cog.error("tree", "w", "-l", "nonesuch")
    assert "\x1b" not in said


def test_an_export_run_into_its_own_folder_is_refused_and_elsewhere_is_a_new_source(romance):
    romance("run", "romance.csv", *RUN)
    Path("romance.csv").unlink()
    for name in ("words.tsv", "words.xlsx", "cldf"):
        said = romance.error("run", f"out/{name}", *RUN)
        assert f"`cog judge romance --from {Path('out', name).as_posix()}`" in said
    said = romance("run", "out/words.tsv", "--out", "other", "--bootstrap", 0).stderr
    assert "The dataset is words" in said and "cog judge romance --from" in said
    romance.store.path.unlink()
    assert "cog judge" not in romance("run", "out/words.tsv", *RUN).stderr
