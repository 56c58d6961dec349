"""Proto-forms and predicted words as named columns, which `pandas.DataFrame` takes."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from cogsuite.arrays import Flags, Texts, among, texts
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.cognates.sets import CognateSets
from cogsuite.io.tables import Table
from cogsuite.reconstruction.forms import InferredForm


@dataclass(frozen=True)
class SetNames:
    """The label and the commonest meaning of each aligned set, by its number."""

    labels: dict[int, str]
    meanings: dict[int, str]
    _ranks: dict[int, int]

    @classmethod
    def of(cls, aligned: SetAlignments, labels: Texts) -> "SetNames":
        """`labels` has the label of each word's set."""
        words, rows = aligned.wordlist, np.flatnonzero(aligned.aligned)
        count = len(words.meanings)
        keys = aligned.sets[rows] * count + words.meaning[rows]
        keys, firsts, sizes = np.unique(keys, return_index=True, return_counts=True)
        # A later item takes an earlier one's place, so each set's commonest meaning comes last.
        own = rows[firsts[np.lexsort((-keys, sizes, keys // count))]]
        numbers, columns = aligned.sets[own].tolist(), (labels, words.meaning_names, words.meaning)
        return cls(*(dict(zip(numbers, each[own].tolist(), strict=True)) for each in columns))

    def in_order(self, numbers: Iterable[int]) -> list[int]:
        """Some sets, meaning by meaning."""
        return sorted(numbers, key=lambda number: (self._ranks[number], number))

    def table(self, numbers: Sequence[int]) -> Table:
        return {
            "cognate_set": texts(self.labels[number] for number in numbers),
            "meaning": texts(self.meanings[number] for number in numbers),
        }


def of_meanings(table: Table, sets: CognateSets, meanings: Collection[str]) -> Flags:
    """Flag the rows of a table whose set has a word with one of some meanings.

    The column `meaning` has only the commonest meaning of each set.
    """
    own = among(sets.wordlist.meaning_names, meanings) & ~sets.loan
    return among(table["meaning"], meanings) | among(table["cognate_set"], set(sets.labels[own]))


def forms_table(forms: Sequence[InferredForm]) -> Table:
    """Each form with its chance, the chances of its sounds, and its rivals."""
    return {
        "segments": texts(form.segments for form in forms),
        "confidence": np.array([form.confidence for form in forms]).round(4),
        "sound_confidence": texts(" ".join(f"{c:.2f}" for c in form.chances) for form in forms),
        "doubts": texts(form.doubts for form in forms),
        "alternatives": texts(
            "; ".join(f"{segments} ({chance:.2f})" for segments, chance in form.alternatives())
            for form in forms
        ),
    }
