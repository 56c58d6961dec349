import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from cogsuite.cli.main import app
from cogsuite.cognates.colours import COLOURS
from tests.support import selecting, shared


@pytest.fixture
def uncoded(cog, demo):
    rows = ["\t".join((*word[:3], word.segments)) for word in demo.words()]
    Path("plain.tsv").write_text("\n".join(["DOCULECT\tCONCEPT\tFORM\tTOKENS", *rows]), "utf-8")
    cog("ingest", "plain.tsv")
    return cog


def test_align_prints_and_stores_each_words_own_segments(uncoded):
    printed = {row["word_id"]: row["alignment"] for row in uncoded.rows("align", "plain")}
    assert printed == dict(uncoded.sql("SELECT word_id, alignment FROM alignments"))
    bare = {word: " ".join(row.replace("-", "").split()) for word, row in printed.items()}
    assert bare == dict(uncoded.sql("SELECT word_id, segments FROM words"))


def test_morpheme_boundaries_line_up(cog):
    cog("ingest", shared("inputs/partial_cognates.tsv"), "--name", "parts")
    by_set = {}
    for row in cog.rows("align", "parts"):
        by_set.setdefault(row["cognate_set"], []).append(row["alignment"].split())
    columns = [set(column) for rows in by_set.values() for column in zip(*rows, strict=True)]
    assert {frozenset(column) for column in columns if "+" in column} == {frozenset("+")}


def test_typed_words_need_no_store_and_are_coloured_only_on_a_terminal(cog):
    arguments = ["align", "--words", "dɔːtər", "t ɔ x t ə r"]
    assert [row["alignment"] for row in cog.rows(*arguments)] == ["d ɔː - t ə r", "t ɔ x t ə r"]
    assert not cog.store.exists
    assert "\x1b" not in cog(*arguments).stdout
    assert (
        f"48;5;{COLOURS['K'].terminal}m x " in CliRunner().invoke(app, arguments, color=True).stdout
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["align", "nacht", "night"], "add --words"),
        (["align", "--words", "night"], "two words or more"),
        (["cluster", "demo", "--threshold", "nan"], "takes a number"),
        (["align", "demo", "-m", "toth"], 'Did you mean "tooth"'),
        (["correspondences", "demo", "-l", "Dutch"], "at least 2 languages"),
        (["explain", "demo", "hand", "1"], "could be several words"),
        (["explain", "demo", "Englsh:hand", "1"], 'Did you mean "English"'),
        (["explain", "demo", "1", "nonesuch"], 'no word "nonesuch"'),
    ],
)
def test_mistakes_are_named(cog_demo, arguments, message):
    assert message in cog_demo.error(*arguments)


def test_grimms_law_on_the_demo(cog_demo):
    rows = cog_demo.rows("correspondences", "demo", *selecting(["Italian", "English"]))
    pairs = {(row["Italian"], row["English"]): row for row in rows}
    assert pairs.keys() >= {("p", "f"), ("t", "θ"), ("k", "h"), ("d", "t")}
    assert "pesce : fish ‘fish’" in pairs["p", "f"]["examples"]
    stored = cog_demo.sql("SELECT language, sound, count FROM correspondences WHERE rank = 1")
    assert stored == [
        (name, rows[0][name], int(rows[0]["count"])) for name in ("Italian", "English")
    ]


def test_correspondences_and_explain_need_no_earlier_command(uncoded):
    rows = uncoded.rows("correspondences", "plain", *selecting(["English", "German", "Dutch"]))
    assert ("w", "v", "ʋ") in [(row["English"], row["German"], row["Dutch"]) for row in rows]
    assert "regular" in uncoded("explain", "plain", "English:water", "Wasser").stdout


def test_explain_gives_the_rankings_score_and_support_from_other_meanings(cog_demo):
    words = "English:father", "Italian:padre"
    first, *_ = json.loads(cog_demo("explain", "demo", *words, "--format", "json").stdout)
    assert (first["segment_a"], first["segment_b"], first["verdict"]) == ("f", "p", "regular")
    assert first["count"] == first["examples"].count(";") + 1
    assert "father" not in first["examples"]
    lim = ["--model", "lim", "--aligner", "nw"]
    ranked = cog_demo.rows("rank", "demo", *lim, *selecting(["English", "Italian"]))
    score = next(float(row["score"]) for row in ranked if row["meaning"] == "father")
    explained = cog_demo.rows("explain", "demo", *words, *lim)
    assert float(explained[0]["similarity"]) == pytest.approx(score, abs=1e-6)


def test_explain_gives_a_probability_even_across_meanings(cog_demo):
    def probability(*words):
        return float(cog_demo.rows("explain", "demo", *words)[0]["probability"])

    assert probability("English:water", "Wasser") > 0.8
    assert probability("English:water", "German:stone") < 0.2


def test_explain_shows_two_cognates_as_their_set_aligns_them(cog_demo):
    in_set = {row["form"]: row["alignment"].split() for row in cog_demo.rows("align", "demo")}
    columns = [c for c in zip(in_set["heart"], in_set["cuore"], strict=True) if c != ("-", "-")]
    rows = cog_demo.rows("explain", "demo", "English:heart", "cuore", "--measure", "nedit")
    assert [(row["segment_a"], row["segment_b"]) for row in rows] == columns


def test_explain_names_the_correspondence_that_a_column_breaks(cog_demo):
    rows = cog_demo.rows("explain", "demo", "English:four", "Italian:four")
    assert rows[0]["verdict"] == "breaks f : p (6)"


def test_a_rule_for_the_start_of_a_word_is_not_broken_at_its_end(cog_demo):
    rows = cog_demo.rows("correspondences", "demo", "--suspects", "-l", "German", "-l", "Dutch")
    assert rows and not {"Hals", "Laus"} & {row["form_a"] for row in rows}
