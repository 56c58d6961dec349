"""Where a review of inferred sets helps most."""

from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Flags, Ints
from cogsuite.cognates.sets import CognateSets
from cogsuite.scoring.scoring import Scoring


class Doubt(NamedTuple):
    """Rows: a word, the others of its set, and the word most like it outside the set."""

    word: int
    mates: Ints
    rival: int | None


def doubts(sets: CognateSets, wanted: Flags, most: int) -> list[Doubt]:
    """The `wanted` words with the lowest confidence, less those that the user has judged."""
    words, numbers = sets.wordlist, sets.numbers
    order = np.argsort(sets.confidence, kind="stable")
    scorer, found = Scoring.of(measure="nedit").prepare(words), []
    for row in order[(wanted & ~sets.corrected)[order]][:most].tolist():
        mates = np.flatnonzero(numbers == numbers[row])
        outside = (numbers != numbers[row]) & (words.language != words.language[row])
        rivals = np.flatnonzero(outside & (words.meaning == words.meaning[row]))
        scores = scorer.pairs(np.full(len(rivals), row), rivals) if len(rivals) else np.zeros(1)
        rival = int(rivals[scores.argmax()]) if scores.max() > 0 else None
        found.append(Doubt(row, mates[mates != row], rival))
    return found
