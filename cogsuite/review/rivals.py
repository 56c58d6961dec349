"""The word of another set that a doubtful word most resembles, found without the model."""

from collections.abc import Iterable

import numpy as np

from cogsuite.arrays import Floats, groups_of
from cogsuite.cognates.sets import CognateSets
from cogsuite.review.likeness import Likeness

# Likeness in a close relative is seldom chance. At this weight on the distance of the two
# languages, the rival was the experts' choice for 77% of IE-CoR's first doubts, and without it 53%.
_DISTANCE_WEIGHT = 0.5


def nearest_rivals(sets: CognateSets, rows: Iterable[int], distances: Floats) -> list[int | None]:
    """For each of some words, find its rival in another set and language of the same meaning.

    `distances` are those of `rough_distances`. Returns rows, with None where no word is alike.
    """
    words, numbers = sets.wordlist, sets.numbers
    measure, meanings, found = Likeness(words), groups_of(words.meaning), list[int | None]()
    for row in rows:
        own, language = meanings[words.meaning[row]], words.language[row]
        others = own[(numbers[own] != numbers[row]) & (words.language[own] != language)]
        likeness = measure.between(np.array([row]), others)[0]
        others, likeness = others[likeness > 0], likeness[likeness > 0]
        scores = likeness - _DISTANCE_WEIGHT * distances[language, words.language[others]]
        found.append(int(others[scores.argmax()]) if len(others) else None)
    return found
