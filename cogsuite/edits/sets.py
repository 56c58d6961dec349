"""Apply the edits that change sets: memberships, confirmations, alignments and proto-forms."""

import copy
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from datetime import datetime

import numpy as np

from cogsuite.arrays import ranges, same_items, texts
from cogsuite.cognates.sets import CognateSets, SetSource
from cogsuite.edits.edit import MEMBERSHIP, WHOLE, Action, Edit, Member
from cogsuite.edits.partition import Division, NewId, Partition, Unit
from cogsuite.wordlist import spans
from cogsuite.wordlist.identity import WordKey

# A word's id, and the place of a morpheme in it or `WHOLE`.
Part = tuple[str, int]
# When an edit was made, and how many proto-forms and notes came before it in the log. Colleagues
# who have exchanged their logs agree on the times, but not on the order of the edits.
Moment = tuple[str, int]


class EditedSets:
    """Some `base` sets, on which edits are replayed in order.

    `id_of` gives the id of a word that an edit names. `placed` has the last edit that placed
    each word or morpheme, and `aligned` its last row of an alignment, with that edit.
    `placed_words` and `confirmed_words` repeat the ids of the whole words, for quick lookup.
    """

    def __init__(self, base: CognateSets, id_of: Callable[[WordKey], str | None]) -> None:
        self.base, self.id_of = base, id_of
        self.segments = base.wordlist.segments if base.morphemes is None else base.morphemes
        self.placed: dict[Part, Edit] = {}
        self.aligned: dict[Part, tuple[str, Edit]] = {}
        self.confirmed: set[Part] = set()
        self.placed_words: set[str] = set()
        self.confirmed_words: set[str] = set()
        self.proto_sounds: list[Edit] = []
        self._remarks: list[tuple[list[Unit], Edit]] = []
        self._left: dict[Unit, Moment] = {}
        self._placed_morphemes: set[Unit] = set()
        self._tiers: dict[bool, Partition] = {}

    def copy(self) -> "EditedSets":
        twin = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, dict | list | set):
                setattr(twin, name, value.copy())
        twin._tiers = {whole: tier.copy() for whole, tier in self._tiers.items()}
        return twin

    def rebase(self, base: CognateSets, id_of: Callable[[WordKey], str | None]) -> bool:
        """Change the base sets without a replay, and say whether that was possible.

        It is not if any edit so far might have come out otherwise on the new ones.
        """
        old, new = self.base, EditedSets(base, id_of)
        pairs = [(old.wordlist.id, base.wordlist.id)]
        if False in self._tiers:
            pairs += [(old.morpheme_sets, base.morpheme_sets), (self.segments, new.segments)]
        if not all(same_items(*pair) for pair in pairs):
            return False
        if True in self._tiers:
            rows = np.flatnonzero(old.labels != base.labels).tolist()
            if not self._tiers[True].rebase({(row, WHOLE): base.labels[row] for row in rows}):
                return False
        self.base, self.id_of, self.segments = base, id_of, new.segments
        return True

    def unit(self, member: Member) -> Unit | None:
        """Where a member is now, or None if its word has gone."""
        row = self.base.wordlist.places.get(self.id_of(member.word) or "")
        if row is None:
            return None
        if member.morpheme == WHOLE:
            return row, WHOLE
        return row, spans.morpheme_now(member.morpheme, member.segments, self.segments[row])

    def units(self, members: Iterable[Member]) -> list[Unit]:
        return list(filter(None, map(self.unit, members)))

    def tier(self, unit: Unit) -> Partition:
        """The sets of whole words, or those of morphemes, whichever the unit is in."""
        whole = unit[1] == WHOLE
        if whole not in self._tiers:
            self._tiers[whole] = Partition(_division(self.base, whole))
        return self._tiers[whole]

    def apply(self, edit: Edit) -> None:
        if edit.action == Action.PROTO_SOUND:
            self.proto_sounds.append(edit)
        elif edit.action == Action.ALIGN:
            for member, row in zip(edit.words, edit.values, strict=True):
                if unit := self.unit(member):
                    self.aligned[self._part(unit)] = row, edit
        elif edit.action in (Action.PROTO_FORM, Action.SET_NOTE):
            self._remarks.append((self.units(edit.words), edit))
        elif edit.action == Action.CONFIRM:
            self._confirm(edit)
        elif edit.action == Action.REOPEN:
            self._reopen(self.units(edit.words))
        elif edit.action in MEMBERSHIP:
            self._place(edit)

    def holds(self, edit: Edit) -> bool:
        """Whether the sets are now as an edit of membership would have them."""
        units, others = self.units(edit.words), self.units(edit.others)
        if not units or edit.action == Action.CONFIRM:
            seen = {*units, *others}
            return all(self._mates(g[0]) & seen == set(g) for g in self._groups(edit).values())
        tier = self.tier(units[0])
        if edit.action == Action.APART:
            return self._mates(units[0]) == set(units)
        if edit.action == Action.MERGE:
            return tier.commonest(units) == tier.commonest(others)
        target = tier.commonest(others, tier.label(units[0]))
        joined = bool(target) and all(tier.label(unit) == target for unit in units)
        return joined != (edit.action == Action.APART_FROM)

    def result(self) -> CognateSets:
        """The sets as they are now. A word that the user has placed is `corrected`, and sure."""
        labels, parts = self.base.labels.copy(), self.base.morpheme_sets.copy()
        for tier in self._tiers.values():
            for (row, place), label in tier.changed.items():
                if place == WHOLE:
                    labels[row] = label
                else:
                    segments = self.segments[row]
                    parts[row] = spans.with_item(parts[row], segments, place, label, spans.NO_SET)
        in_part, whole = ({row for row, _ in self._changed(tier)} for tier in (False, True))
        for row in in_part - whole if in_part and _codes_only_morphemes(self.base) else ():
            if labels[row] == _as_one(self.base.morpheme_sets[row]):
                labels[row] = _as_one(parts[row])
        sure = list(map(self.base.wordlist.places.__getitem__, self.placed_words))
        corrected, confidence = self.base.corrected.copy(), self.base.confidence.copy()
        corrected[[*sure, *(row for row, _ in self._placed_morphemes)]] = True
        confidence[sure] = np.where(np.isnan(confidence[sure]), np.nan, 1)
        return replace(
            self.base,
            labels=labels,
            morpheme_sets=parts,
            corrected=corrected,
            confidence=confidence,
        )

    def moved_rows(self) -> list[int]:
        """The rows of the words that edits have put in another set, in whole or in part."""
        return [row for tier in self._tiers.values() for row, _ in tier.changed]

    def remarks(self, whole: bool) -> dict[tuple[str, Action], Edit]:
        """The last proto-form and note for each set of whole words, or else of morphemes.

        They go to the set where most of the members that the user saw are now. A word that was
        moved takes nothing with it, but a whole set that was moved fills the gaps in its new one.
        """
        found: dict[tuple[str, Action], Edit] = {}
        brought: dict[tuple[str, Action], Edit] = {}
        for count, (units, edit) in enumerate(self._remarks):
            if not units or (units[0][1] == WHOLE) != whole:
                continue
            given = _time_of(edit), count
            staying = [unit for unit in units if self._left.get(unit, given) <= given]
            if staying and (label := self.tier(units[0]).commonest(staying)):
                _keep_latest(found, label, edit)
            elif not staying and (label := self._new_home(units)):
                _keep_latest(brought, label, edit)
        return {key: edit for key, edit in brought.items() if edit.values[0]} | found

    def absorbed(self, whole: bool) -> dict[str, str]:
        """Return the set that each base set has become part of, if edits have left none of it."""
        if whole not in self._tiers:
            return {}
        homes = {old: self._new_home(own) for old, own in self._tiers[whole].emptied().items()}
        return {old: new for old, new in homes.items() if new}

    def _new_home(self, units: Collection[Unit]) -> str | None:
        """Return the set that all these former members of a set are in now, if there is one.

        A set of one word that the user moved has no new home, as a word takes nothing with it.
        """
        first, *others = units
        labels = set(map(self.tier(first).label, units))
        return labels.pop() if len(labels) == 1 and (others or first not in self._left) else None

    def _changed(self, whole: bool) -> Iterable[Unit]:
        return self._tiers[whole].changed if whole in self._tiers else ()

    def _place(self, edit: Edit) -> None:
        units, others, new_id = self.units(edit.words), self.units(edit.others), self._ids(edit)
        if not units or (edit.others and not others):
            return
        tier = self.tier(units[0])
        if edit.action == Action.WITH:
            tier.link(units[0], others[0], new_id)
        elif edit.action == Action.APART_FROM:
            tier.part(units[0], others[0], new_id)
        elif edit.action == Action.MOVE:
            tier.move(units, others, new_id)
        elif edit.action == Action.APART:
            tier.split(units, new_id)
        else:
            # A rerun may have scattered the machine's sets. The source's are never picked apart.
            guessed = ~np.isnan(self.base.confidence)
            loose = [u for u in (*units, *others) if guessed[u[0]] or not tier.label(u)]
            tier.merge([units, others], loose, new_id)
        if edit.action in (Action.MOVE, Action.WITH):
            now = _time_of(edit), len(self._remarks)
            self._left |= {unit: max(self._left.get(unit, now), now) for unit in units}
        self._note(units, edit)

    def _confirm(self, edit: Edit) -> None:
        groups, others = self._groups(edit), self.units(edit.others)
        units = [unit for group in groups.values() for unit in group]
        # The source's own ids say what they mean. The machine's stay with a set that is confirmed.
        lasting = self.base.source == SetSource.INFERRED
        for whole in (True, False):
            if own := {label: group for (label, tier), group in groups.items() if tier == whole}:
                partition = self.tier(next(iter(own.values()))[0])
                partition.confirm(own, {*units, *others}, self._ids(edit), lasting)
        self._note(units, edit)
        self.confirmed.update(map(self._part, units))
        self.confirmed_words.update(self._whole_words(units))

    def _reopen(self, units: list[Unit]) -> None:
        """Unconfirm some units. Unless they were moved, they count as undecided again."""
        for unit in units:
            if (part := self._part(unit)) in self.confirmed:
                self.confirmed.remove(part)
                self.confirmed_words.difference_update(self._whole_words([unit]))
                if unit not in self.tier(unit).changed:
                    self.placed.pop(part, None)
                    self.placed_words.difference_update(self._whole_words([unit]))
                    self._placed_morphemes.discard(unit)

    def _note(self, units: list[Unit], edit: Edit) -> None:
        self.placed |= dict.fromkeys(map(self._part, units), edit)
        self.placed_words.update(self._whole_words(units))
        self._placed_morphemes.update(unit for unit in units if unit[1] != WHOLE)

    def _part(self, unit: Unit) -> Part:
        return self.base.wordlist.id[unit[0]], unit[1]

    def _whole_words(self, units: list[Unit]) -> list[str]:
        return [self.base.wordlist.id[row] for row, place in units if place == WHOLE]

    def _groups(self, edit: Edit) -> dict[tuple[str, bool], list[Unit]]:
        """The confirmed sets, by the id that each had and whether it is of whole words."""
        groups = defaultdict(list)
        for member, label in zip(edit.words, edit.values, strict=False):
            if unit := self.unit(member):
                groups[label, member.morpheme == WHOLE].append(unit)
        return groups

    def _mates(self, unit: Unit) -> frozenset[Unit]:
        tier = self.tier(unit)
        return tier.members(tier.label(unit)) or frozenset([unit])

    def _ids(self, edit: Edit) -> NewId:
        """Return a maker of ids for an edit's new sets. They have its number, which is unique."""
        return _NewIds(self, edit.number)


class _NewIds:
    def __init__(self, sets: EditedSets, number: int) -> None:
        self._source, self._number, self._count = sets.base.wordlist, number, 0

    def __call__(self) -> str:
        self._count += 1
        label = f"user-{self._number}" + (f".{self._count}" if self._count > 1 else "")
        # A source may be an earlier export, with the ids of another store.
        return self() if label in self._source.set_ids else label


def _keep_latest(remarks: dict[tuple[str, Action], Edit], label: str, edit: Edit) -> None:
    """Let a set's proto-form or note overrule the one that came before it in the log.

    If the two were given to different sets, which are now one, their times decide.
    """
    rival = remarks.get((label, edit.action))
    if not rival or _time_of(rival) <= _time_of(edit) or set(rival.words) & set(edit.words):
        remarks[label, edit.action] = edit


def _time_of(edit: Edit) -> str:
    """Return when an edit was made. One that is not recorded yet comes after all others."""
    return edit.time or str(datetime.max)


def _as_one(morpheme_sets: str | None) -> str:
    """The set that a reader gives to a word of which only the morphemes are coded."""
    return "+".join((morpheme_sets or "").split())


def _codes_only_morphemes(sets: CognateSets) -> bool:
    """Whether the words' sets were made from those of their morphemes, and so follow them.

    Otherwise the two kinds are numbered apart, and an id that both have means nothing.
    """
    words = sets.wordlist
    pairs = zip(words.cognate_set.tolist(), words.morpheme_sets.tolist(), strict=True)
    made = {label: label == _as_one(parts) for label, parts in pairs if label and parts}
    joined = any("+" in label and same for label, same in made.items())
    return sets.source == SetSource.EXPERT and bool(made) and (joined or all(made.values()))


def _division(sets: CognateSets, whole: bool) -> Division:
    rows = np.arange(len(sets.labels))
    if whole:
        return Division(sets.labels, rows, np.full(len(rows), WHOLE))
    parts = [(own or "").split() for own in sets.morpheme_sets.tolist()]
    sizes = np.array(list(map(len, parts)))
    labels = texts(None if label == spans.NO_SET else label for own in parts for label in own)
    return Division(labels, np.repeat(rows, sizes), ranges(0 * sizes, sizes))


def labels_by_unit(sets: CognateSets, whole: bool) -> dict[Unit, str]:
    """The set of each whole word, or else of each morpheme, that is in one."""
    if whole:
        return {(row, WHOLE): label for row, label in enumerate(sets.labels.tolist()) if label}
    return {
        (row, place): label
        for row, labels in enumerate(sets.morpheme_sets.tolist())
        for place, label in enumerate((labels or "").split())
        if label != spans.NO_SET
    }
