"""A reduplicated root is compared as the simple one."""

import re
from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from cogsuite import Scoring, Word, Wordlist
from cogsuite_plugins.adaptive.reduplication import without_reduplication


def simple(*forms):
    words = [Word("A", str(n), form, segments=form) for n, form in enumerate(forms)]
    return without_reduplication(Wordlist.of(words, "ipa")).segments.tolist()


def test_a_copy_goes_with_its_boundary_but_a_repeated_syllable_stays():
    forms = "m a t a m a t a", "m a + n i f i + n i f i + a", "t a t a", "t a t a", "a"
    assert simple(*forms) == ["m a t a", "m a + n i f i + a", "t a t a", "t a t a", "a"]


@given(st.lists(st.text("ta", min_size=1, max_size=7), min_size=1, max_size=4))
def test_it_agrees_with_a_regular_expression(forms):
    expected = [" ".join(re.sub(r"(...)\1", r"\1", form, count=1)) for form in forms]
    assert simple(*map(" ".join, forms)) == expected


def test_doubling_a_word_changes_none_of_its_scores(demo):
    row = np.flatnonzero(np.diff(demo.tokens.offsets) == 4)[0]
    segments, rivals = demo.segments.copy(), np.flatnonzero(demo.meaning == demo.meaning[row])
    segments[row] = f"{segments[row]} {segments[row]}"
    doubled, scoring = replace(demo, segments=segments), Scoring.default(demo.notation)
    scorer = scoring.prepare(demo)
    for other in (scoring.prepare(doubled), scorer.applied_to(doubled)):
        assert np.allclose(other.grid(rivals, rivals), scorer.grid(rivals, rivals), atol=1e-5)
