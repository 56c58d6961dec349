"""The sets of other meanings that a word or a morpheme may belong to, and the evidence for each."""

import numpy as np

from cogsuite.review.candidates import Candidate, in_other_meanings
from cogsuite.review.tiers import Tier
from cogsuite.wordlist.morphemes import split_morphemes
from cogsuite.workflows.workbench.snapshot import Snapshot
from cogsuite.workflows.workbench.views.candidates import explained

# More are kept than are shown, as the word may since have joined one of them.
_MOST_KEPT, _MOST = 4, 2


def answer(snapshot: Snapshot, word: str, morpheme: int | None) -> list[dict[str, object]]:
    """The search reads the whole list, so it is made once for a word while that stays the same."""
    words, sets = snapshot.wordlist, snapshot.analysis.sets
    row = words.places.get(word)
    if row is None or not 0 <= (morpheme or 0) < len(split_morphemes(words.segments[row])):
        return []

    def search() -> list[tuple[str, str, Candidate]]:
        found = in_other_meanings(sets, row, morpheme)[:_MOST_KEPT]
        return [(words.id[each.row], words.segments[each.row], each) for each in found]

    key = "relatives", word, morpheme, words.segments[row], words.meaning_names[row]
    own = Tier(snapshot.analysis.take(np.array([row])), morpheme is not None).sets.labels
    best: dict[object, dict[str, object]] = {}
    for other, segments, each in snapshot.lasting(key, search):
        if (
            len(best) < _MOST
            and other in words.places
            and words.segments[words.places[other]] == segments
        ):
            told = explained(snapshot, row, morpheme, each._replace(row=words.places[other]))
            if told["set"] not in (None, *own):
                best.setdefault(told["set"], told)
    return list(best.values())


def held(snapshot: Snapshot) -> list[dict[str, object]]:
    return []
