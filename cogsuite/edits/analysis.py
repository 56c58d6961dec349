"""What the user sees: their edits, over the source's coding, over the machine's proposals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from cogsuite.arrays import Flags, Ints, Texts, among, texts
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.cognates.proposal import Proposal
from cogsuite.cognates.sets import CognateSets, SetSource
from cogsuite.edits import alignments
from cogsuite.edits.edit import Action, Edit, names_after
from cogsuite.edits.exports.marks import decision_marks
from cogsuite.edits.sets import EditedSets, Part
from cogsuite.edits.words import EditedWords, edit_words
from cogsuite.errors import require_type
from cogsuite.wordlist.identity import WordKey, match_words
from cogsuite.wordlist.metadata import Metadata, SetDetails, with_gaps_filled
from cogsuite.wordlist.spans import NO_SET
from cogsuite.wordlist.words import Wordlist


class Decider(StrEnum):
    MACHINE = "machine"
    SOURCE = "source"
    USER = "user"


@dataclass(frozen=True, eq=False)
class Decisions:
    """The edits in force, by what they decide.

    - `words` has the last edit to each word's form, boundaries, loan, note or names.
    - `placed` and `aligned` have the edits that chose a set and a row of its alignment.
    - `remarks` has the proto-forms and notes, by a set's id and their action, and `absorbed` leads
      from the id of a set that was merged to the one that it is part of. Morphemes have their own.
    - `proto_sounds` has the proto-sound that the user gave to each pattern.
    - `languages` has the last edit to each language's details.
    - `placed_words` and `confirmed_words` have the ids of the whole words among those parts.
    - `reshaped` has the ids of the words that were given another form or other segments.
    """

    words: Mapping[str, Edit] = field(default_factory=dict)
    placed: Mapping[Part, Edit] = field(default_factory=dict)
    aligned: Mapping[Part, tuple[str, Edit]] = field(default_factory=dict)
    confirmed: frozenset[Part] = frozenset()
    remarks: Mapping[tuple[str, Action], Edit] = field(default_factory=dict)
    morpheme_remarks: Mapping[tuple[str, Action], Edit] = field(default_factory=dict)
    absorbed: Mapping[str, str] = field(default_factory=dict)
    morphemes_absorbed: Mapping[str, str] = field(default_factory=dict)
    proto_sounds: Mapping[str, str] = field(default_factory=dict)
    languages: Mapping[str, Edit] = field(default_factory=dict)
    placed_words: frozenset[str] = frozenset()
    confirmed_words: frozenset[str] = frozenset()
    reshaped: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class Analysis:
    """Words in their cognate `sets`, with alignments and proto-forms, and who decided what.

    It never changes: an edit gives a new one. `sets.wordlist` still has the source's coding.
    Arrays have an item for each word. A `view` of "expert" leaves out the machine's proposals,
    and one of "inferred" the source's coding.

    >>> analysis = session.analysis()
    >>> analysis.sets.labels[analysis.decided_by == "machine"]
    """

    sets: CognateSets
    decisions: Decisions = field(default_factory=Decisions)
    view: str | None = None

    @classmethod
    def of(cls, words: EditedWords, edited: EditedSets) -> "Analysis":
        sets = edited.result()
        marked = words.changed_by(Action.LOAN, Action.INHERITED)
        places = edited.base.wordlist.places
        sets.corrected[[places[word] for word in marked if word in places]] = True
        sounds = (e.with_names(*names_after(e, words.renamings)) for e in edited.proto_sounds)
        decisions = Decisions(
            words.latest,
            edited.placed.copy(),
            edited.aligned.copy(),
            frozenset(edited.confirmed),
            edited.remarks(whole=True),
            edited.remarks(whole=False),
            edited.absorbed(whole=True),
            edited.absorbed(whole=False),
            {edit.values[0]: edit.values[1] for edit in sounds},
            words.described,
            frozenset(edited.placed_words),
            frozenset(edited.confirmed_words),
            words.changed_by(Action.FORM, Action.SEGMENTS),
        )
        sets = sets.take(~words.removed[1]) if words.removed else sets
        return cls(replace(sets, wordlist=words.wordlist, loan=words.wordlist.loan), decisions)

    def __repr__(self) -> str:
        return f"<Analysis of {len(self.sets.wordlist):,} words>"

    @cached_property
    def wordlist(self) -> Wordlist:
        """The words, with any boundaries that the machine has found."""
        words, found = self.sets.wordlist, self.sets.morphemes
        return words if found is None else words.revised(segments=found)

    @cached_property
    def decided_by(self) -> Texts:
        """Who put each word in its set: "user", "source" or "machine". None if it is in none."""
        whose = np.where(self.sets.labels.astype(bool), Decider.MACHINE.value, np.array(None))
        if self.sets.source == SetSource.EXPERT:
            whose[self.sets.wordlist.cognate_set.astype(bool)] = Decider.SOURCE.value
        whose[among(self.sets.wordlist.id, self.decisions.placed_words)] = Decider.USER.value
        return whose

    @cached_property
    def confirmed(self) -> Flags:
        """The words whose set the user has confirmed."""
        return among(self.sets.wordlist.id, self.decisions.confirmed_words)

    @cached_property
    def details(self) -> dict[str, SetDetails]:
        """The proto-form and note of each set that has any, from the user or else the source."""
        made = self.decisions
        return _details(self._said_by_source.sets, made.absorbed, made.remarks)

    @cached_property
    def morpheme_details(self) -> dict[str, SetDetails]:
        """The proto-form and note of each set of morphemes. Their ids are a series of their own."""
        made, source = self.decisions, self._said_by_source.morpheme_sets
        return _details(source, made.morphemes_absorbed, made.morpheme_remarks)

    @property
    def _said_by_source(self) -> Metadata:
        return self.sets.wordlist.metadata if self.sets.source == SetSource.EXPERT else Metadata()

    @cached_property
    def alignments(self) -> SetAlignments:
        """Whole words, aligned in their sets. The user's and the source's rows are kept."""
        return alignments.of_words(self)

    @cached_property
    def morpheme_alignments(self) -> tuple[SetAlignments, Ints]:
        """Morphemes, aligned in their sets, and the row of the word that each is from."""
        return alignments.of_morphemes(self)

    @cached_property
    def inherited(self) -> SetAlignments:
        """The alignments as evidence of descent: no loans, and the words without their affixes."""
        return alignments.of_stems(self.alignments).without(self.sets.loan)

    @cached_property
    def rows(self) -> Texts:
        """Each word's alignment as EDICTOR has it: by morpheme set, where the word has those."""
        return alignments.joined_rows(self)

    def around(self, rows: Ints | Flags) -> Flags:
        """Flag some words, and all that share a set with them or with one of their morphemes."""
        sets = self.sets
        near = among(sets.labels, set(sets.labels[rows]) - {None})
        if parts := set(" ".join(filter(None, sets.morpheme_sets[rows])).split()) - {NO_SET}:
            near |= [not parts.isdisjoint((own or "").split()) for own in sets.morpheme_sets]
        near[rows] = True
        return near

    def take(self, rows: Ints | Flags) -> "Analysis":
        """Return the analysis of some of the words. `take(around(rows))` is quick to align."""
        return replace(self, sets=self.sets.take(rows))

    def coded(self, aligned: bool = True) -> Wordlist:
        """Return the words with this analysis in place of their own coding, ready to be written."""
        words = self.sets.coded(alignments.for_export(self) if aligned else None)
        metadata = replace(words.metadata, sets=self.details, morpheme_sets=self.morpheme_details)
        return replace(words, metadata=metadata, marks=decision_marks(self))

    def table(self) -> dict[str, np.ndarray]:
        """Return a row for each word, as named columns that `pandas.DataFrame` takes."""
        words, sets = self.wordlist, self.sets
        details = map(self.details.get, sets.labels.tolist())
        return {
            "word_id": words.id,
            "language": words.language_names,
            "meaning": words.meaning_names,
            "form": words.form,
            "segments": words.segments,
            "cognate_set": sets.labels,
            "morpheme_sets": sets.morpheme_sets,
            "morpheme_roles": words.morpheme_roles,
            "decided_by": self.decided_by,
            "confirmed": self.confirmed,
            "confidence": sets.confidence,
            "loan": sets.loan,
            "donor": words.donor,
            "note": words.comment,
            "proto_form": texts(own.proto_form if own else None for own in details),
        }


def _details(
    source: Mapping[str, SetDetails],
    absorbed: Mapping[str, str],
    remarks: Mapping[tuple[str, Action], Edit],
) -> dict[str, SetDetails]:
    """Lay the user's details of sets over the source's, which an absorbed set brings along."""
    details = dict(source)
    for old, new in absorbed.items():
        if old in source:
            details[new] = with_gaps_filled(details.get(new, SetDetails()), source[old])
    for (label, action), edit in remarks.items():
        name = "proto_form" if action == Action.PROTO_FORM else "note"
        details[label] = replace(details.get(label, SetDetails()), **{name: edit.values[0] or None})
    return details


def apply_edits(sets: CognateSets, edits: Sequence[Edit]) -> Analysis:
    """Replay edits on some cognate sets, with no store. Only the edited words move.

    >>> apply_edits(cluster(words), [Edit.of(words, "English:egg", "loan")]).table()
    """
    require_type(sets, CognateSets)
    source = replace(sets.wordlist, loan=sets.loan)
    edits = found_again([replace(e, number=e.number or n) for n, e in enumerate(edits, 1)], source)
    words = edit_words(source, edits)
    base = replace(
        Proposal.of(sets).sets_for(words.with_removed, words.segmented), source=sets.source
    )
    edited = EditedSets(base, words.id_of)
    for edit in edits:
        edited.apply(edit)
    return Analysis.of(words, edited)


def apply_corrections(sets: CognateSets, corrections: Sequence[Edit]) -> CognateSets:
    """Apply the user's edits to some cognate sets, and return the sets that result.

    `apply_edits` does the same, and also gives the alignments, proto-forms and who decided what.

    >>> apply_corrections(sets, [Edit.of(words, "English:who", "apart")])
    """
    return apply_edits(sets, corrections).sets


def found_again(edits: Sequence[Edit], source: Wordlist) -> list[Edit]:
    """Return edits that were made elsewhere, with their words named as `source` names them."""
    named = dict.fromkeys(each.word for edit in edits for each in (*edit.words, *edit.others))
    if not (lost := [key for key in named if key not in source.keys]):
        return list(edits)
    free = [key for key in WordKey.all_of(source) if key not in named]
    places = match_words(lost, free, complete=False).places
    keys = {lost[old]: free[new] for old, new in places.items()}
    return [edit.with_keys(lambda key: keys.get(key, key)) for edit in edits]
