"""Features of a pair from the other words of its meaning: evidence through third languages.

The third words are the meaning's witnesses. In an ordinary list, all its words are witnesses.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogsuite.plugin import Flags, Floats, Ints, log_odds
from cogsuite_plugins.adaptive.pairs import Pairs

CONTEXT_FEATURES = 24
# Features wait for their turn as 16-bit integers, in these units.
CONTEXT_UNIT = 1 / 1024
# Up to this many words, multiplying whole tables is faster than picking out each pair's rows.
_WHOLE_TABLES_UP_TO = 800


class Estimates(NamedTuple):
    """What the last round found, for the pairs and the words of some meanings.

    Each pair has its probability of being cognate, the height at which its words join, and the
    kinship of its languages. Each word has the size of its provisional set.
    """

    chances: Floats
    heights: Floats
    kinship: Floats
    set_sizes: Ints


class Stack:
    """Meanings with equally many words. Their tables are meanings × words × witnesses."""

    def __init__(self, pairs: Pairs, words: Ints) -> None:
        meanings, self.size = words.shape
        self.words, self.numbers = words, pairs.of_words(words.ravel())
        partners = pairs.starts[words + 1] - pairs.starts[words]
        self.first = np.repeat(np.arange(words.size), partners.ravel())
        self.second = self.first + (pairs.second[self.numbers] - pairs.first[self.numbers])
        self.witness = pairs.witness[words]
        self.width = int(self.witness.sum()) // meanings
        self.language = pairs.wordlist.language[words][:, :, None]
        column = np.where(self.witness, self.witness.cumsum(axis=1) - 1, self.width).ravel()
        self.itself = (column.reshape(meanings, -1, 1) == np.arange(self.width)).astype(np.float32)
        sides = (self.first, self.second), (self.second, self.first)
        self._cells = [a * (self.width + 1) + column[b] for a, b in sides]
        self._squares = [a * self.size + b % self.size for a, b in sides]

    def table(self, values: Floats) -> Floats:
        """Lay out a value for each pair, with 0 for a word and itself."""
        cells = np.zeros(self.words.size * (self.width + 1), np.float32)
        cells[self._cells[0]] = cells[self._cells[1]] = values
        return np.ascontiguousarray(cells.reshape(-1, self.size, self.width + 1)[:, :, :-1])

    def of_witnesses(self, table: NDArray[Any]) -> Floats:
        """Keep only the witnesses' rows."""
        if self.width == self.size:
            return table
        return table[self.witness].reshape(len(table), self.width, -1)

    def of_words(self, values: Floats | Flags) -> Floats:
        """For each pair, the value of its first word, above that of its second."""
        return np.array([values.take(self.first), values.take(self.second)])

    def products(self, left: Floats, right: Floats, ways: int = 2) -> Floats:
        """Sum `left[a] * right[b]` over the witnesses, for each pair (a, b) and then for (b, a)."""
        if self.size <= _WHOLE_TABLES_UP_TO:
            square = left @ np.ascontiguousarray(right.mT)
            return np.array([square.take(cells) for cells in self._squares[:ways]])
        left, right = (table.reshape(-1, self.width) for table in (left, right))
        sides = [(self.first, self.second), (self.second, self.first)][:ways]
        return np.array([np.vecdot(left.take(a, axis=0), right.take(b, axis=0)) for a, b in sides])


def describe_context(stack: Stack, found: Estimates) -> Ints:
    """Return a row of features for each pair of the stack, in units of `CONTEXT_UNIT`."""
    own, chances = found.chances, stack.table(found.chances)
    synonyms = (stack.language == stack.of_witnesses(stack.language).mT) - stack.itself
    kin = np.maximum(stack.table(found.kinship), synonyms + stack.itself)
    kin_cubed = kin * kin * kin
    # Ten dialects are not ten witnesses, so a word counts for less if its language has close kin.
    # And each witness stands for this many of the meaning's words.
    scale = stack.size / stack.width
    weight = 1 / (1 + scale * (_totals(kin_cubed) - stack.witness[:, :, None]))
    weights = scale * stack.of_witnesses(weight).mT
    weighted = chances * weights
    support, (shared,) = _totals(weighted), stack.products(weighted, chances, 1)
    own_weighted = own * stack.of_words(weight)[::-1]
    counted = stack.of_words(stack.witness)[::-1]
    lengths = stack.of_words(np.sqrt(_totals(weighted * chances) + weight))
    cubed = _flushed(chances * chances * chances)
    strong = _flushed(cubed * chances)
    relatives = _flushed(kin_cubed * kin_cubed) * (1 - synonyms - stack.itself)
    own_relative = _flushed(found.kinship**2) ** 3 * counted * (found.kinship < 1)
    other_relatives = np.maximum(stack.of_words(_totals(relatives)) - own_relative, 0)
    best = np.zeros(stack.words.size, np.float32)
    for side in (stack.first, stack.second):
        np.maximum.at(best, side, own)
    expected = weights @ stack.of_witnesses(kin - stack.itself) @ weights.mT
    stability = weights @ stack.of_witnesses(support) / (expected + 0.1)
    of_meaning = np.log([stability.ravel() + 0.05, weights.sum(axis=2).ravel()])
    friends = (cubed + stack.itself) / _totals(cubed + stack.itself + 1e-3)

    both_ways = [
        logit(
            np.sqrt(np.sqrt(scale * stack.products(strong, strong, 1)[0]))
        ),  # The best third word.
        (shared + own_weighted.sum(axis=0)) / (lengths[0] * lengths[1]),
        logit(_between_friends(stack, own, chances, cubed)),
        logit(found.heights),
        np.log1p(shared),
    ]
    one_way = [
        # The verdict on b of a's cognates, of a's closest languages, and of a's synonyms.
        shared / (stack.of_words(support) - scale * own_weighted * counted + 0.02),
        stack.products(relatives, chances) / (other_relatives + 1e-3),
        stack.products(synonyms, chances),
    ]
    of_word = [np.log(support + 0.05) / 2, best, np.minimum(_totals(synonyms), 2)]
    rows = [
        *both_ways,
        *(end for both in one_way for end in _ordered(np.clip(both, 0, 1))),
        *(end for values in of_word for end in _ordered(stack.of_words(values))),
        *of_meaning[:, stack.first // stack.size],
        # Whether one language has cognates of both words, and how close their languages are.
        np.sqrt(stack.products(friends @ stack.of_witnesses(synonyms), friends, 1)[0] * 4),
        stack.products(friends @ stack.of_witnesses(kin), friends, 1)[0],
        *_ordered(stack.of_words(np.log(found.set_sizes / stack.size, dtype=np.float32) / 2)),
        np.full(len(own), 1 - 1 / scale),
    ]
    return (np.array(rows, np.float32) * np.float32(1 / CONTEXT_UNIT)).astype(np.int16).T


def _between_friends(stack: Stack, own: Floats, chances: Floats, cubed: Floats) -> Floats:
    """The mean probability between the sure cognates of one word and those of the other."""
    halfway = cubed @ stack.of_witnesses(chances) / 2 + chances
    sizes = stack.of_words(_totals(cubed) + 1).prod(axis=0)
    # The two words count among each other's cognates only if they are witnesses.
    themselves = stack.of_words(stack.witness).sum(axis=0, dtype=np.float32) * own * own * own
    in_common = stack.products(cubed, cubed, 1)[0] + themselves
    between = stack.products(halfway, cubed).sum(axis=0) + own
    mean: Floats = between / (1.0001 * sizes - in_common)
    return mean


def logit(chances: Floats) -> Floats:
    """Turn probabilities into log-odds, scaled and bounded to about ±2."""
    return log_odds(chances) / 3


def _ordered(both: Floats) -> tuple[Floats, Floats]:
    """The lesser and the greater, so that it does not matter which word comes first."""
    return np.minimum(*both), np.maximum(*both)


def _totals(tables: Floats) -> Floats:
    totals: Floats = tables @ np.ones((tables.shape[2], 1), np.float32)
    return totals


def _flushed(values: Floats) -> Floats:
    """Products of tiny numbers are subnormal, and processors are very slow with those."""
    return np.maximum(values, 1e-9)
