"""The model at work on one wordlist: each round's probabilities become evidence for the next."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cogsuite.plugin import (
    Alignments,
    Flags,
    Floats,
    Ints,
    KernelAligner,
    Matrix,
    Wordlist,
    in_content_order,
    in_parallel,
)
from cogsuite_plugins.adaptive.candidates import Budget, budget_for
from cogsuite_plugins.adaptive.columns import describe_columns
from cogsuite_plugins.adaptive.context import (
    CONTEXT_FEATURES,
    CONTEXT_UNIT,
    Estimates,
    Stack,
    describe_context,
    logit,
)
from cogsuite_plugins.adaptive.hierarchy import Hierarchy
from cogsuite_plugins.adaptive.kinship import kinship_of
from cogsuite_plugins.adaptive.lexicon import Lexicon
from cogsuite_plugins.adaptive.network import Features, Network
from cogsuite_plugins.adaptive.odds import adapted, odds_of
from cogsuite_plugins.adaptive.pairs import Batch, Pairs
from cogsuite_plugins.adaptive.regularity import NEGLIGIBLE, SoundStatistics, describe_regularity
from cogsuite_plugins.adaptive.similarity import Similarity

ROUNDS = 3

# A pair is not judged again if its probability and the height at which its words join are both
# below the first of these, or both above the second.
SETTLED = 0.07, 0.96
# A round that reads no columns aligns only the pairs above this, to count their sounds.
_LEAST_COUNTED = 0.2
# Words that join above this height count as one set until the next round.
_PROVISIONAL_THRESHOLD = 0.4
# Pairs grow with the square of the languages, and independent evidence does not. So sounds are
# counted as if no word were compared with more than this many languages.
_INDEPENDENT_PARTNERS = 6


@dataclass(frozen=True, eq=False)
class Evidence:
    """What one round found, as the next round reads it.

    Each pair has its `chances`, its `context`, and a weight with which its sounds are counted.
    Each pair of languages has its `kinship`, and each pair of sound classes its `counts`.
    """

    chances: Floats
    weights: Floats
    context: Ints
    unsettled: Flags
    kinship: Floats
    counts: Floats
    statistics: SoundStatistics
    aligner: KernelAligner


class Adaptation:
    """Everything about a wordlist that stays the same from round to round.

    `wordlist` is the given one sorted by meaning, and `rows` are its words' rows as given.
    """

    def __init__(self, wordlist: Wordlist, matrix: Matrix, budget: Budget | None = None) -> None:
        self.wordlist, self.rows = in_content_order(wordlist)
        self.lexicon = Lexicon.of(self.wordlist, matrix.alphabet)
        self.matrix = matrix.over(self.lexicon.words.alphabet)
        budget = budget or budget_for(wordlist)
        self.pairs = Pairs.of(self.wordlist, self.lexicon, self.matrix, budget)
        self.similarity = Similarity(self.pairs, self.lexicon, self.matrix)
        self._aligner = KernelAligner(self.lexicon.words, self.matrix)

    def judge(
        self,
        networks: Sequence[Network],
        evidence: Evidence | None,
        wanted: Flags | None = None,
        description: str = "",
    ) -> Floats:
        """Return each pair's probability of being cognate. The first round has no evidence.

        The `wanted` pairs are judged, by default the unsettled ones. The rest stay as they were.
        """
        return self._judge(networks, evidence, wanted, description, counting=False)[0]

    def advance(
        self, networks: Sequence[Network], evidence: Evidence | None, description: str = ""
    ) -> Evidence:
        """Judge the pairs, and return the evidence for the next round. It overwrites the old."""
        chances, counts = self._judge(networks, evidence, None, description, counting=True)
        sizes = np.diff(self.pairs.meaning_starts)
        scored = (len(self.pairs) + 1) / ((sizes * (sizes - 1) // 2).sum() + 1)
        counts /= max(1, len(self.wordlist.languages) * scored / _INDEPENDENT_PARTNERS)
        return self.evidence(chances, counts, room=evidence.context if evidence else None)

    def features(
        self, wanted: Flags, evidence: Evidence | None, with_columns: bool = True
    ) -> tuple[Features, Ints]:
        """Describe some pairs, at least one. Returns their features, and their numbers in order."""

        def describe(numbers: Ints) -> tuple[Features, Ints]:
            if not with_columns:
                return self._outline(own := numbers[wanted[numbers]]), own
            batch, aligned = self._aligned(numbers, wanted, evidence)
            own = np.flatnonzero(wanted[batch.numbers])
            return self._describe(batch, aligned, own, evidence), batch.numbers[own]

        batches = [numbers for numbers in self.pairs.batches if wanted[numbers].any()]
        parts, numbers = zip(*map(describe, batches), strict=True)
        return Features.joined(parts), np.concatenate(numbers)

    def evidence(
        self,
        chances: Floats,
        counts: Floats,
        kinship: Floats | None = None,
        room: Ints | None = None,
    ) -> Evidence:
        """Work out what a round's results say about sounds, languages and third words.

        The languages' `kinship` is estimated unless it is given. The context is written into `room`
        if there is one, since a very long list has no memory for two.
        """
        pairs, hierarchy = self.pairs, Hierarchy.of(self.pairs, chances)
        sets = hierarchy.sets(_PROVISIONAL_THRESHOLD)
        kin = kinship_of(pairs, chances, sets) if kinship is None else kinship
        context = np.empty((len(pairs), CONTEXT_FEATURES), np.int16) if room is None else room
        unsettled, set_sizes = np.empty(len(pairs), bool), np.bincount(sets)[sets]

        def describe_stack(words: Ints) -> None:
            stack = Stack(pairs, words)
            own, rows = stack.numbers, words.ravel()
            heights = hierarchy.heights(rows[stack.first], rows[stack.second])
            found = Estimates(
                chances[own], heights, kin[pairs.language_pair[own]], set_sizes[words]
            )
            context[own] = describe_context(stack, found)
            not_low = np.maximum(found.chances, heights) > SETTLED[0]
            unsettled[own] = not_low & (np.minimum(found.chances, heights) < SETTLED[1])

        for _ in in_parallel(describe_stack, pairs.stacks):
            pass
        odds, shares = odds_of(counts, self.matrix)
        frequencies = np.vstack([self.lexicon.frequencies, shares[[-1, -1]]], dtype=np.float32)
        statistics = SoundStatistics(self.lexicon.sounds, self.lexicon.kinds, frequencies, odds)
        aligner = KernelAligner(self.lexicon.words, adapted(self.matrix, odds))
        return Evidence(chances, chances, context, unsettled, kin, counts, statistics, aligner)

    def _judge(
        self,
        networks: Sequence[Network],
        evidence: Evidence | None,
        wanted: Flags | None,
        description: str,
        counting: bool,
    ) -> tuple[Floats, Floats]:
        """Also returns, if `counting`, how often two sound classes meet in the likely cognates."""
        chances = evidence.chances.copy() if evidence else np.zeros(len(self.pairs), np.float32)
        if wanted is None:
            wanted = evidence.unsettled if evidence else np.ones(len(self.pairs), bool)
        nothing = np.zeros(self.matrix.table.shape)

        def verdict(features: Features) -> Floats:
            total: Floats = sum((each(features) for each in networks[1:]), networks[0](features))
            return total / len(networks)

        def counts_in(batch: Batch, aligned: Alignments) -> Floats:
            return aligned.counts(chances[batch.numbers] * ~batch.synonyms)

        def by_outlines(numbers: Ints) -> Floats:
            if len(own := numbers[wanted[numbers]]):
                chances[own] = verdict(self._outline(own))
            if not counting:
                return nothing
            batch = self.pairs.batch(numbers[chances[numbers] > _LEAST_COUNTED])
            return counts_in(batch, self._aligner.align(batch.first, batch.second))

        def by_columns(numbers: Ints) -> Floats:
            if not counting and not wanted[numbers].any():
                return nothing
            batch, aligned = self._aligned(numbers, wanted, evidence)
            if len(own := np.flatnonzero(wanted[batch.numbers])):
                chances[batch.numbers[own]] = verdict(self._describe(batch, aligned, own, evidence))
            return counts_in(batch, aligned) if counting else nothing

        work = by_columns if networks[0].column_units else by_outlines
        return chances, sum(in_parallel(work, self.pairs.batches, description), nothing + 0)

    def _outline(self, numbers: Ints) -> Features:
        """The features of some pairs that need neither an alignment nor an earlier round."""
        batch = self.pairs.batch(numbers)
        rows = self.similarity.describe(batch, self.wordlist.meaning[batch.first])
        return Features.without_columns(np.vstack(rows).T)

    def _aligned(
        self, numbers: Ints, wanted: Flags, evidence: Evidence | None
    ) -> tuple[Batch, Alignments]:
        """Align the wanted pairs of a batch, and those whose sounds are counted."""
        needed = wanted.take(numbers)
        if evidence:
            needed |= evidence.weights.take(numbers) > NEGLIGIBLE
        batch = self.pairs.batch(numbers[needed])
        aligner = evidence.aligner if evidence else self._aligner
        return batch, aligner.align(batch.first, batch.second)

    def _describe(
        self, batch: Batch, aligned: Alignments, own: Ints, evidence: Evidence | None
    ) -> Features:
        """The features of the pairs at the places `own` in a batch."""
        chosen, meaning = batch.take(own), self.wordlist.meaning[batch.first]
        rows = self.similarity.describe(chosen, meaning[own])
        regularity = np.empty((0, 0), np.float32)
        if evidence:
            # Synonyms say nothing of how sounds correspond between languages.
            weights = evidence.weights[batch.numbers] * ~batch.synonyms
            groups = np.array([batch.language_pair, meaning])
            regularity, sums = describe_regularity(
                aligned.columns, aligned.offsets, evidence.statistics, weights, groups
            )
            rows += [
                sums.take(own, axis=1),
                logit(evidence.chances[chosen.numbers]),
                logit(evidence.kinship[chosen.language_pair]),
                evidence.context.take(chosen.numbers, axis=0).T * np.float32(CONTEXT_UNIT),
            ]
        columns = describe_columns(aligned, own, self.lexicon, self.matrix.scores, regularity)
        return Features(*columns, np.vstack(rows).T)


@dataclass(frozen=True, eq=False)
class Outcome:
    """The final `chances` of a wordlist's pairs, with what the last of the `rounds` went by."""

    adaptation: Adaptation
    rounds: list[list[Network]]
    evidence: Evidence
    chances: Floats
