"""The other sets that a word or a morpheme might belong to, in its own meaning and in others."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Floats, Ints, Texts
from cogsuite.cognates.relatives import find_relatives
from cogsuite.cognates.sets import CognateSets
from cogsuite.review.likeness import Likeness
from cogsuite.review.tiers import Tier
from cogsuite.scoring.scorer import Scorer
from cogsuite.scoring.scoring import Scoring

LEAST_SCORE = 0.1
# The model is asked about so many sets of the meaning, by so many words of each.
_SETS_SCORED, _NEAREST = 12, 3
_REDUPLICATED = 0.75


class Candidate(NamedTuple):
    """The word in a `row`, or its `morpheme`, which stands for its set, with a score up to 1."""

    score: float
    row: int
    morpheme: int | None = None


def likeliest_sets(
    tier: Tier, unit: int, scoring: Scoring, adapted: Scorer | None = None
) -> list[Candidate]:
    """Find the other sets of its meaning that a word or a morpheme fits best, the best first.

    A set scores the mean over its three members that are most like this one. `adapted` is the
    `scoring` as prepared for the list, even if that was before some edits. Without it, the model
    sees just these few words, which is quick but knows nothing of their languages.

    >>> likeliest_sets(Tier(analysis), 17, scoring, scoring.prepare(analysis.wordlist))[0]
    Candidate(score=0.41, row=12, morpheme=None)
    """
    sets, owner, units = tier.sets, tier.owner, tier.sets.wordlist
    rows = np.flatnonzero(units.meaning == units.meaning[unit])
    likeness = Likeness(units).between(np.array([unit]), rows)[0]
    # Two morphemes of one word are seldom cognate, unless one is a reduplication of the other.
    unlike = (owner[rows] == owner[unit]) & (likeness < _REDUPLICATED)
    passed = {None, sets.labels[unit], *sets.labels[rows[unlike]]}
    others = rows[_shortlist(likeness, sets.labels[rows], passed)]
    if not len(others):
        return []
    part = replace(units.take(np.append(unit, others)), origins=())
    scorer = (adapted and adapted.applied_to(part)) or scoring.prepare(part)
    scores = scorer.grid(np.zeros(1, np.int64), np.arange(1, len(part)))[0]
    found = []
    for label in dict.fromkeys(sets.labels[others]):
        own = sets.labels[others] == label
        best = others[own][scores[own].argmax()]
        place = int(tier.places[best]) if tier.morphemes else None
        found.append(Candidate(float(scores[own].mean()), int(owner[best]), place))
    return _ranked(found)


def in_other_meanings(sets: CognateSets, row: int, morpheme: int | None = None) -> list[Candidate]:
    """Find the words of other meanings whose sets a word, or its `morpheme`, may belong to.

    A whole word is offered the set of another only if all of it is related, or the same. This
    looks through the whole list, and so takes much longer than `likeliest_sets`.
    """
    words, found = sets.wordlist, []
    # Relatives are those of a whole set, and this word may be in the wrong one.
    labels, parts = sets.labels.copy(), sets.morpheme_sets.copy()
    labels[row] = parts[row] = None
    for each in find_relatives(replace(sets, labels=labels, morpheme_sets=parts), words.id[row]):
        if morpheme is None:
            whole = each.own_morpheme is None and each.morpheme is None
            if whole or words.segments[each.row] == words.segments[row]:
                found.append(Candidate(each.chance, each.row))
        elif (each.own_morpheme or 0) == morpheme:
            found.append(Candidate(each.chance, each.row, each.morpheme or 0))
    return _ranked(found)


def _ranked(found: list[Candidate]) -> list[Candidate]:
    return sorted((each for each in found if each.score >= LEAST_SCORE), key=lambda c: -c.score)


def _shortlist(likeness: Floats, labels: Texts, passed: set[str | None]) -> Ints:
    """The nearest few words of each of the sets that have the most alike words."""
    chosen: dict[str, list[int]] = {}
    for row in np.argsort(-likeness, stable=True).tolist():
        if labels[row] not in passed:
            chosen.setdefault(labels[row], []).append(row)
    kept = list(chosen.values())[:_SETS_SCORED]
    return np.array([row for rows in kept for row in rows[:_NEAREST]], np.int64)
