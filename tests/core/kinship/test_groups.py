from dataclasses import replace
from itertools import compress

import numpy as np
import pytest

from benchmarks.simulation import Shape, simulate
from cogsuite import (
    Language,
    Metadata,
    cluster,
    draw_tree,
    figure_bytes,
    format_tree,
    infer_network,
    infer_tree,
    kin_groups,
    network_figure,
    read_wordlist,
)
from tests.strangers import families, lent
from tests.support import shared


def spanning(words, labels):
    """The labels that words of both families have."""
    first = np.array([name[0] == "A" for name in words.language_names])
    return set(labels[first]) & set(labels[~first])


@pytest.fixture(scope="module")
def two():
    """Two families with one look-alike."""
    return lent(families(A=3, B=2), "A0", "B0", [5])


def test_unrelated_families_are_groups_of_their_own():
    assert kin_groups(families(B=2, A=3, C=1)).tolist() == [1, 1, 0, 0, 0, 2]


def test_a_list_that_is_too_short_to_show_anything_is_one_group():
    assert not kin_groups(families(20, A=2, B=2)).any()


def test_one_deep_family_of_many_short_lists_is_not_cut():
    words, _ = simulate(Shape(300, 40))
    assert not kin_groups(words).any()


def test_a_language_with_few_words_stays_with_one_family_and_does_not_join_the_two():
    words = families(A=3, B=2)
    scrap = words.take((words.language_names != "A2") | (words.meaning < 3))
    assert kin_groups(scrap).tolist() == [0, 0, 0, 1, 1]


def test_two_long_lists_are_not_joined_for_having_few_meanings_in_common():
    words = families(140, A=3, B=2)
    kept = np.where(words.language < 3, words.meaning < 80, words.meaning >= 60)
    assert kin_groups(words.take(kept)).tolist() == [0, 0, 0, 1, 1]


def test_a_declared_family_or_known_cognates_show_kinship(two):
    one = Metadata({name: Language("Nostratic") for name in two.languages})
    assert not kin_groups(replace(two, metadata=one)).any()
    assert not kin_groups(two, np.where(two.meaning < 8, two.meaning, -1)).any()
    assert kin_groups(two, np.where(two.meaning < 2, two.meaning, -1)).any()


def test_a_deep_family_stays_whole_without_its_name():
    words = read_wordlist(shared("data/more/gaotb.tsv"))
    assert not kin_groups(replace(words, metadata=Metadata())).any()


def test_look_alikes_are_not_offered_as_cognates_unless_kinship_is_assumed(two, caplog):
    sets = cluster(two, partial=True, across_meanings=True)
    assert not spanning(two, sets.labels) and not spanning(two, sets.morpheme_sets)
    assert "No kinship is shown between these 2 groups: (A0, A1, A2) and (B0, B1)" in caplog.text
    assert spanning(two, cluster(two, assume_related=True).labels)


def test_an_uncoded_word_joins_no_coded_set_of_strangers(two):
    coded = np.where(two.language < 3, two.meaning_names, np.array(None))
    assert not spanning(two, cluster(replace(two, cognate_set=coded), keep_coded=True).labels)


@pytest.mark.parametrize("options", [{}, {"method": "upgma"}, {"consensus": "majority"}])
def test_each_group_gets_a_tree_of_its_own(options):
    tree = infer_tree(families(A=3, B=2, C=1), bootstrap=3, **options).tree
    tops = tree.children[-1]
    assert tree.forest
    assert [set(tree.clade(top)) for top in tops] == [{"C0"}, {"B0", "B1"}, {"A0", "A1", "A2"}]
    assert np.isnan(tree.support[tops]).all()
    assert draw_tree(tree).endswith("╌╌ no kinship shown")


@pytest.mark.parametrize("method", ["nj", "parsimony"])
def test_strangers_change_neither_a_groups_tree_nor_its_support(method):
    words, chance = families(A=6, B=3), np.random.default_rng(0)
    sets = 100 * words.meaning + 10 * (words.language >= 6) + chance.integers(3, size=len(words))
    own = words.language < 6
    alone, among = (
        infer_tree(words.take(rows), sets[rows], method, bootstrap=10).tree
        for rows in (own, own | True)
    )
    assert among.forest
    assert format_tree(among.restricted_to(alone.languages)) == format_tree(alone)


def test_an_outgroup_roots_its_own_group_and_lends_the_rest_of_it_no_support():
    tree = infer_tree(families(A=4, B=3), outgroup=["A2"], bootstrap=3).tree
    support = {tree.clade(node): tree.support[node] for node in range(len(tree))}
    assert np.isnan(support[frozenset({"A0", "A1", "A3"})])


def test_a_network_marks_the_splits_between_strangers_and_no_others():
    found = infer_network(infer_tree(families(A=3, B=2, C=1)))
    sides = [set(found.network.side(split)) for split in range(len(found.network))]
    marked = list(compress(sides, found.between_strangers))
    assert {"C0"} in marked and {"B0", "B1"} in marked
    assert {"A1"} in sides and {"A1"} not in marked
    assert b"no kinship shown" in figure_bytes(network_figure(found))
    assert not infer_network(infer_tree(families(A=4))).between_strangers.any()


def test_one_family_and_assumed_kinship_give_one_tree(two):
    assert not infer_tree(families(A=3)).tree.forest
    assert not infer_tree(two, assume_related=True).tree.forest
