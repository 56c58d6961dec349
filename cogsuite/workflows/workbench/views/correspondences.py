"""The regular correspondences of some languages, with every example and exception."""

import itertools

import numpy as np

from cogsuite.arrays import Ints, offsets_of
from cogsuite.correspondences.correspondence import Correspondence
from cogsuite.correspondences.pairs import PairTable
from cogsuite.correspondences.rivals import find_conditions
from cogsuite.correspondences.search import find_correspondences
from cogsuite.correspondences.witnesses import NO_WORD
from cogsuite.workflows.workbench.snapshot import Snapshot
from cogsuite.workflows.workbench.views.neighbours import offered


def answer(snapshot: Snapshot, languages: list[str]) -> dict[str, object]:
    """Examples and exceptions are places in "sets", which has each set's words once."""
    regular = _found(snapshot, languages)
    cited = [rows for each in regular for rows in (each.examples, each.exceptions)]
    sets, places = _numbered(cited, len(languages))
    found = [
        {
            "sounds": each.sounds,
            "counts": each.counts,
            "expected": round(each.expected, 1),
            "strength": round(each.strength, 1),
            "examples": examples,
            "exceptions": exceptions,
        }
        for each, examples, exceptions in zip(regular, places[::2], places[1::2], strict=True)
    ]
    # A report holds hundreds of pairs, which would take too long to search.
    if snapshot.live:
        conditions = find_conditions(snapshot.analysis.inherited, languages, regular)
        for row, why in zip(found, conditions, strict=True):
            row["condition"] = str(why)
            row["rivals"] = "; ".join(str(regular[rival]) for rival in why.rivals)
    words = sets.tolist()
    if snapshot.live:
        words = [snapshot.refer(row for row in rows if row != NO_WORD) for rows in words]
    return {"found": found, "sets": words}


def held(snapshot: Snapshot) -> list[dict[str, object]]:
    names = snapshot.wordlist.languages
    return [{"languages": [names[a], names[b]]} for a, b in np.argwhere(np.triu(offered(snapshot)))]


def _numbered(tables: list[Ints], width: int) -> tuple[Ints, list[list[int]]]:
    """The distinct rows of some tables, and the places of each table's rows among them."""
    rows = np.concatenate([np.empty((0, width), int), *tables])
    order = np.lexsort(rows.T[::-1])
    new = np.diff(rows[order], axis=0, prepend=NO_WORD - 1).any(axis=1)
    places = np.empty(len(rows), int)
    places[order] = np.cumsum(new) - 1
    flat, bounds = places.tolist(), offsets_of(np.array(list(map(len, tables)), int)).tolist()
    return rows[order[new]], [flat[start:end] for start, end in itertools.pairwise(bounds)]


def _found(snapshot: Snapshot, languages: list[str]) -> list[Correspondence]:
    aligned = snapshot.analysis.inherited
    if snapshot.live:
        return find_correspondences(aligned, languages)
    table = snapshot.kept("pairs", lambda: PairTable.count(aligned, np.triu(offered(snapshot))))
    return table.between(*map(snapshot.wordlist.language_place, languages))
