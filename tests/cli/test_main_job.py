import json
import subprocess
import sys

import duckdb
import pytest

from cogsuite import parse_tree
from tests.support import FIVE, SIX, dyen_groups, selecting, shared

SCORING = ["--model", "day6b:5", "--aligner", "sw", "--similarity", "sim3"]


def test_from_the_papers_data_to_a_tree(cog):
    shared("data")
    cog("ingest", "dyen")
    cog("ingest", "kessler")
    cog("learn", "dyen", "--name", "day6b", "--learner", "pam", "--gaps", *selecting(SIX))
    assert cog.sql("SELECT count(*) FROM alignments") == [(641,)]

    ranked = cog.rows("rank", "kessler", *SCORING, *selecting(FIVE))
    assert len(ranked) == 2000 == cog.sql("SELECT count(*) FROM rankings")[0][0]
    scores = [float(row["score"]) for row in ranked[:200]]
    assert scores == sorted(scores, reverse=True)

    newick = cog("tree", "dyen", *SCORING, "--method", "upgma", "--format", "newick").stdout
    tree = parse_tree(newick)
    clades = {tree.clade(node) for node in range(len(tree))}
    assert sum(frozenset(group) in clades for group in dyen_groups().values()) >= 15


def test_a_result_records_what_made_it_and_a_rerun_replaces_it(cog_demo):
    cog_demo("learn", "demo", "--name", "m", "--learner", "pmi", "--pseudocount", "2")
    ((methods,),) = cog_demo.sql("SELECT methods FROM results WHERE name = 'm'")
    (method,) = json.loads(methods)
    assert (method["plugin"], method["options"]) == ("cogsuite", {"gaps": False, "pseudocount": 2})
    for _ in range(2):
        cog_demo("rank", "demo", "--model", "m", "--top", "1")
    assert cog_demo.sql("SELECT count(*) FROM rankings") == [(66,)]


def test_dropping_a_dataset_takes_its_results_but_not_its_models(cog_demo):
    cog_demo("learn", "demo", "--name", "m")
    cog_demo("tree", "demo", "--model", "m")
    cog_demo("drop", "demo")
    assert [(row["kind"], row["stale"]) for row in cog_demo.rows("list")] == [("model", "True")]
    assert cog_demo.sql("SELECT (SELECT count(*) FROM words) + count(*) FROM nodes") == [(0,)]


def test_the_thread_count_changes_nothing(cog_demo, monkeypatch):
    monkeypatch.setattr("cogsuite.distances._TILE_CELLS", 1)
    outputs = set()
    for threads in "13":
        monkeypatch.setenv("COG_THREADS", threads)
        outputs.add(cog_demo("tree", "demo", "--bootstrap", "20", "--format", "csv").stdout)
    assert len(outputs) == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ingest absent.tsv", "no file"),
        ("ingest demo", "already a dataset"),
        ("rank dmeo", 'Did you mean "demo"'),
        ("rank demo -l Portugese", 'Did you mean "Portuguese"'),
        ("rank demo -l French", "at least 2 languages"),
        ("rank demo --model idenity", 'Did you mean "identity"'),
        ("rank demo --model lim:3", "no levels"),
        ("tree demo --method upmga", 'Did you mean "upgma"'),
        ("tree demo --outgroup Basque", 'no language "Basque"'),
        ("learn demo --name lim", "built-in"),
        ("learn demo --name m --pseudocount 1", "no option of the learner pam"),
        ("learn demo --name m --learner pmi --pseudocount x", "takes a number"),
        ("align demo -l Dutch -x Dutch", "no language of demo is left"),
        ("drop nothing", "no stored thing"),
        ("sql SELEKT", "syntax error"),
    ],
)
def test_a_mistake_is_named(cog_demo, line, cause):
    assert cause in cog_demo.error(*line.split())


def test_no_cognate_pairs_to_learn_from(cog, tmp_path):
    (tmp_path / "a.csv").write_text("DOCULECT,CONCEPT,FORM,COGID\nA,x,pa,1\nB,x,ki,2\n")
    cog("ingest", "a.csv")
    assert "no cognate pairs" in cog.error("learn", "a", "--name", "m")


@pytest.mark.parametrize("content", [b"DOCULECT,CONCEPT\n", None])
def test_a_file_that_is_not_a_store_is_left_alone(cog, content):
    if content:
        cog.store.path.write_bytes(content)
    else:
        duckdb.connect(cog.store.path).execute("CREATE TABLE mine (x INT)").close()
    before = cog.store.path.read_bytes()
    for line in (["ingest", "demo"], ["list"]):
        assert "not a cog store" in cog.invoke(*line).stderr
    assert cog.store.path.read_bytes() == before


def test_a_locked_store(cog_demo, monkeypatch):
    monkeypatch.setenv("COG_LOCK_TIMEOUT", "0.1")
    with cog_demo.store.writing():
        other = subprocess.run([sys.executable, "-m", "cogsuite", "list"], capture_output=True)
    assert other.returncode == 1
    assert b"locked by another program" in other.stderr


@pytest.mark.parametrize("line", [["--help"], ["sql", "FROM words LIMIT 1"], ["list"], ["plugins"]])
def test_light_commands_load_no_numba(cog_demo, line):
    command = [sys.executable, "-X", "importtime", "-m", "cogsuite", *line]
    imports = subprocess.run(command, capture_output=True, check=True).stderr
    assert b"typer" in imports
    assert b"numba" not in imports


def test_a_ranking_past_the_limits_is_still_printed(cog_demo, monkeypatch):
    plain = cog_demo("rank", "demo", "--aligner", "sw").stdout
    cog_demo("drop", "demo-ranking-1")
    monkeypatch.setattr("cogsuite_plugins.adaptive.scorer.MOST_PAIRS", 100)
    monkeypatch.setattr("cogsuite.workflows.rankings.MOST_PAIRS", 100)
    result = cog_demo("rank", "demo")
    assert result.stdout == plain
    assert "--aligner sw" in result.stderr and "not stored" in result.stderr
    assert cog_demo.sql("FROM rankings") == []


def test_the_demos_tree_needs_neither_scipy_nor_numbas_compiler(cog_demo):
    command = [sys.executable, "-X", "importtime", "-m", "cogsuite", "tree", "demo"]
    cog_demo("tree", "demo")
    imports = subprocess.run(command, capture_output=True, check=True).stderr
    assert b"numba" in imports
    assert b"scipy.linalg" not in imports
