from typer.testing import CliRunner

from cogsuite.cli.main import app
from cogsuite.cognates.colours import COLOURS
from tests.support import shared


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
