def test_dropping_a_dataset_takes_its_results_but_not_its_models(cog_demo):
    cog_demo("learn", "demo", "--name", "m")
    cog_demo("tree", "demo", "--model", "m")
    cog_demo("drop", "demo")
    assert [(row["kind"], row["stale"]) for row in cog_demo.rows("list")] == [("model", "True")]
    assert cog_demo.sql("SELECT (SELECT count(*) FROM words) + count(*) FROM nodes") == [(0,)]


def test_drop_spares_corrections_unless_asked(cog_small):
    cog_small("judge", "small", 13, "--loan")
    assert "--with-corrections" in cog_small.error("drop", "small")
    cog_small("drop", "small", "--with-corrections")
    assert cog_small.sql("FROM corrections") == []
