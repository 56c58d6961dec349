import json

import pytest

from tests.support import selecting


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
