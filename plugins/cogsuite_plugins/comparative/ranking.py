"""The default predictor and reconstructor: count in the list at hand, and rank by networks."""

import functools
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import numpy as np

from cogsuite.plugin import (
    EDGE_CODE,
    GAP,
    GAP_CODE,
    CogError,
    Columns,
    Flags,
    Floats,
    Guesses,
    Ints,
)
from cogsuite_plugins.comparative.counts import CANDIDATES, pool
from cogsuite_plugins.comparative.decoding import decoded
from cogsuite_plugins.comparative.evidence import Evidence
from cogsuite_plugins.comparative.network import Network, from_json, stacked
from cogsuite_plugins.comparative.phonotactics import Phonotactics
from cogsuite_plugins.comparative.regularity import Ranking, regularised
from cogsuite_plugins.comparative.symbols import Symbols
from cogsuite_plugins.comparative.unaided import Unaided

WEIGHTS_FILE = files(__package__) / "networks.json"
NETWORKS = FIRST, SISTER, UNAIDED, CALIBRATION, AIDED = (
    "first",
    "sister",
    "unaided",
    "calibration",
    "aided",
)

# The networks learned from lists of under 10,000 known rows. Beyond, a regression does better, and
# at so many it has half of its full say. With fewer than half as many it adds nothing to a sister.
_ROWS_FOR_REGRESSION = 12_000
# The features of a row take about 10 kB, so a long list is predicted in turns.
_ROWS_AT_ONCE = 15_000

Weights = Annotated[str, "A file of networks to use in place of the shipped ones."]


def predictor(columns: Columns, *, weights: Weights = "") -> Guesses:
    """Follow the list's own correspondences, weighed by networks learned from other families."""
    networks, sets = _networks(weights), columns.sets
    taught = (np.bincount(sets, ~columns.sought) > 0)[sets]
    turns = np.cumsum(~taught)[columns.offsets[sets]] // _ROWS_AT_ONCE
    shape = len(sets), CANDIDATES
    sounds, chances = np.full(shape, GAP, object), np.zeros(shape)
    for turn in np.unique(turns[columns.wanted]).tolist():
        kept = taught | (turns == turn)
        part = replace(columns, needed=columns.wanted & (turns == turn)).take(kept)
        rows = np.flatnonzero(kept)[part.wanted]
        sounds[rows], chances[rows] = _by_sisters(part, networks)
    return Guesses(sounds[columns.sought], chances[columns.sought])


def _by_sisters(columns: Columns, networks: dict[str, Network]) -> Guesses:
    evidence = Evidence(columns)
    chances = networks[SISTER](sister_features(evidence, networks[FIRST]), evidence.valid)
    if 2 * evidence.counts.sum() > _ROWS_FOR_REGRESSION:
        chances = _with_regression(evidence, chances)
    chances = decoded(evidence.symbols, columns.sets[evidence.rows], evidence.candidates, chances)
    return _guesses(evidence.symbols, evidence.candidates, chances)


def reconstructor(columns: Columns, *, weights: Weights = "") -> Guesses:
    """Weigh branches, mergers and the usual direction of change, and follow any known forms."""
    networks, shape = _networks(weights), (len(columns.cells), CANDIDATES)
    sounds, chances = np.full(shape, GAP, object), np.zeros(shape)
    if columns.wanted.any():
        kept = columns.wanted | (np.bincount(columns.sets, ~columns.sought) > 0)[columns.sets]
        rank = _by_daughters if columns.sought.all() else _by_known_forms
        ranking = rank(columns, kept, Unaided.of(columns, networks[UNAIDED]), networks)
        sounds[kept], chances[kept] = _guesses(ranking.symbols, *regularised(ranking))
    return Guesses(sounds[columns.sought], chances[columns.sought])


def _by_daughters(
    columns: Columns, kept: Flags, unaided: Unaided, networks: dict[str, Network]
) -> Ranking:
    own = unaided.take(kept)
    features = own.features(np.arange(kept.sum()), own.candidates)
    chances = _in_order(networks[CALIBRATION](features, own.candidates != EDGE_CODE), own.shares)
    return Ranking(columns.take(kept), own.symbols, own.candidates, chances)


def _by_known_forms(
    columns: Columns, kept: Flags, unaided: Unaided, networks: dict[str, Network]
) -> Ranking:
    evidence, features = ancestor_features(columns, kept, unaided, networks[FIRST])
    ranked = _with_regression(evidence, networks[AIDED](features, evidence.valid))
    known, shape = evidence.labels >= 0, (len(evidence.labels), CANDIDATES)
    candidates, chances = np.full(shape, EDGE_CODE), np.zeros(shape, np.float32)
    candidates[evidence.rows], chances[evidence.rows] = evidence.candidates, ranked
    candidates[known, 0], chances[known] = evidence.labels[known], np.eye(CANDIDATES)[0]
    return Ranking(columns.take(kept), evidence.symbols, candidates, chances)


def sister_features(evidence: Evidence, first: Network) -> Floats:
    """The witnesses' evidence, and how it fits the words that the `first` network guesses."""
    features = evidence.features()
    return np.dstack([features, Phonotactics(evidence, first(features, evidence.valid)).features()])


def ancestor_features(
    columns: Columns, kept: Flags, unaided: Unaided, first: Network
) -> tuple[Evidence, Floats]:
    """An ancestor is predicted like a sister, with what the daughters alone say besides.

    That counts only until the known forms show what becomes of the sound that they point to.
    """
    whole, unaided = replace(columns, inventory=unaided.symbols.texts), unaided.take(kept)
    evidence = Evidence(part := whole.take(kept), whole, draft := unaided.best)
    rows, known, regressed = evidence.rows, ~part.sought, evidence.regressed
    own, alone = unaided.features(rows, evidence.candidates), np.ones(len(rows), np.float32)
    seen = draft[known], evidence.labels[known]
    learned = pool(
        seen, draft[rows], evidence.candidates, own[..., 1], alone, np.arange(len(rows) + 1)
    )
    untried = 1 / (1 + np.bincount(seen[0], minlength=len(evidence.symbols))[draft[rows]] / 2)
    # Patterns give single rows, which say nothing of how common a sound is.
    forms = np.log1p((np.bincount(part.sets, part.sought) == 0).sum()) / 4
    parts = [sister_features(evidence, first), regressed, np.log(regressed + 1e-3) / 3]
    parts += [learned.summary, own * untried[:, None, None], untried, forms * alone]
    return evidence, stacked(parts, regressed.shape)


def _in_order(chances: Floats, shares: Floats) -> Floats:
    """Give the greatest chance of each row to its greatest share, and so on."""
    return np.take_along_axis(np.sort(chances), np.argsort(np.argsort(shares)), axis=1)


def _with_regression(evidence: Evidence, chances: Floats) -> Floats:
    known = evidence.counts.sum()
    share = 0.6 * known / (known + _ROWS_FOR_REGRESSION)
    return _rescaled(chances ** (1 - share) * (evidence.regressed + 0.01) ** share, chances)


def _rescaled(odds: Floats, chances: Floats) -> Floats:
    """Make each row of `odds` add up to what that of `chances` does."""
    scaled: Floats = odds * (chances.sum(axis=1) / (odds.sum(axis=1) + 1e-30))[:, None]
    return scaled


def _guesses(symbols: Symbols, candidates: Ints, chances: Floats) -> Guesses:
    sounds = np.where(candidates == EDGE_CODE, GAP_CODE, candidates)
    return Guesses(np.array(symbols.texts, object)[sounds], chances.astype(float))


@functools.cache
def _networks(path: str) -> dict[str, Network]:
    try:
        networks = from_json((Path(path) if path else WEIGHTS_FILE).read_text("utf-8"))
        return {name: networks[name] for name in NETWORKS}
    except OSError as error:
        raise CogError(f"cannot read {path}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise CogError(f"{path} is not a file of networks for the comparative method.") from None
