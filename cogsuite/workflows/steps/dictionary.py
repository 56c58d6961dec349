"""Gather a session's sets, proto-forms, laws and innovations into an etymological dictionary."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cogsuite.edits.analysis import Decider
from cogsuite.innovations.search import Innovation
from cogsuite.laws.dictionary import Dictionary, Etymon
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.steps.comparison import tree_named
from cogsuite.workflows.steps.innovations import default_tree, subgrouping
from cogsuite.workflows.steps.laws import Laws, laws_of, proto_language
from cogsuite.workflows.steps.reconstruction import ProtoLanguage


def session_dictionary(
    session: Session, sets: str | None = None, ancestor: str | None = None, tree: str | None = None
) -> Dictionary:
    """Reconstruct, find the laws and the innovations, and gather them."""
    given = tree_named(session.store, tree) if tree else None
    laws = laws_of(proto_language(session, sets, ancestor))
    if len(laws.histories) < 3:
        return dictionary_of(laws)
    return dictionary_of(laws, subgrouping(laws, given or default_tree(session, laws)).innovations)


def dictionary_of(laws: Laws, innovations: Sequence[Innovation] = ()) -> Dictionary:
    """The entries are sets of whole words."""
    analysis = laws.analysis
    nothing = np.full(len(analysis.wordlist), None, object)
    words = replace(
        analysis.coded(False), morpheme_sets=nothing, alignment=analysis.alignments.rows()
    )
    doubtful = int(((analysis.decided_by == Decider.MACHINE) & ~analysis.confirmed).sum())
    etyma = _etyma(laws.proto)
    return Dictionary(words, etyma, laws.histories, innovations, laws.ancestor, doubtful)


def _etyma(proto: ProtoLanguage) -> dict[str, Etymon]:
    return {
        proto.names.labels[number]: Etymon(
            form.segments, proto.decided_by(number).value, None if form.known else form.confidence
        )
        for number, form in proto.reconstruction.forms.items()
    }
