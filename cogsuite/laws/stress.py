"""Where the stress lies in each cognate set, as far as its words mark it."""

from collections import Counter

import numpy as np

from cogsuite.cognates.alignment import SetAlignments
from cogsuite.laws.classes import features_of
from cogsuite.sounds.segments import Notation, segment

_MARK = "ˈ"


def stressed_columns(aligned: SetAlignments, ancestor: str | None) -> dict[int, int]:
    """The column of the stressed vowel, by set number: the ancestor's, or else most words'.

    Segments have no marks of stress, so the mark ˈ is looked for in the forms.
    """
    words, votes = aligned.wordlist, Counter[tuple[int, int]]()
    if words.notation is not Notation.IPA:
        return {}
    marked = np.array([_MARK in form for form in words.form.tolist()]) & aligned.aligned
    for row in np.flatnonzero(marked).tolist():
        form, own = words.form[row], _vowels(words.segments[row])
        before, whole = (
            len(_vowels(segment(each, Notation.IPA))) for each in (form.split(_MARK)[0], form)
        )
        if before < len(own) == whole:
            column = int(aligned.columns[words.tokens.offsets[row] + own[before]])
            weight = len(words) if words.language_names[row] == ancestor else 1
            votes[int(aligned.sets[row]), column] += weight
    return dict(key for key, _ in reversed(votes.most_common()))


def _vowels(segments: str) -> list[int]:
    sounds = enumerate(segments.split(" "))
    return [place for place, sound in sounds if "vowel" in features_of(sound, Notation.IPA)]
