from pathlib import Path

import pytest

from cogsuite import Scoring, Training, learn, parse_tree, sweep


def test_the_thesis_recipe_is_made_of_ordinary_options(cog_demo):
    for half in ("odd", "even"):
        cog_demo("learn", "demo", "--name", half, "--meanings", half)
    line = "tree demo --model odd:3-4 --model even:3-4 --held-out --no-loans --similarity sim1"
    line += " --similarity sim3 --distance d1 --distance d2 --plot t.svg --heatmap h.pdf"
    support = {row["support"] for row in cog_demo.rows(*line.split())} - {""}
    assert "1.0" in support
    assert all((8 * float(share)).is_integer() for share in support)
    assert "Portuguese" in Path("t.svg").read_text()
    assert Path("h.pdf").read_bytes().startswith(b"%PDF")
    assert "exists already" in cog_demo.error(*line.split())


def test_a_strict_consensus_of_resamples_keeps_only_sure_branches(cog_demo):
    rows = cog_demo.rows("tree", "demo", "--bootstrap", "50", "--consensus", "strict")
    assert {row["support"] for row in rows} == {"", "1.0"}
    assert len(rows) < 2 * 12 - 1


@pytest.mark.parametrize("method", ["parsimony", "compatibility"])
def test_character_methods_find_the_branches_of_the_family(cog_demo, method):
    line = f"tree demo --sets expert --method {method} --bootstrap 3 --outgroup Russian"
    result = cog_demo(*line.split(), "--format", "newick")
    tree = parse_tree(result.stdout)
    assert {"English", "German", "Dutch", "Swedish"} in map(tree.clade, range(len(tree)))
    assert result.stderr.count("changes of cognate set") == 1


def test_a_stored_bigram_model_scores_as_it_did_when_learned(cog_demo, demo):
    cog_demo("learn", "demo", "--name", "m", "--bigrams", "--alphabet", "dolgopolsky")
    model = learn(Training.of(demo, "dolgopolsky", bigrams=True))
    stored = cog_demo.rows("evaluate", "demo", "--model", "m")[-4]["average_precision"]
    assert float(stored) == sweep(demo, [Scoring.of(model)]).summaries[0].mean


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tree demo --model identity --held-out", "that `cog learn` made"),
        ("tree demo --model whole --held-out", "none is held out"),
        ("tree demo --model whole --similarity raw", "scores from 0 to 1"),
        ("tree demo --consensus majority", "needs --bootstrap"),
        ("tree demo --plot a.png --heatmap a.png", "a file each"),
        ("tree demo --method parsimony --model lim", "takes no scoring"),
        ("learn demo --name m --learner phmm --realign", "Leave out --realign"),
        ("learn demo --name m --seed-matrix lim --alphabet sca", "seed matrix is over latin"),
        ("learn demo --name m --learner blosum --identity 0", "a percentage"),
    ],
)
def test_a_mistake_is_named(cog_demo, line, cause):
    cog_demo("learn", "demo", "--name", "whole")
    assert cause in cog_demo.error(*line.split())


def test_an_unnamed_tree_never_takes_the_place_of_a_named_one(cog_small):
    for name in (["--name", "small-tree-final"], [], []):
        cog_small("tree", "small", "--measure", "nedit", *name)
    stored = cog_small.sql("SELECT name FROM results WHERE kind = 'tree' ORDER BY result")
    assert stored == [("small-tree-final",), ("small-tree-1",)]


@pytest.mark.parametrize("command", ["learn", "tree"])
def test_a_blank_name_is_refused_even_in_place_of_another(cog_small, command):
    assert "not blank" in cog_small.error(command, "small", "--name", " ", "--replace")


def test_a_method_is_found_in_any_case(cog_small, install_plugin):
    install_plugin(cog_distances={"Flat": lambda similarities: 0 * similarities + 1})
    cog_small("tree", "small", "--measure", "NEDIT", "--method", "UPGMA", "--distance", "Flat")
    assert cog_small.sql("SELECT DISTINCT distance FROM distances") == [(1,)]
