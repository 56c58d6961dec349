"""The alignments of one meaning's sets, or of all."""

from cogsuite.workflows.workbench.members import held_tiers, keys_of
from cogsuite.workflows.workbench.snapshot import Snapshot

held = held_tiers


def answer(snapshot: Snapshot, morphemes: bool, meaning: str | None = None) -> dict[str, str]:
    """Each row that has a gap, under its member's key."""
    if not (tier := snapshot.tier(meaning, morphemes)):
        return {}
    rows = zip(keys_of(tier), tier.aligned.rows(), tier.aligned.wordlist.segments, strict=True)
    return {key: row for key, row, segments in rows if row and row != segments}
