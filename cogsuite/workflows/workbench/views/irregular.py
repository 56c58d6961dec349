"""The irregular cells of one meaning's alignments, or of all, by their member's key."""

from typing import Any

from cogsuite.workflows.workbench.members import held_tiers, keys_of
from cogsuite.workflows.workbench.snapshot import Snapshot

held = held_tiers


def answer(
    snapshot: Snapshot, morphemes: bool, meaning: str | None = None
) -> dict[str, dict[str, Any]]:
    irregular: dict[str, dict[str, Any]] = {}
    if (tier := snapshot.tier(meaning, morphemes)) and (aligned := tier.inherited).aligned.any():
        keys, rows, languages = keys_of(tier), aligned.rows(), aligned.wordlist.language_names
        for cell in snapshot.regularities.irregular(aligned):
            own = irregular.setdefault(keys[cell.word], {"row": rows[cell.word], "cells": []})
            about = {"column": cell.column, "expected": cell.expected, "count": cell.count}
            own["cells"].append(about | {"language": languages[cell.witness], "sound": cell.sound})
    return irregular
