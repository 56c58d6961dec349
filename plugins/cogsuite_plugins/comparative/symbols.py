"""The phonetics of the symbols in a table of columns, so that a sound can follow its class."""

import functools
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from cogsuite.plugin import EDGE_CODE, GAP, GAP_CODE, Floats, Ints, Notation, Sound, numbered
from cogsuite_plugins.set_aligners.traits import class_of, feature_likeness, main_sound

KINDS = (
    *("gap", "edge", "boundary", "tone", "front", "central", "back"),
    *("stop", "fricative", "nasal", "liquid", "glide", "laryngeal"),
)
BOUNDARY, TONE, FRONT, BACK, STOP = map(KINDS.index, ("boundary", "tone", "front", "back", "stop"))


@dataclass(frozen=True, eq=False)
class Symbols:
    """Arrays with an item for each symbol. One of several segments is described by its first.

    `kind` indexes `KINDS`. `letter`, `group` (the sound class), `place` and `manner` number the
    symbols that are alike in that respect. A vowel's place is its quality, and its manner is its
    length, nasality and the like. `first` and `last` number the segments at a symbol's ends.
    `likeness` compares two symbols, from 0 to 1. `spellings` has each symbol's text and its
    bare letters, in the IPA.
    """

    texts: tuple[str, ...]
    size: Ints
    kind: Ints
    last_kind: Ints
    letter: Ints
    group: Ints
    place: Ints
    manner: Ints
    first: Ints
    last: Ints
    likeness: Floats
    spellings: tuple[tuple[str, str], ...]

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def is_vowel(self) -> np.ndarray:
        return (self.kind >= FRONT) & (self.kind <= BACK)


@functools.lru_cache(maxsize=4)
def describe(texts: tuple[str, ...], notation: Notation) -> Symbols:
    """`texts` starts with the gap and the edge, as every inventory of columns does."""
    read = list(zip(*(_read(text, notation) for text in texts), strict=True))
    sounds, firsts, lasts = list(read[0]), read[1], read[2]
    size, kind, last_kind = (np.array(each) for each in read[3:6])
    letter, group, place, manner = map(_numbers, read[7:])
    size[[GAP_CODE, EDGE_CODE]] = 0
    kind[[GAP_CODE, EDGE_CODE]] = last_kind[[GAP_CODE, EDGE_CODE]] = GAP_CODE, EDGE_CODE
    ends = numbered([*firsts, *lasts])[1]
    likeness = _likeness(sounds, letter, group, manner)
    first, last = ends.reshape(2, -1)
    return Symbols(
        texts, size, kind, last_kind, letter, group, place, manner, first, last, likeness, read[6]
    )


def _numbers(values: Iterable[Hashable]) -> Ints:
    """The gap and the edge are like nothing else."""
    numbers = numbered(values)[1] + 2
    numbers[[GAP_CODE, EDGE_CODE]] = GAP_CODE, EDGE_CODE
    return numbers


@functools.lru_cache(maxsize=1 << 14)
def _read(text: str, notation: Notation) -> tuple[Any, ...]:
    """One symbol's first sound, its end segments, and its part of the arrays of `Symbols`."""
    parts = text.split() or [text]
    sound, last = (main_sound(parts[end], notation) for end in (0, -1))
    phone, manner = sound.phone, (_manner(sound), tuple(parts[1:]))
    written = text if notation is Notation.IPA or text == GAP else phone.letters
    spelling = written.replace("ɡ", "g"), phone.letters.replace("ɡ", "g")
    own = len(parts), _kind(sound), _kind(last), spelling
    views = phone.letters, phone.sca or phone.letters, _place(sound), manner
    return sound, parts[0], parts[-1], *own, *views


def _kind(sound: Sound) -> int:
    if sound.kind in ("tone", "boundary"):
        return KINDS.index(sound.kind)
    return KINDS.index(sound.phone.place if sound.kind == "vowel" else class_of(sound))


def _place(sound: Sound) -> str:
    return sound.phone.place if sound.kind == "consonant" else sound.phone.letters


def _manner(sound: Sound) -> Hashable:
    phone, second = sound.phone, sound.second and sound.second.letters
    if sound.kind == "consonant":
        return phone.manner, phone.voiced, sound.marks, second
    # A mark that has no name, such as that of tenseness, still makes the spelling longer.
    return sound.kind, sound.marks, second, sound.kind == "vowel" and sound.text != phone.letters


def _likeness(sounds: list[Sound], letter: Ints, group: Ints, manner: Ints) -> Floats:
    phones, places = numbered(sound.phone for sound in sounds)
    chart = np.add(*feature_likeness(phones)).clip(0)[np.ix_(places, places)]
    letters, groups, manners = (np.equal.outer(each, each) for each in (letter, group, manner))
    likeness: Floats = 0.45 * chart + 0.2 * letters + 0.15 * groups + 0.1 * manners
    np.fill_diagonal(likeness, 1)
    return likeness.astype(np.float32)
