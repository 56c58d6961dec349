"""Lay the user's edits over the source's coding and the machine's sets, as they change."""

from dataclasses import dataclass, replace

import numpy as np

from cogsuite.arrays import among, texts
from cogsuite.cognates.proposal import Proposal, under_coding
from cogsuite.cognates.sets import CognateSets, SetSource
from cogsuite.edits.analysis import Analysis
from cogsuite.edits.sets import EditedSets
from cogsuite.workflows.sessions.datasets import Datasets
from cogsuite_store.layers import EditedRows


@dataclass(eq=False)
class Layers:
    """One way of seeing the datasets: with a machine's `proposal` or none, and with or without the
    source's coding. With `kept`, inferred sets were built on that coding, and so follow it.
    """

    proposal: Proposal | None
    coding: bool
    kept: bool = False
    sets: EditedSets | None = None
    _applied: tuple[int, ...] = ()
    _last: tuple[Datasets, int, Analysis] | None = None

    def analysis(self, datasets: Datasets) -> Analysis:
        placed = len(self.proposal.placements) if self.proposal else 0
        if self._last and self._last[:2] == (datasets, placed):
            return self._last[2]
        words, edits = datasets.words, datasets.edits
        unchanged = self._last and (self._last[0].words, self._last[1]) == (words, placed)
        base = self.sets.base if self.sets and unchanged else self.base(datasets)
        numbers = tuple(edit.number for edit in edits)
        done = len(self._applied)
        if not (
            self.sets and numbers[:done] == self._applied and self.sets.rebase(base, words.id_of)
        ):
            self.sets, done = EditedSets(base, words.id_of), 0
        for edit in edits[done:]:
            self.sets.apply(edit)
        self._applied, self._last = numbers, (datasets, placed, Analysis.of(words, self.sets))
        return self._last[2]

    def edited_rows(self, datasets: Datasets, languages: frozenset[str]) -> EditedRows:
        """The words of some languages that edits have changed."""
        analysis, words = self.analysis(datasets), datasets.words
        sets, made, whole = analysis.sets, analysis.decisions, words.wordlist
        assert self.sets, "the analysis is laid out"
        ids = {*made.words, *words.with_removed.id[self.sets.moved_rows()]}
        changed = sets.corrected.copy()
        changed[[whole.places[word] for word in ids if word in whole.places]] = True
        described = {*(label for label, _ in made.remarks), *made.absorbed.values()}
        changed |= among(sets.labels, described)
        covered = np.array([name in languages for name in whole.languages])
        part = analysis.take(rows := np.flatnonzero(changed & covered[whole.language]))
        table = part.table() | {"corrected": part.sets.corrected}
        return EditedRows(rows, table, texts(w for w in made.words if w not in whole.places))

    def base(self, datasets: Datasets) -> CognateSets:
        """The sets before any edit. Removed words are there, as edits may know a set by them."""
        words = datasets.words
        if not self.proposal:
            own = CognateSets.expert(
                words.with_removed if self.coding else words.with_removed.uncoded()
            )
            source = SetSource.EXPERT if self.coding else SetSource.INFERRED
            return replace(own, wordlist=words.with_removed, source=source)
        proposed = self.proposal.sets_for(words.with_removed, words.segmented)
        if self.coding:
            return under_coding(proposed)
        if self.kept:
            kept = under_coding(proposed)
            return replace(kept, source=proposed.source, confidence=proposed.confidence)
        return proposed
