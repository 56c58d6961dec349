"""Compare predicted words with the words that a language has."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Floats, groups_of, numbered
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.reconstruction.reflexes import Prediction
from cogsuite.sounds.phones import BOUNDARY
from cogsuite.wordlist.words import Wordlist


class Attested(NamedTuple):
    """A word by its row, and its edit distance from a prediction, over the longer length."""

    word: int
    distance: float


def nearest_words(predictions: Sequence[Prediction], wordlist: Wordlist) -> list[Attested]:
    """For each prediction, the nearest word of its language, of any meaning.

    A near one may be the missing cognate, with its meaning changed.

    >>> word, distance = nearest_words(predict(aligned, ["English"]), words)[0]
    """
    nearest: dict[int, tuple[int, float]] = {}
    for places in groups_of(numbered(p.language for p in predictions)[1]):
        language = wordlist.language_place(predictions[places[0]].language)
        words = np.flatnonzero(wordlist.language == language)
        apart = _distances([predictions[n].form.segments for n in places], wordlist.segments[words])
        found = zip(words[apart.argmin(axis=1)].tolist(), apart.min(axis=1).tolist(), strict=True)
        nearest.update(zip(places.tolist(), found, strict=True))
    return [Attested(*nearest[place]) for place in range(len(predictions))]


def irregular_words(
    predictions: Sequence[Prediction], aligned: SetAlignments
) -> list[tuple[Prediction, Attested]]:
    """Each word that differs from its own prediction, as made by `predict_attested`.

    The furthest come first. The distance counts for less where the prediction is
    itself in doubt, since then it is no surprise.

    >>> prediction, attested = irregular_words(predict_attested(aligned, ["English"]), aligned)[0]
    """
    wordlist, by_set = aligned.wordlist, {(p.language, p.set): p for p in predictions}
    found = []
    for word, key in enumerate(zip(wordlist.language_names, aligned.sets.tolist(), strict=True)):
        if prediction := by_set.get(key):
            distance = _distances([prediction.form.segments], [wordlist.segments[word]]).item()
            found += [(prediction, Attested(word, distance))] if distance else []
    return sorted(found, key=lambda each: -each[1].distance * each[0].form.confidence ** 0.5)


def _distances(first: Sequence[str], second: Iterable[str]) -> Floats:
    """Where a source marks morphemes says nothing of how a word sounds."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    sides = ([[s for s in w.split(" ") if s != BOUNDARY] for w in side] for side in (first, second))
    distances: Floats = cdist(*sides, scorer=Levenshtein.normalized_distance, dtype=np.float64)
    return distances
