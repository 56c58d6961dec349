"""How a language adapts the sounds of the words that it borrows."""

from dataclasses import dataclass

import numpy as np

from cogsuite.plugin import Alphabet, Floats, Ints, KernelAligner, Matrix, Sequences, Wordlist
from cogsuite_plugins.contact.phonotactics import Phonotactics, Tally

# A loan is nearer to its source than cognates are to each other, so their scores are sharpened.
_SHARPNESS = 1.5
_SAME_SEGMENT = 0.5
_NEVER = -10.0
# What is expected of a sound counts for as much as this many loans that have it.
_PRIOR_LOANS = 5.0
# The chance of a lost sound and of an added one: inside a word, at its edge, and after another.
_LOST = np.array([0.04, 0.15, 0.35])
_ADDED = np.array([0.04, 0.15, 0.6])


@dataclass(frozen=True, eq=False)
class Sounds:
    """Words by their very segments, tones too, with the scores of the segments' classes."""

    words: Sequences
    matrix: Matrix

    @classmethod
    def of(cls, wordlist: Wordlist, classes: Matrix) -> "Sounds":
        words = Alphabet.named("segments").encode(wordlist)
        alphabet = classes.alphabet
        own = [alphabet.symbols_of(each, wordlist.notation)[:1] for each in words.alphabet.symbols]
        classes = classes.over(alphabet.extended(symbol for each in own for symbol in each))
        places = np.array([classes.alphabet.places[each[0]] if each else -1 for each in own])
        # The classes leave tones out. A tone is as like one tone as another, and like nothing else.
        scores = np.pad(classes.scores, (0, 1), constant_values=_NEVER)
        scores[-1, -1] = 0
        scores = scores[np.ix_(places, places)] + _SAME_SEGMENT * np.eye(len(places))
        return cls(words, Matrix(words.alphabet, scores, np.append(classes.gaps, -0.3)[places]))


class Adaptation:
    """Weighs, for some pairs of words, that the `target` is an adapted copy of the `source`.

    Each pair has a `route`, such as its two languages, whose loans are adapted alike.
    """

    def __init__(
        self, wordlist: Wordlist, sounds: Sounds, source: Ints, target: Ints, route: Ints
    ) -> None:
        aligned = KernelAligner(sounds.words, sounds.matrix).align(source, target)
        self._pair, self._place = aligned.pair, aligned.columns[:, 1]
        self._count = len(source)
        self._natives = Phonotactics(sounds.words, wordlist.language, wordlist.meaning)
        size, (given, taken) = len(sounds.words.alphabet) + 1, aligned.codes.T
        lost, added = taken == size - 1, given == size - 1
        self._kept = ~lost & ~added
        meaning, route = wordlist.meaning[target][self._pair], route[self._pair]
        self._expected = _expected(
            wordlist, sounds, wordlist.language[target][self._pair], given, taken
        )
        sound = route * size + given
        self._as_this, self._as_any = Tally(sound * size + taken, meaning), Tally(sound, meaning)
        # The kind of step depends on the step before it, and on where in the word it is.
        step = lost + 2 * added
        first, last = aligned.offsets[:-1], aligned.offsets[1:] - 1
        before = np.roll(step, 1)
        before[first] = 0
        kept = np.cumsum(self._kept)
        passed = kept - self._kept - (kept - self._kept)[first][self._pair]
        left = np.cumsum(~added)[last][self._pair] - np.cumsum(~added) + ~added
        edge = np.where(passed == 0, 1, np.where(left <= 1, 2, 0))
        state = route * 9 + edge * 3 + before
        self._this_step, self._any_step = Tally(state * 3 + step, meaning), Tally(state, meaning)
        losing = _LOST[np.where(before == 1, 2, edge > 0)]
        adding = _ADDED[np.where(before == 2, 2, edge > 0)]
        self._usual_step = np.choose(step, [1 - losing - adding, losing, adding])

    def odds(self, loans: Floats, native: Floats) -> Floats:
        """The log likelihood ratio of each pair, of a copy against a word of the language's own.

        It learns from the pairs as far as they are `loans`, and from the words that are `native`.
        """
        weights = loans[self._pair]
        steps = self._this_step(weights) + 4 * _PRIOR_LOANS * self._usual_step
        steps /= self._any_step(weights) + 4 * _PRIOR_LOANS
        weights = weights * self._kept
        sounds = self._as_this(weights) + _PRIOR_LOANS * self._expected
        sounds /= self._as_any(weights) + _PRIOR_LOANS
        copied = np.log(sounds) - self._natives.of_sounds(native)[self._place]
        return np.bincount(self._pair, np.log(steps) + copied * self._kept, self._count).astype(
            float
        )


def _expected(
    wordlist: Wordlist, sounds: Sounds, language: Ints, given: Ints, taken: Ints
) -> Floats:
    """The chance that a language renders one sound as another: a like one that it has."""
    words, size = sounds.words, len(sounds.words.alphabet)
    cells = np.repeat(wordlist.language, words.lengths) * size + words.codes
    counts = np.bincount(cells, minlength=len(wordlist.languages) * size).reshape(-1, size)
    # A sound that is rare in a language is still the natural choice for its like.
    usual, likeness = np.sqrt(counts), np.exp(_SHARPNESS * sounds.matrix.scores)
    given, taken = np.minimum(given, size - 1), np.minimum(taken, size - 1)
    totals = np.einsum("lt,gt->lg", usual, likeness)
    chances: Floats = usual[language, taken] * likeness[given, taken] / totals[language, given]
    return chances + 1e-6
