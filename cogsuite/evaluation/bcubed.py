"""B-cubed scores of cognate sets against the experts' (Bagga and Baldwin 1998)."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Ints, group_sizes, numbered
from cogsuite.cognates.sets import CognateSets, SetSource
from cogsuite.errors import require_type
from cogsuite.wordlist.coding import Coding
from cogsuite.wordlist.morphemes import split_morphemes
from cogsuite.wordlist.spans import NO_SET


class BCubed(NamedTuple):
    precision: float
    recall: float
    f_score: float


def bcubed(found: Ints, expected: Ints) -> BCubed:
    """Score the sets that were `found` against those `expected`. Each has a number for each item.

    An item's precision is the share of its found set that is in its expected set, and its recall is
    the other way round. Both are averaged over the items.
    """
    both = group_sizes(found * (expected.max() + 1) + expected)
    precision, recall = (float(np.mean(both / group_sizes(each))) for each in (found, expected))
    return BCubed(precision, recall, 2 * precision * recall / (precision + recall))


def evaluate_sets(sets: CognateSets) -> BCubed:
    """Score cognate sets against the experts' coding, by B-cubed precision, recall and F.

    Only the words that the experts coded count. The loans in an expert's set count as a set of
    their own, as is usual in the field.

    >>> evaluate_sets(sets).f_score
    """
    require_type(sets, CognateSets)
    coding = Coding(sets.wordlist)
    coding.require("evaluation")
    expected = 2 * coding.sets + sets.wordlist.loan
    # Inferred sets carry the experts' marks of loans, but deserve no credit for them.
    loan = sets.loan & (sets.corrected | (sets.source == SetSource.EXPERT))
    return bcubed((2 * sets.numbers + loan)[coding.coded], expected[coding.coded])


def evaluate_morpheme_sets(
    sets: CognateSets, by_segment: bool = False, across_meanings: bool = False
) -> BCubed | None:
    """Score the morphemes that the experts and `sets` both code, or return None if there are none.

    Each of the experts' morphemes is an item. If `sets` cuts it up, it is in the set that has most
    of it. With `by_segment` each segment is an item, in the set of its morpheme, which is the fair
    score when boundaries differ. A set ends at its meaning, unless `across_meanings` is true.

    >>> evaluate_morpheme_sets(cluster(words, partial=True), by_segment=True).f_score
    """
    found, expected = [], []
    for meaning, expert, own in _expert_morphemes(sets):
        scope = None if across_meanings else meaning
        for label in own if by_segment else [Counter(own).most_common(1)[0][0]]:
            found.append((scope, label))
            expected.append((scope, expert))
    return bcubed(numbered(found)[1], numbered(expected)[1]) if found else None


def morpheme_scores(sets: CognateSets) -> dict[str, BCubed]:
    """Every score of morphemes that tells something of these sets, by name."""
    within = evaluate_morpheme_sets(sets)
    scores = {
        "morphemes": within,
        "segments": None if sets.morphemes is None else evaluate_morpheme_sets(sets, True),
    }
    if (across := evaluate_morpheme_sets(sets, across_meanings=True)) != within:
        scores["morphemes across meanings"] = across
    return {name: score for name, score in scores.items() if score}


def _expert_morphemes(sets: CognateSets) -> Iterator[tuple[int, str, list[str]]]:
    """Each coded morpheme's meaning and label, and the label found for each of its segments."""
    words = sets.wordlist
    cut = words.segments if sets.morphemes is None else sets.morphemes
    for row in np.flatnonzero(words.morpheme_sets.astype(bool) & sets.morpheme_sets.astype(bool)):
        given, own = words.morpheme_sets[row].split(), sets.morpheme_sets[row].split()
        sizes, own_sizes = _sizes(words.segments[row]), _sizes(cut[row])
        if (len(given), len(own), sum(sizes)) != (len(sizes), len(own_sizes), sum(own_sizes)):
            continue
        labels = [label for label, size in zip(own, own_sizes, strict=True) for _ in range(size)]
        for expert, size in zip(given, sizes, strict=True):
            if expert != NO_SET:
                yield int(words.meaning[row]), expert, labels[:size]
            labels = labels[size:]


def _sizes(segments: str) -> list[int]:
    return [morpheme.count(" ") + 1 for morpheme in split_morphemes(segments)]
