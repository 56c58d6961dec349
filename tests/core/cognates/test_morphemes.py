"""Morphemes: finding them, clustering them, and what they say of whole words."""

import random
from dataclasses import replace

import numpy as np
import pytest

from cogsuite import (
    CogError,
    Scoring,
    Word,
    Wordlist,
    cluster,
    find_morphemes,
    read_wordlist,
)
from cogsuite.errors import PluginError
from cogsuite.io.tables import sets_table
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.wordlist.morphemes import joined, morpheme_counts, split_morphemes, without_affixes
from tests.morphology import family, root, segments_of
from tests.support import grouped, shared

EVERYWHERE = Method("segmenter", "everywhere", lambda words: np.ones(len(words.tokens.codes)))


@pytest.fixture(scope="module")
def sinitic():
    return read_wordlist(shared("inputs/partial_cognates.tsv"))


def test_tones_end_the_morphemes_of_sinitic_words(sinitic):
    for segmenter in ("tones", "recurrence"):
        assert find_morphemes(joined(sinitic), segmenter).tolist() == sinitic.segments.tolist()


def test_tones_end_nothing_where_words_have_several_syllables():
    chance = random.Random(0)
    words = family(lambda *_: [" ".join(f"{root(chance, 1)} ³" for _ in range(2))])
    assert find_morphemes(words, "tones").tolist() == words.segments.tolist()


def test_a_morpheme_that_two_synonyms_share_is_in_one_set():
    chance = random.Random(0)
    roots = [root(chance) for _ in range(80)]
    forms = "ʒ o + x u l a m p i", "n e k u r + w i s a + ʒ o"
    synonyms = [Word("L0", "m0", form, segments=form) for form in forms]
    words = Wordlist.of([*family(lambda _, meaning: [roots[meaning]]).words(), *synonyms], "ipa")
    first, second = cluster(words, partial=True, segmenter="marks").morpheme_sets[-2:]
    assert first.split()[0] == second.split()[-1]


def test_a_tone_before_the_last_consonant_cuts_nothing_off():
    words = Wordlist.of([Word("A", "x", "kan", segments="k a ⁵⁵ n")], "ipa")
    assert find_morphemes(words).tolist() == ["k a ⁵⁵ n"]


def test_compounds_and_affixes_are_found_without_tones():
    chance = random.Random(1)
    roots = [root(chance) for _ in range(80)]

    def parts(language, meaning):
        if meaning < 15 and language % 2:
            return [roots[meaning], roots[meaning + 40]]
        return [roots[meaning], "ŋ o"] if meaning % 4 == 0 and language < 3 else [roots[meaning]]

    words = family(parts)
    right = find_morphemes(joined(words)) == words.segments
    complex_words = morpheme_counts(words) > 1
    assert right[complex_words].mean() > 0.8
    assert right[~complex_words].mean() > 0.95


def test_the_users_boundaries_and_roles_win_where_only_some_words_have_them():
    words = Wordlist.of(
        [
            Word("A", "x", "pata", segments="p a t + a"),
            Word("B", "x", "pata", segments="p a t a", morpheme_roles="root"),
            *(Word("C", "x", "mu", segments="m u") for _ in range(4)),
        ],
        "ipa",
    )
    assert find_morphemes(words, EVERYWHERE)[:3].tolist() == ["p a t + a", "p a t a", "m + u"]


def test_a_language_that_is_marked_throughout_gets_no_more_boundaries():
    words = family(lambda language, meaning: ["p", "a"] if language and meaning else ["p a"])
    changed = find_morphemes(words, EVERYWHERE) != words.segments
    assert changed.tolist() == (words.language == 0).tolist()


def test_in_a_marked_list_a_language_that_is_half_marked_is_left_alone():
    def changed(others):
        words = family(
            lambda language, n: ["p", "a"] if (others if language else n % 2) else ["p a"]
        )
        return (find_morphemes(words, EVERYWHERE) != words.segments)[words.language == 0].any()

    assert changed(others=False) and not changed(others=True)


def test_found_boundaries_come_with_a_set_for_each_morpheme(sinitic):
    table = sets_table(cluster(joined(sinitic), partial=True))
    assert table["morphemes"].tolist() == sinitic.segments.tolist()
    guangzhou, meixian, xiamen = (table["morpheme_sets"][row].split() for row in (1, 2, 3))
    assert guangzhou[1] == meixian[1] != xiamen[1]


def test_found_boundaries_are_not_shown_unasked(sinitic):
    sets = cluster(joined(sinitic))
    assert sets.morphemes is None and not sets.morpheme_sets.any()


def test_coded_morphemes_keep_their_sets_and_the_rest_join_them(sinitic):
    coded = sinitic.morpheme_sets.copy()
    coded[2], coded[3], coded[5] = None, "1 0", "6 7 99"
    found = cluster(replace(sinitic, morpheme_sets=coded), keep_coded=True).morpheme_sets
    assert found[2].split()[1] == "3"
    assert found[3].startswith("1 new-")
    assert np.delete(found, [2, 3]).tolist() == np.delete(coded, [2, 3]).tolist()


def test_an_affix_makes_no_two_words_cognate():
    forms = ["k u + m a l i t a n o", "s e + m a l i t a n o", "k u"]
    words = [Word(f"L{n}", "x", form, segments=form) for n, form in enumerate(forms)]
    marked = [word._replace(morpheme_roles="root affix") for word in words[:2]] + words[2:]
    assert len(set(cluster(Wordlist.of(words, "ipa")).labels[:2])) == 1
    for scoring in (None, Scoring.of(measure="nedit")):
        assert grouped(cluster(Wordlist.of(marked, "ipa"), scoring).labels) == grouped("aba")


def test_an_affix_joins_no_root():
    words = [
        Word("A", "x", "talo", segments="t a l o + m i", morpheme_roles="root affix"),
        Word("B", "x", "mi", segments="m i", morpheme_roles="root"),
        Word("C", "x", "mi", segments="m i", morpheme_roles="root"),
    ]
    a, b, c = cluster(Wordlist.of(words, "ipa")).morpheme_sets
    assert b == c and b not in a.split()


def test_a_word_that_is_all_affix_is_left_whole():
    words = Wordlist.of([Word("A", "x", "mi", segments="m + i", morpheme_roles="affix affix")])
    assert without_affixes(words).segments.tolist() == ["m + i"]


def dialects():
    """Each meaning has one morpheme everywhere, beside one of two others."""
    chance = random.Random(2)
    roots = [f"{root(chance)} {chance.choice('ŋnmj')} {chance.choice('¹³⁵')}" for _ in range(240)]
    return family(
        lambda language, meaning: [roots[meaning], roots[80 * (1 + language % 2) + meaning]]
    )


def test_where_compounds_replace_a_morpheme_all_must_agree():
    words = dialects()
    labels = cluster(words).labels.reshape(-1, 6)
    # In some meanings, the two random syllables are alike enough to pass for one morpheme.
    assert np.mean([grouped(row) == grouped("ababab") for row in labels]) > 0.85


def test_the_users_own_sets_show_that_one_shared_root_is_enough():
    words = dialects()
    coded = np.where(words.meaning < 40, words.meaning_names, None)
    lumped, alone = (
        len(set(cluster(replace(words, cognate_set=coded), keep_coded=keep).labels[240:]))
        for keep in (True, False)
    )
    assert lumped < 0.8 * alone


def test_the_order_of_rows_changes_no_morpheme_or_link(demo):
    def analysis(words):
        sets = cluster(words, partial=True, across_meanings=True)
        order = np.argsort(words.id)
        labels = " ".join(sets.morpheme_sets[order]).split()
        return segments_of(sets)[order].tolist(), grouped(labels), grouped(sets.labels[order])

    shuffled = demo.words()
    random.Random(0).shuffle(shuffled)
    assert analysis(Wordlist.of(shuffled, demo.notation)) == analysis(demo)


@pytest.mark.parametrize("segments", ["+", "+ a", "a + + b", "a _ b +", "⁵⁵", "⁵⁵ a ⁵⁵ ⁵⁵", "1"])
def test_odd_words_get_one_set_for_each_morpheme(segments):
    words = Wordlist.of([Word(name, "x", "odd", segments=segments) for name in "AB"], "ipa")
    assert morpheme_counts(words)[0] == len(split_morphemes(segments))
    sets = cluster(words, partial=True, across_meanings=True)
    assert len(sets.morpheme_sets[0].split()) == len(split_morphemes(segments_of(sets)[0]))


def test_a_faulty_segmenter_or_file_of_weights_is_named(demo, tmp_path):
    with pytest.raises(PluginError, match='segmenter "short" returned an array of shape'):
        find_morphemes(demo, Method("segmenter", "short", lambda words: np.ones(2)))
    with pytest.raises(CogError, match="holds no weights"):
        find_morphemes(demo, find("segmenter", "recurrence").using(weights=str(tmp_path / "none")))


def test_a_list_too_large_to_segment_is_refused(demo, monkeypatch):
    monkeypatch.setattr("cogsuite_plugins.morphology.segmenter.MOST_SEGMENTS", 100)
    with pytest.raises(CogError, match="its limit is 100"):
        find_morphemes(demo)
