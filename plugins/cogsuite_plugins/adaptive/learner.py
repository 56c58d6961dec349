"""Train an adaptive model on coded wordlists."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from cogsuite.plugin import (
    NO_CCN,
    Alphabet,
    Coding,
    CogError,
    Flags,
    Floats,
    Ints,
    KernelAligner,
    Matrix,
    Model,
    Training,
    Wordlist,
    group_sizes,
    in_parallel,
    numbered,
    pairs_within,
    repeatable_products,
    representatives,
    track,
)
from cogsuite_plugins.adaptive.adaptation import ROUNDS, Adaptation, Evidence
from cogsuite_plugins.adaptive.augmentation import Sample, samples_of
from cogsuite_plugins.adaptive.lexicon import TONE, TonalAlphabet, is_tone
from cogsuite_plugins.adaptive.lumping import best_shift, fitted_coefficients, traits_of
from cogsuite_plugins.adaptive.network import Features, Network, Schedule, Shape
from cogsuite_plugins.adaptive.parameters import parameters_of

# The network of each round. The first reads no columns, which saves much time and loses nothing.
# Larger networks did no better on families that were left out.
SHAPES = Shape(0, 16), Shape(16, 24), Shape(16, 32)
# A small dataset is gone through more often, so that the networks converge.
_LEAST_STEPS = 1200
# The size of the feature that names a pair's dataset: large, so that it is quick to be learned.
_INDICATOR = 4
# The matrix is learned from this many pairs of each dataset, which are aligned this many times.
_MATRIX_PAIRS = 8_000
_MATRIX_ROUNDS = 3
# Words of up to this many segments are often the same by chance.
_SHORT_WORD = 3


def adaptive(
    training: Training,
    *,
    one_family: Annotated[
        bool | None,
        "Learn each symbol's habits too, which helps within a family and harms across families. "
        "On by default for a single dataset.",
    ] = None,
    seed: Annotated[int, "Seed for sampling and training."] = 0,
) -> Model:
    """Sound scores, and a classifier that adapts to each new wordlist without its labels.

    It first learns a matrix of sound scores from the aligned cognates. Then it trains each round's
    networks on samples of the datasets, with the evidence that the earlier rounds give there.

    >>> model = learn(read_wordlist("coded.tsv"), "adaptive")
    >>> sets = cluster(read_wordlist("new.tsv"), Scoring.of(model))
    """
    if training.alphabet.of_bigrams:
        raise CogError("the adaptive learner reads context itself. Drop the bigrams option.")
    rng = np.random.default_rng(abs(seed))
    datasets = [each for each in training.datasets if Coding(each).coded.any()]
    if not any(_has_rival_sets(each) for each in datasets):
        raise CogError(
            "the adaptive learner needs words of one meaning that are coded as not cognate too, "
            f"and {training.wordlist.name} has none."
        )
    alphabet = training.alphabet if len(training.alphabet) else training.words.alphabet
    tonal = any(is_tone(s, each.notation) for each in datasets for s in each.tokens.inventory)
    matrix = _sound_scores(datasets, alphabet.extended([TONE] if tonal else []))
    lists = [_TrainingList(sample, matrix, rng) for sample in samples_of(datasets, rng)]
    particular = len(datasets) == 1 if one_family is None else one_family
    symbols, rounds = len(matrix.alphabet) if particular else 0, []
    for shape in track(SHAPES, "Training", ROUNDS):
        rounds.append([_fit(lists, shape, symbols, rng)])
        for each in lists if len(rounds) < ROUNDS else ():
            each.advance(rounds[-1])
    # Each dataset's first sample is its fullest and plainest.
    fullest = {each.dataset: each for each in reversed(lists)}.values()
    traits, shifts = zip(*(each.lumping(rounds[-1]) for each in fullest), strict=True)
    lumping = fitted_coefficients(traits, shifts)
    return Model({0: matrix}, scorer="adaptive", parameters=parameters_of(rounds, lumping))


def _has_rival_sets(words: Wordlist) -> bool:
    coding = Coding(words)
    return len(set(coding.sets[coding.coded])) > len(set(words.meaning[coding.coded]))


class _TrainingList:
    """A sample of a dataset, which goes through the rounds as a user's wordlist would."""

    def __init__(self, sample: Sample, matrix: Matrix, rng: np.random.Generator) -> None:
        self._adaptation = Adaptation(sample.wordlist.uncoded(), matrix, sample.budget)
        self._evidence: Evidence | None = None
        self.dataset = sample.dataset
        pairs, rows = self._adaptation.pairs, self._adaptation.rows
        words = rows[pairs.first], rows[pairs.second]
        usable, self._cognate = _answers(sample.wordlist, matrix.alphabet, *words)
        self._usable, self._wanted = rng.permutation(np.flatnonzero(usable)), sample.examples

    def examples(self, with_columns: bool) -> tuple[Features, Flags] | None:
        """Describe some pairs, and say which are cognate. Pairs that are still open come first."""
        usable, wanted = self._usable, np.zeros(len(self._cognate), bool)
        if self._evidence:
            unsettled = self._evidence.unsettled[usable]
            usable = np.append(usable[unsettled], usable[~unsettled][: 1 + self._wanted // 50])
        wanted[usable[: self._wanted]] = True
        if not wanted.any():
            return None
        features, numbers = self._adaptation.features(wanted, self._evidence, with_columns)
        return features, self._cognate[numbers]

    def advance(self, networks: list[Network]) -> None:
        """Judge the pairs with one round's networks, to get the evidence for the next."""
        self._evidence = self._adaptation.advance(networks, self._evidence)

    def lumping(self, networks: list[Network]) -> tuple[Floats, float]:
        """The list's traits after the last round, and the shift that its experts would want."""
        pairs, chances = self._adaptation.pairs, self._adaptation.judge(networks, self._evidence)
        judged = np.bincount(self._usable, minlength=len(pairs)) > 0
        return traits_of(pairs, chances), best_shift(pairs, chances, judged, self._cognate)


def _fit(
    lists: list[_TrainingList], shape: Shape, symbols: int, rng: np.random.Generator
) -> Network:
    """Train one round's network.

    Experts differ in what they call cognate. A network would learn to tell their datasets apart
    by accidents, such as tones, and then misjudge a new list with the same accidents. So while it
    is trained it is told each pair's dataset, and afterwards it acts as for an average one.
    """
    described = in_parallel(lambda each: each.examples(shape.column_units > 0), lists)
    found = zip(lists, described, strict=True)
    parts, answers, datasets = zip(
        *((*own, np.full(len(own[1]), each.dataset)) for each, own in found if own), strict=True
    )
    features, cognate, dataset = Features.joined(parts), *map(np.concatenate, (answers, datasets))
    del parts
    count = dataset.max() + 1
    indicators = _INDICATOR * (np.eye(count, dtype=np.float32) - np.float32(1 / count))
    features = features._replace(pairs=np.hstack([features.pairs, indicators[dataset]]))
    # These were chosen on the training lists, by leaving families out.
    schedule = Schedule(epochs=3, least_steps=_LEAST_STEPS, rate=0.01, decay=0.5, noise=0.3)
    with repeatable_products():
        network = Network.random(features, shape, symbols, rng)
        network = network.trained(features, cognate, schedule, rng)
    kept = np.delete(network.pair_layer, np.s_[-1 - count : -1], axis=0)
    return replace(network, pair_layer=kept)


def _answers(words: Wordlist, alphabet: Alphabet, first: Ints, second: Ints) -> tuple[Flags, Flags]:
    """Which pairs have a clear answer, and what it is."""
    coding = Coding(words)
    judged, cognate = coding.judge(first, second)
    # Only one of the synonyms on a line of Dyen's need be what the line's code says.
    sure = words.ccn == NO_CCN
    if not sure.all():
        sure[representatives(words, alphabet.encode(words), coding.coded)] = True
    unclear = (words.loan[first] != words.loan[second]) | ~sure[first] | ~sure[second]
    hidden = _unmarked_loans(words, coding.sets, first[~cognate], second[~cognate])
    return judged & ~(cognate & unclear) & ~hidden[first] & ~hidden[second], cognate


def _unmarked_loans(words: Wordlist, sets: Ints, first: Ints, second: Ints) -> Flags:
    """Mark the words that are alone in a set, though one of these partners has their very form.

    Many experts code a loan so. It would teach the networks that likeness means little.
    """
    forms, lengths = numbered(words.segments)[1], np.diff(words.tokens.offsets)
    twins = (forms[first] == forms[second]) & (lengths[first] > _SHORT_WORD)
    suspect = np.isin(np.arange(len(words)), [first[twins], second[twins]])
    loans: Flags = suspect & (group_sizes(sets) == 1)
    return loans


def _sound_scores(datasets: list[Wordlist], alphabet: Alphabet) -> Matrix:
    """Log odds of two symbols in cognates against chance, realigning a few times.

    Each dataset counts alike and has its own chance, so that a sound which is merely common in
    one family does not seem to attract that family's other sounds.
    """
    size, samples = len(alphabet), []
    for words in datasets:
        encoded = TonalAlphabet(alphabet.name, alphabet.symbols).encode(words)
        coding = Coding(words)
        rows = representatives(words, encoded, coding.certain)
        sets = coding.sets[rows]
        first, second = (side[:: len(side) // _MATRIX_PAIRS + 1] for side in pairs_within(sets))
        samples.append((encoded, rows[first], rows[second], np.bincount(sets)[sets[first]] ** -0.5))
    matrix, smoothing = Matrix.of(alphabet, 2.5 * np.eye(size) - 1), 2e-5 * len(datasets)
    for _ in range(_MATRIX_ROUNDS):
        seen, chance = smoothing * (0.5 + 8 * np.eye(size)), np.full((size, size), smoothing)
        for encoded, first, second, weights in samples:
            aligned = KernelAligner(encoded, matrix).align(first, second)
            counts = aligned.counts(weights)[:size, :size]
            joint = counts / max(counts.sum(), 1e-9)
            seen, chance = seen + joint, chance + np.outer(joint.sum(axis=0), joint.sum(axis=0))
        scores, tone = np.log(seen / chance).round(2), np.equal(alphabet.symbols, TONE)
        scores[tone] = scores[:, tone] = -4
        scores[tone, tone] = 0.5
        matrix = Matrix.of(alphabet, scores)
    return matrix
