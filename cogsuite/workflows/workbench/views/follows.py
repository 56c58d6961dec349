"""What the machine proposes, in the light of the user's edits."""

import numpy as np

from cogsuite.cognates.sets import CognateSets
from cogsuite.edits.analysis import Decider
from cogsuite.edits.edit import WHOLE, Action
from cogsuite.review.consequences import followers, revisions
from cogsuite.workflows.workbench.snapshot import Snapshot

_MOVES = (Action.MOVE, Action.WITH, Action.APART)


def answer(snapshot: Snapshot, meaning: str | None = None) -> list[dict[str, object]]:
    """For one meaning this is quick. For the whole list, the model also learns anew."""
    if not (analysis := snapshot.part(meaning)):
        return []
    words, placed = analysis.wordlist, analysis.decisions.placed
    edits = (placed.get((word, WHOLE)) for word in words.id.tolist())
    moved = np.fromiter((edit is not None and edit.action in _MOVES for edit in edits), bool)
    found = followers(analysis.sets, moved, analysis.decided_by == Decider.USER)
    settled = analysis.decided_by != Decider.MACHINE
    settled[[row for each in found for row in each.words]] = True
    if meaning is None and analysis.confirmed.any() and not settled.all():
        found += revisions(analysis.sets, _refined(snapshot), settled)
    return [
        {
            "words": words.id[list(each.words)],
            "set": each.set,
            "leader": None if each.leader is None else words.id[each.leader],
        }
        for each in found
    ]


def held(snapshot: Snapshot) -> list[dict[str, object]]:
    """Nothing can be accepted in a report."""
    return []


def _refined(snapshot: Snapshot) -> CognateSets:
    """The session is not committed, so the stored sets stay as they are."""
    return snapshot.session().refine().sets
