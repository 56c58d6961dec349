"""Pairwise alignment: the aligner interface, and the kernel behind it."""

import itertools
from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cogsuite.arrays import Floats, Ints, texts
from cogsuite.scoring.matrix import Matrix
from cogsuite.scoring.scorer import Scorer
from cogsuite.sounds.alphabets import GAP, MAX_SYMBOLS, Sequences


@dataclass(frozen=True, eq=False)
class Alignments:
    """Aligned pairs of words. Pair `k` has the columns `columns[offsets[k]:offsets[k + 1]]`.

    A column holds two places in `words.codes`, with -1 for a gap.
    """

    words: Sequences
    scores: Floats
    columns: Ints
    offsets: Ints

    def __len__(self) -> int:
        return len(self.scores)

    @cached_property
    def codes(self) -> Ints:
        """The columns as symbol codes, where the gap's code is the size of the alphabet."""
        return self.words.codes_and_gap.take(self.columns)

    @cached_property
    def pair(self) -> Ints:
        """The pair that each column belongs to."""
        return np.repeat(np.arange(len(self)), np.diff(self.offsets))

    def counts(self, weights: Floats | None = None) -> Floats:
        """How often two codes share a column, in either order. A pair counts with its weight."""
        size, (first, second) = len(self.words.alphabet) + 1, self.codes.T
        per_column = None if weights is None else np.repeat(weights, np.diff(self.offsets))
        counts = np.bincount(first * size + second, per_column, size * size).reshape(size, size)
        return (counts + counts.T).astype(np.float64)

    def rows(self, side: int) -> list[str]:
        """The first (0) or second (1) word of each pair, as space-separated symbols and gaps."""
        cells = texts([*self.words.alphabet.symbols, GAP])[self.codes[:, side]].tolist()
        bounds = self.offsets.tolist()
        return [" ".join(cells[start:end]) for start, end in itertools.pairwise(bounds)]


class Aligner(Scorer):
    """A scorer that can show the alignments behind its scores."""

    @abstractmethod
    def align(self, first: Ints, second: Ints) -> Alignments:
        """A best alignment of `first[k]` with `second[k]`, for each `k`."""


class KernelAligner(Aligner):
    """Global alignment by Needleman-Wunsch, or local by Smith-Waterman."""

    def __init__(self, words: Sequences, matrix: Matrix, local: bool = False) -> None:
        from cogsuite.scoring import kernel

        matrix = matrix.over(words.alphabet)
        # Scores keep as many decimals as the longest possible alignment leaves room for.
        largest = max(np.abs(matrix.table).max(), 1e-9)
        self._scale = 10.0 ** np.floor(np.log10(-kernel.NEVER / (2 * MAX_SYMBOLS + 1) / largest))
        scores = np.pad(np.rint(matrix.scores * self._scale), (0, 1), constant_values=kernel.NEVER)
        gaps = np.append(np.rint(matrix.gaps * self._scale), 0)
        self._kernel, self._words = kernel, words
        self._setup = (
            np.ascontiguousarray(words.codes, np.int32),
            np.ascontiguousarray(words.offsets, np.int64),
            scores.astype(np.int32),
            gaps.astype(np.int32),
            local,
            int(words.lengths.max(initial=0)),
        )
        # NumPy sorts numbers of 16 bits in linear time.
        self._lengths = np.minimum(words.lengths, 255).astype(np.uint16)

    def pairs(self, first: Ints, second: Ints) -> Floats:
        return self._run(first, second, np.empty(0, np.int64)).scores

    def grid(self, rows: Ints, columns: Ints) -> Floats:
        rows, columns = self._checked(rows), self._checked(columns)
        order = self._lengths[columns].argsort(kind="stable")
        return self._kernel.score_grid(*self._setup, rows, columns, order, 1 / self._scale)

    def align(self, first: Ints, second: Ints, rotate: bool = False) -> Alignments:
        """Align each pair. With `rotate`, pairs take turns with the six orders of breaking ties."""
        return self._run(first, second, np.arange(len(first)) % (6 if rotate else 1))

    def _run(self, first: Ints, second: Ints, tracebacks: Ints) -> Alignments:
        if len(first) != len(second):
            raise ValueError("each first word needs a second")
        first, second = self._checked(first), self._checked(second)
        order = (256 * self._lengths[first] + self._lengths[second]).argsort(kind="stable")
        given = first, second, order, tracebacks
        totals, columns, offsets = self._kernel.score_pairs(*self._setup, *given)
        return Alignments(self._words, totals / self._scale, columns, offsets)

    def _checked(self, places: Ints) -> Ints:
        """Refuse a place that is out of range, since the kernel has no bounds checks."""
        places = np.ascontiguousarray(places, np.int64)
        if len(places) and places.view(np.uint64).max() >= len(self._words):
            raise IndexError("a word's row is outside the wordlist")
        return places
