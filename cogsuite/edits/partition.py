"""Words, or morphemes, divided into sets, and the ways in which a user changes that."""

import copy
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

import numpy as np

from cogsuite.arrays import Ints, Texts, numbered, offsets_of

# A word's row, and the place of a morpheme in it or `WHOLE`.
Unit = tuple[int, int]
NewId = Callable[[], str]


class Division:
    """The sets that words or morphemes start in: a label for each, at its `rows` and `places`.

    A set's members are gathered only when they are asked for, as few sets are ever edited.
    """

    def __init__(self, labels: Texts, rows: Ints, places: Ints) -> None:
        self._labels, self._rows, self._places = labels.tolist(), rows, places
        distinct, numbers = numbered(self._labels)
        self._numbers = dict(zip(distinct, range(len(distinct)), strict=True))
        self._order, self._ends = np.argsort(numbers), offsets_of(np.bincount(numbers))
        self._firsts = np.searchsorted(rows, np.arange(rows.max(initial=0) + 2)).tolist()

    def label(self, unit: Unit) -> str | None:
        first, *end = self._firsts[unit[0] : unit[0] + 2] or [0]
        place = first + max(unit[1], 0)
        return self._labels[place] if end and place < end[0] else None

    def members(self, label: str) -> frozenset[Unit]:
        if (number := self._numbers.get(label)) is None:
            return frozenset()
        own = self._order[self._ends[number] : self._ends[number + 1]]
        return frozenset(zip(self._rows[own].tolist(), self._places[own].tolist(), strict=True))


class Partition:
    """A `base` division, and the new set of each unit that edits have `changed`.

    An id stays with the larger part of a set that is split, and with the larger of two that merge.
    """

    def __init__(self, base: Division) -> None:
        self._base = base
        self.changed: dict[Unit, str] = {}
        self._relabelled: dict[Unit, str | None] = {}
        self._consulted: set[Unit] = set()
        self._members: dict[str, frozenset[Unit]] = {}
        self._linked: dict[Unit, frozenset[Unit]] = {}
        self._parted: dict[tuple[Unit, Unit], NewId] = {}

    def copy(self) -> "Partition":
        twin = copy.copy(self)
        vars(twin).update({name: copy.copy(value) for name, value in vars(self).items()})
        return twin

    def label(self, unit: Unit) -> str | None:
        """The id of a unit's set, or None if it is in none."""
        self._consulted.add(unit)
        return self.changed.get(unit) or self._first_label(unit)

    def members(self, label: str | None) -> frozenset[Unit]:
        if label and label not in self._members:
            moved = self._relabelled
            joined = [unit for unit, own in moved.items() if own == label]
            self._members[label] = self._base.members(label).difference(moved).union(joined)
        return self._members.get(label or "", frozenset())

    def rebase(self, labels: Mapping[Unit, str | None]) -> bool:
        """Let some units start in other sets, unless an edit has looked at them or at those."""
        sets = {*labels.values(), *map(self._first_label, labels)}
        if harmless := self._consulted.isdisjoint(labels) and sets.isdisjoint(self._members):
            self._relabelled |= labels
        return harmless

    def commonest(self, units: Iterable[Unit], preferred: str | None = None) -> str | None:
        """The set that has most of the units. A tie goes to the `preferred`, or else the first."""
        votes = Counter(filter(None, map(self.label, units)))
        return max(votes, key=lambda label: (votes[label], label == preferred), default=None)

    def together(self, one: Unit, other: Unit) -> bool:
        return bool(self.label(one)) and self.label(one) == self.label(other)

    def emptied(self) -> dict[str, frozenset[Unit]]:
        """Return the first members of each set that edits have left with none."""
        first = {
            label: self._base.members(label) for label, own in self._members.items() if not own
        }
        return {label: own for label, own in first.items() if own}

    def link(self, unit: Unit, other: Unit, new_id: NewId) -> None:
        """Put a unit in another's set, with whatever was linked to either before."""
        if (unit, other) in self._parted or (other, unit) in self._parted:
            self._forget([unit])
        group = self._group(unit) | self._group(other)
        self._linked |= dict.fromkeys(group, group)
        self._put(group, self.label(other) or new_id())
        for pair, own_id in list(self._parted.items()):
            if group.issuperset(pair):
                del self._parted[pair]
            elif self.together(*pair):
                self._put(self._group(pair[0]), _other_than(self.label(pair[1]), own_id))

    def part(self, unit: Unit, other: Unit, new_id: NewId) -> None:
        """Keep a unit out of another's set, now and after any later link."""
        if other in self._group(unit):
            self._forget([unit])
        self._parted[unit, other] = new_id
        if not self.label(unit) or self.together(unit, other):
            self._put(self._group(unit), _other_than(self.label(other), new_id))

    def move(self, units: Sequence[Unit], company: Sequence[Unit], new_id: NewId) -> None:
        """Put units in the set that has most of the `company` in which the user saw them."""
        self._forget(units)
        if not (label := self.commonest(company, self.label(units[0]))):
            self._put(company, label := new_id())
        self._put(units, label)
        self._reconcile()

    def split(self, units: Collection[Unit], new_id: NewId) -> None:
        """Make the units a set of their own."""
        self._forget(units)
        self._isolate(frozenset(units), None, new_id)
        self._reconcile()

    def merge(self, sides: Sequence[Sequence[Unit]], loose: Iterable[Unit], new_id: NewId) -> None:
        """Join the sets that have most of each side, and add any `loose` units to them."""
        labels = list(filter(None, map(self.commonest, sides)))
        units = [*loose, *(unit for label in labels for unit in self.members(label))]
        largest = max(reversed(labels), key=lambda label: len(self.members(label)), default=None)
        self._put(units, largest or new_id())
        self._reconcile()

    def confirm(
        self, groups: Mapping[str, Sequence[Unit]], seen: set[Unit], new_id: NewId, lasting: bool
    ) -> None:
        """Make each group a set that has no other of the units that the user has `seen`.

        If ids are `lasting`, a group keeps the one that it had, unless another set has that now.
        """
        for label, group in groups.items():
            holders = self.members(label)
            free = lasting and (not holders or not holders.isdisjoint(group))
            self._isolate(frozenset(group), seen, new_id, label if free else None)
        self._reconcile()

    def _first_label(self, unit: Unit) -> str | None:
        return self._relabelled[unit] if unit in self._relabelled else self._base.label(unit)

    def _isolate(
        self, group: frozenset[Unit], seen: set[Unit] | None, new_id: NewId, own: str | None = None
    ) -> None:
        label = own or self.commonest(sorted(group))
        known = self.members(label) if seen is None else self.members(label) & seen
        if label and (own or 2 * len(known & group) > len(known)):
            if rest := known - group:
                self._put(rest, _other_than(label, new_id))
            self._put(group, label)
        else:
            self._isolate(group, seen, new_id, new_id())

    def _put(self, units: Iterable[Unit], label: str) -> None:
        leaving = defaultdict(list)
        for unit in units:
            if self.label(unit) != label:
                leaving[self.label(unit)].append(unit)
        for old, own in leaving.items():
            if old:
                self._members[old] = self.members(old).difference(own)
            self._members[label] = self.members(label).union(own)
            self.changed |= dict.fromkeys(own, label)

    def _group(self, unit: Unit) -> frozenset[Unit]:
        return self._linked.get(unit, frozenset([unit]))

    def _forget(self, units: Iterable[Unit]) -> None:
        """Drop the links of some units, which the user is placing anew."""
        for unit in units:
            rest = self._linked.pop(unit, frozenset()) - {unit}
            self._linked |= dict.fromkeys(rest, rest)

    def _reconcile(self) -> None:
        """Stop keeping apart any two words that a later edit has put together."""
        for pair in [pair for pair in self._parted if self.together(*pair)]:
            del self._parted[pair]


def _other_than(label: str | None, new_id: NewId) -> str:
    """Return a new id that is not `label`.

    A new id may be in use already, if the machine has built on the user's own sets.
    """
    return new_id() if (first := new_id()) == label else first
