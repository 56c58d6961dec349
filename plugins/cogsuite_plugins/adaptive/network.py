"""A small neural network that judges a pair of words from its columns and its own features."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from cogsuite.plugin import Flags, Floats, Ints, compiled, logistic, offsets_of, ranges

# A word has about five columns, so this gives their sum the scale of their mean.
_SUM_SCALE = np.float32(1 / 5)
# How many pairs make a step of training, and how many are judged at a time.
_BATCH, _AT_ONCE = 512, 4096
_WARM_UP_STEPS = 30


class Shape(NamedTuple):
    """How many units a network has in the layer that reads columns, and in the one above."""

    column_units: int
    pair_units: int


class Schedule(NamedTuple):
    """How long and how fast a network is trained.

    `decay` shrinks the weights, and `noise` blurs the pairs' features by a share of their spread.
    Both keep the network from fitting its few training families too closely.
    """

    epochs: int
    least_steps: int
    rate: float
    decay: float
    noise: float
    batch: int = _BATCH


class Features(NamedTuple):
    """Pair `k` has the row `pairs[k]` and the columns from `offsets[k]` to `offsets[k + 1]`.

    A column has a row of `columns`, and its two codes in `symbols`.
    """

    columns: Floats
    symbols: Ints
    offsets: Ints
    pairs: Floats

    @classmethod
    def without_columns(cls, pairs: Floats) -> "Features":
        """Features for a network that reads no columns. Each pair gets one that is blank."""
        size = len(pairs)
        columns, symbols = np.zeros((size, 1), np.float32), np.zeros((size, 2), np.int32)
        return cls(columns, symbols, np.arange(size + 1), pairs)

    def take(self, rows: Ints) -> "Features":
        sizes = self.offsets[rows + 1] - self.offsets[rows]
        own = ranges(self.offsets[rows], sizes)
        columns, symbols = self.columns.take(own, axis=0), self.symbols.take(own, axis=0)
        return Features(columns, symbols, offsets_of(sizes), self.pairs.take(rows, axis=0))

    def part(self, start: int, size: int) -> "Features":
        offsets = self.offsets[start : start + size + 1]
        own, pairs = slice(offsets[0], offsets[-1]), self.pairs[start : start + size]
        return Features(self.columns[own], self.symbols[own], offsets - offsets[0], pairs)

    @classmethod
    def joined(cls, parts: Sequence["Features"]) -> "Features":
        columns, symbols, offsets, pairs = zip(*parts, strict=True)
        sizes = np.concatenate([np.diff(each) for each in offsets])
        return cls(
            np.concatenate(columns),
            np.concatenate(symbols),
            offsets_of(sizes),
            np.concatenate(pairs),
        )


@dataclass(frozen=True, eq=False)
class Network:
    """One layer reads each column; a second reads their sum and mean with the pair's features.

    The last row of each layer's weights is its bias. Each symbol of a column adds its row of
    `symbol_layer`, whose last row stands for a gap and for every symbol without one of its own.
    """

    symbol_layer: Floats
    column_layer: Floats
    pair_layer: Floats
    output_layer: Floats

    def __call__(self, features: Features) -> Floats:
        """Return the probability that each pair is cognate."""
        starts = range(0, len(features.pairs), _AT_ONCE)
        return np.concatenate([self._forward(features.part(s, _AT_ONCE))[-1] for s in starts])

    @property
    def layers(self) -> list[Floats]:
        return [self.symbol_layer, self.column_layer, self.pair_layer, self.output_layer]

    @property
    def column_units(self) -> int:
        """With none, the network judges by the pair's own features and needs no alignment."""
        return int(self.column_layer.shape[1])

    @classmethod
    def random(
        cls, features: Features, shape: Shape, symbols: int, rng: np.random.Generator
    ) -> "Network":
        """Make an untrained network for such features, with a row of its own for some symbols."""
        pooled = 2 * shape.column_units + features.pairs.shape[1]
        inputs = features.columns.shape[1], pooled, shape.pair_units
        layers = [
            np.vstack([rng.normal(0, size**-0.5, (size, units)), np.zeros(units)], dtype=np.float32)
            for size, units in zip(inputs, (*shape, 1), strict=True)
        ]
        return cls(np.zeros((symbols + 1, shape.column_units), np.float32), *layers)

    def with_symbols(self, symbols: int) -> "Network":
        """Return the same network with a row for each symbol, so that it can learn their habits."""
        rows = np.minimum(np.arange(symbols + 1), len(self.symbol_layer) - 1)
        return replace(self, symbol_layer=self.symbol_layer[rows])

    def shifted(self, shift: float) -> "Network":
        """Return a network whose log odds are all higher by this much."""
        output_layer = self.output_layer.copy()
        output_layer[-1] += shift
        return replace(self, output_layer=output_layer)

    def trained(
        self, features: Features, cognate: Flags, schedule: Schedule, rng: np.random.Generator
    ) -> "Network":
        """Return a copy that has been trained further, to say which of the pairs are `cognate`.

        It minimises the log loss, which makes the output a probability, by Adam with weight decay
        (Loshchilov and Hutter 2019).
        """
        network, order = Network(*map(np.copy, self.layers)), rng.permutation(len(cognate))
        features, answers = features.take(order), cognate[order].astype(np.float32)
        noise = rng.standard_normal(features.pairs.shape, np.float32)
        features.pairs[:] += schedule.noise * features.pairs.std(axis=0) * noise
        size = schedule.batch
        starts = np.arange(0, max(len(answers) - size, 0) + 1, size)
        epochs = max(schedule.epochs, schedule.least_steps // len(starts))
        steps = np.concatenate([rng.permutation(starts) for _ in range(epochs)]).tolist()
        means, squares = ([np.zeros_like(layer) for layer in self.layers] for _ in range(2))
        for step, start in enumerate(steps, 1):
            gradients = network.gradients(features.part(start, size), answers[start : start + size])
            rate = schedule.rate * min(1, step / _WARM_UP_STEPS) * (1 - step / len(steps))
            moments = zip(network.layers, gradients, means, squares, strict=True)
            for layer, gradient, mean, square in moments:
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient * gradient - square)
                layer[:-1] *= 1 - rate * schedule.decay
                layer -= rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-7)
        return network

    def gradients(self, features: Features, cognate: Floats) -> list[Floats]:
        """Return the gradient of the mean log loss for each layer, by backpropagation."""
        read, pooled, hidden, chances = self._forward(features)
        at_output = (chances - cognate)[:, None] / len(cognate)
        at_hidden = at_output * self.output_layer[:-1, 0] * (hidden > 0)
        units = self.column_units
        at_pooled = at_hidden @ self.pair_layer[: 2 * units].T
        sizes = np.diff(features.offsets).astype(np.float32)[:, None]
        at_sums = at_pooled[:, :units] * _SUM_SCALE + at_pooled[:, units:] / sizes
        at_symbols = np.zeros_like(self.symbol_layer)
        _unpool(read, at_sums, features.symbols, features.offsets, at_symbols)
        return [
            at_symbols,
            np.vstack([features.columns.T @ read, at_symbols.sum(axis=0) / 2]),
            np.vstack([pooled.T @ at_hidden, at_hidden.sum(axis=0)]),
            np.vstack([hidden.T @ at_output, at_output.sum(axis=0)]),
        ]

    def _forward(self, features: Features) -> tuple[Floats, Floats, Floats, Floats]:
        read = features.columns @ self.column_layer[:-1]
        biases = self.symbol_layer + self.column_layer[-1] / 2
        pooled = np.empty((len(features.pairs), len(self.pair_layer) - 1), np.float32)
        # A network reads the features that it was trained with. Newer ones come after those.
        start = 2 * self.column_units
        pooled[:, start:] = features.pairs[:, : pooled.shape[1] - start]
        _pool(read, biases, features.symbols, features.offsets, pooled)
        hidden = pooled @ self.pair_layer[:-1]
        hidden += self.pair_layer[-1]
        np.maximum(hidden, 0, out=hidden)
        odds = hidden @ self.output_layer[:-1, 0] + self.output_layer[-1, 0]
        return read, pooled, hidden, logistic(odds)


@compiled
def _pool(read: Floats, biases: Floats, symbols: Ints, offsets: Ints, pooled: Floats) -> None:
    """Rectify the columns in place, and begin each pair's row with their sum and their mean."""
    # With a constant for `units`, the loops would be unrolled instead of vectorised.
    units, last, zero = np.uint64(read.shape[1]), len(biases) - 1, np.float32(0)
    for pair in range(len(pooled)):
        for unit in range(units):
            pooled[pair, unit] = 0
        for column in range(np.uint64(offsets[pair]), np.uint64(offsets[pair + 1])):
            a = np.uint64(symbols[column, 0] if symbols[column, 0] < last else last)
            b = np.uint64(symbols[column, 1] if symbols[column, 1] < last else last)
            for unit in range(units):
                value = read[column, unit] + biases[a, unit] + biases[b, unit]
                read[column, unit] = value = value if value > zero else zero
                pooled[pair, unit] += value
        share = np.float32(1 / (offsets[pair + 1] - offsets[pair]))
        for unit in range(units):
            pooled[pair, units + unit] = pooled[pair, unit] * share
            pooled[pair, unit] *= _SUM_SCALE


@compiled
def _unpool(
    read: Floats, at_sums: Floats, symbols: Ints, offsets: Ints, at_symbols: Floats
) -> None:
    """Carry gradients back through `_pool`. Those at the columns overwrite `read`."""
    units, last = read.shape[1], len(at_symbols) - 1
    for pair in range(len(at_sums)):
        for column in range(np.uint64(offsets[pair]), np.uint64(offsets[pair + 1])):
            for unit in range(units):
                read[column, unit] = at_sums[pair, unit] * np.float32(read[column, unit] > 0)
            for side in range(2):
                symbol = np.uint64(symbols[column, side] if symbols[column, side] < last else last)
                for unit in range(units):
                    at_symbols[symbol, unit] += read[column, unit]
