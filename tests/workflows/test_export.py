import csv
from pathlib import Path

import numpy as np
import pytest

from cogsuite import PluginError, Wordlist, read_model, read_wordlist
from cogsuite.workflows.files.export import ExportRequest, export
from cogsuite.workflows.sessions.session import Session
from cogsuite_store.models import load_model
from tests.files import INPUTS, saved

FILES = ["out.tsv", "out.csv", "out.xlsx", "out"]


def edit(path, column, changes, key):
    """Change some cells of an exported table, as a spreadsheet would."""
    if path.endswith(".xlsx"):
        import openpyxl

        book = openpyxl.load_workbook(path)
        header, *rows = book.active.iter_rows()
        place = [cell.value for cell in header].index(column)
        for row in rows:
            row[place].value = changes.get(row[0].value, row[place].value)
        return book.save(path)
    dialect = "excel-tab" if path.endswith(".tsv") else "excel"
    with Path(path).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, dialect=dialect))
    with Path(path).open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), dialect=dialect)
        writer.writeheader()
        writer.writerows({**row, column: changes.get(row[key], row[column])} for row in rows[::-1])
    return None


@pytest.mark.parametrize(
    ("file", "table", "key", "column"),
    [
        ("out.tsv", "out.tsv", "COGSUITE_ID", "COGID"),
        ("out.csv", "out.csv", "word_id", "cognate_set"),
        ("out.xlsx", "out.xlsx", "word_id", "cognate_set"),
        ("out", "out/cognates.csv", "Form_ID", "Cognateset_ID"),
    ],
)
def test_an_edited_export_comes_back_as_corrections(file, table, key, column, cog):
    cog("ingest", INPUTS / "cldf_forms.csv", "--name", "words")
    cog("export", "words", file)
    assert cog.rows("judge", "words", "--from", file) == []
    edit(table, column, {"maltese-water-1": "99"}, key)
    found = cog.rows("judge", "words", "--from", file)
    assert [(row["word_id"], row["verdict"]) for row in found] == [("maltese-water-1", "apart")]
    cog("export", "words", file, "--replace")
    labels = list(read_wordlist(file).cognate_set[:3])
    assert labels[0] == labels[1] != labels[2]


def test_an_edit_to_a_morpheme_comes_back_too(cog):
    cog("ingest", INPUTS / "partial_cognates.tsv", "--name", "words")
    cog("export", "words", "out.tsv")
    assert cog.rows("judge", "words", "--from", "out.tsv") == []
    edit("out.tsv", "COGIDS", {"7": "10 9"}, "ID")
    found = cog.rows("judge", "words", "--from", "out.tsv")
    assert {(row["word_id"], row["verdict"]) for row in found} == {("7", "move")}
    assert cog.sql("SELECT morpheme_sets FROM analysis WHERE word_id = '7'") == [("10 9",)]


def test_inferred_sets_go_out_with_their_alignments(cog_demo):
    sets = {row["word_id"]: row for row in cog_demo.rows("align", "demo", "--sets", "inferred")}
    for file in FILES:
        cog_demo("export", "demo", file, "--sets", "inferred")
        words = read_wordlist(file)
        assert list(words.alignment) == [sets[own]["alignment"] for own in words.id]
        labels = [sets[own]["cognate_set"] for own in words.id]
        pairs = set(zip(labels, words.cognate_set, strict=True))
        assert len(pairs) == len(set(labels)) == len(set(words.cognate_set))
        assert cog_demo.rows("judge", "demo", "--from", file) == []


def test_expert_alignments_go_out_untouched_until_a_correction_moves_a_word(cog, tmp_path):
    rows = ["- h a n ( t )", "- h - a ( n )", "m - ɛ̃"]
    lines = [f"{n}\tL{n}\thand\tx\t{1 + n // 3}\t{row}\n" for n, row in enumerate(rows, 1)]
    cog(
        "ingest",
        saved(tmp_path, "ID\tDOCULECT\tCONCEPT\tFORM\tCOGID\tALIGNMENT\n" + "".join(lines)),
    )
    for file in FILES:
        cog("export", "list", file)
        assert list(read_wordlist(file).alignment) == rows
    cog("judge", "list", "3", "--with", "1")
    cog("export", "list", "new.tsv")
    assert len({len(row.split()) for row in read_wordlist("new.tsv").alignment}) == 1


def test_uncoded_words_are_clustered_only_for_a_format_that_needs_sets(cog):
    cog("ingest", INPUTS / "unsegmented_ipa.csv", "--name", "words")
    exported = export(Session(cog.store, "words"), "plain.csv")
    assert (exported.format, exported.files) == ("csv", [Path("plain.csv")])
    assert not read_wordlist("plain.csv").cognate_set.any()
    with Session(cog.store, "words") as session:
        export(session, "new/folder/out.txt", ExportRequest("nexus"))
    cog("export", "words", "sets.csv")
    assert read_wordlist("sets.csv").cognate_set.all()


def test_an_uncoded_export_may_be_coded_in_part(cog):
    cog("ingest", INPUTS / "unsegmented_ipa.csv", "--name", "words")
    cog("export", "words", "out.xlsx")
    edit("out.xlsx", "cognate_set", {"1": "A", "19": "A"}, "word_id")
    assert len(cog.rows("judge", "words", "--from", "out.xlsx")) == 1
    sql = "SELECT list(word_id ORDER BY word_id) FROM analysis GROUP BY cognate_set"
    assert (["1", "19"],) in cog.sql(sql)


def test_a_model_reads_back(cog_demo):
    cog_demo("learn", "demo", "--name", "mine")
    model = load_model(cog_demo.store, "mine")
    for file in ("m.tsv", "m.csv", "m.json"):
        cog_demo("export", "demo", file, "--model", "mine:3")
        found = read_model(file)
        assert found.alphabet == model.alphabet
        assert np.array_equal(found.matrix.table, model.at(3).matrix.table)
    assert found.matrices.keys() == model.matrices.keys()


def test_no_file_is_overwritten_unasked(cog):
    cog("ingest", INPUTS / "awkward_names.tsv", "--name", "words")
    Path("out").mkdir()
    for mine, file in (("a.tsv", "a.tsv"), ("b.nex.names.tsv", "b.nex"), ("out/forms.csv", "out")):
        Path(mine).write_text("mine")
        before = set(Path().rglob("*"))
        assert "--replace" in cog.error("export", "words", file)
        assert Path(mine).read_text() == "mine" and set(Path().rglob("*")) == before
        Path("out/notes.txt").write_text("mine")
        cog("export", "words", file, "--replace")
        assert Path(mine).read_text("utf-8") != "mine" == Path("out/notes.txt").read_text()
    assert "may replace" in cog.error("export", "words", cog.store.path, "--as", "csv", "--replace")
    assert "is a folder" in cog.error("export", "words", "out", "--as", "csv", "--replace")


def test_a_writer_plugin_gets_its_options_and_its_failure_leaves_the_old_file(cog, install_plugin):
    def forms(words: Wordlist, path, *, fail: bool = False):
        path.write_text(words.form[0], "utf-8")
        if fail:
            raise ValueError("out of ink")

    install_plugin(cog_writers={"forms": forms})
    cog("ingest", INPUTS / "asjp.txt")
    cog("export", "asjp", "out.forms")
    assert Path("out.forms").read_text() == "Z3"
    request = ExportRequest(replace=True, options={"fail": True})
    with pytest.raises(PluginError, match="out of ink"):
        export(Session(cog.store, "asjp", ["HINDI"]), "out.forms", request)
    assert Path("out.forms").read_text() == "Z3"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["out.doc"], "suggests no format"),
        (["out", "--as", "nexsus"], 'Did you mean "nexus"'),
        (["out.nex", "--loans", "none"], "missing, absent"),
        (["out.tsv", "--loans", "absent"], "no option of the writer lingpy"),
        (["out.xlsx", "--tree", "t"], "no bearing"),
    ],
)
def test_mistakes(arguments, cause, cog):
    cog("ingest", INPUTS / "lingpy_loans.tsv", "--name", "words")
    assert cause in cog.error("export", "words", *arguments)


def test_a_tree_goes_out_as_newick(cog_demo):
    printed = cog_demo("tree", "demo", "--model", "lim", "--name", "t", "--format", "newick").stdout
    for file, source in (("a.nwk", ["--tree", "t"]), ("b.tre", ["--model", "lim"])):
        cog_demo("export", "demo", file, *source)
        assert Path(file).read_text("utf-8") == printed
    cog_demo("export", "demo", "c.nwk", "--tree", "t", "-x", "Dutch")
    assert cog_demo.rows("compare", "t", "c.nwk")[0]["languages"] == "11"
    narrowed = cog_demo.rows("compare", "t", "a.nwk", "-x", "dutch", "-x", "Czech")
    assert narrowed[0]["languages"] == "10"


def test_a_name_that_promises_something_else_writes_nothing(cog_demo):
    assert "--model" in cog_demo.error("export", "demo", "words.json")
    assert "goes to a file" in cog_demo.error("export", "demo", "-", "--as", "csv")
    assert not Path("words.json").exists() and not Path("-").exists()


def test_an_edited_export_overrules_an_earlier_correction(cog_small):
    cog_small("judge", "small", "206", "--apart")
    cog_small("export", "small", "out.csv")
    words = read_wordlist("out.csv")
    edit("out.csv", "cognate_set", {"206": words.cognate_set[words.places["205"]]}, "word_id")
    cog_small("judge", "small", "--from", "out.csv")
    sets = {row["word_id"]: row["cognate_set"] for row in cog_small.rows("align", "small")}
    assert sets["205"] == sets["206"]
