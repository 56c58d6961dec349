def test_a_ranking_past_the_limits_is_still_printed(cog_demo, monkeypatch):
    plain = cog_demo("rank", "demo", "--aligner", "sw").stdout
    cog_demo("drop", "demo-ranking-1")
    monkeypatch.setattr("cogsuite_plugins.adaptive.scorer.MOST_PAIRS", 100)
    monkeypatch.setattr("cogsuite.workflows.rankings.MOST_PAIRS", 100)
    result = cog_demo("rank", "demo")
    assert result.stdout == plain
    assert "--aligner sw" in result.stderr and "not stored" in result.stderr
    assert cog_demo.sql("FROM rankings") == []
