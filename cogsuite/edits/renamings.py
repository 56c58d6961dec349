"""Keep later edits with their language or meaning when its renaming is undone or put back."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from cogsuite.edits.edit import RENAMINGS, Action, Edit
from cogsuite.wordlist.words import Wordlist


def with_other_name(
    later: Sequence[Edit],
    kind: str,
    name: str,
    other: str,
    source: Wordlist,
    undone: Container[int] = (),
) -> list[Edit]:
    """Return edits with an `other` name for the "language" or "meaning" that they call `name`.

    They change only as far as the next renaming from or to that name, after which it stands for
    something else. The words that they add to the `source` take the other name too. A renaming
    whose number is among the `undone` stops nothing, and will start from the other name.
    """
    names = ({name: other}, {}) if kind == "language" else ({}, {name: other})
    edits, keys = list(later), {}
    for place, edit in enumerate(later):
        last = RENAMINGS.get(edit.action) == kind and name in edit.values
        if last and edit.number in undone:
            if edit.values[0] == name:
                edits[place] = replace(edit, values=(other, edit.values[1]))
            continue
        if not last or edit.values[0] == name:
            edits[place] = edit.with_names(*names)
        if last:
            break
        if edit.action == Action.ADD and (key := edit.words[0].word) not in source.keys:
            keys[key] = key.renamed(*names)
    return [edit.with_keys(lambda key: keys.get(key, key)) for edit in edits]


def first_to_give(
    later: Iterable[Edit], kind: str, name: str, other: str | None, source: Wordlist
) -> Edit | None:
    """Find the first edit that gives a "language" or "meaning" this `name`, if any does.

    The search ends when the one with the `other` name is renamed, as it is then out of the way.
    """
    for edit in later:
        if RENAMINGS.get(edit.action) == kind:
            if edit.values[0] == other != edit.values[1]:
                return None
            given = edit.values[1]
        elif edit.action == Action(kind):
            given = edit.values[0]
        elif edit.action == Action.ADD and edit.words[0].word not in source.keys:
            given = getattr(edit.words[0].word, kind)
        else:
            continue
        if given == name:
            return edit
    return None
