"""Predict the word that a language should have in a cognate set, from its sisters' words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Flags, Ints, Texts, numbered
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.errors import CogError, TooLargeError, listed, require_type
from cogsuite.methods.method import Method
from cogsuite.methods.registry import find
from cogsuite.reconstruction.columns import ABSENT, EDGE_CODE, Columns, Layout
from cogsuite.reconstruction.forms import InferredForm, guess, read_forms
from cogsuite.reconstruction.placement import place_words
from cogsuite.runtime.threads import in_parallel
from cogsuite.sounds.alphabets import GAP
from cogsuite.wordlist.coding import UNCODED
from cogsuite.wordlist.words import Word

DEFAULT_PREDICTOR = "comparative"
MAX_PREDICTIONS = 300_000
# Attested words are predicted in so many turns, each time from the language's other words.
FOLDS = 5


class Support(NamedTuple):
    """The target has `sound` in `count` of the `total` columns where `language` has `witness`."""

    sound: str
    language: str
    witness: str
    count: int  # type: ignore[assignment]
    total: int

    def __str__(self) -> str:
        return f"{self.sound} : {self.language} {self.witness} ({self.count}/{self.total})"


@dataclass(frozen=True)
class Prediction:
    """The `form` that `language` should have in the set numbered `set`.

    `support` has the strongest correspondence behind each column's sound.
    """

    set: int
    language: str
    form: InferredForm
    support: tuple[Support, ...]


def predict(
    aligned: SetAlignments,
    targets: Sequence[str] = (),
    other: SetAlignments | None = None,
    method: Method | str = DEFAULT_PREDICTOR,
) -> list[Prediction]:
    """Predict the word of each of `targets` in every set where it has none.

    Without `targets`, every language is one but the ancestors. With `other`, the method learns
    from `aligned` alone and fills the sets of `other`, each on its own. Leave loans out of both.

    >>> first, *_ = predict(aligned.without(sets.loan), ["English"])
    >>> print(first.form.segments, first.form.confidence, *first.support)
    """
    targets, predictor = _targets(aligned, targets), find("predictor", method)
    first = 0
    if other is not None:
        first = aligned.sets.max() + 1
        aligned = _joined(aligned, other, first, targets)
    _require_few(len(np.unique(aligned.sets[aligned.sets >= first])) * len(targets))

    def of_language(target: str) -> list[Prediction]:
        own = aligned.wordlist.language_names == target
        attested = np.isin(aligned.sets, aligned.sets[own])
        part = aligned.without(attested == (aligned.sets >= first)) if first else aligned
        layout = Layout.of(part.without(own))
        return _predicted(layout, place_words(layout, part, own), target, predictor)

    found = in_parallel(of_language, targets, "Predicting")
    return [replace(p, set=p.set - int(first)) if first else p for each in found for p in each]


def predict_attested(
    aligned: SetAlignments, targets: Sequence[str] = (), method: Method | str = DEFAULT_PREDICTOR
) -> list[Prediction]:
    """Predict the words that `targets` do have, each as if it were missing.

    A word that is far from its own prediction is irregular, borrowed, mistyped or in a wrong set.

    >>> predict_attested(aligned, ["English"])[0].form.segments
    """
    targets, predictor = _targets(aligned, targets), find("predictor", method)
    _require_few(int(np.isin(aligned.wordlist.language_names[aligned.aligned], targets).sum()))

    def of_language(target: str) -> list[Prediction]:
        own = aligned.wordlist.language_names == target
        part = aligned.without(~np.isin(aligned.sets, aligned.sets[own]))
        layout = Layout.of(part.without(own))
        known, turns = place_words(layout, part, own), layout.columns.sets % FOLDS
        hidden = (np.where(turns == turn, np.array(None), known) for turn in range(FOLDS))
        found = [p for each in hidden for p in _predicted(layout, each, target, predictor)]
        return sorted(found, key=lambda prediction: prediction.set)

    return [p for each in in_parallel(of_language, targets, "Predicting") for p in each]


def _targets(aligned: SetAlignments, named: Sequence[str]) -> list[str]:
    require_type(aligned, SetAlignments)
    wordlist = aligned.wordlist
    wordlist.require_languages(2, "predicting words")
    if not aligned.aligned.any():
        raise CogError(f"{wordlist.name} has no inherited word in a cognate set to learn from.")
    named = [named] if isinstance(named, str) else named
    return list(dict.fromkeys(map(wordlist.language_named, named))) or [
        name for name in wordlist.languages if not wordlist.metadata.language(name).ancestor
    ]


def _require_few(count: int) -> None:
    if count > MAX_PREDICTIONS:
        raise TooLargeError(
            f"that is up to {count:,} words to predict, and the limit is {MAX_PREDICTIONS:,}. "
            "Name some target languages, or select fewer languages."
        )


def _joined(
    aligned: SetAlignments, other: SetAlignments, first: int, targets: list[str]
) -> SetAlignments:
    """Both together, with the sets of `other` numbered from `first`."""
    require_type(other, SetAlignments)
    ours, theirs = aligned.wordlist, other.wordlist
    if set(ours.languages).isdisjoint(theirs.languages):
        raise CogError(
            f"{theirs.name} has none of the languages of {ours.name}, so nothing learned there "
            f"applies to it. Name them alike: {listed(ours.languages)}."
        )
    # Only the sets in which a target has a word teach anything.
    taught = aligned.sets[np.isin(ours.languages, targets)[ours.language]]
    aligned = aligned.take(np.flatnonzero(np.isin(aligned.sets, taught) & aligned.aligned))
    parts = aligned.wordlist, theirs
    arrays = {name: np.append(*(getattr(part, name) for part in parts)) for name in Word._fields}
    names, places = numbered([*ours.languages, *parts[0].language_names, *theirs.language_names])
    arrays |= {"language": places[len(ours.languages) :], "meaning": 0 * arrays["meaning"]}
    sets = np.append(aligned.sets, np.where(other.aligned, other.sets + first, UNCODED))
    wordlist = replace(ours, languages=names, **arrays)
    return SetAlignments(wordlist, sets, np.append(aligned.columns, other.columns))


def _predicted(layout: Layout, known: Texts, target: str, method: Method) -> list[Prediction]:
    columns = replace(layout.columns, known=known)
    forms = read_forms(replace(layout, columns=columns), guess(method, columns))
    chosen = known.copy()
    chosen[columns.sought] = [slot[0].segments for form in forms.values() for slot in form.slots]
    supports = iter(_supports(columns, chosen))
    return [
        Prediction(number, target, form, tuple(filter(None, [next(supports) for _ in form.slots])))
        for number, form in forms.items()
    ]


def _supports(columns: Columns, chosen: Texts) -> list[Support | None]:
    """For each sought row, the witness whose sound most surely goes with the chosen one."""
    sought: Flags = columns.sought
    if not sought.any():
        return []
    sounds, labels = numbered(chosen)
    size, cells = len(columns.inventory) + 1, columns.cells - ABSENT
    counts, totals = np.zeros((2, sought.sum(), len(columns.languages)), np.int64)
    for language, own in enumerate(cells.T):
        pairs: Ints = labels * size + own
        counts[:, language] = np.bincount(pairs[~sought], minlength=len(sounds) * size)[
            pairs[sought]
        ]
        totals[:, language] = np.bincount(own[~sought], minlength=size)[own[sought]]
    cells = columns.cells[sought]
    best = np.where(cells == ABSENT, -1, counts / (totals + 2)).argmax(axis=1)
    at = np.arange(len(best)), best
    rows = zip(
        chosen[sought],
        *(x.tolist() for x in (best, cells[at], counts[at], totals[at])),
        strict=True,
    )
    return [
        None
        if cell == EDGE_CODE or sound == GAP == columns.inventory[cell]
        else Support(sound, columns.languages[language], columns.inventory[cell], count, total)
        for sound, language, cell, count, total in rows
    ]
