"""Correspondences between two languages, counted for many pairs of languages at once."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from cogsuite.arrays import Flags, Floats, Ints, offsets_of, pairs_within
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.correspondences.columns import PairColumns
from cogsuite.correspondences.correspondence import (
    LEAST_COUNT,
    LEAST_STRENGTH,
    POSITIONS,
    Correspondence,
    Position,
    strength,
)
from cogsuite.correspondences.inventory import NOTHING, Inventory
from cogsuite.correspondences.witnesses import (
    form_numbers,
    witnesses,
)

UNSEEN = -1


@dataclass(frozen=True, eq=False)
class PairTable:
    """An entry for every two sounds that two languages have in one column.

    `words` holds the pairs of cognates. Each of their `columns` has one of `entries` and one of
    `positions`.
    `keys` packs each entry's two languages and two sounds into one number, and is sorted.
    """

    aligned: SetAlignments
    inventory: Inventory
    words: Ints
    columns: PairColumns
    positions: Ints
    keys: Ints
    entries: Ints

    @classmethod
    def count(
        cls,
        aligned: SetAlignments,
        compared: Flags,
        inventory: Inventory | None = None,
        position: Position | None = None,
        sound: str | None = None,
    ) -> Self:
        """Count the columns of language `a` with `b`, in that order, wherever `compared[a, b]`.

        Positions are those in the word of `a`, unless only that of `b` has the given `sound`.
        """
        inventory = inventory or Inventory.of(aligned.wordlist)
        words = _cognate_pairs(aligned, compared)
        columns = PairColumns.of(aligned, words[:, 0], words[:, 1], inventory)
        positions = columns.positions_of(inventory.named(sound))
        if position:
            there = positions == POSITIONS.index(position)
            columns, positions = columns.take(there), positions[there]
        keys, entries = np.unique(_keys(aligned, inventory, words, columns), return_inverse=True)
        return cls(aligned, inventory, words, columns, positions, keys, entries)

    @cached_property
    def sounds(self) -> Ints:
        """Each entry's sound in the first language (row 0) and in the second (row 1)."""
        return np.stack(np.divmod(self.keys % len(self.inventory) ** 2, len(self.inventory)))

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.entries, minlength=len(self.keys))

    @cached_property
    def _margins(self) -> Floats:
        """Among the columns of an entry's kind: those with its first sound, its second, and all."""
        kinds = self.inventory.kinds[self.sounds].max(axis=0)
        alike = self.keys // len(self.inventory) ** 2 * (kinds.max(initial=0) + 1) + kinds
        a, b = (self._total(alike * len(self.inventory) + side) for side in self.sounds)
        return np.stack([a, b, self._total(alike)])

    @cached_property
    def expected(self) -> Floats:
        """The count if each language kept its sounds, shuffled among the columns of their kind."""
        a, b, total = self._margins
        return np.asarray(a * b / total)

    @cached_property
    def strengths(self) -> Floats:
        a, b, total = self._margins

        def two_by_two(both: Ints | Floats) -> Floats:
            return np.stack([both, a - both, b - both, total - a - b + both])

        return strength(two_by_two(self.counts), two_by_two(self.expected))

    @cached_property
    def regular(self) -> Flags:
        return (self.counts >= LEAST_COUNT) & (self.strengths >= LEAST_STRENGTH)

    def entries_of(self, words: Ints, columns: PairColumns) -> Ints:
        """The entries of some other pairs' columns, or `UNSEEN`."""
        return _places(self.keys, _keys(self.aligned, self.inventory, words, columns))

    def usual(self, words: Ints, columns: PairColumns, side: int) -> Ints:
        """The regular entry that most of the columns with this side's sound have, or `UNSEEN`."""
        own, rules = self._rules[side]
        wanted = self._one_sided(_keys(self.aligned, self.inventory, words, columns), side)
        return rules[_places(own, wanted)]

    @cached_property
    def _rules(self) -> list[tuple[Ints, Ints]]:
        """For each side: the sorted keys of the sounds with a usual entry, and those entries."""
        found = []
        for side in (0, 1):
            own = self._one_sided(self.keys, side)
            ruling = self.regular & (2 * self.counts > self._total(own))
            rules = np.flatnonzero(ruling & (self.sounds[side] != NOTHING))
            rules = rules[np.argsort(own[rules])]
            found.append((own[rules], np.append(rules, UNSEEN)))
        return found

    def between(self, first: int, second: int) -> list[Correspondence]:
        """Return the regular correspondences of two languages, the strongest first."""
        start = (first * len(self.aligned.wordlist.languages) + second) * len(self.inventory) ** 2
        entries = np.arange(*np.searchsorted(self.keys, [start, start + len(self.inventory) ** 2]))
        entries = entries[self.regular[entries]]
        return [self.entry(e) for e in entries[np.argsort(-self.strengths[entries], stable=True)]]

    def entry(self, entry: int) -> Correspondence:
        (examples, starts), (exceptions, bounds) = self._examples, self._exceptions
        return Correspondence(
            tuple(self.inventory.names[self.sounds[:, entry]]),
            tuple(self.by_position[entry].tolist()),
            float(self.expected[entry]),
            float(self.strengths[entry]),
            examples[starts[entry] : starts[entry + 1]],
            exceptions[bounds[entry] : bounds[entry + 1]],
        )

    @cached_property
    def by_position(self) -> Ints:
        """Each entry's counts, by `POSITIONS`."""
        cells = self.entries * len(POSITIONS) + self.positions
        return np.bincount(cells, minlength=len(self.keys) * len(POSITIONS)).reshape(-1, 3)

    @cached_property
    def _examples(self) -> tuple[Ints, Ints]:
        return self._by_entry(self.entries, self.columns.pair)

    @cached_property
    def _exceptions(self) -> tuple[Ints, Ints]:
        """An irregular column is an exception to what each of its sounds usually does."""
        odd = self.columns.take(~self.regular[self.entries])
        broken = np.concatenate([self.usual(self.words, odd, side) for side in (0, 1)])
        return self._by_entry(broken[broken != UNSEEN], np.tile(odd.pair, 2)[broken != UNSEEN])

    def _by_entry(self, entries: Ints, pairs: Ints) -> tuple[Ints, Ints]:
        """Distinct pairs of words by entry, those with the fewest irregular columns first."""
        size = max(len(self.words), 1)
        entries, pairs = np.divmod(np.unique(entries * size + pairs), size)
        flaws = np.bincount(self.columns.pair, ~self.regular[self.entries], size)
        order = np.lexsort((flaws[pairs], entries))
        return self.words[pairs[order]], offsets_of(np.bincount(entries, minlength=len(self.keys)))

    def _one_sided(self, keys: Ints, side: int) -> Ints:
        size = len(self.inventory)
        return keys // size**2 * size + (keys % size if side else keys // size % size)

    def _total(self, groups: Ints) -> Floats:
        """For each entry, the count of all entries in its group."""
        places = np.unique(groups, return_inverse=True)[1]
        return np.bincount(places, self.counts).astype(float)[places]


def involved(compared: Flags) -> Flags:
    """Flag the languages that are compared with any other."""
    return np.asarray((compared | compared.T).any(axis=0))


def compared_pairs(language: Ints, rows: Ints, groups: Ints, compared: Flags) -> Ints:
    """Every two of `rows` in one group whose languages are compared, in the order asked for."""
    pairs = rows[np.stack(pairs_within(groups[rows]), axis=1)]
    a, b = language[pairs].T
    return np.concatenate([pairs[compared[a, b]], pairs[compared[b, a], ::-1]])


def _cognate_pairs(aligned: SetAlignments, compared: Flags) -> Ints:
    """Find the pairs of cognates to count. The same two words under a second meaning count once."""
    wordlist, languages = aligned.wordlist, involved(compared)
    pairs = compared_pairs(wordlist.language, witnesses(aligned, languages), aligned.sets, compared)
    a, b = form_numbers(wordlist)[pairs].T
    return pairs[np.sort(np.unique(a * len(wordlist) + b, return_index=True)[1])]


def _keys(aligned: SetAlignments, inventory: Inventory, words: Ints, columns: PairColumns) -> Ints:
    first, second = aligned.wordlist.language[words].T
    languages = (first * len(aligned.wordlist.languages) + second)[columns.pair]
    keys: Ints = (languages * len(inventory) + columns.a) * len(inventory) + columns.b
    return keys


def _places(ordered: Ints, wanted: Ints) -> Ints:
    places = np.searchsorted(ordered, wanted)
    return np.where(np.append(ordered, -1)[places] == wanted, places, UNSEEN)
