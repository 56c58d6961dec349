import itertools
import math
import random

import dendropy
import pytest
from dendropy.calculate import treecompare
from hypothesis import given
from hypothesis import strategies as st

from cogsuite import compare_trees, format_tree, parse_tree, quartet_distance, robinson_foulds
from tests.support import random_tree, seeds


def pairings(tree, languages):
    """Every way in which a branch parts two of the languages from two others."""
    sides = [tree.clade(node) & languages for node in range(len(tree))]
    return {
        frozenset([near, far])
        for side in sides
        for near in itertools.combinations(sorted(side), 2)
        for far in itertools.combinations(sorted(languages - side), 2)
    }


@given(seeds, st.integers(4, 13), st.integers(4, 13), st.integers(2, 5))
def test_the_quartet_distance_is_that_of_counting_every_quartet(seed, size, other, widest):
    tree, reference = random_tree(seed, size, widest), random_tree(seed + 1, other, 3)
    common = set(tree.languages) & set(reference.languages)
    own, wanted = pairings(tree, common), pairings(reference, common)
    expected = len(wanted - own) / len(wanted) if wanted else math.nan
    assert quartet_distance(tree, reference) == pytest.approx(expected, nan_ok=True)


@given(seeds, st.integers(4, 25))
def test_robinson_foulds_is_dendropys(seed, size):
    trees, taxa = [random_tree(seed + n, size, 3) for n in (0, 1)], dendropy.TaxonNamespace()
    theirs = [
        dendropy.Tree.get(data=format_tree(tree), schema="newick", taxon_namespace=taxa)
        for tree in trees
    ]
    assert robinson_foulds(*trees) == treecompare.symmetric_difference(*theirs)


def test_a_tree_is_no_distance_from_itself_in_any_order():
    tree = random_tree(1, 300, 4)
    some = set(random.Random(0).sample(tree.languages, 200))
    comparison = compare_trees(tree, parse_tree(format_tree(tree.restricted_to(some))))
    assert (comparison.languages, comparison.robinson_foulds) == (200, 0)
    assert comparison.quartet_distance == 0
    assert comparison.no_missing_subgroups


def test_groups_are_found_missed_or_contradicted():
    tree = parse_tree("(((A,B),C,D),((E,G),F),H);")
    groups = {"ab": "AB", "abc": "ABC", "ef": "EF", "alone": "HZ"}
    comparison = compare_trees(tree, groups)
    verdicts = {group.name: group.verdict for group in comparison.groups}
    assert verdicts == {"ab": "found", "abc": "missed", "ef": "contradicted"}
    assert not comparison.compatible_resolution
    del groups["ef"]
    assert compare_trees(tree, groups).compatible_resolution
    assert not compare_trees(tree, groups).no_missing_subgroups


def test_the_languages_that_spoil_a_group_are_named():
    (group,) = compare_trees(parse_tree("((((A,B),C),(D,X)),(Y,Z,W));"), {"g": "ABCDW"}).groups
    assert (set(group.strays), group.intruders) == ({"D", "W"}, ())


def test_the_root_counts_only_when_asked():
    tree, reference = parse_tree("(A,(B,(C,(D,E))));"), parse_tree("((A,B),(C,(D,E)));")
    assert compare_trees(tree, reference).no_missing_subgroups
    assert compare_trees(tree, reference, rooted=True).named("contradicted") == ["A, B"]


def test_overlapping_groups_have_verdicts_but_no_distances():
    comparison = compare_trees(parse_tree("((A,B),C,(D,E));"), {"x": "AB", "y": "BC"})
    assert (comparison.named("found"), comparison.quartet_distance) == (["x"], None)


def test_names_match_as_tree_programs_write_them():
    tree = parse_tree("(('Irish A','Irish B'),(Naro,NARO),x);")
    comparison = compare_trees(tree, parse_tree("((Irish_A,IRISH_B),(NARO,Naro),X);"))
    assert (comparison.languages, comparison.robinson_foulds) == (5, 0)
