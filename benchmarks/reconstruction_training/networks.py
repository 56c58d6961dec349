"""Fit the networks to the examples of some families."""

import functools
from collections.abc import Collection

import numpy as np

from benchmarks.reconstruction_training import examples
from benchmarks.reconstruction_training.examples import Examples
from benchmarks.reconstruction_training.fitting import fit, untrained
from cogsuite.arrays import Ints
from cogsuite_plugins.comparative.direction import MERGER_FEATURES
from cogsuite_plugins.comparative.network import Network
from cogsuite_plugins.comparative.ranking import AIDED, CALIBRATION, FIRST, SISTER, UNAIDED

# The revision that follows weighs mergers again. Chosen on the training rows of real lists.
_MERGERS = 0.6


def networks_without(families: Collection[str] = ()) -> dict[str, Network]:
    """The networks, learned from all families but these, which must be among the measured ones."""
    sister = _sister(tuple(families))
    return {
        FIRST: _first(),
        SISTER: sister,
        UNAIDED: _unaided(),
        CALIBRATION: _calibration(families),
        AIDED: _aided(sister, families),
    }


@functools.cache
def _first() -> Network:
    rng, own = np.random.default_rng(0), examples.of_first_pass()
    start = untrained([own.width, 48, 24], rng)
    return fit(start, *own[:3], _epochs(own, (), 8, rng), decay=0.1)


def _sister(without: Collection[str]) -> Network:
    rng, own = np.random.default_rng(0), examples.of_sisters(_first())
    start = untrained([own.width, 128, 48], rng)
    return fit(start, *own[:3], _epochs(own, without, 12, rng), decay=0.1)


def _aided(sister: Network, without: Collection[str]) -> Network:
    """Few lists have an ancestor, so this starts from what the sisters taught."""
    rng, own = np.random.default_rng(0), examples.of_ancestors(_first(), _unaided())
    shared = len(sister.layers[0]) - 1
    widened = np.insert(sister.layers[0], [shared] * (own.width - shared), 0, axis=0)
    start = Network((widened, *sister.layers[1:]))
    return fit(start, *own[:3], _epochs(own, without, 3, rng), rate=0.001, decay=0.1)


@functools.cache
def _unaided() -> Network:
    rng, own = np.random.default_rng(0), examples.of_directions()
    order = rng.choice(len(own.valid), 500_000)
    network = fit(untrained([own.width], rng), *own[:3], order, rate=0.03, decay=0.02)
    network.layers[0][MERGER_FEATURES] *= _MERGERS
    return network


def _calibration(without: Collection[str]) -> Network:
    """Half the examples are of invented families, as real ones are few. Those count alike."""
    rng, own = np.random.default_rng(0), examples.of_trust(_unaided())
    real = sorted(set(own.family) - {*without, examples.INVENTED})
    families = [*real, *[examples.INVENTED] * len(real)]
    drawn = [rng.choice(np.flatnonzero(own.family == family), 25_000) for family in families]
    order = rng.permutation(np.concatenate(drawn))
    return fit(untrained([own.width], rng), *own[:3], order, rate=0.08, decay=0)


def _epochs(own: Examples, without: Collection[str], count: int, rng: np.random.Generator) -> Ints:
    """Rows on which the most similar columns are all but unanimous are mostly passed over."""
    rows = np.flatnonzero(~np.isin(own.family, list(without)))
    hard = own.features[rows, 0, 0] < 0.97
    drawn = (rows[hard | (rng.random(len(rows)) < 0.3)] for _ in range(count))
    return np.concatenate([rng.permutation(each) for each in drawn])
