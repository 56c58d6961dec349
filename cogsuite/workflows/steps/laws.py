"""The sound laws of an analysis, from its ancestor's list or from its reconstruction."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cogsuite.arrays import texts
from cogsuite.edits.analysis import Analysis, Decider
from cogsuite.edits.edit import Action
from cogsuite.errors import CogError, counted
from cogsuite.laws.history import History
from cogsuite.laws.search import DEFAULT_LAW_FINDER, find_laws
from cogsuite.laws.tables import DerivationRow, LawRow, derivation_rows, law_rows
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.reconstruction.units import Unit, unit_of, units_of
from cogsuite.workflows.sessions.session import Session
from cogsuite.workflows.steps.reconstruction import ProtoLanguage, select_with_ancestor
from cogsuite_store.laws import save_laws

# With so many of the ancestor's own words, the laws need none of the machine's proto-forms.
ENOUGH_KNOWN = 50


@dataclass(frozen=True)
class Laws:
    """The `histories` of some languages, which start from a `proto`-language.

    `inferred` says whether any of the proto-forms that they start from are the machine's.
    """

    proto: ProtoLanguage
    histories: Sequence[History]
    inferred: bool
    method: Method

    @property
    def analysis(self) -> Analysis:
        return self.proto.analysis

    @property
    def ancestor(self) -> str | None:
        """The list that has the ancestor's words, if there is one."""
        return self.proto.known_list

    @property
    def methods(self) -> list[Method]:
        """The law finder, after the reconstructor if that had a part."""
        return [*[find("reconstructor", self.proto.method)] * self.inferred, self.method]

    @property
    def basis(self) -> str:
        """What the laws start from, as the end of a sentence."""
        if not self.inferred:
            return f"the words of {self.ancestor}" if self.ancestor else "the given proto-forms"
        learned = f", as learned from {self.ancestor}" if self.ancestor else ""
        languages = counted(len(self.proto.daughters), "language")
        given = ", beside those that were given" * bool(self.proto.given)
        return f"the machine's proto-forms for {languages}{learned}{given}"


def laws_of(
    proto: ProtoLanguage, targets: Sequence[str] = (), method: Method | str = DEFAULT_LAW_FINDER
) -> Laws:
    """Find the laws from a proto-language to each of `targets`, or to all its daughters."""
    analysis, ancestor, daughters = proto.analysis, proto.known_list, proto.daughters
    words, decisions, method = analysis.wordlist, analysis.decisions, find("law finder", method)
    if not daughters or not (ancestor or daughters[1:]):
        raise CogError(
            f"sound laws need two languages, or an ancestor and a daughter, but {words.name} has "
            "only one as selected. Add some, or select more."
        )
    # One daughter gives the machine nothing to compare, so a list of any length has to do.
    enough = not proto.is_possible or (words.language_names == ancestor).sum() >= ENOUGH_KNOWN
    proto = proto.by_list if enough else proto
    edited = decisions.proto_sounds or any(a == Action.PROTO_FORM for _, a in decisions.remarks)
    settled = np.flatnonzero(np.isin(words.id, [word for word, _ in decisions.aligned])).tolist()
    if ancestor and enough and (proto.is_subgroup or not edited):
        histories = find_laws(analysis.inherited, ancestor, targets or daughters, method, settled)
        return Laws(proto, histories, False, method)
    found = proto.reconstruction
    if enough:
        # The source's own proto-forms may be far older than the list, as roots are.
        sources = {
            n for n in proto.given if n in found.forms and proto.decided_by(n) != Decider.USER
        }
        forms = {n: form for n, form in found.forms.items() if form.known and n not in sources}
        found = replace(found, forms=forms)
    inferred = not all(form.known for form in found.forms.values())
    return Laws(proto, find_laws(found, None, targets, method, settled), inferred, method)


def proto_language(
    session: Session, sets: str | None = None, ancestor: str | None = None, unit: Unit | None = None
) -> ProtoLanguage:
    """The list that is named or marked as the ancestor, or else that of the selected languages.

    A list that is named or selected together with some languages is the ancestor of that subgroup.
    """
    whole = session.whole
    marked = [name for name in whole.languages if whole.metadata.language(name).ancestor]
    of_all = False
    if not ancestor and len(marked) == 1 and marked[0] not in session.exclude:
        ancestor, of_all = marked[0], marked[0] not in session.languages
    selected = select_with_ancestor(session, ancestor)
    # One language alone is a target, as in `cog laws`, and no subgroup.
    of_all |= bool(ancestor) and len(selected) == 1
    return ProtoLanguage(
        units_of(session.analysis(sets), unit), () if of_all else selected, ancestor
    )


def session_laws(
    session: Session,
    sets: str | None = None,
    ancestor: str | None = None,
    targets: Sequence[str] = (),
    method: Method | str = DEFAULT_LAW_FINDER,
    unit: Unit | None = None,
) -> Laws:
    """Find the laws of a session's languages, and have the session keep them.

    One language alone has no common ancestor, so its laws are those from the whole family's.
    """
    if len(session.wordlist.languages) == 1 and session.languages:
        targets = targets or session.wordlist.languages
        session.select((), session.exclude)
    laws = laws_of(proto_language(session, sets, ancestor, unit), targets, method)
    keep_laws(session, laws)
    return laws


def keep_laws(session: Session, laws: Laws) -> None:
    words = laws.analysis.wordlist
    rules = as_columns(LawRow._fields[:-2], law_rows(laws.histories, words, 0))
    derived = as_columns(DerivationRow._fields, derivation_rows(laws.histories, words))
    how = {
        "ancestor": laws.ancestor,
        "by": unit_of(laws.analysis),
        "targets": [history.language for history in laws.histories],
        "proto_forms": "machine" if laws.inferred else "given",
    }
    provenance = session.provenance(how, methods=laws.methods, analysis=laws.analysis)
    session.keep(save_laws, rules, derived, provenance)


def as_columns(names: Sequence[str], rows: Iterable[Sequence[Any]]) -> Mapping[str, np.ndarray]:
    """The first fields of some rows, as the named columns that the store takes."""
    columns = list(zip(*rows, strict=True)) or [()] * len(names)
    return {
        name: np.array(cells) if cells and not isinstance(cells[0], str) else texts(cells)
        for name, cells in zip(names, columns, strict=False)
    }
