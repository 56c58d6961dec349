"""Merge a colleague's log with ours: put their edits in our terms, and find the conflicts."""

import sys
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cogsuite.edits.edit import MEMBERSHIP, RENAMINGS, WHOLE, Action, Edit, names_after, new_names
from cogsuite.edits.sets import EditedSets
from cogsuite.edits.words import EditedWords

_OPPOSITES = {Action.INHERITED: Action.LOAN, Action.ROOT: Action.AFFIX}


class Conflict(NamedTuple):
    """An edit from another log that would undo one of ours."""

    theirs: Edit
    ours: Edit


def in_our_terms(
    theirs: Sequence[Edit], words: EditedWords, entries: Sequence[Edit], unseen: Sequence[Edit]
) -> list[Edit]:
    """Return their edits with our names for languages and meanings, and our keys for added words.

    `entries` is our whole log, and `unseen` those of its edits in force that theirs lacks.
    A word that both have added is one word.
    """
    theirs = _with_shared_names(theirs, words)
    languages, meanings = new_names(unseen, "language"), new_names(unseen, "meaning")
    by_time = {edit.time: edit.words[0].word for edit in entries if edit.action == Action.ADD}
    only_ours = {edit.words[0].word: edit for edit in unseen if edit.action == Action.ADD}
    twins = {k.renamed(*names_after(e, words.renamings))[1:]: k for k, e in only_ours.items()}
    keys = {}
    for edit in theirs:
        if edit.action == Action.ADD and (key := edit.words[0].word) not in words.source.keys:
            renamed = key.renamed(languages, meanings)
            keys[key] = by_time.get(edit.time) or twins.pop(renamed[1:], renamed)
    return [e.with_keys(lambda k: keys.get(k, k)).with_names(languages, meanings) for e in theirs]


def _with_shared_names(theirs: Sequence[Edit], words: EditedWords) -> list[Edit]:
    """Return their edits with the names that our renamings gave later in their log.

    Here those edits will come after the renamings, when the old names are gone.
    """
    shared, edits, keys = {edit.time for edit in words.renamings}, [], {}
    names: dict[str, dict[str, str]] = {"language": {}, "meaning": {}}
    for edit in reversed(theirs):
        edits.append(edit.with_names(*names.values()))
        if edit.action == Action.ADD and (key := edit.words[0].word) not in words.source.keys:
            keys[key] = key.renamed(*names.values())
        elif edit.action in RENAMINGS:
            later, (old, new) = names[RENAMINGS[edit.action]], edit.values
            if edit.time in shared or new in later:
                later[old] = later.get(new, new)
            else:
                later.pop(old, None)
    return [edit.with_keys(lambda key: keys.get(key, key)) for edit in reversed(edits)]


def conflicts(
    words: EditedWords, sets: EditedSets, ours: Sequence[Edit], theirs: Sequence[Edit]
) -> list[Conflict]:
    """Find those of `theirs` that would undo one of `ours` which still holds in the `sets`.

    Each list has only the edits that the other person has not seen.
    """
    renamings = list(words.renamings)
    said, moved = _said(sets, ours, renamings), defaultdict(list)
    for edit in ours:
        if edit.action in MEMBERSHIP and sets.holds(edit):
            for member in (*edit.words, *edit.others):
                moved[member.word].append(edit)
    found, removals = [], any(edit.action == Action.REMOVE for edit in (*ours, *theirs))
    for edit in theirs:
        rivals = [said[topic] for topic in _topics(sets, edit) if topic in said]
        rivals = [own for own in rivals if (own.action, own.values) != (edit.action, edit.values)]
        rivals += (
            [own for own in ours if _hides(edit, own) or _hides(own, edit)] if removals else []
        )
        if edit.action in MEMBERSHIP and not rivals:
            near = {id(e): e for m in (*edit.words, *edit.others) for e in moved.get(m.word, ())}
            trial = sets.copy()
            trial.apply(edit)
            rivals = [own for own in near.values() if not trial.holds(own)]
            sets = sets if rivals else trial
        elif edit.action in RENAMINGS and not rivals:
            # Once it is recorded, it will come after all of ours.
            renamings.append(replace(edit, number=sys.maxsize))
            said = _said(sets, ours, renamings)
        found += [Conflict(edit, own) for own in rivals[:1]]
    return found


def _said(
    sets: EditedSets, ours: Sequence[Edit], renamings: Sequence[Edit]
) -> dict[Hashable, Edit]:
    """Return our last edit on each topic, with the names that later `renamings` have given."""
    edits = [e if e.action in RENAMINGS else e.with_names(*names_after(e, renamings)) for e in ours]
    said = {topic: edit for edit in edits for topic in _topics(sets, edit)}
    # By now, their edits call a language or a meaning by the name that we gave it.
    return said | {(e.action, e.values[1]): e for e in ours if e.action in RENAMINGS}


def _hides(removal: Edit, other: Edit) -> bool:
    """Whether one edit removes the very word that the other has changed."""
    if removal.action != Action.REMOVE or other.action == Action.REMOVE:
        return False
    return [member.word for member in other.words] == [removal.words[0].word]


def _topics(sets: EditedSets, edit: Edit) -> list[Hashable]:
    """Return a key for each thing that an edit gives a value to, such as a word's note.

    Two edits conflict if they give one thing different values. Edits of membership have no keys.
    """
    action = _OPPOSITES.get(edit.action, edit.action)
    if action in MEMBERSHIP or (action in RENAMINGS and len(set(edit.values)) == 1):
        return []
    if not edit.words:
        return [(action, *edit.values[:-1])]
    if action in (Action.PROTO_FORM, Action.SET_NOTE) and (units := sets.units(edit.words)):
        # Sets of words and of morphemes are numbered apart, and an uncoded word is in none.
        label = sets.tier(units[0]).commonest(units)
        return [(action, units[0][1] == WHOLE, label or units[0])]
    if edit.action == Action.LOAN and edit.has_morphemes:
        # A morpheme has one role, so this also says that it is no affix.
        return [(own, m.word, m.morpheme) for m in edit.words for own in (action, Action.AFFIX)]
    action = Action.SEGMENTS if action == Action.FORM else action
    return [(action, member.word, member.morpheme) for member in edit.words]
