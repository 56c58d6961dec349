"""The proto-forms that stand above one meaning's sets."""

import numpy as np

from cogsuite.edits.edit import Edit
from cogsuite.edits.editor import Editor
from cogsuite.reconstruction.ancestors import typed_form
from cogsuite.reconstruction.forms import InferredForm
from cogsuite.reconstruction.patterns import PatternSound
from cogsuite.sounds.alphabets import GAP
from cogsuite.workflows.steps.reconstruction import ProtoLanguage
from cogsuite.workflows.workbench.snapshot import Snapshot

# After an edit to the sets all are aligned and compared again, which must not hold up the next.
MOST_WORDS = 10_000


def answer(snapshot: Snapshot, meaning: str) -> dict[str, dict[str, object]]:
    """By set id. `cells` has an item for each column of the set as shown, with its loans."""
    large = snapshot.live and len(snapshot.wordlist) > MOST_WORDS
    if large or not (part := snapshot.part(meaning)) or not snapshot.proto.is_possible:
        return {}
    proto, shown, labels = snapshot.proto, part.alignments, part.sets.labels
    numbers = snapshot.kept("set numbers", lambda: {s: n for n, s in proto.names.labels.items()})
    wanted = sorted(
        numbers[s] for s in set(labels[part.wordlist.meaning_names == meaning]) & {*numbers}
    )
    forms = (proto.of_sets(wanted) if snapshot.live else proto.reconstruction).forms
    found: dict[str, dict[str, object]] = {}
    for number in filter(forms.__contains__, wanted):
        form, label = forms[number], proto.names.labels[number]
        own = dict(zip(form.columns, form.cells, strict=True))
        columns = np.unique(shown.columns[(labels == label)[shown.words]]).tolist()
        cells = [own.get(column, GAP).replace(" ", "") for column in columns]
        found[label] = {**described(proto, number, form), "cells": cells}
    return found


def held(snapshot: Snapshot) -> list[dict[str, object]]:
    made = snapshot.results and snapshot.results.proto_forms
    return [{"meaning": meaning} for meaning in snapshot.wordlist.meanings if made]


def described(proto: ProtoLanguage, number: int, form: InferredForm) -> dict[str, object]:
    """A set's proto-form as one would type it, with whose it is and how sure."""
    notation = proto.analysis.wordlist.notation
    return {
        "form": proto.given.get(number, "").lstrip("*") or typed_form(form.segments, notation),
        "by": proto.decided_by(number, form).value,
        "confidence": round(100 * form.confidence),
        "doubts": form.doubts if form.doubts != form.segments else "",
    }


def _proto_sound(snapshot: Snapshot, pattern: dict[str, str], sound: str) -> list[Edit]:

    return [Editor(snapshot.analysis).proto_sound(PatternSound(pattern, sound).text, sound)]


EDITS = {"proto_sound": _proto_sound}
