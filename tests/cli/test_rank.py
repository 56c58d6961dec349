def test_a_ranking_too_long_to_store_is_still_printed(cog_small, monkeypatch):
    whole = cog_small("rank", "small").stdout
    cog_small("drop", "small-ranking-1")
    monkeypatch.setattr("cogsuite.workflows.steps.rankings.MOST_PAIRS", 100)
    result = cog_small("rank", "small")
    assert result.stdout == whole and "not stored" in result.stderr
    assert cog_small.sql("FROM rankings") == []
