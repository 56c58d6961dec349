"""Where two opinions on the cognate sets differ, and the order in which to review them."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Flags, Floats, Texts, groups_of
from cogsuite.cognates.sets import CognateSets
from cogsuite.review.likeness import Likeness
from cogsuite.review.tiers import Tier
from cogsuite.wordlist.coding import UNCODED, set_numbers

# A word that the machine is surer of than this is not worth a linguist's time.
LEAST_DOUBT = 0.25
_DISPUTED = 0.5
# The log odds that a morpheme is misplaced, by each of `morpheme_features`. They were fitted on
# four lists with coded morphemes, by `python -m benchmarks.morpheme_queue`.
_MORPHEME_WEIGHTS = np.array([-3.06, 2.08, -0.99, -1.07])


class Doubt(NamedTuple):
    """A word by its row, and how likely it is to be in the wrong set, from 0 to 1."""

    word: int
    doubt: float


def disagreements(sets: CognateSets, other: Texts) -> dict[int, str | None]:
    """Find the words that another opinion puts elsewhere.

    `other` has that opinion's label for each word, or None. Within a meaning, two sets stand for
    each other if each has more of its words in the other than anywhere else. Every word outside
    such a pair is returned, by row, with the id of the set in `sets` that the other opinion joins
    it to. None there means that it keeps the word apart from the rest of its set.

    >>> disagreements(cluster(words), words.cognate_set)
    {17: '4', 52: None}
    """
    own, theirs = sets.numbers, set_numbers(sets.wordlist.meaning, other)
    rows = np.flatnonzero((own != UNCODED) & (theirs != UNCODED))
    pairs = list(zip(own[rows].tolist(), theirs[rows].tolist(), strict=True))
    their_main: dict[int, int] = {}
    own_main: dict[int, int] = {}
    for (ours, other_set), _ in Counter(pairs).most_common():
        their_main.setdefault(ours, other_set)
        own_main.setdefault(other_set, ours)
    label = dict(zip(own.tolist(), sets.labels.tolist(), strict=True))
    return {
        row: None if own_main[other_set] == ours else label[own_main[other_set]]
        for row, (ours, other_set) in zip(rows.tolist(), pairs, strict=True)
        if (own_main[other_set], their_main[ours]) != (ours, other_set)
    }


def morpheme_features(tier: Tier) -> Floats:
    """A row for each morpheme, with what speaks for and against its set.

    That is its mean likeness to the others in its set, its greatest to any outside it, whether it
    is alone, and a constant. It is compared within its meaning, and not with its own word.
    """
    units, numbers, owner = tier.sets.wordlist, tier.sets.numbers, tier.owner
    measure, features = Likeness(units), np.ones((len(units), 4))
    for rows in groups_of(units.meaning):
        others = owner[rows, None] != owner[rows]
        likeness, together = (
            measure.between(rows, rows) * others,
            numbers[rows, None] == numbers[rows],
        )
        mates = (together & others).sum(axis=1)
        own = (likeness * together).sum(axis=1) / np.maximum(mates, 1)
        features[rows, :3] = np.column_stack([own, (likeness * ~together).max(axis=1), mates == 0])
    return features


def morpheme_confidence(tier: Tier) -> Floats:
    """Roughly, the chance that each morpheme is in the right set. The model gives none for them."""
    confidence: Floats = 1 / (1 + np.exp(morpheme_features(tier) @ _MORPHEME_WEIGHTS))
    return confidence


def review_queue(
    sets: CognateSets, settled: Flags, disputed: Flags, machine: Floats
) -> list[Doubt]:
    """Rank the sets for review, each by its most doubtful word, the most doubtful first.

    A word that the machine placed is as doubtful as the machine is unsure, and at least even if
    the source has `disputed` it. A word that the source placed is doubtful only if the machine
    disputes it, and then by the confidence that the `machine` has in its own view. Words that are
    `settled`, as those are that the user has confirmed, are not in doubt.
    """
    guessed = np.maximum(1 - sets.confidence, _DISPUTED * disputed)
    coded = disputed * np.nan_to_num(machine, nan=_DISPUTED)
    doubts = np.where(settled, 0, np.where(np.isnan(sets.confidence), coded, guessed))
    order = np.argsort(-doubts, kind="stable")
    order = order[(doubts[order] >= LEAST_DOUBT) | (disputed & ~settled)[order]]
    firsts = np.sort(np.unique(sets.numbers[order], return_index=True)[1])
    return [Doubt(row, float(doubts[row])) for row in order[firsts].tolist()]
