"""Place one new or changed word among sets that stay as they are."""

from dataclasses import replace

import numpy as np

from cogsuite.arrays import Ints, Texts
from cogsuite.scoring.scorer import Scorer
from cogsuite.scoring.scoring import Scoring
from cogsuite.wordlist.words import Wordlist

# A word is compared with its nearest few in a set, as a mean over a large set hides its twin.
_NEAREST = 3
# A language with this many words in sets would share one with any relative.
_ENOUGH_WORDS = 30


def likeliest_set(
    words: Wordlist, labels: Texts, row: int, scoring: Scoring, adapted: Scorer
) -> tuple[str | None, float]:
    """The set of its meaning that a word scores best with, and that score.

    `labels` has each word's set, or None. `adapted` is the scoring as prepared for the list
    before the word changed.
    """
    rows = np.flatnonzero(words.meaning == words.meaning[row])
    others = np.flatnonzero((rows != row) & labels[rows].astype(bool))
    if not len(others):
        return None, 0.0
    part = replace(words.take(rows), origins=())
    scorer = adapted.applied_to(part) or scoring.prepare(part)
    scores = scorer.grid(np.flatnonzero(rows == row), others)[0]
    sets = labels[rows[others]]
    means = {own: np.sort(scores[sets == own])[-_NEAREST:].mean() for own in dict.fromkeys(sets)}
    for best in sorted(means, key=means.__getitem__, reverse=True):
        if _akin(words, labels, row, words.language[rows[others]][sets == best]):
            return best, float(means[best])
    return None, 0.0


def _akin(words: Wordlist, labels: Texts, row: int, languages: Ints) -> bool:
    """Whether a word's language shares a set with one of some others, or is too new to tell.

    Clustering leaves no set between groups with no shown kinship, and one word must not start any.
    """
    own = list(filter(None, labels[words.language == words.language[row]].tolist()))
    sets = set(own)
    return len(own) < _ENOUGH_WORDS or any(
        not sets.isdisjoint(labels[words.language == other].tolist()) for other in languages
    )
