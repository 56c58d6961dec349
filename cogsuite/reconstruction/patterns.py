"""Correspondence patterns, and the proto-sounds that they go back to."""

import functools
import json
import operator
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Ints, Texts, groups_of, numbered
from cogsuite.errors import CogError
from cogsuite.reconstruction.columns import ABSENT, EDGE_CODE, Columns
from cogsuite.sounds.alphabets import GAP


class PatternSound(NamedTuple):
    """A proto-sound for a correspondence pattern, which has a sound or `-` for each language."""

    pattern: Mapping[str, str]
    sound: str

    @classmethod
    def parse(cls, text: str, sound: str) -> "PatternSound":
        """Read a pattern as `text` writes it, or as it is typed: `Maori=t, Hawaiian=k`."""
        try:
            parts = (part.split("=") for part in text.split(","))
            pairs = json.loads(text).items() if text.startswith("{") else parts
            pattern = {language.strip(): own.strip() for language, own in pairs}
        except (ValueError, AttributeError):
            pattern = {}
        if len(pattern) < 2 or not all(pattern.values()):
            raise CogError(
                f'"{text}" is no correspondence pattern. Give the sounds of two or more '
                "languages, as in Maori=t,Hawaiian=k."
            )
        return cls(pattern, sound)

    @property
    def text(self) -> str:
        """The pattern as the log of edits has it."""
        return json.dumps(dict(self.pattern), ensure_ascii=False, sort_keys=True)


class Pattern(NamedTuple):
    """A pattern with its proto-sound, and the set of each column that shows it."""

    pattern: Mapping[str, str]
    sound: str
    sets: tuple[int, ...]


def pattern_sounds(columns: Columns, patterns: Sequence[PatternSound]) -> Texts:
    """The proto-sound that the patterns give each row, or None. The last one wins."""
    sounds = np.full(len(columns.cells), None, object)
    for pattern, sound in patterns:
        own = {name: cell for name, cell in pattern.items() if name in columns.languages}
        # Only a row that has the pattern's sounds is worth a look.
        codes = np.flatnonzero([cell in own.values() for cell in columns.inventory])
        rows = np.flatnonzero(np.all([(columns.cells == n).any(axis=1) for n in codes], axis=0))
        sounds[rows[list(_members(_Index(_cells_of(columns, rows)).showing(own)))]] = sound
    return sounds


def patterns_in(columns: Columns, sounds: Texts, numbers: Ints) -> list[Pattern]:
    """Gather the columns of each proto-sound under the fullest patterns, the commonest first."""
    present = (columns.cells != ABSENT).sum(axis=1)
    rows = np.flatnonzero((present > 1) & (columns.cells != EDGE_CODE).all(axis=1))
    rows = rows[np.argsort(-present[rows], kind="stable")]
    found = []
    for places in groups_of(numbered(sounds[rows])[1]):
        own, sound = rows[places], sounds[rows[places[0]]] or GAP
        cells, sets = _cells_of(columns, own), numbers[columns.sets[own]].tolist()
        index, left = _Index(cells), (1 << len(own)) - 1
        while left:
            fullest = cells[next(_members(left))]
            alike = left & index.showing(fullest)
            found.append(Pattern(fullest, sound, tuple(sorted(sets[n] for n in _members(alike)))))
            left ^= alike
    return sorted(found, key=lambda each: (-len(each.sets), each.sound))


def _cells_of(columns: Columns, rows: Ints) -> list[dict[str, str]]:
    """What each language that has a word has in each of some rows."""
    found: list[dict[str, str]] = [{} for _ in rows]
    places, languages = np.nonzero((cells := columns.cells[rows]) != ABSENT)
    for place, language, code in np.column_stack(
        [places, languages, cells[places, languages]]
    ).tolist():
        found[place][columns.languages[language]] = columns.inventory[code]
    return found


class _Index:
    """Finds columns by their cells. A set of columns is an integer, with a bit for each."""

    def __init__(self, columns: Sequence[Mapping[str, str]]) -> None:
        self._having: defaultdict[object, int] = defaultdict(int)
        for place, cells in enumerate(columns):
            bit = 1 << place
            for cell in cells.items():
                self._having[cell] |= bit
                self._having[cell[0]] |= bit

    def showing(self, pattern: Mapping[str, str]) -> int:
        """A column shows a pattern if no language disagrees, two agree, and it has all its sounds.

        So t : t with the third word missing is not taken for t : t : k, but t : k is.
        """
        once = twice = against = 0
        by_sound = dict.fromkeys(pattern.values(), 0)
        for language, sound in pattern.items():
            agree = self._having[language, sound]
            against |= self._having[language] ^ agree
            once, twice = once | agree, twice | (once & agree)
            by_sound[sound] |= agree
        return functools.reduce(operator.and_, by_sound.values(), twice & ~against)


def _members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
