"""Correspondence patterns across three languages or more.

Few cognate sets have a word in every language, so columns that do not contradict each other are
gathered into one pattern, after List 2019.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Flags, Floats, Ints, groups_of, ranges
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.correspondences.columns import positions
from cogsuite.correspondences.correspondence import (
    LEAST_COUNT,
    LEAST_STRENGTH,
    POSITIONS,
    Correspondence,
    Position,
    strength,
)
from cogsuite.correspondences.inventory import NOTHING, Inventory
from cogsuite.correspondences.witnesses import NO_WORD, witness_table
from cogsuite.runtime.progress import track


class _Sites(NamedTuple):
    """Columns of the aligned sets. `sounds` and `words` are columns by languages."""

    sounds: Ints
    words: Ints
    kinds: Ints
    positions: Ints

    def take(self, rows: Ints) -> "_Sites":
        return _Sites(*(field[rows] for field in self))


def patterns(
    aligned: SetAlignments,
    languages: Sequence[int],
    inventory: Inventory,
    position: Position | None = None,
    sound: str | None = None,
) -> list[Correspondence]:
    """Find the regular patterns among some languages, the strongest first."""
    sites = _sites(aligned, languages, inventory, inventory.named(sound))
    if position:
        sites = sites.take(np.flatnonzero(sites.positions == POSITIONS.index(position)))
    found = [each for rows in groups_of(sites.kinds) for each in _find(sites.take(rows), inventory)]
    return sorted(found, key=lambda pattern: -pattern.strength)


def _sites(
    aligned: SetAlignments, languages: Sequence[int], inventory: Inventory, sought: Flags
) -> _Sites:
    """Gather the columns of the aligned sets, but for likely affixes: those of two thirds gaps.

    A column's position is that in the first word with a `sought` sound there, or with any sound.
    """
    cells, starts = aligned.cells
    heard = inventory.of_cell[cells]
    places = positions(np.repeat(np.arange(len(starts) - 1), np.diff(starts)), heard, inventory)
    words = witness_table(aligned, languages)
    widths = np.diff(starts)[words.max(axis=1)]
    owner, column = np.repeat(np.arange(len(words)), widths), ranges(0 * widths, widths)
    site, language = np.nonzero(words[owner] != NO_WORD)
    sounds = np.full((len(owner), len(languages)), NO_WORD, np.int32)
    sounds[site, language] = heard[starts[words[owner[site], language]] + column[site]]
    kept = np.flatnonzero(2 * (sounds > NOTHING).sum(axis=1) > (sounds == NOTHING).sum(axis=1))
    sounds, words = sounds[kept], words[owner[kept]]
    leading = ((sounds > NOTHING) * (1 + sought[sounds])).argmax(axis=1)
    own = places[starts[words[np.arange(len(kept)), leading]] + column[kept]]
    return _Sites(sounds, words, inventory.kinds[sounds.max(axis=1)], own)


def _find(sites: _Sites, inventory: Inventory) -> list[Correspondence]:
    """The regular patterns among sites of one kind."""
    chance, regular = _Chance(sites.sounds, len(inventory)), []
    for rows in groups_of(_gather(sites.sounds)):
        # One word does not show what a language regularly has.
        attested = (sites.sounds[rows] != NO_WORD).sum(axis=0) >= LEAST_COUNT
        pattern = np.where(attested, sites.sounds[rows].max(axis=0), NO_WORD)
        if (pattern > NOTHING).any():
            expected = chance.expected(pattern)
            strong = float(strength(np.array([len(rows)]), np.array([expected])))
            if strong >= LEAST_STRENGTH:
                regular.append((rows, pattern, expected, strong))
    kept = np.array([site for rows, *_ in regular for site in rows], int)
    strays = sites.take(np.setdiff1d(np.arange(len(sites.kinds)), kept))
    by_language, names = strays.sounds.T.copy(), np.append(inventory.names, np.array([None]))
    return [
        Correspondence(
            tuple(names[pattern]),
            tuple(np.bincount(sites.positions[rows], minlength=len(POSITIONS)).tolist()),
            expected,
            strong,
            _fullest_first(sites.words[rows]),
            _exceptions(pattern, by_language, strays.words),
        )
        for rows, pattern, expected, strong in regular
    ]


def _gather(sites: Ints) -> Ints:
    """Sort the sites into patterns, and return the number of each site's pattern.

    The fullest and commonest sites go first. A site joins the largest pattern that contradicts it
    nowhere and covers most of its languages.
    """
    distinct, copy_of, copies = np.unique(sites, axis=0, return_inverse=True, return_counts=True)
    found = np.full(distinct.T.shape, NO_WORD, distinct.dtype)
    members, sizes, count = np.empty(len(distinct), int), np.zeros(len(distinct), int), 0
    order = np.lexsort((-copies, (distinct == NO_WORD).sum(axis=1)))
    for site in track(order, "Finding patterns", len(order)):
        present = np.flatnonzero(distinct[site] != NO_WORD)
        known, own = found[present, :count], distinct[site, present]
        agreeing, covered = (known == own[:, None]).sum(axis=0), (known != NO_WORD).sum(axis=0)
        fitting = np.flatnonzero((agreeing == covered) & (2 * covered > len(present)))
        chosen = fitting[sizes[fitting].argmax()] if len(fitting) else count
        members[site], found[present, chosen], count = chosen, own, max(count, chosen + 1)
        sizes[chosen] += copies[site]
    return members[copy_of.ravel()]


class _Chance:
    """How many sites would fit a pattern, if each language's sounds were shuffled among them."""

    def __init__(self, sites: Ints, size: int) -> None:
        by_language = sites.T.copy()
        self._present = (by_language != NO_WORD).astype(np.float32)
        self._sizes = self._present.sum(axis=0)
        counts = np.array([np.bincount(row[row != NO_WORD], minlength=size) for row in by_language])
        self._shares: Floats = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)

    def expected(self, pattern: Ints) -> float:
        known = np.flatnonzero(pattern != NO_WORD)
        present = self._present[known]
        covered = present[:, 2 * present.sum(axis=0) > self._sizes]
        logs = np.log(self._shares[known, pattern[known]])
        return float(np.exp((logs[:, None] * covered).sum(axis=0)).sum())


def _exceptions(pattern: Ints, strays: Ints, words: Ints) -> Ints:
    """The one word that differs, in sites where at least two others keep to the pattern."""
    known = np.flatnonzero(pattern != NO_WORD)
    agreeing = strays[known] == pattern[known, None]
    differing = ~agreeing & (strays[known] != NO_WORD)
    support = agreeing[pattern[known] != NOTHING].sum(axis=0)
    near = np.flatnonzero((differing.sum(axis=0) == 1) & (support > 1))
    near = near[np.argsort(-support[near], stable=True)]
    odd = known[differing[:, near].argmax(axis=0)]
    return _distinct(np.where(np.arange(len(pattern)) == odd[:, None], words[near], NO_WORD))


def _fullest_first(words: Ints) -> Ints:
    return _distinct(words[np.argsort((words == NO_WORD).sum(axis=1), stable=True)])


def _distinct(words: Ints) -> Ints:
    return words[np.sort(np.unique(words.max(axis=1), return_index=True)[1])]
