import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from cogsuite import (
    Ranking,
    Word,
    Wordlist,
    evaluate_ranking,
)


@given(st.lists(st.booleans(), min_size=1, max_size=40).filter(any))
def test_interpolated_precision_follows_its_definition(cognate):
    hits = np.cumsum(cognate)
    expected = [
        max(hit / place for place, hit in enumerate(hits, 1) if 10 * hit >= tenths * hits[-1])
        for tenths in range(11)
    ]
    words = Wordlist.of(
        Word(language, str(n), "a", cognate_set=f"{n}" if same else f"{n}{language}")
        for n, same in enumerate(cognate)
        for language in "AB"
    )
    places = np.arange(len(cognate))
    (pair,) = evaluate_ranking(
        words, [Ranking(words, 2 * places, 2 * places + 1, -places, places + 1)]
    )
    assert pair.curve.tolist() == expected
