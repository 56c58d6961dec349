"""How the page names the members of sets, and which tiers of sets a report holds."""

from cogsuite.review.tiers import Tier
from cogsuite.workflows.workbench.snapshot import Snapshot


def keys_of(tier: Tier) -> list[str]:
    """For each unit: its place if it is a morpheme, then a colon and its word's id."""
    named = zip(tier.places.tolist(), tier.analysis.wordlist.id[tier.owner].tolist(), strict=True)
    return [f"{place if tier.morphemes else ''}:{word}" for place, word in named]


def held_tiers(snapshot: Snapshot) -> list[dict[str, object]]:
    """The arguments under which a report holds the answer for all meanings at once."""
    tiers = [False, True] if snapshot.analysis.sets.morpheme_sets.any() else [False]
    return [{"morphemes": each} for each in tiers]
