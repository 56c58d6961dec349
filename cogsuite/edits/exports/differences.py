"""Read the differences between two divisions into sets as a few moves."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping

from cogsuite.edits.partition import Unit

Labels = Mapping[Unit, Hashable]


def heirs_of(
    old: Labels, new: Labels, barred: Collection[Hashable] = ()
) -> dict[Hashable, Hashable]:
    """Tell which set of `old`, if any, each label of `new` continues.

    A label that some of its members keep stays with them, unless all the sets were renumbered. Any
    other set continues where most of its members are, but not under a `barred` label.
    """
    overlaps = Counter((old.get(unit), label) for unit, label in new.items())
    kept = {was: was for was, now in overlaps if was == now is not None}
    pairs = sorted(overlaps, key=lambda pair: (-overlaps[pair], pair[0] != pair[1]))
    by_label = _completed(kept, [pair for pair in pairs if pair[1] not in barred])
    if 2 * sum(overlaps[label, label] for label in kept) >= len(new):
        return by_label
    by_overlap = _completed({}, pairs)
    return max(by_label, by_overlap, key=lambda own: sum(overlaps[a, b] for b, a in own.items()))


def moved_units(old: Labels, new: Labels, barred: Collection[Hashable] = ()) -> set[Unit]:
    """The units that have left their set, or have come into one. A label of None is no set."""
    heirs = heirs_of(old, new, barred)
    return {
        u
        for u, label in new.items()
        if old.get(u) != heirs.get(label, None if label is None else u)
    }


def misplaced(one: Labels, other: Labels) -> set[Unit]:
    """The fewest units that would have to move to make the sets of `one` those of the `other`."""
    tagged = [
        {u: (n, label or u) for u, label in own.items()} for n, own in enumerate((one, other))
    ]
    return moved_units(*tagged)


def _completed(
    heirs: dict[Hashable, Hashable], pairs: list[tuple[Hashable, Hashable]]
) -> dict[Hashable, Hashable]:
    heirs, continued = dict(heirs), set(heirs.values())
    for was, now in pairs:
        if None not in (was, now) and now not in heirs and was not in continued:
            heirs[now] = was
            continued.add(was)
    return heirs
