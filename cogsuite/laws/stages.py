"""A language's words at one stage of their history, to which a law applies all at once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from cogsuite.arrays import Flags, Ints, offsets_of
from cogsuite.laws.classes import EDGE, SoundClass
from cogsuite.laws.law import Environment, Law, Place
from cogsuite.sounds.segments import Notation

EDGE_CODE = 0
_VOWEL, _TONE = SoundClass(("vowel",)), SoundClass(("tone",))
# For each place: the kind of sound that it counts, and how many it passes. A negative step goes
# left from the start of a site, and any other goes right from its end.
_STEPS = {
    Place.ONSET: ("onset", -1),
    Place.VOWEL_BEFORE: ("vowel", -1),
    Place.SECOND_BEFORE: ("spoken", -2),
    Place.BEFORE: ("spoken", -1),
    Place.AFTER: ("spoken", 0),
    Place.SECOND_AFTER: ("spoken", 1),
    Place.VOWEL_AFTER: ("vowel", 0),
    Place.TONE: ("tone", 0),
}


@dataclass(frozen=True, eq=False)
class Sounds:
    """All the sounds that a history has at any stage. A sound's code is its place in `names`."""

    names: tuple[str, ...]
    notation: Notation
    _members: dict[SoundClass, Flags] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, names: Iterable[str], notation: Notation) -> Self:
        return cls((EDGE, *sorted(set(names) - {EDGE})), notation)

    @cached_property
    def codes(self) -> dict[str, int]:
        return {name: code for code, name in enumerate(self.names)}

    def members(self, sounds: SoundClass) -> Flags:
        """Flag the codes of a class."""
        if sounds not in self._members:
            self._members[sounds] = np.array([sounds.has(n, self.notation) for n in self.names])
        return self._members[sounds]


class Sites(NamedTuple):
    """Stretches of a stage's `codes`. One for an insertion ends where it starts."""

    starts: Ints
    ends: Ints

    def take(self, rows: Flags | Ints) -> "Sites":
        return Sites(self.starts[rows], self.ends[rows])


class Matches(NamedTuple):
    """The sites of a law, and for each the place of its change among the law's `changes`."""

    sites: Sites
    changes: Ints

    def take(self, rows: Flags | Ints) -> "Matches":
        return Matches(self.sites.take(rows), self.changes[rows])


@dataclass(frozen=True, eq=False)
class Stage:
    """All words end to end, with an edge before and after each.

    `slots` has the slot of the proto-forms that each sound comes from. They are numbered through
    all words as in a `Reflex`, so the sound at place `n` of the first stage has the slot `2n`.
    `stress` has a code for each place of the first stage, which is the edge's if it is not known.
    """

    sounds: Sounds
    codes: Ints
    slots: Ints
    stress: Ints | None = None
    _counted: dict[str, tuple[Ints, Ints]] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, words: Iterable[Sequence[str]], sounds: Sounds) -> Self:
        codes = [EDGE_CODE, *(sounds.codes[sound] for word in words for sound in (*word, EDGE))]
        return cls(sounds, np.array(codes), 2 * np.arange(len(codes)))

    def _landmarks(self, kind: str) -> tuple[Ints, Ints]:
        """The codes of the sounds of a kind, and how many of them come before each place."""
        if kind not in self._counted:
            edge, tone = self.codes == EDGE_CODE, self.sounds.members(_TONE)[self.codes]
            if kind == "onset":
                flags = np.append(True, (edge | tone)[:-1]) | edge
            elif kind == "vowel":
                flags = self.sounds.members(_VOWEL)[self.codes] | edge
            else:
                flags = tone | edge if kind == "tone" else ~tone
            self._counted[kind] = self.codes[flags], offsets_of(flags)
        return self._counted[kind]

    def neighbours(self, sites: Sites, place: Place) -> Ints:
        """The code of the sound at some place from each site."""
        if place is Place.STRESS:
            if self.stress is None:
                return np.zeros_like(sites.starts)
            return self.stress[self.slots[sites.starts] // 2] * (sites.starts < sites.ends)
        kind, step = _STEPS[place]
        codes, before = self._landmarks(kind)
        # A syllable's first sound is its own onset.
        at = sites.ends if step >= 0 or place is Place.ONSET else sites.starts
        return codes.take(before[at] + step, mode="clip")

    def meets(self, sites: Sites, environment: Environment) -> Flags:
        """Flag the sites that stand in an environment."""
        met = np.ones(len(sites.starts), bool)
        for place, sounds in environment.conditions:
            met &= self.sounds.members(sounds)[self.neighbours(sites, place)]
        return met

    def allows(self, sites: Sites, law: Law) -> Flags:
        """Flag the sites whose surroundings let the law apply."""
        met = self.meets(sites, law.environment)
        for blocking in law.unless:
            met &= ~self.meets(sites, blocking)
        return met

    def sites(self, source: Sequence[str]) -> Sites:
        """Where a sequence of sounds stands. With none, every space in a word or at its ends."""
        if not source:
            return Sites(*[np.arange(1, len(self.codes))] * 2)
        starts = (self.codes == self.sounds.codes[source[0]]).nonzero()[0]
        for step, sound in enumerate(source[1:], 1):
            starts = starts[self.codes[starts + step] == self.sounds.codes[sound]]
        return Sites(starts, starts + len(source))

    def slots_of(self, sites: Sites) -> Ints:
        """The slot of each site's first sound, or that of the space which it stands for."""
        space = self.slots[sites.starts - 1] | 1
        return np.where(sites.starts == sites.ends, space, self.slots[sites.starts])

    def matches(self, law: Law) -> Matches:
        """Where a law's conditions are met, from left to right."""
        found = [self.sites(source) for source, _ in law.changes]
        sites = Sites(*map(np.concatenate, zip(*found, strict=True)))
        changes = np.repeat(np.arange(len(found)), [len(each.starts) for each in found])
        order = self.allows(sites, law).nonzero()[0]
        order = order[sites.starts[order].argsort(kind="stable")]
        # Of two sites that overlap, only the first changes.
        free = np.ones(len(order), bool)
        free[1:] = sites.starts[order[1:]] >= sites.ends[order[:-1]]
        return Matches(sites, changes).take(order[free])

    def after(self, law: Law, matches: Matches | None = None) -> "Stage":
        """The next stage, once a law has applied at some of its `matches`, or at all."""
        sites, changes = matches or self.matches(law)
        # Each sound is given a space before it, which an insertion may fill.
        sizes = np.tile([0, 1], len(self.codes))
        lengths = sites.ends - sites.starts
        for step in range(lengths.max(initial=0)):
            sizes[2 * (sites.starts[lengths > step] + step) + 1] = 0
        sizes[2 * sites.starts] = np.array([len(target) for _, target in law.changes])[changes]
        origins = np.repeat(np.arange(len(sizes)) // 2, sizes)
        codes, slots = self.codes[origins], self.slots[origins]
        starts, own = offsets_of(sizes)[2 * sites.starts], self.slots_of(sites)
        for number, (_, target) in enumerate(law.changes):
            for step, sound in enumerate(target):
                places = starts[changes == number] + step
                codes[places], slots[places] = self.sounds.codes[sound], own[changes == number]
        return Stage(self.sounds, codes, slots, self.stress)
