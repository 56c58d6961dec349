"""What the machine may learn from: the sets that the source has coded or the user has confirmed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from cogsuite.edits.analysis import Decider
from cogsuite.edits.edit import Action
from cogsuite.wordlist.words import Wordlist

if TYPE_CHECKING:
    from cogsuite.workflows.sessions.session import Session


def settled_coding(session: "Session") -> Wordlist | None:
    """The words, coded with just what the source has coded or the user has confirmed."""
    made = session.proposals.stored_filling()
    analysis = session.layers(made, None).analysis(session.datasets)
    sets, words = analysis.sets, session.whole
    settled = words.cognate_set.astype(bool) | analysis.confirmed
    known = set(sets.labels[settled])
    settled |= (analysis.decided_by == Decider.USER) & [own in known for own in sets.labels]
    if not settled.any():
        return None
    parted = words.morpheme_sets.astype(bool) | analysis.confirmed
    labels = np.where(settled, sets.labels, np.array(None))
    parts = np.where(parted, sets.morpheme_sets, np.array(None))
    coded = replace(words, cognate_set=labels, morpheme_sets=parts)
    selected = coded.select(session.languages, session.exclude)
    return selected if selected.cognate_set.any() else coded


def confirmations(session: "Session") -> list[int]:
    """The numbers of the edits that confirm a set, or reopen one."""
    return [edit.number for edit in session.log if edit.action in (Action.CONFIRM, Action.REOPEN)]


def learned_from(numbers: list[int]) -> dict[str, int | None]:
    """What the options of a clustering say of the confirmations that it has learned from."""
    return {"confirmations": len(numbers) or None, "last_confirmation": max(numbers, default=None)}


def has_learned_from(options: Mapping[str, Any], numbers: list[int]) -> bool:
    return all(options.get(name) == value for name, value in learned_from(numbers).items())
