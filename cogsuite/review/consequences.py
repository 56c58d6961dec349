"""What follows from the user's edits, as proposals. Nothing here moves a word."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Flags, groups_of
from cogsuite.cognates.sets import CognateSets
from cogsuite.review.doubts import disagreements
from cogsuite.review.likeness import Likeness

# A word follows one that shares three sound classes in four with it, if its own set is clearly
# less like it than that.
_LEAST_LIKENESS, _MARGIN = 0.75, 0.2


class Consequence(NamedTuple):
    """Some words, by row, that would go to the `set` with this id, or else to a new one.

    They would follow the `leader` that the user moved. Without one, the model has changed its mind.
    """

    words: tuple[int, ...]
    set: str | None
    leader: int | None = None


def followers(sets: CognateSets, moved: Flags, settled: Flags) -> list[Consequence]:
    """Find the words that are more like one that the user has `moved` than like their own set.

    Words that are `settled` are left where they are.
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
            leader = leaders[likeness[word, leaders].argmax()]
            mates = (labels == labels[word]) & (np.arange(len(rows)) != word)
            # The user has just seen a word that was left alone by a split.
            alone = 0 if (labels == labels[leader]).sum() > 1 else 1
            own = likeness[word, mates].mean() if mates.any() else alone
            if not mates[leader] and likeness[word, leader] >= max(_LEAST_LIKENESS, own + _MARGIN):
                found[int(rows[leader])].append(int(rows[word]))
    return [Consequence(tuple(own), sets.labels[row], row) for row, own in found.items()]


def revisions(sets: CognateSets, revised: CognateSets, settled: Flags) -> list[Consequence]:
    """The moves that would bring `sets` into line with `revised` ones, but for `settled` words."""
    found = defaultdict(list)
    for row, label in disagreements(sets, revised.labels).items():
        if not settled[row]:
            found[label, revised.labels[row]].append(row)
    return [Consequence(tuple(rows), label) for (label, _), rows in found.items()]
