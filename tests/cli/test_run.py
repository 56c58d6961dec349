import csv
import re
from pathlib import Path

import pytest

from cogsuite import distance_figure, figure_bytes, read_wordlist, tree_figure
from cogsuite.runtime import progress
from cogsuite.workflows.files.ingest import read
from cogsuite.workflows.run.folder import MANIFEST
from cogsuite.workflows.run.steps import run
from cogsuite_plugins.adaptive import scorer
from cogsuite_plugins.adaptive.adaptation import Adaptation
from cogsuite_store import alignments
from cogsuite_store.trees import load_distances, load_tree
from tests.files import write_small_list
from tests.support import shared

OUT = Path("out")


@pytest.fixture
def source(cog, demo):
    return write_small_list(Path("mine.tsv"), demo)


def cog_run(cog, source, *options):
    return cog("run", source, "--out", OUT, "--bootstrap", 5, *options)


def exported(name="words.tsv"):
    return {word.id: word for word in read_wordlist(OUT / name).words()}


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_a_run_writes_and_stores_everything_and_repeats_itself(cog, source):
    listed = cog.rows("run", source, "--out", OUT)
    assert {row["status"] for row in listed} == {"written"}
    assert {Path(row["file"]) for row in listed} == set(OUT.iterdir()) - {OUT / MANIFEST}
    assert re.search(r"\)\d+:", (OUT / "tree.nwk").read_text()), "no support"
    stored = dict(cog.sql("SELECT word_id, alignment FROM alignments"))
    for name in ("words.tsv", "words.xlsx", "cldf"):
        assert {word.id: word.alignment for word in exported(name).values()} == stored
    report, results = (OUT / "report.html").read_bytes(), cog.sql("SELECT name FROM results")
    cog("run", source, "--out", OUT)
    assert (OUT / "report.html").read_bytes() == report
    assert sorted(cog.sql("SELECT name FROM results")) == sorted(results)
    edit(OUT / "report.html", "<h1>", "<h1>Our ")
    assert "is not overwritten" in cog.error("run", source, "--out", OUT)


def test_a_rerun_follows_the_edited_file_and_keeps_corrections(cog, source):
    cog_run(cog, source)
    assert exported()["205"].cognate_set == exported()["206"].cognate_set
    cog("judge", "mine", "206", "--apart")
    edit(source, "\tMutter\t", "\tMutti\t")
    assert "follows your decisions on 1 word" in cog_run(cog, source).stderr
    assert exported()["194"].form == "Mutti"
    assert exported()["205"].cognate_set != exported()["206"].cognate_set
    assert "Split off German Vater" in (OUT / "report.html").read_text("utf-8")
    assert cog.sql("SELECT dataset FROM datasets") == [("mine",)]


def test_an_edited_export_is_kept_and_comes_back_as_just_its_edits(cog, source):
    cog_run(cog, source)
    with (OUT / "words.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    next(row for row in rows if row["ID"] == "206")["COGID"] = "9999"
    lines = ["\t".join(row) for row in (rows[0], *(row.values() for row in rows))]
    (OUT / "words.tsv").write_text("\n".join(lines), "utf-8")
    cog("judge", "mine", "194", "--apart")
    assert "cog judge mine --from out/words.tsv" in cog_run(cog, source).stderr
    assert (OUT / "words.tsv").read_text("utf-8") == "\n".join(lines)
    recorded = cog.rows("judge", "mine", "--from", OUT / "words.tsv")
    assert [row["word_id"] for row in recorded] == ["206"]


def test_appended_words_are_not_lost_and_a_stored_dataset_can_be_run(cog, source):
    cog("ingest", source)
    Path("more.csv").write_text("language,meaning,form\nDanish,mother,moːɐ\nDanish,father,faː\n")
    cog("ingest", "more.csv", "--name", "mine", "--append")
    for named in (source, "mine"):
        cog_run(cog, named)
        assert "Danish" in (OUT / "tree.nwk").read_text()
    assert cog.sql("SELECT dataset FROM datasets") == [("mine",)]


def test_the_figures_are_those_that_the_library_draws(cog, source):
    cog_run(cog, source)
    [(name,)] = cog.sql("SELECT name FROM results WHERE kind = 'tree'")
    tree, distances = load_tree(cog.store, name), load_distances(cog.store, name)
    for file, figure in (
        ("tree", tree_figure(tree)),
        ("distances", distance_figure(distances, tree)),
    ):
        assert (OUT / f"{file}.svg").read_bytes() == figure_bytes(figure)


def test_without_a_tree_the_rest_is_written(cog):
    Path("apart.csv").write_text("language,meaning,form\nA,one,un\nB,one,uno\nC,two,dos\n")
    assert "There is no tree" in cog_run(cog, "apart.csv").stderr
    assert "There is no tree" in (OUT / "report.html").read_text("utf-8")
    assert not (OUT / "tree.nwk").exists()
    assert len(exported()) == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--outgroup", "Italien"], 'Did you mean "Italian"'),
        (["-l", "Dutch"], "at least 2 languages"),
        (["--out", "mine.tsv/results"], "is a file"),
    ],
)
def test_a_mistake_shows_before_anything_is_stored(cog, source, options, message):
    assert message in cog.error("run", source, "--out", OUT, *options)
    assert not OUT.exists()


def test_the_experts_sets_can_be_shown_instead(cog):
    cog_run(cog, shared("inputs/lingpy_loans.tsv"), "--sets", "expert")
    given = cog.sql("SELECT word_id, cognate_set, loan FROM words")
    assert [(word.id, word.cognate_set, word.loan) for word in exported().values()] == given


def test_after_an_interruption_the_store_is_whole_and_a_rerun_shows_its_progress(
    cog, source, monkeypatch
):
    def interrupt(*arguments, **shared):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(alignments, "insert", interrupt)
        run(cog.store, "mine", read(str(source)), OUT)
    assert cog.sql("SELECT kind FROM results") == [("dataset",)]
    shown = set()
    token = progress.display.set(lambda steps, name, total: shown.add(name) or steps)
    _, outputs = run(cog.store, "mine", read(str(source)), OUT)
    progress.display.reset(token)
    assert {output.status for output in outputs} == {"written"}
    assert shown >= {"Aligning", "Bootstrap", "Writing"}


def test_a_catalogue_dataset_that_was_added_to_is_run_as_stored(cog_demo):
    Path("more.csv").write_text("Language,Concept,IPA\nDanish,who,vɛm\n", "utf-8")
    cog_demo("ingest", "more.csv", "--name", "demo", "--append")
    cog_demo("run", "demo", "--out", "out", "-l", "Danish", "-l", "Swedish", "--bootstrap", 0)
    assert cog_demo.sql("SELECT dataset FROM datasets") == [("demo",)]


def test_the_sets_and_the_tree_share_one_adaptation_to_the_words(cog_small, monkeypatch):
    made = []
    monkeypatch.setattr(scorer, "Adaptation", lambda *given: made.append(1) or Adaptation(*given))
    cog_small("run", "small", "--out", "out", "--bootstrap", 0)
    assert len(made) == 1
    alone = cog_small("tree", "small", "--format", "newick").stdout
    assert Path("out/tree.nwk").read_text("utf-8") == alone
