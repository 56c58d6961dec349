"""Search for the environment that best tells some sites from the others."""

import math
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Flags, Floats, Ints
from cogsuite.laws.classes import SoundClass
from cogsuite.laws.law import Condition, Environment, Place
from cogsuite.laws.stages import Sites, Sounds, Stage

# What it costs to name a class, in bits: the more often handbooks use it, the less.
_CLASS_COSTS = {
    2.0: "edge, consonant, vowel",
    3.5: "front, nasal",
    4.5: "back, high, round, voiced, voiceless",
    5.5: "low, mid, long, short, nasalised, non-front, non-high, non-low, obstruent, sonorant, "
    "stop, fricative, liquid, glide, labial, coronal, palatal, velar, aspirated",
    7.0: "non-back, central, affricate, retroflex, uvular, guttural, geminate, glottalised, "
    "high front, high back, voiceless stop, voiced stop, voiced obstruent, voiceless obstruent, "
    "voiceless fricative",
}
_SOUND_COST, _STRESS_COST = 5.0, 3.0
# The first three classes, which alone may stand two places away.
_BROAD = 3
# What it costs to look past the nearest sound, and to use an environment once more.
_SECOND_COST, _DISTANT_COST, _FAMILIAR_COST = 2.0, 3.0, 1.5
_SHORT_LIST = 100
# An environment that is in use wins over a new one that saves up to this many times as much.
_FAMILIAR_WEIGHT = 1.3


class Split(NamedTuple):
    """An environment, the sites that meet it, its cost in bits, and what it saves beyond that."""

    environment: Environment
    met: Flags
    cost: float
    saving: float


class _Sides(NamedTuple):
    """What may stand on one side of the sound: two conditions each, numbered by class and place.

    The first so many `lefts` are before the sound, and the others after it.
    """

    first: Ints
    second: Ints
    costs: Floats
    lefts: int = 0


class _Pairs(NamedTuple):
    """Environments, each with the share of its sites that are wanted, and the bits that it saves.

    A key numbers the left side and the right side together.
    """

    keys: Ints
    shares: Floats
    bits: Floats
    costs: Floats


@dataclass(frozen=True, eq=False)
class Environments:
    """All the environments that can be written with some sounds. `scale` multiplies their costs."""

    sounds: Sounds
    scale: float = 1.0

    def best(
        self,
        around: Ints,
        wanted: Flags,
        least: int,
        shares: Sequence[float] = (0.6,),
        familiar: Collection[Environment] = (),
    ) -> list[Split]:
        """Find the environments that tell most about which sites are `wanted`, less their cost.

        `around` is the sites' `surroundings`. For each of `shares`, this gives the best environment
        in which so many of the sites are wanted, and at least `least`, if it saves more than it
        costs. A `familiar` environment costs little.
        """
        hits = int(np.count_nonzero(wanted))
        if hits < max(least, 1) or hits == len(wanted):
            return []
        key = around.tobytes(), wanted.tobytes(), least, min(shares)
        if key not in self._found:
            self._found[key] = self._pairs(around, wanted, least, min(shares))
        found = self._found[key]
        known = np.zeros(len(found.keys), bool)
        for environment in set(familiar) & self._keys.keys():
            known |= found.keys == self._keys[environment]
        costs = self.scale * np.where(known, _FAMILIAR_COST, found.costs)
        savings, splits = found.bits - costs, []
        worth = np.where(known, _FAMILIAR_WEIGHT * savings, savings)
        for share in shares:
            paying = ((found.shares >= share) & (savings > 1e-6)).nonzero()[0]
            if len(paying):
                n = paying[worth[paying].argmax()]
                environment, rows = self._environment(int(found.keys[n]))
                met = np.asarray(self._members[rows[:, :1], around[rows[:, 1]]].all(axis=0))
                splits.append(Split(environment, met, float(costs[n]), float(savings[n])))
        return splits

    def _pairs(self, around: Ints, wanted: Flags, least: int, share: float) -> _Pairs:
        """Count the sites of every left side with every right side, by a product of matrices."""
        first, second, costs, count = self._sides
        total, members = int(np.count_nonzero(wanted)), self._members
        own = members.take(around[:, wanted], axis=1).reshape(-1, total)
        frequent = own.sum(axis=1) >= least
        common = np.flatnonzero(frequent[first] & frequent[second])
        common = common[(own[first[common]] & own[second[common]]).sum(axis=1) >= least]
        facts = members.take(around, axis=1).reshape(-1, len(wanted))
        having = (facts[first[common]] & facts[second[common]]).astype(np.float32)
        middle, hit = common.searchsorted(count), having.compress(wanted, axis=1)
        hits, sizes = hit[:middle] @ hit[middle:].T, having[:middle] @ having[middle:].T
        floor = max(share, total / len(wanted))
        places = np.flatnonzero((hits >= least) & (hits >= floor * sizes))
        hits, sizes = (each.ravel()[places].astype(np.int64) for each in (hits, sizes))
        bits = information(hits, sizes, total, len(wanted))
        useful = np.flatnonzero(bits > self.scale * _FAMILIAR_COST)
        left, right = np.divmod(places[useful], len(common) - middle)
        left, right, shares = common[left], common[middle + right], hits[useful] / sizes[useful]
        return _Pairs(left * len(first) + right, shares, bits[useful], costs[left] + costs[right])

    @cached_property
    def _found(self) -> dict[Hashable, _Pairs]:
        """The results of earlier searches, as many are made again."""
        return {}

    @cached_property
    def _keys(self) -> dict[Environment, int]:
        """The key in `_Pairs` of each environment that has been found."""
        return {}

    @cached_property
    def _classes(self) -> dict[SoundClass, float]:
        """Each class with its cost, less those with the same members as a cheaper one."""
        named = {
            SoundClass(tuple(name.split())): cost
            for cost, names in _CLASS_COSTS.items()
            for name in names.split(", ")
        }
        kept = dict(list(named.items())[:_BROAD])
        seen = {self.sounds.members(each).tobytes() for each in kept}
        for each, cost in named.items():
            members = self.sounds.members(each)
            if members.sum() > 1 and members.tobytes() not in seen:
                seen.add(members.tobytes())
                kept[each] = cost
        return kept | {SoundClass(sounds=(name,)): _SOUND_COST for name in self.sounds.names[1:]}

    @cached_property
    def _members(self) -> Flags:
        """Classes by sounds. The last row is of no class at all, and every sound is in it."""
        named = [self.sounds.members(each) for each in self._classes if each.features]
        size = len(self.sounds.names)
        return np.vstack([*named, np.eye(size, dtype=bool)[1:], np.ones(size, bool)])

    @cached_property
    def _sides(self) -> _Sides:
        left = self._side(Place.BEFORE, Place.SECOND_BEFORE, Place.VOWEL_BEFORE, Place.ONSET)
        right = self._side(Place.AFTER, Place.SECOND_AFTER, Place.VOWEL_AFTER, Place.TONE)
        first, second = np.append(left.first, right.first), np.append(left.second, right.second)
        return _Sides(first, second, np.append(left.costs, right.costs), len(left.costs))

    def _side(self, nearest: Place, second: Place, vowel: Place, tonal: Place) -> _Sides:
        costs, members = np.array(list(self._classes.values())), self._members[:-1]
        rows, anything = np.arange(len(costs)) * len(Place), len(costs) * len(Place)
        tones, vowels = (self.sounds.members(SoundClass((name,))) for name in ("tone", "vowel"))
        of_tones, of_vowels = (members[:, kind].any(axis=1) for kind in (tones, vowels))
        edge, of_stress = (
            members[:, 0],
            members[:, self.sounds.members(SoundClass(("stress",)))].any(axis=1),
        )
        in_syllable = of_tones if tonal is Place.TONE else ~of_tones & ~edge & tones.any()
        options = [
            (~of_tones, nearest, anything, 0.0),
            (of_vowels | edge, vowel, anything, _DISTANT_COST),
            (in_syllable, tonal, anything, 0.5),
            (
                of_stress & (tonal is Place.ONSET),
                Place.STRESS,
                anything,
                _STRESS_COST - _SOUND_COST,
            ),
            *(
                (~of_tones & ~edge, nearest, rows[n] + second, costs[n] + _SECOND_COST)
                for n in range(_BROAD)
            ),
        ]
        first = [rows[kept] + place for kept, place, _, _ in options]
        other = [np.full(kept.sum(), row) for kept, _, row, _ in options]
        prices = [costs[kept] + extra for kept, _, _, extra in options]
        return _Sides(
            np.hstack([anything, *first]), np.hstack([anything, *other]), np.hstack([0, *prices])
        )

    def _environment(self, key: int) -> tuple[Environment, Ints]:
        """The environment with some key, and the class and the place of each of its conditions."""
        classes, sides = list(self._classes), self._sides
        facts = [
            divmod(int(row[n]), len(Place))
            for n in divmod(key, len(sides.first))
            for row in sides[:2]
        ]
        found = Environment(
            tuple(Condition(Place(at), classes[n]) for n, at in facts if n < len(classes))
        )
        self._keys[found] = key
        return found, np.array(facts)


def cost_scale(words: int) -> float:
    """A longer list has more accidents that recur, so costs grow as the root of its size."""
    return max(1.0, math.sqrt(words / _SHORT_LIST))


def surroundings(stage: Stage, sites: Sites) -> Ints:
    """The sound at each `Place` (rows) from each site (columns)."""
    return np.stack([stage.neighbours(sites, place) for place in Place])


def information(hits: Ints, sizes: Ints, all_hits: int, all_sites: int) -> Floats:
    """The bits saved in saying which sites are hits, once some of them are set apart."""
    table = _times_log(all_sites.bit_length())

    def doubt(hits: Ints | int, sizes: Ints | int) -> Floats:
        return table[sizes] - table[hits] - table[sizes - hits]

    rest = doubt(all_hits - hits, all_sites - sizes)
    return doubt(all_hits, all_sites) - doubt(hits, sizes) - rest


@cache
def _times_log(bits: int) -> Floats:
    """n log₂ n, for every count of so many binary digits."""
    counts = np.arange(1 << bits)
    table: Floats = counts * np.log2(counts.clip(1))
    return table


def entropy(counts: Floats | Ints) -> Floats:
    """The bits needed to say each item's kind, for counts of the kinds along the first axis."""
    counts = counts.astype(float)
    bits: Floats = (counts * np.log2(counts.sum(axis=0).clip(1) / counts.clip(1))).sum(axis=0)
    return bits
