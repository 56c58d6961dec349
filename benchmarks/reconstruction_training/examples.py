"""Turn episodes into the features and the right answers that each network learns from."""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from benchmarks.reconstruction_training import episodes, lists, simulation
from benchmarks.reconstruction_training.episodes import Episode
from cogsuite.arrays import Flags, Floats, Ints, Texts
from cogsuite.reconstruction.columns import EDGE_CODE, Columns
from cogsuite_plugins.comparative.daughters import Daughters
from cogsuite_plugins.comparative.direction import direction_features
from cogsuite_plugins.comparative.evidence import Evidence
from cogsuite_plugins.comparative.network import Network
from cogsuite_plugins.comparative.ranking import ancestor_features, sister_features
from cogsuite_plugins.comparative.symbols import BOUNDARY, TONE, Symbols
from cogsuite_plugins.comparative.unaided import Unaided

_KNOWN_FORMS = [1, 2, 4, 8, 30, 15, 30, 30, 30, 60, 100, 200, 2000, 2000, 2000, 2000, 2000]
# How many forms are known in the episodes that also know some patterns.
_BESIDE_PATTERNS = [0, 0, 0, 3, 10]
INVENTED = "invented"

EpisodesOf = Callable[[lists.Source, np.random.Generator], Iterable[Episode]]


class Examples(NamedTuple):
    """Hidden rows with their candidates, and the family that each is from."""

    features: Floats
    valid: Flags
    right: Flags
    family: np.ndarray

    @property
    def width(self) -> int:
        return self.features.shape[2]

    @classmethod
    def of(
        cls, features: Floats, symbols: Symbols, candidates: Ints, answers: Texts, family: str
    ) -> "Examples":
        valid = candidates != EDGE_CODE
        right = valid & (np.array(symbols.texts, object)[candidates] == answers[:, None])
        own = cls(features.astype(np.float16), valid, right, np.full(len(valid), family))
        return own.take(answers.astype(bool))

    def take(self, rows: Flags) -> "Examples":
        return Examples(*(each[rows] for each in self))


@functools.cache
def of_first_pass() -> Examples:
    return _of_witnesses(_unmeasured(), Evidence.features, rounds=12, seed=1)


@functools.cache
def of_sisters(first: Network) -> Examples:
    return _of_witnesses(lists.sisters(), lambda each: sister_features(each, first), 18, seed=0)


@functools.cache
def of_ancestors(first: Network, network: Network) -> Examples:
    def episodes_of(source: lists.Source, rng: np.random.Generator) -> Iterator[Episode]:
        wordlist, step = source.load(), 3 if _is_minor(source) else 1
        yield from episodes.of_ancestor(wordlist, _KNOWN_FORMS[::step], 90, rng)
        for each in episodes.of_ancestor(wordlist, _BESIDE_PATTERNS[::step], 70, rng):
            yield episodes.with_patterns(each, rng.choice([1, 2, 5, 12]), rng)

    parts = []
    for family, columns, answers in _episodes(lists.ancestors(), episodes_of):
        every, unaided = np.ones(len(answers), bool), Unaided.of(columns, network)
        evidence, features = ancestor_features(columns, every, unaided, first)
        own = features, evidence.symbols, evidence.candidates
        parts.append(Examples.of(*own, answers[evidence.rows], family))
    return _joined(parts)


@functools.cache
def of_directions() -> Examples:
    """The rows of invented families in which the daughters differ, and one is right."""
    parts = []
    for columns, answers in _invented():
        daughters = Daughters(columns)
        firsts = np.array([each and each.split()[0] for each in answers], object)
        own = direction_features(daughters), daughters.symbols, daughters.candidates
        firsts[daughters.filled == 0] = None
        found = Examples.of(*own, firsts, INVENTED)
        unanimous = found.features[..., 0].max(axis=1) > 0.99
        rare = np.arange(len(unanimous)) % 10 == 0
        parts.append(found.take(found.right.any(axis=1) & (rare | ~unanimous)))
    return _joined(parts)


@functools.cache
def of_trust(network: Network) -> Examples:
    """Tones and boundaries are left out, since how scholars write them is a convention."""

    def episodes_of(source: lists.Source, rng: np.random.Generator) -> Iterable[Episode]:
        return episodes.of_ancestor(source.load(), [0] * 4, 200, rng)

    real = _episodes((each for each in lists.ancestors() if not _is_minor(each)), episodes_of)
    parts = []
    for family, columns, answers in [*real, *((INVENTED, *each) for each in _invented()[::6])]:
        own = Unaided.of(columns, network)
        kinds = own.symbols.kind[own.candidates]
        answers = np.where((kinds == TONE).any(axis=1), np.array(None), answers)
        # Whether a boundary is written or not, the form is the same.
        marks = np.flatnonzero((kinds == BOUNDARY).any(axis=1) & answers.astype(bool))
        best = own.candidates[marks, own.shares[marks].argmax(axis=1)]
        answers[marks] = np.array(own.symbols.texts, object)[best]
        features = own.features(np.arange(len(answers)), own.candidates)
        parts.append(Examples.of(features, own.symbols, own.candidates, answers, family))
    return _joined(parts)


@functools.cache
def _invented() -> list[Episode]:
    def episodes_of(source: lists.Source, rng: np.random.Generator) -> Iterator[Episode]:
        wordlist = source.load()
        for _ in range(32):
            own = wordlist.segments[wordlist.language == rng.integers(len(wordlist.languages))]
            roots = rng.permutation(sorted({word for word in own if "+" not in word}))[:250]
            if len(roots) >= 60:
                family = simulation.family(roots.tolist(), int(rng.integers(1 << 30)))
                yield from episodes.of_ancestor(family, [0], 160, rng)

    return [(columns, answers) for _, columns, answers in _episodes(_unmeasured(), episodes_of)]


def _of_witnesses(
    sources: Iterable[lists.Source], features: Callable[[Evidence], Floats], rounds: int, seed: int
) -> Examples:
    def episodes_of(source: lists.Source, rng: np.random.Generator) -> Iterable[Episode]:
        return episodes.of_sisters(source.load(), rounds, rng)

    parts = []
    for family, columns, answers in _episodes(sources, episodes_of, seed):
        evidence = Evidence(columns)
        own = features(evidence), evidence.symbols, evidence.candidates
        parts.append(Examples.of(*own, answers[evidence.rows], family))
    return _joined(parts)


def _unmeasured() -> list[lists.Source]:
    """What is learned from these alone serves for every measured family."""
    measured = {*lists.REFLEXES.values(), *lists.PROTO_FORMS.values()}
    return [source for source in lists.sisters() if source.family not in measured]


def _is_minor(source: lists.Source) -> bool:
    """The groups of IE-CoR are many, of one family, and each transcribed in its own way."""
    return source.family == "Indo-European" and source.name not in lists.PROTO_FORMS


def _episodes(
    sources: Iterable[lists.Source], episodes_of: EpisodesOf, seed: int = 0
) -> Iterator[tuple[str, Columns, Texts]]:
    for number, source in enumerate(sources):
        for columns, answers in episodes_of(source, np.random.default_rng([seed, number])):
            yield source.family, columns, answers


def _joined(parts: list[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))
