"""A word's or a morpheme's likeliest other sets in its meaning, and the evidence for each."""

from dataclasses import replace

import numpy as np

from cogsuite.cognates.alignment import align_sets
from cogsuite.edits.edit import WHOLE
from cogsuite.review.candidates import Candidate, likeliest_sets
from cogsuite.review.tiers import Tier
from cogsuite.workflows.workbench.replies import percent
from cogsuite.workflows.workbench.snapshot import Snapshot

_MOST = 3


def answer(
    snapshot: Snapshot, word: str, morpheme: int | None, adapted: bool = True
) -> list[dict[str, object]]:
    """Until the model has `adapted`, the page makes do with its first guess."""
    words = snapshot.wordlist
    if word not in words.places:
        return []
    row = words.places[word]
    tier = snapshot.tier(words.meaning_names[row], morpheme is not None)
    assert tier, "a word's meaning is there"
    ids = tier.analysis.wordlist.id
    if (unit := unit_of(tier, tier.analysis.wordlist.places[word], morpheme)) is None:
        return []
    counted = adapted or snapshot.has("regularities")
    scoring = replace(snapshot.scoring, memory=None)
    found = likeliest_sets(tier, unit, scoring, snapshot.adapted() if adapted else None)[:_MOST]
    return [
        explained(snapshot, row, morpheme, each._replace(row=words.places[ids[each.row]]), counted)
        for each in found
    ]


def held(snapshot: Snapshot) -> list[dict[str, object]]:
    """A report has no model to ask."""
    return []


def unit_of(tier: Tier, row: int, morpheme: int | None) -> int | None:
    """None if the word has no such morpheme any more."""
    own = (tier.owner == row) & (tier.places == (WHOLE if morpheme is None else morpheme))
    return int(own.argmax()) if own.any() else None


def explained(
    snapshot: Snapshot, row: int, morpheme: int | None, found: Candidate, counted: bool = True
) -> dict[str, object]:
    """A candidate's set, and its member aligned with the word, with the support for each column.

    That is left out if the correspondences are not yet `counted`.
    """
    two = Tier(snapshot.analysis.take(np.array([row, found.row])), morpheme is not None)
    units = np.array([unit_of(two, 0, morpheme), unit_of(two, 1, found.morpheme)])
    words = (two.sets if two.morphemes else two.analysis).wordlist.take(units)
    pair = align_sets(words, np.zeros(2, np.int64))
    languages = tuple(words.language_names)
    return {
        "set": two.sets.labels[units[1]],
        "score": percent(found.score),
        "nearest": snapshot.wordlist.id[found.row],
        "rows": pair.rows(),
        "support": snapshot.regularities.support(languages, pair, words.meanings)
        if counted
        else [],
    }
