"""The members on which the machine and the source differ, with where the other would put each."""

from cogsuite.workflows.workbench.members import held_tiers, keys_of
from cogsuite.workflows.workbench.opinions import disputed, other_opinion
from cogsuite.workflows.workbench.snapshot import Snapshot

held = held_tiers


def answer(snapshot: Snapshot, morphemes: bool, meaning: str | None = None) -> dict[str, object]:
    differs = {}
    if (tier := snapshot.tier(meaning, morphemes)) and (found := disputed(snapshot, tier)):
        keys = keys_of(tier)
        differs = {keys[unit]: label for unit, label in found.items()}
    return {"differs": differs, "other": other_opinion(snapshot)}
