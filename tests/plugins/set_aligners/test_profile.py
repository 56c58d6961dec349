import itertools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from cogsuite import Coding, SetAlignments, align_sets, align_words, column_scores, read_wordlist
from cogsuite_plugins.set_aligners import kernel, training
from cogsuite_plugins.set_aligners.profile import align_with
from tests.support import shared

SEGMENTS = ["p", "tʰ", "s", "n", "r", "j", "ʔ", "a", "iː", "au", "n̩", "⁵⁵", "²¹", "+", "_", "☺"]
sets_of_words = st.lists(
    st.lists(st.sampled_from(SEGMENTS), min_size=2, max_size=7), min_size=2, max_size=7
)


def aligned(words):
    return [row.split() for row in align_words([" ".join(word) for word in words], "ipa")]


@pytest.mark.parametrize(
    ("notation", "rows"),
    [
        ("ipa", ["d ɔː - t ə r", "t ɔ x t ə r", "d ɔ - t ə r"]),
        ("ipa", ["- s k o l a", "e s k o l a", "e - k ɔ l -"]),
        ("ipa", ["t a ŋ a t a", "k a n a k a", "t a ʔ a t a", "t a - a t a"]),
        ("ipa", ["ɲ i t ⁵ + tʰ ɛ u ¹¹", "- - - - - tʰ o u ³⁵"]),
        ("asjp", ["h u n t", "h u n -", "h a n d"]),
        ("spelling", ["n i g h t", "n a c h t"]),
        ("spelling", ["м о л о к о", "м - л е к о"]),
    ],
)
def test_textbook_cognates(notation, rows):
    assert align_words(rows, notation) == rows


def test_a_word_is_not_drawn_to_the_first_half_of_a_lone_compound():
    rows = align_words(["rat", "rath", "ratu", "ra", "ratre", "r a k i + r a t"], "spelling")
    assert rows[4] == "- - - - - r a t r e"


@given(sets_of_words)
def test_rows_are_the_words_and_tones_and_boundaries_keep_to_their_own_columns(words):
    rows = aligned(words)
    assert [[cell for cell in row if cell != "-"] for row in rows] == words
    for column in zip(*rows, strict=True):
        cells = set(column) - {"-"}
        assert cells
        assert all(cells <= kind or not cells & kind for kind in ({"⁵⁵", "²¹"}, {"+", "_"}))


@given(sets_of_words)
def test_the_order_and_repetition_of_words_do_not_matter(words):
    assert aligned(words[::-1] + words[:1])[:-1] == aligned(words)[::-1]


@given(arrays(float, (3, 4, 3), elements=st.integers(-5, 5)))
def test_the_best_path_is_the_best_of_all_paths(scores):
    def total(steps):
        cells = np.cumsum([[(1, 1), (1, 0), (0, 1)][step] for step in steps], axis=0)
        return scores[steps, *cells.T].sum() if cells[-1].tolist() == [3, 2] else -np.inf

    every = (list(s) for n in (3, 4, 5) for s in itertools.product(range(3), repeat=n))
    assert total(kernel._best_path(scores)[:, 0]) == max(map(total, every))


@pytest.fixture(scope="module")
def bdpa():
    words = read_wordlist(shared("data/bdpa"))
    return SetAlignments.parse(
        words, np.unique(Coding(words).sets, False, True)[1], words.alignment
    )


def test_the_shipped_model_fits_the_code_that_reads_it(bdpa):
    assert column_scores(align_sets(bdpa.wordlist, bdpa.sets), bdpa).mean() > 0.93


def test_a_short_training_beats_lingpy_on_unseen_sets(bdpa, demo, monkeypatch):
    monkeypatch.setattr(training, "STEPS", 150)
    model = training.train(replace(bdpa, sets=np.where(bdpa.sets % 2, -1, bdpa.sets)), [demo])
    found = replace(bdpa, columns=align_with(model, bdpa.wordlist, bdpa.sets))
    assert column_scores(found, bdpa)[1::2].mean() > 0.891


def test_the_thread_count_changes_nothing(bdpa, monkeypatch):
    results = []
    for threads in "13":
        monkeypatch.setenv("COG_THREADS", threads)
        results.append(align_sets(bdpa.wordlist, bdpa.sets).columns.tolist())
    assert results[0] == results[1]
