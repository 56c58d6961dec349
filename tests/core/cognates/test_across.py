"""Sets and suggestions across meanings."""

import random
from dataclasses import replace

import numpy as np
import pytest

from cogsuite import CogError, CognateSets, cluster, find_relatives
from cogsuite.cognates.across import joined_across_meanings
from cogsuite.errors import PluginError
from cogsuite.methods.method import Method
from cogsuite.plugin import Links
from tests.morphology import family, root
from tests.support import grouped

EYE, TEAR, FACE, ANIMAL, DEER, WATER = range(6)


@pytest.fixture(scope="module")
def words():
    """'Tear' is 'eye water', and 'face' is 'eye'. In L2, the word for 'animal' now means 'deer'."""
    chance = random.Random(3)
    roots = [root(chance) for _ in range(80)]
    roots[ANIMAL] = "t u r m a k i s"

    def parts(language, meaning):
        if language == 2 and meaning in (ANIMAL, DEER):
            return [roots[ANIMAL] if meaning == DEER else "ʒ o ŋ"]
        special = {TEAR: [roots[EYE], roots[WATER]], FACE: [roots[EYE]]}
        return special.get(meaning, [roots[meaning]])

    return family(parts)


def row(meaning, language=0):
    return 6 * meaning + language


def test_a_set_holds_several_meanings_only_when_asked(words):
    within, across = (cluster(words, across_meanings=each).labels for each in (False, True))
    assert within[row(EYE)] != within[row(FACE)]
    assert across[row(EYE)] == across[row(FACE)]
    assert across[row(ANIMAL)] == across[row(DEER, 2)] != across[row(DEER)]
    assert len(set(across)) >= len(set(within)) - 4


def test_the_eye_in_tear_is_the_word_for_eye(words):
    parts = cluster(words, partial=True, across_meanings=True).morpheme_sets
    assert parts[row(TEAR)].split() == [parts[row(EYE)], parts[row(WATER)]]


def test_a_short_suffix_is_one_set_in_all_its_meanings():
    chance = random.Random(5)
    roots, suffixes = [root(chance) for _ in range(80)], ["t i", "k i", None, None]
    words = family(lambda _, meaning: filter(None, [roots[meaning], suffixes[meaning % 4]]))
    sets = cluster(words, partial=True, across_meanings=True, segmenter="marks").morpheme_sets
    found = [{own.split()[1] for own in sets[words.meaning % 4 == turn]} for turn in (0, 1)]
    assert len(found[0]) == len(found[1]) == 1 and found[0] != found[1]


def test_a_word_that_ends_many_compounds_is_still_joined_with_them():
    chance = random.Random(6)
    roots = [root(chance) for _ in range(80)]
    words = family(lambda _, meaning: [roots[meaning], roots[0]][: 1 + (meaning % 10 == 1)])
    sets = cluster(words, partial=True, across_meanings=True, segmenter="marks").morpheme_sets
    assert {own.split()[1] for own in sets[words.meaning % 10 == 1]} == {sets[row(0)]}


def test_unrelated_languages_are_never_linked():
    chance = random.Random(4)
    same = {(0, 0), (1, 1)}
    words = family(lambda *cell: ["m a l u k a r o" if cell in same else root(chance, 3)], 3)
    within, across = (cluster(words, across_meanings=each).labels for each in (False, True))
    assert grouped(across) == grouped(within)


def test_coded_sets_keep_their_labels_and_take_in_uncoded_ones(words):
    for face, expected in ((None, "eye"), ("face", "face")):
        coded = np.full(len(words), None, object)
        coded[row(EYE)], coded[row(FACE)] = "eye", face
        sets = cluster(replace(words, cognate_set=coded), keep_coded=True, across_meanings=True)
        assert (sets.labels[row(EYE, 1)], sets.labels[row(FACE, 1)]) == ("eye", expected)


def linker_of(*links):
    return Method("linker", "fixed", lambda *_: Links(*map(np.array, zip(*links, strict=True))))


def test_sets_join_by_their_mean_chance_and_never_within_a_meaning():
    words = family(lambda *_: ["a"], languages=2, meanings=3)
    linker = linker_of((0, 2, 0.9), (1, 2, 0.8), (0, 1, 1.0), (2, 4, 0.7), (3, 5, 0.65))
    # Word 4 has a mean of .35 with words 0 and 2, and word 1 has the meaning of word 0.
    assert grouped(joined_across_meanings(words, np.arange(6), linker)) == grouped("abacdc")


def test_a_link_to_no_word_is_the_linkers_fault(words):
    with pytest.raises(PluginError, match="not in the wordlist"):
        cluster(words, across_meanings=True, linker=linker_of((0, 10**6, 0.9)))


def test_relatives_in_other_meanings_are_suggested(words):
    sets = cluster(words)
    best = find_relatives(sets, words.id[row(DEER, 2)])[0]
    assert (words.meaning[best.row], best.label) == (ANIMAL, sets.labels[row(ANIMAL)])
    found = find_relatives(sets, words.id[row(TEAR)], most=3)
    places = {(words.meaning[each.row], each.own_morpheme, each.morpheme) for each in found}
    assert places == {(EYE, 0, None), (FACE, 0, None), (WATER, 1, None)}


def test_relatives_are_found_among_uncoded_words_too(words):
    best = find_relatives(CognateSets.expert(words), words.id[row(FACE)])[0]
    assert words.meaning[best.row] in (EYE, TEAR) and best.label is None
    with pytest.raises(CogError, match='has the id "none"'):
        find_relatives(CognateSets.expert(words), "none")


def test_a_set_that_already_holds_several_meanings_is_not_suggested_to_itself(words):
    sets = cluster(words, partial=True, across_meanings=True)
    found = find_relatives(sets, words.id[row(EYE)], most=100)
    assert found and {EYE, FACE, TEAR}.isdisjoint(words.meaning[each.row] for each in found)
