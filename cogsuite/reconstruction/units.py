"""What is reconstructed: whole words, or in a list of compounds their morphemes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from cogsuite.arrays import Flags, Texts
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.cognates.sets import CognateSets
from cogsuite.edits.analysis import Analysis
from cogsuite.errors import CogError
from cogsuite.sounds.phones import BOUNDARY
from cogsuite.wordlist import spans
from cogsuite.wordlist.metadata import SetDetails
from cogsuite.wordlist.morphemes import by_morpheme, morpheme_counts, morphemes_of

Unit = Literal["word", "morpheme"]

# A list is one of compounds if this share of its words have several morphemes in sets.
_COMPOUNDS = 0.2


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Morphemes(Analysis):
    """An analysis with a row for each morpheme of the words of a `whole` one.

    A row has the morpheme's segments and set, and the id and the form of its word. An affix is in
    no set.
    """

    whole: Analysis

    @classmethod
    def within(cls, whole: Analysis) -> "Morphemes":
        words, sets = whole.wordlist, whole.sets
        (parts, owner), counts = morphemes_of(words), morpheme_counts(words)
        roles = by_morpheme(words.morpheme_roles, counts)
        labels = by_morpheme(sets.morpheme_sets, counts)
        labels[roles == spans.AFFIX] = None
        loan, none = sets.loan[owner] | (roles == spans.LOAN), np.full(len(owner), None, object)
        metadata = replace(words.metadata, sets=whole.morpheme_details, morpheme_sets={})
        kept = {name: getattr(words, name)[owner] for name in ("id", "form", "donor")}
        parts = replace(parts, **kept, loan=loan, cognate_set=labels, metadata=metadata)
        judged = sets.confidence[owner], loan, sets.corrected[owner]
        decisions = replace(whole.decisions, remarks=whole.decisions.morpheme_remarks)
        own = CognateSets(parts, sets.source, labels, none, *judged)
        return cls(own, decisions, whole.view, whole=whole)

    @cached_property
    def alignments(self) -> SetAlignments:
        aligned = replace(self.whole.morpheme_alignments[0], wordlist=self.wordlist)
        return aligned.without(~self.sets.labels.astype(bool))

    @cached_property
    def details(self) -> dict[str, SetDetails]:
        return self.whole.morpheme_details

    @cached_property
    def decided_by(self) -> Texts:
        return self._spread(self.whole.decided_by)

    @cached_property
    def confirmed(self) -> Flags:
        return self._spread(self.whole.confirmed)

    def _spread(self, values: np.ndarray) -> np.ndarray:
        return np.repeat(values, morpheme_counts(self.whole.wordlist))


def units_of(analysis: Analysis, unit: Unit | None = None) -> Analysis:
    """The analysis itself, or that of its morphemes. Without a `unit`, the usual one is taken.

    >>> reconstruct(units_of(analysis).inherited)
    """
    if (unit or usual_unit(analysis)) == "word":
        return analysis
    if not analysis.sets.morpheme_sets.any():
        raise CogError(
            f"{analysis.wordlist.name} has no sets of morphemes. Find or code some, or go by word."
        )
    return Morphemes.within(analysis)


def usual_unit(analysis: Analysis) -> Unit:
    """A list of compounds goes by morpheme, unless only its whole words have proto-forms."""
    sets = analysis.sets
    labels = [own.split() for own in sets.morpheme_sets.tolist() if own]
    compounds = sum(len(own) - own.count(spans.NO_SET) > 1 for own in labels)
    # A source that codes only morphemes gives its words labels such as 12+13.
    alone = any(own and BOUNDARY in own for own in sets.labels.tolist())
    if not compounds or not (alone or compounds >= _COMPOUNDS * len(sets.labels)):
        return "word"
    words, parts = (
        any(each.proto_form for each in details.values())
        for details in (analysis.details, analysis.morpheme_details)
    )
    return "word" if words and not parts else "morpheme"


def whole_of(analysis: Analysis) -> Analysis:
    """The analysis of whole words."""
    return analysis.whole if isinstance(analysis, Morphemes) else analysis


def unit_of(analysis: Analysis) -> Unit:
    return "morpheme" if isinstance(analysis, Morphemes) else "word"


def word_rows(analysis: Analysis, rows: Iterable[int]) -> list[int]:
    """The rows of the whole words that some rows of an analysis belong to."""
    places = whole_of(analysis).wordlist.places
    return [places[analysis.wordlist.id[row]] for row in rows]
