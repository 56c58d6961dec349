import dendropy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogsuite import (
    Scoring,
    Wordlist,
    consensus_tree,
    format_tree,
    infer_tree,
    parse_tree,
    robinson_foulds,
)
from tests.support import random_tree


@settings(max_examples=30)
@given(st.lists(st.integers(0, 3), min_size=1, max_size=7), st.booleans())
def test_the_consensus_is_dendropys(seeds, strict):
    trees = [random_tree(seed, 7) for seed in seeds]
    text = "".join(map(format_tree, trees))
    theirs = dendropy.TreeList.get(data=text, schema="newick", rooting="force-unrooted")
    expected = parse_tree(theirs.consensus(1 if strict else 0.501).as_string("newick"))
    assert robinson_foulds(consensus_tree(trees, strict), expected) == 0


def test_a_branch_has_its_support_and_its_mean_length():
    texts = ["((A:1,B:1):1,(C:1,D:1):1);", "((A:4,B:1):4,C:1,D:1);", "((A:1,C:1):9,B:1,D:1);"]
    tree = consensus_tree([parse_tree(text) for text in texts])
    (inner,) = tree.informative
    assert (tree.support[inner], tree.lengths[inner], tree.lengths[0]) == (2 / 3, 3, 2)


def test_several_scorings_are_averaged_and_give_the_support(demo):
    scorings = [Scoring.of(measure=name) for name in ("nedit", "prefix", "trigram")]
    alone = [infer_tree(demo, each, distance=d) for each in scorings for d in ("d1", "d2")]
    joint = infer_tree(demo, scorings, distance=["d1", "d2"])
    mean = np.mean([each.distances.values for each in alone], axis=0)
    assert joint.distances.values == pytest.approx(mean)
    for node in joint.tree.informative:
        share = np.mean([joint.tree.splits[node] in each.tree.splits for each in alone])
        assert joint.tree.support[node] == share


@pytest.mark.parametrize("method", ["nj", "upgma"])
def test_a_tie_gets_no_support(demo, method):
    english = demo.select(["English"]).words()
    twins = [word._replace(language=name, id=None) for name in "ABC" for word in english]
    others = [word._replace(id=None) for word in demo.select(["Polish", "Czech"]).words()]
    words, edits = Wordlist.of([*twins, *others], demo.notation), Scoring.of(measure="nedit")
    tree = infer_tree(words, edits, method, bootstrap=10).tree
    support = {tree.clade(node): tree.support[node] for node in tree.informative}
    assert support[frozenset("ABC")] == 1
    assert [share for clade, share in support.items() if clade < set("ABC")] == [0]
    clones = [word._replace(language=name, id=None) for name in "ABCD" for word in english]
    assert np.isnan(infer_tree(Wordlist.of(clones), edits, method, bootstrap=3).tree.support).all()
