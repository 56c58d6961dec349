from tests.files import INPUTS


def test_only_the_selected_languages_are_checked(cog):
    cog("ingest", INPUTS / "awkward_names.tsv", "--name", "words")
    kinds = [row["kind"] for row in cog.rows("check", "words", "-x", "NARO")]
    assert kinds == ["coverage", "similar names"]
