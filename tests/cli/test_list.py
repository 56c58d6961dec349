def test_list_stays_narrow_but_its_csv_is_whole(cog_small):
    cog_small("cluster", "small", "--measure", "nedit", "-x", "Dutch", "-x", "German")
    assert max(map(len, cog_small("list").stdout.splitlines())) <= 125
    description = cog_small.rows("list")[1]["description"]
    assert description.startswith("scoring: nedit; ")
    assert "exclude: Dutch, German" in description
