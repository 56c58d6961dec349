"""Evaluate many ways of scoring on one wordlist, aligning the words once for all similarities."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cogsuite.arrays import Floats, Ints, groups_of, numbered
from cogsuite.evaluation.precision import Curves, Judged, joined
from cogsuite.evaluation.significance import Summary
from cogsuite.runtime.progress import track
from cogsuite.runtime.threads import in_parallel
from cogsuite.scoring.ranking import WordPairs
from cogsuite.scoring.scoring import Normalised, Scoring
from cogsuite.wordlist.coding import Coding
from cogsuite.wordlist.words import Wordlist


@dataclass(frozen=True, eq=False)
class Sweep:
    """`precisions` has a row per scoring and a column per language pair that has cognates.

    `curves` has each scoring's mean precision at the 11 recalls, and `pair_curves` the first
    scoring's for each language pair.
    """

    scorings: Sequence[Scoring]
    language_pairs: list[tuple[str, str]]
    pairs: Ints
    cognates: Ints
    precisions: Floats
    curves: Floats
    pair_curves: Floats

    @cached_property
    def summaries(self) -> list[Summary]:
        return [Summary.of(row) for row in self.precisions]

    @cached_property
    def best_first(self) -> list[int]:
        return sorted(range(len(self.scorings)), key=lambda row: -self.summaries[row].mean)


def sweep(wordlist: Wordlist, scorings: Sequence[Scoring]) -> Sweep:
    """Evaluate several scorings at once, as the thesis does.

    The result has each scoring's 11-point interpolated average precision on each pair of languages.

    >>> sweep(words, [Scoring.of(measure="nedit"), Scoring.of(measure="dice")]).summaries
    """
    coding, pairs = Coding(wordlist), WordPairs(wordlist)
    coding.require("evaluation")
    pairs.require_some("evaluation")
    groups, batches = groups_of(numbered(map(_alignment, scorings))[1]), pairs.batches()
    precisions, curves = {}, {}
    for rows in track(groups, "Evaluating", len(groups)):
        together = _evaluate_together(coding, pairs, batches, [scorings[row] for row in rows])
        for row, found in zip(rows.tolist(), together, strict=True):
            precisions[row], curves[row] = found.curves.mean(axis=1), found.curves.mean(axis=0)
            if row == 0:
                first = found
    names = [
        (wordlist.languages[a], wordlist.languages[b])
        for a, b in zip(first.language_a, first.language_b, strict=True)
    ]
    table, means = (np.array([each[row] for row in sorted(each)]) for each in (precisions, curves))
    return Sweep(scorings, names, first.pairs, first.cognates, table, means, first.curves)


def _alignment(scoring: Scoring) -> object:
    """Return a key that is the same for scorings that differ only in their similarity."""
    if scoring.model is None or scoring.methods[-1].kind != "similarity":
        return id(scoring)
    aligner = scoring.methods[0]
    return scoring.model.matrix, aligner.function, repr(aligner.settings)


def _evaluate_together(
    coding: Coding, pairs: WordPairs, batches: list[Ints], scorings: list[Scoring]
) -> list[Curves]:
    scorer = scorings[0].prepare(coding.wordlist)

    def evaluate(batch: Ints) -> list[Curves]:
        first, second = pairs.of(batch)
        judged = Judged(coding, pairs.ranked(first, second, np.zeros(len(first))))
        first, second = judged.first, judged.second
        if len(scorings) > 1 and isinstance(scorer, Normalised):
            raw = scorer.aligner.pairs(first, second)
            scores = [scorer.normalise(raw, first, second, each.methods[1]) for each in scorings]
        else:
            scores = [scorer.pairs(first, second)]
        return [judged.curves(each) for each in scores]

    parts = zip(*in_parallel(evaluate, batches), strict=True)
    return [joined(coding.wordlist, each) for each in parts]
