def test_dropping_a_dataset_takes_its_results_but_not_its_models(cog_demo):
    cog_demo("learn", "demo", "--name", "m")
    cog_demo("tree", "demo", "--model", "m")
    cog_demo("drop", "demo")
    assert [(row["kind"], row["stale"]) for row in cog_demo.rows("list")] == [("model", "true")]
    assert cog_demo.sql("SELECT (SELECT count(*) FROM words) + count(*) FROM nodes") == [(0,)]


def test_drop_spares_corrections_unless_asked(cog_small):
    cog_small("judge", "small", 13, "--loan")
    assert "--with-edits" in cog_small.error("drop", "small")
    cog_small("drop", "small", "--with-corrections")
    assert cog_small.sql("FROM corrections") == []


def test_of_two_things_with_one_name_only_the_chosen_goes(cog_small):
    cog_small("learn", "small", "--name", "small")
    assert "--kind" in cog_small.invoke("drop", "small").stderr
    cog_small("drop", "small", "--kind", "model")
    assert [row["kind"] for row in cog_small.rows("list")] == ["dataset"]
