from tests.support import selecting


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


def test_a_rule_for_the_start_of_a_word_is_not_broken_at_its_end(cog_demo):
    rows = cog_demo.rows("correspondences", "demo", "--suspects", "-l", "German", "-l", "Dutch")
    assert rows and not {"Hals", "Laus"} & {row["form_a"] for row in rows}


def test_one_sound_keeps_only_its_own_rows(cog_demo):
    line = "correspondences", "demo", "-l", "Italian", "-l", "English"
    wanted = [row for row in cog_demo.rows(*line) if "t" in (row["Italian"], row["English"])]
    assert len(wanted) > 1
    kept = ["Italian", "English", "count", "strength", "examples"]
    shown = cog_demo.rows(*line, "--sound", "t")
    assert [[row[k] for k in kept] for row in shown] == [[row[k] for k in kept] for row in wanted]


def test_suspects_take_no_number_of_examples(cog_small):
    said = cog_small.error("correspondences", "small", "--suspects", "--examples", 0)
    assert "Leave out --examples" in said


def test_a_sound_stands_for_its_class_in_an_alphabet(cog_demo):
    line = "correspondences", "demo", "-l", "English", "-l", "German", "--alphabet", "sca"
    rows = cog_demo.rows(*line, "--sound", "k")
    assert rows == cog_demo.rows(*line, "--sound", "K")
    assert ("K", "K") in {(row["English"], row["German"]) for row in rows}
