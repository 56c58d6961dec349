"""The proto-forms that stand above one meaning's sets."""

from collections import Counter, defaultdict

import numpy as np

from cogsuite.edits.analysis import Analysis
from cogsuite.edits.edit import Edit
from cogsuite.edits.editor import Editor
from cogsuite.reconstruction.forms import InferredForm
from cogsuite.reconstruction.patterns import PatternSound
from cogsuite.reconstruction.units import Unit, unit_of, units_of
from cogsuite.sounds.alphabets import GAP
from cogsuite.workflows.steps.reconstruction import ProtoLanguage
from cogsuite.workflows.workbench.replies import percent
from cogsuite.workflows.workbench.snapshot import Snapshot


def answer(
    snapshot: Snapshot, meaning: str | None = None, morphemes: bool = False
) -> dict[str, dict[str, object]]:
    """By set id. `cells` has an item for each column of the set as shown, with its loans.

    A doubtful cell has its `rivals`, under its place.
    """
    unit: Unit = "morpheme" if morphemes else "word"
    if not (part := snapshot.part(meaning)) or (morphemes and not part.sets.morpheme_sets.any()):
        return {}
    proto, part = snapshot.proto_by(unit) if snapshot.live else snapshot.proto, units_of(part, unit)
    if not proto.is_possible or unit_of(proto.analysis) != unit:
        return {}
    shown, numbers = _columns(part), {label: n for n, label in proto.names.labels.items()}
    # One word is nothing to generalise from.
    sizes = Counter(part.sets.labels.tolist())
    wanted = sorted(numbers[label] for label in shown if label in numbers and sizes[label] > 1)
    if not wanted:
        return {}
    forms = (proto.reconstruction if meaning is None else proto.of_sets(wanted)).forms
    found: dict[str, dict[str, object]] = {}
    for number in filter(forms.__contains__, wanted):
        form, label = forms[number], proto.names.labels[number]
        own = dict(zip(form.columns, form.cells, strict=True))
        slots = dict(zip(form.columns, form.slots[1:-1], strict=True))
        rivals = {
            place: [(each.segments, percent(each.chance)) for each in slots[column]]
            for place, column in enumerate(shown[label])
            if len(slots.get(column, ())) > 1
        }
        cells = [own.get(column, GAP).replace(" ", "") for column in shown[label]]
        found[label] = {**described(proto, number, form), "cells": cells, "rivals": rivals}
    return found


def held(snapshot: Snapshot) -> list[dict[str, object]]:
    made = snapshot.results and snapshot.results.proto_forms
    return [{"morphemes": each} for each in (False, True) if made]


def _columns(analysis: Analysis) -> dict[str, list[int]]:
    """The columns of each set's alignment that are drawn: those in which some word has a sound."""
    aligned, columns = analysis.alignments, defaultdict(list)
    segments = np.unique(aligned.sites, return_index=True)[1]
    labels = analysis.sets.labels[aligned.words[segments]]
    for label, column in zip(labels.tolist(), aligned.columns[segments].tolist(), strict=True):
        columns[label].append(column)
    return columns


def described(proto: ProtoLanguage, number: int, form: InferredForm) -> dict[str, object]:
    """A set's proto-form as one would type it, with whose it is and how sure."""
    return {
        "form": proto.written(number, form),
        "by": proto.decided_by(number, form).value,
        "confidence": round(100 * form.confidence),
    }


def _proto_sound(snapshot: Snapshot, pattern: dict[str, str], sound: str) -> list[Edit]:
    return [Editor(snapshot.analysis).proto_sound(PatternSound(pattern, sound).text, sound)]


EDITS = {"proto_sound": _proto_sound}
