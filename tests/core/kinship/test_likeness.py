import itertools
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import kstest

from cogsuite import CogError, Method, Scorer, Word, Wordlist, find_likeness
from tests.strangers import families, lent


class ByLength(Scorer):
    def __init__(self, words, matrix):
        self.lengths = np.array([len(form) for form in words.form], float)

    def pairs(self, first, second):
        return self.lengths[first] * self.lengths[second]


def test_a_long_list_is_shuffled_in_blocks_and_keeps_its_words_and_its_level():
    words = lent(families(700, A=1, B=1, C=1, D=1), "A0", "B0", range(0, 700, 70))
    linked, *others = find_likeness(words, permutations=999)
    assert (linked.meanings, linked.p_value) == (699, 0.001)
    assert linked.weights.sum() == pytest.approx(linked.effect, rel=1e-3)
    assert set(words.meaning[linked.words[:9]].flat) <= set(range(0, 700, 70))
    assert not any(each.shown for each in others)


def test_p_value_and_effect_are_those_of_trying_every_order():
    first, second = [1, 2, 3, 4, 5, 7], [2, 1, 5, 3, 4, 6]
    words = [
        Word(language, f"meaning {meaning}", "a" * length)
        for language, lengths in (("A", first), ("B", second))
        for meaning, length in enumerate(lengths)
    ]
    unshared = [Word("A", "only here", "aaaaaaaaa"), Word("B", "only there", "aaaaaaaa")]
    test = Method("kinship test", "length", lambda words, matrix: ByLength(words, matrix))
    (found,) = find_likeness(Wordlist.of(words + unshared), permutations=50_000, method=test)
    sums = np.array([np.dot(first, order) for order in itertools.permutations(second)])
    assert found.meanings == 6
    assert found.p_value == pytest.approx((sums >= sums[0]).mean(), abs=0.004)
    assert found.effect == pytest.approx((sums[0] - sums.mean()) / sums.std(), rel=1e-4)
    assert found.weights.sum() == pytest.approx(found.effect, rel=1e-4)


def test_relatives_are_shown_and_strangers_are_not():
    for each in find_likeness(families(A=2, B=2), permutations=999):
        assert each.shown == (each.first[0] == each.second[0])


def test_p_values_of_strangers_are_uniform_even_with_gaps_in_common():
    words = families(**{f"F{number}x": 1 for number in range(25)})
    rare = (words.meaning % 3 == 0) & (words.language % 2 == 0)
    found = find_likeness(words.take(~rare), permutations=499)
    assert kstest([each.p_value for each in found], "uniform").pvalue > 0.01
    assert any(each.p_value < 0.05 for each in found)
    assert not any(each.shown for each in found)


def test_a_group_of_copies_is_no_more_evidence_than_one_language():
    words = families(A=1, B=1).words()
    copies = [w._replace(language=f"{w.language} {n}", id=None) for w in words for n in range(4)]
    groups = {name: [f"{name}0 {n}" for n in range(4)] for name in "AB"}
    (single,) = find_likeness(Wordlist.of(words, "ipa"), permutations=999)
    (grouped,) = find_likeness(Wordlist.of(copies, "ipa"), groups, permutations=999)
    assert grouped.effect == pytest.approx(single.effect, abs=0.01)


def test_the_words_that_carry_the_result_come_first():
    words = families(A=1, B=1)
    segments = words.segments.copy()
    segments[words.meaning == 7] = "m a l u k a r o"
    (found,) = find_likeness(replace(words, segments=segments), permutations=99)
    assert words.meaning[found.words[0]].tolist() == [7, 7]
    assert words.language_names[found.words[0]].tolist() == [found.first, found.second]


def test_the_order_of_the_rows_changes_nothing():
    words = families(A=1, B=1, C=1)
    forwards, backwards = (
        {frozenset((e.first, e.second)): e.p_value for e in find_likeness(own, permutations=199)}
        for own in (words, Wordlist.of(words.words()[::-1], "ipa"))
    )
    assert forwards == backwards


def test_lists_with_one_shared_meaning_or_none_show_nothing():
    words = [Word("A", "dog", "hund"), Word("B", "dog", "hund"), Word("C", "cat", "hund")]
    found = find_likeness(Wordlist.of(words))
    assert [(e.meanings, e.p_value, e.effect) for e in found] == [(1, 1, 0), (0, 1, 0), (0, 1, 0)]


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        ({"x": ["A0"]}, "at least two groups"),
        ({"x": ["A0", "A1"], "y": ["A1"]}, 'both in "x" and in "y"'),
        ({"x": ["A0"], "y": []}, "has no languages"),
    ],
)
def test_groups_that_cannot_be_compared_are_refused(groups, message):
    with pytest.raises(CogError, match=message):
        find_likeness(families(A=2), groups)


def test_nursery_words_and_pronouns_show_nothing_unless_asked_for():
    names = ["Mother", "the father", "I", "thou", "HE OR SHE", "to suck", "blow (of wind)", "this"]
    words = lent(families(A=1, B=1), "A0", "B0", range(len(names)))
    words = replace(words, meanings=(*names, *words.meanings[len(names) :]))
    (usual,), (whole,) = find_likeness(words), find_likeness(words, all_meanings=True)
    assert (usual.meanings, usual.shown) == (52, False)
    assert (whole.meanings, whole.shown) == (60, True)
