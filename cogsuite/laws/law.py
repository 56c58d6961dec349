"""A sound law, and the usual notation for it."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from cogsuite.laws.classes import SoundClass

NO_SOUND = "∅"


class Place(IntEnum):
    """Where a condition looks, from the sound that changes. They are in the order of writing.

    `ONSET` is the first sound of the syllable in a word with tones, and `TONE` is its tone.
    `STRESS` says whether a vowel itself is stressed. The other places look past tones.
    """

    ONSET = 0
    VOWEL_BEFORE = 1
    SECOND_BEFORE = 2
    BEFORE = 3
    AFTER = 4
    SECOND_AFTER = 5
    VOWEL_AFTER = 6
    TONE = 7
    STRESS = 8


# C₀ is the usual sign for any number of consonants.
_WRITTEN = {
    Place.ONSET: "{} …",
    Place.VOWEL_BEFORE: "{} C₀",
    Place.VOWEL_AFTER: "C₀ {}",
    Place.TONE: "… {}",
}


class Condition(NamedTuple):
    """The sound at some place must be of some class."""

    place: Place
    sounds: SoundClass


@dataclass(frozen=True)
class Environment:
    """Conditions that must all hold. With none, it is met everywhere, and is written as nothing.

    >>> str(Environment((Condition(Place.AFTER, SoundClass(("front",))),)))
    '_ [front]'
    """

    conditions: tuple[Condition, ...] = ()

    def __str__(self) -> str:
        ordered = sorted(self.conditions, key=lambda condition: condition.place)
        around = [each for each in ordered if each.place is not Place.STRESS]
        parts = [_WRITTEN.get(place, "{}").format(sounds) for place, sounds in around]
        parts.insert(sum(place <= Place.BEFORE for place, _ in around), "_")
        stress = (f"when {sounds}" for _, sounds in ordered[len(around) :])
        return " ".join([*(parts if around else ()), *stress])


class Change(NamedTuple):
    """Some sounds, and what they become. An insertion has no `source`, and a loss no `target`."""

    source: tuple[str, ...]
    target: tuple[str, ...]


@dataclass(frozen=True)
class Law:
    """Changes that happen at once, wherever `environment` is met and none of `unless` is.

    A `sporadic` law holds in only some of the words. If it is `layered` too, it is regular in the
    older layer of words, and the others look like later loans from the ancestor or a sister.

    >>> from cogsuite.plugin import Change
    >>> str(Law((Change(("p",), ("f",)), Change(("t",), ("θ",)))))
    '*p, *t > f, θ'
    """

    changes: tuple[Change, ...]
    environment: Environment = Environment()
    unless: tuple[Environment, ...] = ()
    sporadic: bool = False
    layered: bool = False

    @property
    def where(self) -> str:
        """All that follows the slash, or nothing if the law has no conditions."""
        blocked = f"except {' or '.join(map(str, self.unless))}" if self.unless else ""
        return ", ".join(filter(None, [str(self.environment), blocked]))

    def __str__(self) -> str:
        sources = [f"*{''.join(source)}" if source else NO_SOUND for source, _ in self.changes]
        targets = ["".join(target) or NO_SOUND for _, target in self.changes]
        change = (
            f"{', '.join(sources)} > {', '.join(targets[: 1 if len(set(targets)) == 1 else None])}"
        )
        rule = f"{change} / {self.where}" if self.where else change
        if self.layered:
            return f"{rule} (in the older layer)"
        return f"{rule} (sporadic)" if self.sporadic else rule


def written(sounds: tuple[str, ...]) -> str:
    """Sounds with spaces between them, or the sign for none."""
    return " ".join(sounds) or NO_SOUND
