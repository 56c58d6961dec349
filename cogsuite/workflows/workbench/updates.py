"""What the page needs to know of the words: all of it at first, and then only what has changed."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from cogsuite.arrays import Texts, differing_rows, numbered, same_items
from cogsuite.cognates.colours import colour_class
from cogsuite.cognates.sets import SetSource
from cogsuite.edits.analysis import Analysis, Decider
from cogsuite.edits.edit import WHOLE
from cogsuite.edits.sets import Part
from cogsuite.wordlist.metadata import SetDetails
from cogsuite.wordlist.words import Wordlist

if TYPE_CHECKING:
    from cogsuite.workflows.workbench.snapshot import Snapshot


def word_columns(analysis: Analysis) -> dict[str, np.ndarray]:
    """The fields of the front end's `Word`, as web/types.d.ts has them."""
    words, sets = analysis.wordlist, analysis.sets
    coded = words.morpheme_sets.astype(bool) & (sets.source == SetSource.EXPERT)
    unknown = np.isnan(sets.confidence)
    percent = np.rint(100 * np.where(unknown, 0, sets.confidence)).astype(int)
    return {
        "id": words.id,
        "language": words.language_names,
        "meaning": words.meaning_names,
        "form": words.form,
        "segments": words.segments,
        "set": sets.labels,
        "morphemeSets": sets.morpheme_sets,
        "roles": words.morpheme_roles,
        "by": analysis.decided_by,
        "confirmed": analysis.confirmed,
        "confidence": np.where(unknown, np.array(None), percent),
        "morphemesBy": np.where(
            coded, Decider.SOURCE.value, np.array(Decider.MACHINE.value, object)
        ),
        "morphemesPlaced": _places(words, analysis.decisions.placed),
        "morphemesConfirmed": _places(words, analysis.decisions.confirmed),
        "loan": sets.loan,
        "donor": words.donor,
        "donorForm": words.donor_form,
        "certainty": words.loan_certainty,
        "note": words.comment,
        "coded": words.cognate_set,
    }


def _places(words: Wordlist, parts: Iterable[Part]) -> Texts:
    """For each word, the places of its morphemes among the `parts`, space-separated."""
    column = np.full(len(words), "", object)
    for word, place in sorted(part for part in parts if part[1] != WHOLE):
        if word in words.places:
            column[words.places[word]] += f" {place}"
    return column


def update(now: "Snapshot", before: "Snapshot | None" = None) -> dict[str, object]:
    """The front end's `Update`, for a page that has the snapshot `before`, or has nothing."""
    words, columns = now.wordlist, now.columns
    rows = _changed(columns, before.columns) if before else np.arange(len(words))
    analysis, old = now.analysis, before.analysis if before else None
    segments = set(" ".join(words.segments[rows]).split())
    aliases: dict[str, list[str]] = {}
    for name, language in words.aliases:
        aliases.setdefault(language, []).append(name)
    return {
        "version": now.version,
        "whole": before is None,
        "words": {name: _packed(own[rows], name != "id") for name, own in columns.items()},
        "removed": _removed(words.id, before.wordlist.id) if before else [],
        "languages": now.language_order,
        "aliases": aliases,
        "meanings": words.meanings,
        "details": _details(analysis.details, old.details if old else {}),
        "morphemeDetails": _details(analysis.morpheme_details, old.morpheme_details if old else {}),
        "placing": now.placing,
        "classes": {each: colour_class(each, words.notation) for each in sorted(segments)},
        "undo": now.steps[-1].text if now.steps else None,
        "redo": now.undone[0].text if now.undone else None,
    }


def _details(now: dict[str, SetDetails], old: dict[str, SetDetails]) -> dict[str, object]:
    """The sets whose proto-form or note has changed, with None for one that now has neither."""
    return dict.fromkeys(old.keys() - now.keys()) | {
        label: {"protoForm": own.proto_form, "note": own.note}
        for label, own in now.items()
        if own is not old.get(label)
    }


def _changed(columns: dict[str, np.ndarray], old: dict[str, np.ndarray]) -> np.ndarray:
    if not same_items(columns["id"], old["id"]):
        places = {word: row for row, word in enumerate(old["id"].tolist())}
        rows = np.array([places.get(word, 0) for word in columns["id"].tolist()])
        old = {name: column[rows] for name, column in old.items()}
    return np.flatnonzero(differing_rows(columns, old))


def _removed(ids: Texts, old: Texts) -> list[str]:
    return [] if same_items(ids, old) else sorted(set(old) - set(ids))


def _packed(column: np.ndarray, repeats: bool) -> dict[str, Any]:
    """Values that repeat are sent once, with a code for each word."""
    if not repeats:
        return {"values": column.tolist()}
    if (column == column[:1]).all():
        return {"values": column[:1].tolist(), "codes": []}
    values, codes = numbered(column.tolist())
    return {"values": values, "codes": codes.tolist()}
