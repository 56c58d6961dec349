"""A sound correspondence, and its strength against chance."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from cogsuite.arrays import Floats, Ints
from cogsuite.correspondences.inventory import spellings

# A correspondence is regular if it recurs, and is this many standard deviations above chance.
LEAST_COUNT = 2
LEAST_STRENGTH = 2.5


class Position(StrEnum):
    INITIAL = "initial"
    MEDIAL = "medial"
    FINAL = "final"


POSITIONS = tuple(Position)


@dataclass(frozen=True, eq=False)
class Correspondence:
    """A sound correspondence, with its counts and the cognate sets that show or break it.

    `sounds` has one for each language compared. It is `-` if the language has lost the sound, and
    None if no word shows it. `counts` goes by `POSITIONS`, in the word of the first language that
    has a sound there. `examples` and `exceptions` have a row for each cognate set, with each
    language's word or -1.
    """

    sounds: tuple[str | None, ...]
    counts: tuple[int, ...]
    expected: float
    strength: float
    examples: Ints
    exceptions: Ints

    @property
    def count(self) -> int:
        return sum(self.counts)

    def __str__(self) -> str:
        return " : ".join(sound or "?" for sound in self.sounds)

    def has(self, sound: str) -> bool:
        return any(each in self.sounds for each in spellings(sound))


def strength(counts: Ints | Floats, expected: Floats) -> Floats:
    """Roughly, standard deviations above chance: the signed root of the G statistic.

    The first axis lists the cells of a table, starting with the correspondence's own.
    """
    ratios = np.maximum(counts, 1e-9) / np.maximum(expected, 1e-300)
    deviance = 2 * (counts * np.log(ratios) - counts + expected).sum(axis=0)
    signed: Floats = np.sign(counts[0] - expected[0]) * np.sqrt(np.maximum(deviance, 0))
    return signed
