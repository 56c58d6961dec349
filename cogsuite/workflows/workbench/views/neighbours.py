"""The languages that each language is offered for comparison with, the nearest first."""

import numpy as np

from cogsuite.arrays import Flags
from cogsuite.review.neighbours import nearest_pairs
from cogsuite.workflows.workbench.snapshot import Snapshot

# All pairs of 35 languages. Their correspondences, with every example, take a few megabytes.
MOST_LANGUAGE_PAIRS = 600


def answer(snapshot: Snapshot) -> dict[str, object]:
    return {"nearest": _nearest(snapshot), "first": first_pair(snapshot)[0]}


def first_pair(snapshot: Snapshot) -> list[str]:
    """The languages that are compared at first: the best attested one, and its nearest."""
    words = snapshot.wordlist
    first = words.languages[(words.coverage > 0).sum(axis=1).argmax()]
    return [first, *_nearest(snapshot)[first][:1]]


def _nearest(snapshot: Snapshot) -> dict[str, list[str]]:
    names, pairs = snapshot.wordlist.languages, offered(snapshot)
    ranked = np.argsort(snapshot.rough_distances, stable=True)
    return {
        name: [names[other] for other in order[own[order]]]
        for name, order, own in zip(names, ranked, pairs, strict=True)
    }


def offered(snapshot: Snapshot) -> Flags:
    return nearest_pairs(snapshot.rough_distances, MOST_LANGUAGE_PAIRS)
