import dataclasses
import random

import numpy as np
import pytest

from cogsuite import Scoring, Wordlist, cluster, read_wordlist
from cogsuite.evaluation.bcubed import evaluate_morpheme_sets
from cogsuite.plugin import groups_of
from tests.support import shared


def test_a_higher_threshold_gives_more_sets(demo):
    low, usual, high = (len(set(cluster(demo, threshold=t).labels)) for t in (0.1, 0.45, 0.9))
    assert low < usual < high


def test_the_least_confident_words_are_the_likeliest_to_be_wrong(demo):
    sets = cluster(demo)
    same_meaning = np.equal.outer(demo.meaning, demo.meaning)
    found, given = (np.equal.outer(x, x) & same_meaning for x in (sets.labels, demo.cognate_set))
    both = (found & given).sum(axis=1)
    right = (2 * both > found.sum(axis=1)) & (2 * both > given.sum(axis=1))
    assert right[sets.confidence < 0.7].mean() + 0.1 < right[sets.confidence > 0.9].mean()
    assert right[sets.confidence > 0.95].mean() > 0.85
    with_a_cognate = (both > 1) | (found.sum(axis=1) + given.sum(axis=1) == 2)
    assert with_a_cognate[sets.confidence > 0.9].mean() > 0.9


def test_keep_coded_adds_uncoded_words_to_the_experts_sets(demo):
    hidden = demo.language_names == "Dutch"
    partly = dataclasses.replace(demo, cognate_set=np.where(hidden, None, demo.cognate_set))
    labels = cluster(partly, keep_coded=True).labels
    assert list(labels[~hidden]) == list(demo.cognate_set[~hidden])
    assert (labels[hidden] == demo.cognate_set[hidden]).mean() > 0.85


def test_marked_morphemes_get_sets_of_their_own():
    words = read_wordlist(shared("inputs/partial_cognates.tsv"))
    sets = cluster(words)
    guangzhou, meixian, xiamen = (sets.morpheme_sets[row].split() for row in (1, 2, 3))
    assert guangzhou[1] == meixian[1] != xiamen[1]
    assert evaluate_morpheme_sets(sets).f_score > 0.8


@pytest.mark.parametrize("measure", [None, "nedit"])
def test_sorting_the_rows_and_renaming_change_no_set(demo, measure):
    words = [w._replace(language=w.language[::-1]) for w in demo.words()]
    random.Random(0).shuffle(words)

    def partition(wordlist):
        sets = cluster(wordlist, measure and Scoring.of(measure=measure))
        return {frozenset(wordlist.id[rows]) for rows in groups_of(sets.numbers)}

    assert partition(Wordlist.of(words, demo.notation)) == partition(demo)
