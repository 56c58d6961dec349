import numpy as np

from cogsuite import (
    Model,
    Training,
    Word,
    Wordlist,
    learn,
    realigned,
)


def test_a_bigram_model_learns_a_change_in_its_context():
    pairs = [("sta", "sta"), ("ata", "ada")] * 400
    words = [
        Word(language, str(n), form, cognate_set=str(n))
        for n, pair in enumerate(pairs)
        for language, form in zip("AB", pair, strict=True)
    ]
    model = learn(Training.of(Wordlist.of(words), bigrams=True), "pmi")
    matrix = Model.from_json(model.to_json()).matrix
    assert matrix.score("A·T", "A·D") > matrix.score("S·T", "A·D") + 3


def test_realigned_pairs_are_those_that_their_own_matrix_gives(demo):
    def changed(training):
        again = training.varied(learn(training, "pmi").matrix)
        return np.mean(np.not_equal(training.alignments.rows(0), again.alignments.rows(0)))

    assert changed(Training.of(demo)) > 0.02
    assert changed(realigned(Training.of(demo), "pmi")) < 0.002
