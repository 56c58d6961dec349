"""The sets to review, the most doubtful first."""

from dataclasses import replace

import numpy as np

from cogsuite.cognates.sets import CognateSets, SetSource
from cogsuite.review.doubts import morpheme_confidence, review_queue
from cogsuite.review.rivals import nearest_rivals
from cogsuite.review.tiers import Tier
from cogsuite.workflows.workbench.members import held_tiers
from cogsuite.workflows.workbench.opinions import blind_confidence, disputed, other_opinion
from cogsuite.workflows.workbench.replies import percent
from cogsuite.workflows.workbench.snapshot import Snapshot

# A review goes in rounds of so many decisions, as thousands at once are no guide.
ROUND = 100
_ROUNDS_HELD = 10


def answer(snapshot: Snapshot, morphemes: bool, rounds: int = _ROUNDS_HELD) -> dict[str, object]:
    """The doubts of the first `rounds`. Under "more" is whether any come after them."""
    tier = snapshot.tier(None, morphemes)
    assert tier, "the whole analysis is always there"
    sets, rivals = _with_confidence(tier), disputed(snapshot, tier)
    differs = np.isin(np.arange(len(sets.labels)), list(rivals))
    sure = blind_confidence(snapshot, tier) if rivals else sets.confidence
    # A source often gives a loan a set of its own, which the machine cannot know.
    settled = tier.placed | ~sets.labels.astype(bool) | (sets.loan & differs)
    whole = review_queue(sets, settled, differs, sure)
    queue = whole[: max(1, rounds) * ROUND]
    unsure = [unit for unit, _ in queue if not differs[unit]]
    nearest = nearest_rivals(sets, unsure, snapshot.rough_distances)
    for unit, like in zip(unsure, nearest, strict=True):
        rivals[unit] = None if like is None else sets.labels[like]
    listed = [
        {
            "word": snapshot.refer([tier.owner[unit]])[0],
            "morpheme": tier.places[unit] if morphemes else None,
            "doubt": percent(doubt),
            "differs": differs[unit],
            "rival": rivals.get(unit),
        }
        for unit, doubt in queue
    ]
    about = {"round": ROUND, "more": len(whole) > len(queue), "other": other_opinion(snapshot)}
    return {"doubts": listed, **about}


held = held_tiers


def _with_confidence(tier: Tier) -> CognateSets:
    sets = tier.sets
    coded = tier.coded.astype(bool) & (sets.source == SetSource.EXPERT)
    if not tier.morphemes or (coded | ~sets.labels.astype(bool)).all():
        return sets
    return replace(sets, confidence=np.where(coded, np.nan, morpheme_confidence(tier)))
