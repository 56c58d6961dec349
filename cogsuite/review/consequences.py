"""What follows from the user's edits, as proposals. Nothing here moves a word."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Flags, Texts, groups_of
from cogsuite.cognates.sets import CognateSets
from cogsuite.review.doubts import disagreements
from cogsuite.review.likeness import Likeness

# A word follows one that shares three sound classes in four with it, if its own set is clearly
# less like it than that.
_LEAST_LIKENESS, _MARGIN = 0.75, 0.2
# Learning anew tips many close calls, and the experts agree with only half of those.
_LEAST_GAIN = 0.1


class Consequence(NamedTuple):
    """Some words, by row, that would go to the `set` with this id, or else to a new one.

    They would follow the `leader` that the user moved. Without one, the model has changed its mind.
    """

    words: tuple[int, ...]
    set: str | None
    leader: int | None = None


def followers(sets: CognateSets, moved: Flags, settled: Flags, former: Texts) -> list[Consequence]:
    """Find the words that are more like one that the user has `moved` than like their own set.

    A move says little about other sets, so the two must have had the same `former` label, before
    any edit, unless the word is alone and sounds the same. Words that are `settled` stay.
    """
    words, found = sets.wordlist, defaultdict(list)
    touched = np.flatnonzero(np.isin(words.meaning, words.meaning[moved]))
    if not len(touched):
        return []
    measure = Likeness(words.take(touched))
    for places in groups_of(words.meaning[touched]):
        rows, likeness = touched[places], measure.between(places, places)
        labels, leaders = sets.labels[rows], np.flatnonzero(moved[rows])
        for word in np.flatnonzero(~settled[rows]):
            mates = (labels == labels[word]) & (np.arange(len(rows)) != word)
            twins = (likeness[word, leaders] == 1) & ~mates.any()
            own_leaders = leaders[(former[rows[leaders]] == former[rows[word]]) | twins]
            if not len(own_leaders):
                continue
            leader = own_leaders[likeness[word, own_leaders].argmax()]
            # The user has just seen a word that was left alone by a split.
            alone = 0 if (labels == labels[leader]).sum() > 1 else 1
            own = likeness[word, mates].mean() if mates.any() else alone
            if not mates[leader] and likeness[word, leader] >= max(_LEAST_LIKENESS, own + _MARGIN):
                found[int(rows[leader])].append(int(rows[word]))
    return [Consequence(tuple(own), sets.labels[row], row) for row, own in found.items()]


def revisions(sets: CognateSets, revised: CognateSets, settled: Flags) -> list[Consequence]:
    """Find the moves that would bring `sets` into line with `revised` ones, the surest first.

    The machine must be clearly surer of a move than it was of the words' present set. Words that
    are `settled` stay.
    """
    found = defaultdict(list)
    for row, label in disagreements(sets, revised.labels).items():
        if not settled[row]:
            found[label, revised.labels[row]].append(row)
    gain = revised.confidence - sets.confidence
    moves = {
        Consequence(tuple(rows), label): gain[rows].mean() for (label, _), rows in found.items()
    }
    return sorted((each for each in moves if moves[each] > _LEAST_GAIN), key=lambda m: -moves[m])
