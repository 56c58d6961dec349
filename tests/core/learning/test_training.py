import numpy as np

from cogsuite import (
    Training,
    Word,
    Wordlist,
    builtin_model,
)
from tests.support import SIX, TESTED, one_set


def test_the_numbers_of_training_pairs(dyen):
    assert len(Training.of(dyen.select(SIX)).pairs[0]) == 641
    assert len(Training.of(dyen.select(exclude=TESTED)).pairs[0]) == 62_077


def test_the_synonym_nearest_to_its_class_is_the_one_trained_on():
    # Thesis tables 6.1 and 6.2.
    lines = {
        "Spanish": ["cavar"],
        "Catalan": ["cavar", "penetrar"],
        "Italian": ["vangare", "scavare"],
    }
    words = [Word(name, "dig", f, cognate_set="3") for name, forms in lines.items() for f in forms]
    training = Training.of(Wordlist.of(words))
    assert set(training.wordlist.form[np.concatenate(training.pairs)]) == {"cavar", "scavare"}


def test_very_large_sets_are_sampled(demo, monkeypatch):
    monkeypatch.setattr("cogsuite.learning.training.MOST_PAIRS", 1_000)
    training = Training.of(demo)
    first, second = training.pairs
    assert 600 < len(first) <= 1_000
    assert list(demo.cognate_set[first]) == list(demo.cognate_set[second])
    assert len(set(demo.meaning[first])) == len(demo.meanings)


def test_the_bigram_seed_skips_the_second_letter_of_a_pair():
    seed = builtin_model("lim-bigrams", "spelling").matrix
    training = Training.of(one_set(*["ala"] * 6, "alla"), seed=seed)
    assert {row for row in training.alignments.rows(0) if "-" in row} == {"A L - A"}
    assert training.alphabet.name == "latin"
