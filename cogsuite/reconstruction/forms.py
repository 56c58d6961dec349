"""A form that was inferred sound by sound: a proto-form, or a predicted word."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Floats, Texts, offsets_of
from cogsuite.methods.method import Method
from cogsuite.reconstruction.columns import Columns, Guesses, Layout
from cogsuite.sounds.alphabets import GAP
from cogsuite.sounds.phones import BOUNDARY

# A rival that is right less often than this is not worth a reader's attention.
LEAST_RIVAL = 0.08


class Choice(NamedTuple):
    """Some segments, or `-` for none, and the chance that they are right."""

    segments: str
    chance: float


@dataclass(frozen=True)
class InferredForm:
    """The sounds inferred for one cognate set.

    `slots` has the choices for each column of the witnesses' alignment, the chosen one first.
    It has one more slot at each end, for sounds that no witness has. `columns` has the value of
    `SetAlignments.columns` for each of the inner slots. A `known` form was given, not inferred.
    If it was given as a `root`, it does not say what followed.
    """

    slots: tuple[tuple[Choice, ...], ...]
    columns: tuple[int, ...]
    known: bool = False
    root: bool = False

    @cached_property
    def segments(self) -> str:
        """The form, space-separated."""
        return _written([slot[0].segments for slot in self.slots])

    @property
    def cells(self) -> tuple[str, ...]:
        """The form's row in the alignment: for each column `-`, a segment, or several."""
        sounds = [slot[0].segments for slot in self.slots]
        if len(sounds) <= 3:
            return (_joined(sounds),) * len(self.columns)
        return (_joined(sounds[:2]), *sounds[2:-2], _joined(sounds[-2:]))

    @property
    def confidence(self) -> float:
        """The chance that the whole form is right.

        Gaps in a row are right or wrong together, like an affix, so only the least sure counts.
        """
        runs = itertools.groupby((slot[0] for slot in self.slots), lambda own: own.segments == GAP)
        chances = ((gaps, [own.chance for own in run]) for gaps, run in runs)
        return math.prod(min(own) if gaps else math.prod(own) for gaps, own in chances)

    @property
    def chances(self) -> tuple[float, ...]:
        """For each of `segments`, the chance that it is right."""
        heard = [
            (segment, slot[0].chance)
            for slot in self.slots
            for segment in slot[0].segments.split(" ")
        ]
        rest = iter(heard)
        return tuple(next(c for s, c in rest if s == own) for own in self.segments.split(" "))

    @property
    def doubts(self) -> str:
        """The form with the rivals of its doubtful sounds, as in `t a k|g u`."""
        shown = (
            "|".join(choice.segments.replace(" ", ".") for choice in slot)
            if slot[1:]
            else slot[0].segments
            for slot in self.slots
        )
        return _written(list(shown))

    def alternatives(self, count: int = 3) -> list[Choice]:
        """The likeliest other whole forms, with the chance of each."""
        beam: list[tuple[list[str], float]] = [([], 1.0)]
        for slot in self.slots if max(map(len, self.slots)) > 1 else ():
            longer = [([*s, c.segments], chance * c.chance) for s, chance in beam for c in slot]
            beam = sorted(longer, key=lambda each: -each[1])[: 2 * count + 1]
        totals: dict[str, float] = {}
        for sounds, chance in beam:
            totals[_written(sounds)] = totals.get(_written(sounds), 0) + chance
        others = (Choice(*each) for each in totals.items() if each[0] not in (self.segments, GAP))
        return sorted(others, key=lambda choice: -choice.chance)[:count]


def _joined(sounds: list[str]) -> str:
    return " ".join(sound for sound in sounds if sound != GAP) or GAP


def _written(sounds: list[str]) -> str:
    """A boundary is kept only between two morphemes."""
    segments = _joined(sounds)
    if BOUNDARY not in segments:
        return segments
    runs = itertools.groupby(segments.split(" "), BOUNDARY.__eq__)
    return f" {BOUNDARY} ".join(" ".join(run) for mark, run in runs if not mark) or BOUNDARY


def guess(method: Method, columns: Columns) -> Guesses:
    """Run a predictor or reconstructor. Returns guesses for all rows, the likeliest first."""
    sought = columns.sought
    found = Guesses(np.empty((0, 1), object), np.empty((0, 1)))
    if sought.any():
        found = _checked(method, method(columns), int(sought.sum()))
    order = np.argsort(-found.chances, axis=1, kind="stable")
    sounds = np.repeat(columns.known[:, None], order.shape[1], axis=1)
    chances = np.zeros(sounds.shape)
    chances[:, 0] = 1
    sounds[sought], chances[sought] = (np.take_along_axis(each, order, 1) for each in found)
    return Guesses(sounds, chances)


def _checked(method: Method, result: object, rows: int) -> Guesses:
    sounds, chances = method.expect(result, Guesses)
    if method.expect(sounds, np.ndarray).ndim != 2 or len(sounds) != rows or not sounds.size:
        raise method.fault(f"returned sounds of shape {sounds.shape}, for {rows} sought rows.")
    chances = method.expect_numbers(chances, sounds.shape)
    if chances.min() < 0 or chances.sum(axis=1).max() > 1.001:
        raise method.fault("returned chances that are negative, or add up to more than 1.")
    if not all(isinstance(sound, str) and sound.strip() for sound in set(sounds.ravel())):
        raise method.fault("returned a sound that is not text. Write - for none.")
    return Guesses(sounds.astype(object), chances)


def read_forms(layout: Layout, guesses: Guesses) -> dict[int, InferredForm]:
    """The form of each set, by its number. Sets that are known or not needed are left out."""
    columns, offsets, places = layout.columns, layout.columns.offsets, layout.places.tolist()
    wanted = np.flatnonzero(columns.wanted[offsets[:-1]])
    sounds, chances = guesses.sounds.copy(), guesses.chances.copy()
    heard = (sounds[:, 0] != GAP) & (sounds[:, 0] != BOUNDARY)
    for own in wanted[np.bincount(columns.sets, heard)[wanted] == 0]:
        rows = slice(offsets[own], offsets[own + 1])
        _give_a_sound(sounds[rows], chances[rows])
    slots = _slots(sounds, chances)
    spans = np.column_stack([layout.numbers, offsets[:-1], offsets[1:]])[wanted].tolist()
    return {n: InferredForm(slots[a:b], tuple(places[a + 1 : b - 1])) for n, a, b in spans}


def _slots(sounds: Texts, chances: Floats) -> tuple[tuple[Choice, ...], ...]:
    counts = 1 + (chances[:, 1:] >= LEAST_RIVAL).sum(axis=1)
    listed = np.arange(sounds.shape[1]) < counts[:, None]
    choices = tuple(map(Choice, sounds[listed].tolist(), chances[listed].tolist()))
    return tuple(choices[a:b] for a, b in itertools.pairwise(offsets_of(counts).tolist()))


def _give_a_sound(sounds: Texts, chances: Floats) -> None:
    """A word has at least one sound, so where no column gives one, the likeliest is put first."""
    heard = np.where((sounds == GAP) | (sounds == BOUNDARY), -1, chances)
    row, place = np.unravel_index(heard.argmax(), heard.shape)
    for each in (sounds, chances):
        each[row, : place + 1] = np.roll(each[row, : place + 1], 1)
