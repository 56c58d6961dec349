"""The second opinion on the sets that are on show: the source's, or the machine's unaided one."""

import numpy as np

from cogsuite.arrays import Floats, Texts, texts
from cogsuite.cognates.sets import CognateSets, SetSource
from cogsuite.edits.analysis import Decider
from cogsuite.review.doubts import disagreements
from cogsuite.review.tiers import Tier
from cogsuite.workflows.workbench.snapshot import Snapshot


def other_opinion(snapshot: Snapshot) -> Decider:
    """Whose sets those on show are compared with."""
    return Decider.MACHINE if snapshot.analysis.sets.source == SetSource.EXPERT else Decider.SOURCE


def disputed(snapshot: Snapshot, tier: Tier) -> dict[int, str | None]:
    """The units that the other opinion puts elsewhere and the user has not placed, with where."""
    other = tier.coded
    if not other.any() or len(snapshot.wordlist.languages) < 2:
        return {}
    if other_opinion(snapshot) == Decider.MACHINE:
        blind = _blindly(snapshot, tier, "morpheme_sets" if tier.morphemes else "labels")
        other = np.where(other.astype(bool), tier.spread(blind), other)
    return disagreements(tier.sets, np.where(tier.placed, np.array(None), other))


def blind_confidence(snapshot: Snapshot, tier: Tier) -> Floats:
    """How sure the machine is of each unit's word, when it is not shown the source's coding."""
    return _blindly(snapshot, tier, "confidence").astype(float)[tier.owner]


def _blindly(snapshot: Snapshot, tier: Tier, column: str) -> Texts:
    """A column of the machine's own sets, with an item for each word of the tier."""
    blind = snapshot.lasting("blind", lambda: _blind_sets(snapshot))
    own, places = getattr(blind, column), blind.wordlist.places
    ids = tier.analysis.wordlist.id.tolist()
    return texts(own[places[word]] if word in places else None for word in ids)


def _blind_sets(snapshot: Snapshot) -> CognateSets:
    if snapshot.results and snapshot.results.inferred:
        return snapshot.results.inferred.sets
    with snapshot.session() as session:
        if not session.clustering("inferred", compute=False):
            snapshot.adapted()  # This is the slow part, and must not be done twice at once.
        return session.analysis("inferred").sets
