import itertools

import dendropy
import numpy as np
import pytest
from dendropy.model.parsimony import fitch_down_pass
from hypothesis import given, settings
from hypothesis import strategies as st

from cogsuite import Characters, Distances, Tree, find, format_tree
from cogsuite_plugins.tree_methods.characters import changes
from tests.support import random_tree, seeds


def random_characters(seed, size, meanings, states):
    """A cell has no word, one, or synonyms."""
    chance = np.random.default_rng(seed)
    counts = chance.choice(3, size * meanings, p=[0.1, 0.7, 0.2])
    language, meaning = np.divmod(np.repeat(np.arange(size * meanings), counts), meanings)
    names = tuple(f"L{n}" for n in range(size))
    sets, weights = chance.integers(states, size=len(meaning)), chance.integers(1, 4, meanings)
    return Characters(names, language, meaning, sets, weights, Distances(names, 1 - np.eye(size)))


def cells(characters, language):
    own = characters.language == language
    meanings = range(len(characters.weights))
    return [set(characters.cognate_set[own & (characters.meaning == m)]) for m in meanings]


def every_tree(size):
    shapes = [{0: size, 1: size, size: -1}]
    for tip in range(2, size):
        shapes = [
            {**shape, tip: size + tip - 1, size + tip - 1: shape[node], node: size + tip - 1}
            for shape in shapes
            for node in shape
            if node != 0 and shape[node] != -1
        ]
    names, nodes = [f"L{n}" for n in range(size)], range(2 * size - 1)
    return [Tree.from_parents(names, [s[n] for n in nodes], [0.0] * len(nodes)) for s in shapes]


@settings(max_examples=25)
@given(seeds, st.sampled_from([(4, 3), (12, 5), (12, 30), (220, 90)]))
def test_changes_are_dendropys(seed, shape):
    size, states = shape
    characters, tree = random_characters(seed, size, 4, states), random_tree(seed, size)
    theirs, expected = dendropy.Tree.get(data=format_tree(tree), schema="newick"), []
    given = {
        taxon: [cell or set(range(states)) for cell in cells(characters, int(taxon.label[1:]))]
        for taxon in theirs.taxon_namespace
    }
    fitch_down_pass(
        theirs.postorder_node_iter(), taxon_state_sets_map=given, score_by_character_list=expected
    )
    assert changes(tree, characters)[0].tolist() == expected


@pytest.mark.parametrize("seed", range(4))
def test_the_search_finds_the_best_of_all_trees(seed):
    characters = random_characters(seed, 6, 12, 4)
    weights, counts = characters.weights, [changes(t, characters) for t in every_tree(6)]
    steps = np.array([each[0] for each in counts])
    fewest = steps.min(axis=0)
    assert len(steps) == 105
    assert counts[0][1].tolist() == fewest.tolist()

    tree = find("tree method", "parsimony")(characters)
    assert changes(tree, characters)[0] @ weights == (steps @ weights).min()
    found = changes(find("tree method", "compatibility")(characters), characters)[0]
    assert (found == fewest) @ weights == ((steps == fewest) @ weights).max()


def test_branch_lengths_are_changes_per_meaning():
    rows = ["aaa", "aab", "bbc", "bbc"]
    language, meaning = np.array(list(itertools.product(range(4), range(3)))).T
    sets, names = np.array([ord(letter) for letter in "".join(rows)]), tuple("ABCD")
    characters = Characters(
        names, language, meaning, sets, np.ones(3), Distances(names, 1 - np.eye(4))
    )
    tree = find("tree method", "parsimony")(characters)
    assert (3 * tree.lengths).round().tolist() == [1, 1, 0, 0, 2, 0]
