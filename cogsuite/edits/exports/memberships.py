"""The edits that a file makes to the sets of words and of morphemes."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

import numpy as np

from cogsuite.edits.analysis import Analysis
from cogsuite.edits.edit import WHOLE, Action, Edit
from cogsuite.edits.editor import Editor
from cogsuite.edits.exports.differences import misplaced, moved_units
from cogsuite.edits.exports.file import EditedFile
from cogsuite.edits.exports.marks import STAND_IN, Decision, Mark
from cogsuite.edits.partition import Unit
from cogsuite.edits.sets import labels_by_unit
from cogsuite.wordlist import spans
from cogsuite.wordlist.morphemes import split_morphemes
from cogsuite.wordlist.placeholders import is_spreadsheet_error
from cogsuite.wordlist.words import Word

Labels = dict[Unit, Hashable]

_NUMBERS = re.compile(r"-?\d+([ ,;/]+-?\d+)+")


def memberships(file: EditedFile, editor: Editor) -> Iterator[Edit]:
    for whole in (True, False):
        yield from _moves(file, editor, whole)


def confirmations(file: EditedFile, editor: Editor) -> Iterator[Edit]:
    """Confirm the sets that were confirmed in another store, if they are the same here."""
    analysis, rows = editor.analysis, file.rows(editor.analysis)
    lines = {line for line in rows if file.is_foreign(line, Decision.CONFIRMED)}
    confirmed = np.isin(np.arange(len(editor.words)), [rows[line] for line in lines])
    for label in dict.fromkeys(analysis.sets.labels[confirmed & ~analysis.confirmed]):
        if confirmed[members := np.flatnonzero(analysis.sets.labels == label)].all():
            yield editor.confirm(int(members[0]))


def differing_lines(file: EditedFile, analysis: Analysis, whole: bool) -> list[int]:
    """The lines whose word, or one of whose morphemes, is in another set than the file says."""
    lines = {row: line for line, row in file.rows(analysis).items()}
    told = {unit: label for unit, label in _labels(file, analysis, whole).items() if label}
    now = labels_by_unit(analysis.sets, whole)
    return sorted({lines[row] for row, _ in misplaced({u: now.get(u) for u in told}, told)})


def _moves(file: EditedFile, editor: Editor, whole: bool) -> Iterator[Edit]:
    analysis, ids = editor.analysis, editor.words.id
    lines = {row: line for line, row in file.rows(analysis).items()}
    new, now = _labels(file, analysis, whole), labels_by_unit(analysis.sets, whole)
    # A set may have members that the file lacks, and a word can be given its id all the same.
    unseen: dict[Hashable, list[Unit]] = defaultdict(list)
    for unit, present in now.items() if file.marked else ():
        if unit not in new:
            unseen[present].append(unit)
    old = _as_exported(file, analysis, whole, new, now)
    renumbered = {new.get(u) for u, label in old.items() if str(label).startswith(STAND_IN)}
    decision = Decision.SET if whole else Decision.MORPHEMES
    said = moved_units(old, new, unseen.keys() - renumbered)
    said |= {unit for unit in new if file.is_foreign(lines[unit[0]], decision)}
    # The machine has just placed these anew, where the file may have them otherwise.
    reshaped = {unit for unit in new if lines[unit[0]] in file.reshaped and new[unit]} - said

    sets, sizes = defaultdict(list), Counter(now.values())
    for unit in new:
        sets[new[unit] or unit].append(unit)
    for label, members in sets.items():
        if not (units := [unit for unit in members if unit in said or unit in reshaped]):
            continue
        company = [unit for unit in members if unit not in units] or unseen.get(label, [])
        company = company if label not in renumbered or len(units) < len(members) else []
        labels = {now.get(unit) for unit in (*units, *company)}
        settled = len(labels) == 1 and (company or sizes[now.get(units[0], "")] == len(units))
        decided = all(
            u in reshaped or (ids[u[0]], u[1]) in analysis.decisions.placed for u in units
        )
        if not (settled and decided):
            action = Action.MOVE if company else Action.APART
            yield Edit(action, editor.members(units), editor.witnesses(company))


def _as_exported(
    file: EditedFile, analysis: Analysis, whole: bool, new: Labels, now: Mapping[Unit, str]
) -> Labels:
    """Return the sets that the marks record. Without marks, the present sets stand for them."""
    if not any(mark and (whole or mark.checksums) for mark in file.marks):
        return dict(now)
    old = _labels(file, analysis, whole, file.marks)
    # A stand-in is for the id that both the file and the analysis give to a word that has it.
    ids = {
        label: now[unit]
        for unit, label in old.items()
        if unit in now and now[unit] == new.get(unit)
    }
    return {
        unit: ids.get(own, own) if str(own).startswith(STAND_IN) else own
        for unit, own in old.items()
    }


def _labels(
    file: EditedFile,
    analysis: Analysis,
    whole: bool,
    coded: Sequence[Word | Mark | None] = (),
) -> Labels:
    """The sets that the file's cells, or else its marks, give to words or to morphemes."""
    column = file.wordlist.cognate_set if whole else file.wordlist.morpheme_sets
    if not column.any() or (whole and "COGNATE" in file.absent):
        return {}
    labels: Labels = {}
    for line, row in file.rows(analysis).items():
        word, then = (coded or file.words)[line], file.words[line].segments or ""
        if whole and _is_no_id(file.words[line].cognate_set, analysis):
            file.object_to(line, "cognate set", "a word is in one set, so give one number")
        elif word and whole:
            labels[row, WHOLE] = word.cognate_set
        elif word and word.morpheme_sets:
            if len(word.morpheme_sets.split()) == len(split_morphemes(then)):
                now = analysis.wordlist.segments[row]
                parts = spans.carried_over(word.morpheme_sets, then, now, spans.NO_SET) or ""
                places = enumerate(parts.split())
                labels |= {(row, n): None if own == spans.NO_SET else own for n, own in places}
            elif not coded and word.morpheme_sets.count(" ") != _exported_count(file, line):
                file.object_to(line, "morpheme sets", f'there must be one for each of "{then}"')
    return labels


def _is_no_id(label: str | None, analysis: Analysis) -> bool:
    """Whether a cell has a list of numbers, or a spreadsheet's error, in place of a set's id."""
    faulty = label and (_NUMBERS.fullmatch(label) or is_spreadsheet_error(label))
    return bool(faulty) and label not in analysis.wordlist.set_ids


def _exported_count(file: EditedFile, line: int) -> int:
    mark = file.marks[line]
    return mark.morpheme_sets.count(" ") if mark and mark.morpheme_sets else -1
