"""Array types, and index arithmetic on groups of words."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Texts = NDArray[np.object_]

Key = TypeVar("Key", bound=Hashable)


def texts(values: Iterable[str | None]) -> Texts:
    """An array of Python strings, which NumPy would otherwise pad to one width."""
    return np.fromiter(values, dtype=object)


def same_items(one: NDArray[Any], other: NDArray[Any]) -> bool:
    """Whether two arrays are equal, which is quick to tell where they are one array."""
    return one is other or np.array_equal(one, other)


def among(values: Texts, wanted: Collection[str]) -> Flags:
    """Which of the values are in a set. NumPy's `isin` would compare each with each."""
    if not wanted:
        return np.zeros(len(values), bool)
    return np.fromiter(map(wanted.__contains__, values.tolist()), bool, len(values))


def differing_rows(one: Mapping[str, NDArray[Any]], other: Mapping[str, NDArray[Any]]) -> Flags:
    """The rows in which two tables of one size differ in any column. NaN is the same as NaN."""
    differing = np.zeros(len(next(iter(one.values()))), bool)
    for name, own in one.items():
        if own is not (theirs := other[name]):
            unknown = np.isnan(own) & np.isnan(theirs) if own.dtype == float else np.False_
            differing |= (own != theirs) & ~unknown
    return differing


def numbered(values: Iterable[Key]) -> tuple[tuple[Key, ...], Ints]:
    """The distinct values in order of appearance, and each value's place among them."""
    values = list(values)
    places = {value: place for place, value in enumerate(dict.fromkeys(values))}
    return tuple(places), np.fromiter(map(places.__getitem__, values), np.int64, len(values))


def offsets_of(sizes: Ints) -> Ints:
    """Where each of some consecutive runs starts, followed by where the last one ends."""
    return np.concatenate(([0], np.cumsum(sizes, dtype=np.int64)))


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """`range(start, start + size)` for each start and size, end to end."""
    offsets = offsets_of(sizes)
    joined: Ints = np.repeat(starts - offsets[:-1], sizes) + np.arange(offsets[-1])
    return joined


def groups_of(labels: Ints) -> list[Ints]:
    """The positions that hold each label, by rising label."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(order) else []


def group_sizes(labels: Ints) -> Ints:
    """For each position, how many positions hold its label."""
    _, places, counts = np.unique(labels, return_inverse=True, return_counts=True)
    return counts[places]


def pairs_within(labels: Ints, reach: int | None = None) -> tuple[Ints, Ints]:
    """Every two positions with the same label, the earlier one first.

    With a `reach`, each is paired with only so many of the next, and the pairs grow linearly.
    """
    order = np.argsort(labels, kind="stable")
    following = np.arange(1, len(order) + 1)
    sizes = np.searchsorted(labels[order], labels[order], side="right") - following
    sizes = sizes if reach is None else np.minimum(sizes, reach)
    return np.repeat(order, sizes), order[ranges(following, sizes)]


def connected(size: int, first: Ints, second: Ints) -> Ints:
    """Label each of `size` items with the lowest item that the given links join it to."""
    labels = np.arange(size)
    while (labels[first] != labels[second]).any():
        ends = labels[first], labels[second]
        np.minimum.at(labels, np.maximum(*ends), np.minimum(*ends))
        while (labels != labels[labels]).any():
            labels = labels[labels]
    return labels
