"""CLDF's slices, such as `1:3 5`, which say what part of a word is in a cognate set."""

import itertools
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cogsuite.plugin import split_morphemes

_RANGE = re.compile(r"(\d{1,9})(?:\s*[:-]\s*(\d{1,9}))?")


class Pieces(NamedTuple):
    """A word's sounds without its boundaries, and the sounds' places morpheme by morpheme."""

    sounds: list[str]
    morphemes: list[range]

    @classmethod
    def of(cls, segments: str) -> "Pieces":
        parts = [part.split(" ") for part in split_morphemes(segments)]
        ends = itertools.accumulate(map(len, parts), initial=0)
        return cls([*itertools.chain(*parts)], [range(a, b) for a, b in itertools.pairwise(ends)])


class Counting(NamedTuple):
    """What a dataset's slices count: "segments", "sounds" or "morphemes", from `first`.

    The standard counts segments from 1, boundaries among them. Sounds leave the boundaries out.
    """

    unit: str = "segments"
    first: int = 1

    def items(self, segments: str) -> list[Sequence[int]]:
        """The places of the sounds in each thing that is counted."""
        sounds, morphemes = Pieces.of(segments)
        if self.unit == "morphemes":
            return list(morphemes)
        items: list[Sequence[int]] = []
        place = 0
        for each in segments.split(" ") if self.unit == "segments" else sounds:
            heard = sounds[place : place + 1] == [each]
            items.append([place] if heard else [])
            place += heard
        return items

    def sounds(self, text: str, segments: str) -> list[int] | None:
        """The places of the sounds in a slice, or None if it does not lie within the word."""
        items, found = self.items(segments), set[int]()
        for start, end in _ranges(text):
            if not self.first <= start <= end < len(items) + self.first:
                return None
            found.update(*items[start - self.first : end - self.first + 1])
        return sorted(found) or None

    def slices(self, segments: str) -> list[str]:
        """The slice of each of a word's morphemes."""
        items = self.items(segments)
        numbers = (
            [n for n, item in enumerate(items, self.first) if item and item[0] in morpheme]
            for morpheme in Pieces.of(segments).morphemes
        )
        return [f"{own[0]}:{own[-1]}" if len(own) > 1 else str(own[0]) for own in numbers]


def counting_of(slices: Iterable[tuple[str, str]], units: Sequence[str]) -> Counting:
    """The way of counting by which most slices are whole morphemes, and then most are in range.

    `slices` pairs each with its word's segments. Of `units` that do as well, the first is taken.
    """
    sample = list(dict.fromkeys(slices))
    first = int(all(start for text, _ in sample for start, _ in _ranges(text)))
    sample = sample[:: len(sample) // 1000 + 1]

    def merit(counting: Counting) -> tuple[int, int]:
        fitting = whole = 0
        for text, segments in sample:
            if sounds := counting.sounds(text, segments):
                parts = Pieces.of(segments).morphemes
                fitting += 1
                whole += sounds == [place for each in parts if each[0] in sounds for place in each]
        # A slice past the word's end rules a counting out, where one within a morpheme does not.
        return whole + 3 * fitting, fitting

    return max((Counting(unit, first) for unit in units), key=merit)


def _ranges(text: str) -> list[tuple[int, int]]:
    return [(int(start), int(end or start)) for start, end in _RANGE.findall(text)]
