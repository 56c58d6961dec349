import itertools

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from cogsuite import Scoring, Word, Wordlist, builtin_model, rank
from cogsuite.scoring.ranking import WordPairs

cells = st.lists(st.tuples(st.sampled_from("ABCD"), st.sampled_from("xyz")), min_size=1)


@given(cells, st.integers(1, 20))
def test_batches_hold_each_same_meaning_pair_of_different_languages_once(places, size):
    wordlist = Wordlist.of([Word(language, meaning, "a") for language, meaning in places])
    pairs = WordPairs(wordlist)
    found = [pair for batch in pairs.batches(size) for pair in zip(*pairs.of(batch), strict=True)]
    assert sorted(found) == [
        (a, b)
        for a, b in itertools.product(range(len(places)), repeat=2)
        if places[a][1] == places[b][1] and wordlist.language[a] < wordlist.language[b]
    ]


def test_scores_equal_on_paper_tie_and_go_alphabetically():
    # 1 / √(2·2), 2 / √(2·8) and 3 / √(6·6) are all a half.
    forms = [("zzzaaa", "zzzbbb"), ("ma", "mb"), ("cd", "cdxxxxxx"), ("q", "q")]
    words = [Word(lang, a, form) for a, b in forms for lang, form in (("A", a), ("B", b))]
    wordlist = Wordlist.of(words)
    (ranking,) = rank(wordlist, Scoring.of(builtin_model("identity", wordlist.notation)))
    assert list(wordlist.form[ranking.first]) == ["q", "cd", "ma", "zzzaaa"]
    assert list(ranking.scores) == [1, 0.5, 0.5, 0.5]


def test_top_and_min_score_filter_the_full_ranking(demo):
    scoring = Scoring.of(builtin_model("identity", demo.notation))
    (whole,), (kept,) = rank(demo, scoring), rank(demo, scoring, top=7, min_score=0.6)
    wanted = (whole.ranks <= 7) & (whole.scores >= 0.6)
    assert 0 < wanted.sum() < 66 * 7
    assert np.array_equal(kept.first, whole.first[wanted])
