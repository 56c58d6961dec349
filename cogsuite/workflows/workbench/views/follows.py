"""What the machine proposes, in the light of the user's edits."""

import numpy as np

from cogsuite.arrays import Texts
from cogsuite.cognates.sets import CognateSets
from cogsuite.edits.analysis import Decider
from cogsuite.edits.edit import Action
from cogsuite.review.consequences import followers, revisions
from cogsuite.review.tiers import Tier
from cogsuite.workflows.workbench.snapshot import Snapshot

_MOVES = (Action.MOVE, Action.WITH, Action.APART)


def answer(
    snapshot: Snapshot, morphemes: bool, meaning: str | None = None
) -> list[dict[str, object]]:
    """List the moves that follow from the user's edits, in one meaning or in all.

    For one meaning this is quick. For all of them, the model also learns from the confirmed sets.
    """
    if not (tier := snapshot.tier(meaning, morphemes)):
        return []
    analysis, ids = tier.analysis, tier.analysis.wordlist.id[tier.owner]
    moved = np.fromiter((edit is not None and edit.action in _MOVES for edit in tier.edits), bool)
    found = followers(tier.sets, moved, tier.placed, _former(snapshot, tier)) if moved.any() else []
    if meaning is None and not morphemes and analysis.confirmed.any():
        settled = analysis.decided_by != Decider.MACHINE
        settled[[row for each in found for row in each.words]] = True
        found += [] if settled.all() else revisions(analysis.sets, _refined(snapshot), settled)
    return [
        {
            "members": [(ids[n], tier.places[n] if morphemes else None) for n in each.words],
            "set": each.set,
            "leader": None if each.leader is None else ids[each.leader],
        }
        for each in found
    ]


def held(snapshot: Snapshot) -> list[dict[str, object]]:
    """Put no answer in a report, where nothing can be accepted."""
    return []


def _former(snapshot: Snapshot, tier: Tier) -> Texts:
    """Each unit's set before any edit."""
    session = snapshot.session()
    base = session.layers(session.clustering(compute=False), None).base(session.datasets)
    rows = np.array([base.wordlist.places[word] for word in tier.analysis.wordlist.id.tolist()])
    return tier.spread((base.morpheme_sets if tier.morphemes else base.labels)[rows])


def _refined(snapshot: Snapshot) -> CognateSets:
    """Infer the sets again from what is confirmed, without storing them."""
    return snapshot.session().refine().sets
