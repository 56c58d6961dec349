"""The regular correspondences of some languages, with every example and exception."""

import numpy as np

from cogsuite.arrays import Ints
from cogsuite.correspondences.correspondence import Correspondence
from cogsuite.correspondences.pairs import PairTable
from cogsuite.correspondences.rivals import find_conditions
from cogsuite.correspondences.search import find_correspondences
from cogsuite.correspondences.witnesses import NO_WORD
from cogsuite.workflows.workbench.snapshot import Snapshot
from cogsuite.workflows.workbench.views.neighbours import offered


def answer(snapshot: Snapshot, languages: list[str]) -> dict[str, object]:
    """Examples and exceptions are places in "sets", which has each set's words once."""
    sets: dict[tuple[int, ...], int] = {}

    def places(rows: Ints) -> list[int]:
        return [sets.setdefault(words, len(sets)) for words in map(tuple, rows.tolist())]

    regular = _found(snapshot, languages)
    found = [
        {
            "sounds": each.sounds,
            "counts": each.counts,
            "expected": round(each.expected, 1),
            "strength": round(each.strength, 1),
            "examples": places(each.examples),
            "exceptions": places(each.exceptions),
        }
        for each in regular
    ]
    # A report holds hundreds of pairs, which would take too long to search.
    if snapshot.live:
        conditions = find_conditions(snapshot.analysis.inherited, languages, regular)
        for row, why in zip(found, conditions, strict=True):
            row["condition"] = str(why)
            row["rivals"] = "; ".join(str(regular[rival]) for rival in why.rivals)
    words = [snapshot.refer([row for row in rows if row != NO_WORD]) for rows in sets]
    return {"found": found, "sets": words}


def held(snapshot: Snapshot) -> list[dict[str, object]]:
    names = snapshot.wordlist.languages
    return [{"languages": [names[a], names[b]]} for a, b in np.argwhere(np.triu(offered(snapshot)))]


def _found(snapshot: Snapshot, languages: list[str]) -> list[Correspondence]:
    aligned = snapshot.analysis.inherited
    if snapshot.live:
        return find_correspondences(aligned, languages)
    table = snapshot.kept("pairs", lambda: PairTable.count(aligned, np.triu(offered(snapshot))))
    return table.between(*map(snapshot.wordlist.language_place, languages))
