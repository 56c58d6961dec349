"""Gather a session's sets, proto-forms, laws and innovations into an etymological dictionary."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cogsuite.edits.analysis import Decider
from cogsuite.innovations.search import Innovation
from cogsuite.laws.dictionary import Dictionary, Etymon
from cogsuite.reconstruction.units import whole_of
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.steps.comparison import tree_named
from cogsuite.workflows.steps.innovations import default_tree, subgrouping
from cogsuite.workflows.steps.laws import Laws, laws_of, proto_language
from cogsuite.workflows.steps.reconstruction import ProtoLanguage


def session_dictionary(
    session: Session,
    sets: str | None = None,
    ancestor: str | None = None,
    tree: str | None = None,
    aligned: bool = True,
) -> Dictionary:
    """Reconstruct, find the laws and the innovations, and gather them."""
    given = tree_named(session.store, tree) if tree else None
    laws = laws_of(proto_language(session, sets, ancestor))
    if len(laws.histories) < 3:
        return dictionary_of(laws, (), aligned)
    found = subgrouping(laws, given or default_tree(session, laws))
    return dictionary_of(laws, found.innovations, aligned)


def dictionary_of(
    laws: Laws, innovations: Sequence[Innovation] = (), aligned: bool = True
) -> Dictionary:
    """The entries are the sets that the laws are from: of whole words, or else of morphemes."""
    units, whole = laws.analysis, whole_of(laws.analysis)
    nothing = np.full(len(units.wordlist), None, object)
    rows = units.alignments.rows() if aligned else nothing
    words = replace(units.coded(False), morpheme_sets=nothing, alignment=rows)
    doubtful = int(((whole.decided_by == Decider.MACHINE) & ~whole.confirmed).sum())
    history = _etyma(laws.proto), laws.histories, innovations, laws.ancestor
    return Dictionary(words, *history, doubtful, None if units is whole else whole.coded(aligned))


def _etyma(proto: ProtoLanguage) -> dict[str, Etymon]:
    found, etyma = proto.reconstruction, {}
    for number, form in found.forms.items():
        label, by = proto.names.labels[number], proto.decided_by(number).value
        language = proto.later_language(number)
        confidence, written = (
            (None, proto.given.get(number)) if form.known else (form.confidence, None)
        )
        etyma[label] = Etymon(form.segments, by, confidence, written, language)
    return etyma
