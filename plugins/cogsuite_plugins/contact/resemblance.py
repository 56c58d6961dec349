"""How far two words speak for a shared history of their languages."""

import numpy as np

from cogsuite.plugin import (
    Floats,
    Ints,
    KernelAligner,
    Matrix,
    Scorer,
    Sequences,
    Wordlist,
    sounds_of,
)

# A pair begins to count at this many standard deviations above chance, and then rises at this
# slope. The first consonants weigh so much beside the whole words. These were chosen on the
# training lists, to show much between distant relatives and little between families. The onset is
# high because many meanings favour one sound everywhere, as "nose" does n (Blasi et al. 2016).
_ONSET, _SLOPE, _FIRST_CONSONANT = 2.5, 3.0, 0.4
_LEAST_SELF_SCORE, _LEAST_SPREAD = 0.5, 1e-3
# Longer words count as this long, and two lengths' own variance is trusted from this many pairs.
_LONGEST, _PRIOR_PAIRS = 10, 5


def resemblance(wordlist: Wordlist, matrix: Matrix) -> Scorer:
    """Alignment scores, counted where they stand out among both words' other partners."""
    return _Resemblance(wordlist, matrix)


class _Resemblance(Scorer):
    def __init__(self, wordlist: Wordlist, matrix: Matrix) -> None:
        words, everyone = matrix.alphabet.encode(wordlist), np.arange(len(wordlist))
        self._aligner = KernelAligner(words, matrix)
        selves = self._aligner.pairs(everyone, everyone)
        self._selves = np.maximum(selves, _LEAST_SELF_SCORE).astype(np.float32)
        self._lengths = np.minimum(words.lengths, _LONGEST) - 1
        self._scores = matrix.over(words.alphabet).scores.astype(np.float32)
        self._consonants = _first_consonants(wordlist, words)

    def pairs(self, first: Ints, second: Ints) -> Floats:
        return self.grid(first, second).diagonal()

    def grid(self, rows: Ints, columns: Ints) -> Floats:
        scores = self._aligner.grid(rows, columns).astype(np.float32, copy=False)
        scores /= self._selves[rows, None] + self._selves[columns]
        scores = _by_length(_centred(scores), self._lengths[rows], self._lengths[columns])
        initials = _centred(
            _picked(self._scores, self._consonants[rows], self._consonants[columns])
        )
        scores += initials * (_FIRST_CONSONANT / (initials.std() + _LEAST_SPREAD))
        # A short or commonplace word is like many others, and so must be very like its partner.
        squares = np.square(_centred(scores))
        across, down = ((squares.mean(axis) + _LEAST_SPREAD) ** 0.25 for axis in (1, 0))
        scores *= _SLOPE / across[:, None]
        scores /= down
        weights: Floats = np.log1p(np.exp(np.clip(scores - _SLOPE * _ONSET, -30, 30)))
        return weights


def _first_consonants(wordlist: Wordlist, words: Sequences) -> Ints:
    """The code of each word's first consonant, or of its first sound if it has none."""
    inventory, tokens, _ = wordlist.tokens
    kinds = ({sound.kind for sound in sounds_of(own, wordlist.notation)} for own in inventory)
    consonant = np.array(["consonant" in own for own in kinds])[tokens[words.sources]]
    places = np.append(np.flatnonzero(consonant), len(consonant))
    first = places[np.searchsorted(places, words.offsets[:-1])]
    return words.codes[np.where(first < words.offsets[1:], first, words.offsets[:-1])]


def _centred(scores: Floats) -> Floats:
    """Take the mean of each row and column away, in place."""
    scores -= scores.mean(axis=0)
    scores -= scores.mean(axis=1, keepdims=True)
    return scores


def _by_length(scores: Floats, across: Ints, down: Ints) -> Floats:
    """Standardise among pairs of the same two lengths.

    All languages have short words for the same meanings, which would pass for a shared history.
    """
    left, right = (np.eye(_LONGEST, dtype=np.float32)[lengths] for lengths in (across, down))
    counts = np.outer(left.sum(axis=0), right.sum(axis=0))
    scores -= _picked(left.T @ scores @ right / np.maximum(counts, 1), across, down)
    squares = left.T @ np.square(scores) @ right
    variance = (squares + _PRIOR_PAIRS * squares.sum() / scores.size) / (counts + _PRIOR_PAIRS)
    scores /= _picked(np.sqrt(variance) + _LEAST_SPREAD, across, down)
    return scores


def _picked(table: Floats, rows: Ints, columns: Ints) -> Floats:
    return table[:, columns].take(rows, axis=0)
