"""Reconstruct the ancestor of a session's languages, following the user's decisions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cogsuite.arrays import texts
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.edits.analysis import Analysis, Decider
from cogsuite.edits.edit import Action
from cogsuite.io.tables import Table
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.reconstruction.ancestors import DEFAULT_RECONSTRUCTOR, Reconstruction, reconstruct
from cogsuite.reconstruction.citations import typed_form
from cogsuite.reconstruction.forms import InferredForm
from cogsuite.reconstruction.patterns import PatternSound
from cogsuite.reconstruction.tables import SetNames, forms_table
from cogsuite.reconstruction.units import unit_of
from cogsuite.wordlist.names import matches
from cogsuite.wordlist.words import Wordlist
from cogsuite.workflows.sessions.session import Session


@dataclass(frozen=True)
class ProtoLanguage:
    """The common ancestor of `languages`, or of all, with the list of its `ancestor` if known.

    The proto-forms and patterns of the user and the source are those of the whole family, so a
    subgroup does not get them. The `analysis` may be one of morphemes, as `units_of` gives it.
    `aligned` saves aligning the inherited words, if they are at hand. With `list_first`, only the
    user's proto-forms overrule a word of the ancestor's list, and not the source's, and one
    daughter is enough.
    """

    analysis: Analysis
    languages: Sequence[str] = ()
    ancestor: str | None = None
    method: Method | str = DEFAULT_RECONSTRUCTOR
    aligned: SetAlignments | None = None
    list_first: bool = False

    @property
    def is_possible(self) -> bool:
        return len(self.daughters) > 1

    @cached_property
    def names(self) -> SetNames:
        return SetNames.of(self._aligned, self.analysis.sets.labels)

    @cached_property
    def daughters(self) -> list[str]:
        words = self.analysis.wordlist
        named = map(words.language_named, self.languages or words.languages)
        return [name for name in named if not self._is_ancestor(name)]

    @cached_property
    def is_subgroup(self) -> bool:
        words = self.analysis.wordlist
        rest = {*words.languages, *words.left_out} - set(self.daughters)
        return bool(self.languages) and not all(map(self._is_ancestor, rest))

    @cached_property
    def known_list(self) -> str | None:
        """The list that is learned from: the named one, or else the only one that is marked."""
        words = self.analysis.wordlist
        if self.ancestor:
            return words.language_named(self.ancestor)
        within = map(words.language_named, self.languages) if self.is_subgroup else words.languages
        marked = [name for name in within if words.metadata.language(name).ancestor]
        return marked[0] if len(marked) == 1 else None

    @cached_property
    def given(self) -> dict[int, str]:
        """The proto-forms of the user and the source as they wrote them, by set number."""
        aligned, written = self._aligned, self._all_given
        if not self.list_first:
            return written
        listed = set(aligned.sets[aligned.wordlist.language_names == self.known_list].tolist())
        return {n: form for n, form in written.items() if n not in listed or self._is_users(n)}

    @cached_property
    def by_list(self) -> "ProtoLanguage":
        """The same proto-language, with its ancestor's list put before the source's proto-forms."""
        other = replace(self, list_first=True)
        return self if self.is_possible and other.given == self.given else other

    @cached_property
    def later(self) -> set[int]:
        """The sets whose proto-forms the source gives for some other language than the oldest.

        That is the one whose sets hold the most words.
        """
        details, labels, sizes = self.analysis.details, self.names.labels, self._sizes
        sources = (n for n in self._all_given if not self._is_users(n))
        ages = {n: details[labels[n]].proto_language for n in sources}
        words: Counter[str] = Counter()
        for number, age in ages.items():
            words[age or ""] += sizes[number] if age else 0
        oldest = max(words, key=words.__getitem__, default=None)
        return {n for n, age in ages.items() if age and age != oldest and n in self.given}

    @cached_property
    def reconstruction(self) -> Reconstruction:
        return self.of_sets(None)

    def of_sets(self, numbers: Sequence[int] | None) -> Reconstruction:
        """The proto-forms of just some sets, which is quick, or else of all."""
        analysis = self.analysis
        sounds = {} if self.is_subgroup else analysis.decisions.proto_sounds
        typed = (PatternSound.parse(*each) for each in sounds.items() if each[1])
        patterns = [found for own in typed if (found := _as_selected(own, analysis.wordlist))]
        # With no daughter, the core would take all languages, and not explain what is wrong.
        languages = self.daughters or analysis.wordlist.languages[:1]
        known = self.known_list, self.given, patterns
        return reconstruct(
            self._aligned, languages, *known, self.method, numbers, self.later, self.list_first
        )

    def decided_by(self, number: int, form: InferredForm | None = None) -> Decider:
        """Whose the proto-form of a set is. A word of the ancestor's list is the source's."""
        if not (form or self.reconstruction.forms[number]).known:
            return Decider.MACHINE
        return Decider.USER if number in self.given and self._is_users(number) else Decider.SOURCE

    def later_language(self, number: int) -> str | None:
        """The language that a set's proto-form is given for, unless that is the oldest."""
        later = number in self.reconstruction.later
        return self.analysis.details[self.names.labels[number]].proto_language if later else None

    def written(self, number: int, form: InferredForm) -> str:
        """A set's proto-form as it was given, or else as one would type it, without its star."""
        given = form.known and self.given.get(number)
        notation = self.analysis.wordlist.notation
        return given.replace("*", "", 1) if given else typed_form(form.segments, notation)

    def table(self) -> Table:
        """A row for each set, meaning by meaning, as named columns."""
        found = self.reconstruction
        numbers = self.names.in_order(found.forms)
        forms = [found.forms[number] for number in numbers]
        words = np.bincount(found.aligned.sets + 1)[np.array(numbers, int) + 1]
        return {
            **self.names.table(numbers),
            "unit": np.full(len(forms), unit_of(self.analysis), object),
            **forms_table(forms),
            "decided_by": texts(self.decided_by(number).value for number in numbers),
            "words": words,
            "alignment": texts(" ".join(c.replace(" ", ".") for c in f.cells) for f in forms),
        }

    def keep(self, session: Session) -> Table:
        """Have the session store the table. Returns it with the `later_language` of any form."""
        table, method = self.table(), find("reconstructor", self.method)
        options = {"ancestor": self.known_list, "by": unit_of(self.analysis)}
        session.keep_table("reconstruction", table, options, [method], self.analysis)
        if not self.reconstruction.later:
            return table
        numbers = self.names.in_order(self.reconstruction.forms)
        return {**table, "later_language": texts(self.later_language(n) or "" for n in numbers)}

    @property
    def _aligned(self) -> SetAlignments:
        return self.aligned or self.analysis.inherited

    @cached_property
    def _all_given(self) -> dict[int, str]:
        details = {} if self.is_subgroup else self.analysis.details
        labels = self.names.labels.items()
        return {
            n: form for n, own in labels if own in details and (form := details[own].proto_form)
        }

    @cached_property
    def _sizes(self) -> list[int]:
        return list(np.bincount(self._aligned.sets + 1)[1:].tolist())

    def _is_users(self, number: int) -> bool:
        return (self.names.labels[number], Action.PROTO_FORM) in self.analysis.decisions.remarks

    def _is_ancestor(self, name: str) -> bool:
        words = self.analysis.wordlist
        named = self.ancestor and words.language_named(self.ancestor)
        return name == named or words.metadata.language(name).ancestor


def proto_forms(
    analysis: Analysis, languages: Sequence[str] = (), ancestor: str | None = None
) -> Reconstruction:
    """Reconstruct from inherited words, with the known forms and patterns of the analysis.

    >>> proto_forms(session.analysis()).inventory()
    """
    return ProtoLanguage(analysis, languages, ancestor).reconstruction


def select_with_ancestor(session: Session, ancestor: str | None) -> list[str]:
    """Add the ancestor's list to any selected languages. Returns those that were selected."""
    named = list(session.languages)
    if ancestor and named:
        session.select([*named, ancestor], session.exclude)
    return [name for name in named if name not in session.exclude]


def _as_selected(own: PatternSound, words: Wordlist) -> PatternSound | None:
    """Return a pattern for the selected languages, any of which may have been renamed since.

    If they lack one of its sounds there is none, as t : t : k says nothing of t : t.
    """
    known = (*words.languages, *words.left_out)
    found = ((matches(name, known, words.aliases), s) for name, s in own.pattern.items())
    pattern = {names[0]: s for names, s in found if len(names) == 1 and names[0] in words.languages}
    whole = set(pattern.values()) == set(own.pattern.values())
    return own._replace(pattern=pattern) if whole else None
