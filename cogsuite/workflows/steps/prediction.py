"""Predict the words of a session's languages, and compare them with the attested ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from cogsuite.arrays import Texts, groups_of, texts
from cogsuite.cognates.alignment import SetAlignments, align_sets
from cogsuite.edits.analysis import Analysis, Decider
from cogsuite.io.tables import Table
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.reconstruction.attestation import Attested, irregular_words, nearest_words
from cogsuite.reconstruction.reflexes import (
    DEFAULT_PREDICTOR,
    Prediction,
    predict,
    predict_attested,
)
from cogsuite.reconstruction.tables import SetNames, forms_table
from cogsuite.reconstruction.units import unit_of
from cogsuite.wordlist.coding import UNCODED, label_numbers
from cogsuite.workflows.sessions.session import Session
from cogsuite_store.tables import save_table

_MOST_WITNESSES_SHOWN = 3


@dataclass(frozen=True)
class Predictions:
    """The words of `targets`, or of all languages, as learned from an `analysis`.

    In each table, `word_id` and the `attested_` columns are of a word that the language does have,
    and `distance` is its edit distance from the prediction, over the longer length.
    """

    analysis: Analysis
    targets: Sequence[str] = ()
    method: Method | str = DEFAULT_PREDICTOR

    def missing(self, other: Analysis | None = None) -> Table:
        """The words that are lacking here, or else in `other`, each with the nearest attested."""
        own = self.analysis.inherited
        aligned, labels = _with_borrowed_sets(other) if other else (own, self.analysis.sets.labels)
        found = predict(own, self.targets, aligned if other else None, self.method)
        places = {name: place for place, name in enumerate(own.wordlist.languages)}
        found.sort(key=lambda each: (places[each.language], -round(each.form.confidence, 4)))
        return self._table(found, nearest_words(found, own.wordlist), aligned, labels)

    def irregular(self) -> Table:
        """The attested words that differ from their own prediction, the furthest first."""
        aligned = self.analysis.inherited
        found = irregular_words(predict_attested(aligned, self.targets, self.method), aligned)
        predictions, words = [each[0] for each in found], [each[1] for each in found]
        return self._table(predictions, words, aligned, self.analysis.sets.labels)

    def keep(self, session: Session, table: Table, irregular: bool, other: Session | None) -> None:
        """Have the session store a table. It goes stale when either dataset changes."""
        words, method = self.analysis.wordlist, find("predictor", self.method)
        options = {"targets": sorted(set(map(words.language_named, self.targets)))}
        more = {"irregular": irregular or None, "for": other and other.whole.name}
        more |= {"by": unit_of(self.analysis)}
        made = session.provenance(options | more, (), [method], self.analysis)
        if other and other.whole.origins != session.whole.origins:
            edits = [*(made.edits or ()), *(edit.number for edit in other.log)]
            made = replace(made, origins=[*made.origins, *other.whole.origins], edits=edits)
        session.keep(save_table, "prediction", table, made)

    def _table(
        self,
        found: Sequence[Prediction],
        attested: Sequence[Attested],
        aligned: SetAlignments,
        labels: Texts,
    ) -> Table:
        words, rows = self.analysis.wordlist, np.array([each.word for each in attested], int)
        members = _members(aligned)
        return {
            **SetNames.of(aligned, labels).table([each.set for each in found]),
            "unit": np.full(len(found), unit_of(self.analysis), object),
            "language": texts(each.language for each in found),
            **forms_table([each.form for each in found]),
            "correspondences": texts("; ".join(map(str, each.support)) for each in found),
            "witnesses": texts(_cited(each, members[each.set]) for each in found),
            "word_id": words.id[rows],
            "attested_form": words.form[rows],
            "attested_meaning": words.meaning_names[rows],
            "distance": np.array([each.distance for each in attested]).round(4),
        }


def _members(aligned: SetAlignments) -> dict[int, dict[str, str]]:
    words = aligned.wordlist
    return {
        int(aligned.sets[rows[0]]): dict(
            zip(words.language_names[rows], words.form[rows], strict=True)
        )
        for rows in groups_of(aligned.sets)
    }


def _cited(prediction: Prediction, forms: dict[str, str]) -> str:
    """A few of the sisters' words, first those that the correspondences rest on."""
    names = dict.fromkeys([*(each.language for each in prediction.support), *forms])
    shown = [name for name in names if name != prediction.language][:_MOST_WITNESSES_SHOWN]
    return "; ".join(f"{name} {forms[name]}" for name in shown)


def _with_borrowed_sets(analysis: Analysis) -> tuple[SetAlignments, Texts]:
    """The inherited words with their labels, and those sets too that are wholly of loans.

    Whoever asks for a dataset's sets means all of them. A set that a source has coded as -4 keeps
    that label, as the source may well have a set 4 of inherited words too.
    """
    sets, aligned, words = analysis.sets, analysis.inherited, analysis.wordlist
    borrowed = sets.labels.astype(bool) & ~np.isin(sets.numbers, sets.numbers[~sets.loan])
    if not borrowed.any():
        return aligned, sets.labels
    # A minus is the only mark of a loan that comes with no more said of it.
    said = sets.corrected | words.donor.astype(bool) | (analysis.decided_by != Decider.SOURCE)
    signed, labels = borrowed & ~np.isin(sets.numbers, sets.numbers[said]), sets.labels.copy()
    labels[signed] = [f"-{own}" if own.isdecimal() else own for own in labels[signed]]
    numbers = np.where(borrowed | aligned.aligned, label_numbers(labels), UNCODED)
    afresh = np.isin(sets.set_numbers, sets.set_numbers[borrowed])
    again = align_sets(aligned.wordlist, np.where(afresh, numbers, UNCODED))
    columns = np.where(afresh[aligned.words], again.columns, aligned.columns)
    return SetAlignments(aligned.wordlist, numbers, columns), labels
