"""The order in which a set's words are merged: the most alike first."""

from typing import NamedTuple

import numpy as np

from cogsuite.plugin import Alphabet, Ints, KernelAligner, Matrix, Sequences, compiled
from cogsuite_plugins.linkage import average_linkage
from cogsuite_plugins.set_aligners.traits import LIKENESSES, Segments


class Guide(NamedTuple):
    """Each row of `merges` joins `words[start:middle]` with `words[middle:end]`."""

    words: Ints
    merges: Ints


class Guides:
    """Average linkage on an edit distance that charges less for a change within a sound class."""

    def __init__(self, segments: Segments) -> None:
        tables = segments.likeness[:, :, LIKENESSES.index("vowel features") :]
        alphabet = Alphabet("segments", tuple(map(str, range(len(tables)))))
        codes = segments.phones[segments.codes]
        words = Sequences(alphabet, codes, segments.offsets, np.arange(len(codes)))
        edits = Matrix.of(alphabet, tables.sum(axis=2) / 3 - 1)
        self._aligner, self._lengths = KernelAligner(words, edits), words.lengths

    def of(self, words: Ints) -> Guide:
        if len(words) == 2:
            return Guide(words, np.array([[0, 1, 2]]))
        lengths = self._lengths[words]
        distances = -self._aligner.grid(words, words) / np.maximum.outer(lengths, lengths)
        return Guide(*_runs(words, average_linkage(distances)[0]))


@compiled
def _runs(words: Ints, parents: Ints) -> tuple[Ints, Ints]:
    """Order the words so that every subtree is one run of them. Parents follow their children."""
    count, sizes = len(words), np.zeros(len(parents), np.int64)
    for node in range(len(parents) - 1):
        sizes[node] += node < count
        sizes[parents[node]] += sizes[node]
    ordered, merges = np.zeros(count, np.int64), np.zeros((count - 1, 3), np.int64)
    free = np.zeros(len(parents), np.int64)
    for node in range(len(parents) - 1, -1, -1):
        parent = parents[node]
        if parent >= 0:
            free[node] = free[parent]
            merges[parent - count, 1] = free[parent]
            free[parent] += sizes[node]
        if node < count:
            ordered[free[node]] = words[node]
        else:
            merges[node - count, 0] = free[node]
            merges[node - count, 2] = free[node] + sizes[node]
    return ordered, merges
