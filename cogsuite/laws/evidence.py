"""A language's inherited words in arrays: the proto-forms, and what became of each slot."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from cogsuite.arrays import Ints, numbered, offsets_of
from cogsuite.laws.classes import EDGE, STRESSED, UNSTRESSED, SoundClass
from cogsuite.laws.law import Law
from cogsuite.laws.reflexes import Descent, Outcome, Reflex
from cogsuite.laws.stages import Matches, Sites, Sounds, Stage

UNKNOWN = 0


@dataclass(frozen=True, eq=False)
class Evidence:
    """The proto-forms as a first `Stage`, with each slot's attested outcome.

    `attested` holds places in `outcomes`, and is `UNKNOWN` where the word tells nothing.
    """

    descent: Descent
    proto: Stage
    outcomes: tuple[Outcome, ...]
    attested: Ints

    @classmethod
    def of(cls, descent: Descent, laws: Iterable[Law] = ()) -> Self:
        """Lay out a descent, with room for any sounds that only the `laws` have."""
        reflexes = descent.reflexes
        slots = (outcome for reflex in reflexes for outcome in (*reflex.outcomes, None))
        outcomes, attested = numbered([None, *slots])
        names = {sound for reflex in reflexes for sound in reflex.proto}
        names.update(sound for outcome in outcomes for sound in outcome or ())
        names.update(s for law in laws for source, target in law.changes for s in source + target)
        marked = any(each.stressed is not None for each in reflexes)
        sounds = Sounds.of(names.union((STRESSED, UNSTRESSED) * marked), descent.notation)
        proto = Stage.of((each.proto for each in reflexes), sounds)
        if marked:
            stress = Stage.of(map(_stress_marks, reflexes), sounds).codes
            vowels = sounds.members(SoundClass(("vowel",)))[proto.codes]
            proto = replace(proto, stress=stress * vowels)
        return cls(descent, proto, outcomes, attested)

    @cached_property
    def starts(self) -> Ints:
        """The slot of the edge before each word, and of that after the last."""
        return offsets_of(np.array([len(each.outcomes) + 1 for each in self.descent.reflexes], int))

    def words_at(self, slots: Ints) -> Ints:
        """The place in `descent.reflexes` of the word that each slot is in."""
        return self.starts.searchsorted(slots) - 1

    def results(self, stage: Stage, sites: Sites) -> list[Outcome]:
        """What the attested words have for each of some sites."""
        firsts = stage.slots_of(sites)
        lasts = np.maximum(firsts, stage.slots[sites.ends - 1])
        if (firsts == lasts).all():
            return [self.outcomes[code] for code in self.attested[firsts].tolist()]
        return [self.span(*ends) for ends in zip(firsts.tolist(), lasts.tolist(), strict=True)]

    def applying(self, stage: Stage, law: Law) -> Matches:
        """Where a law applies. A sporadic one does so only in the words that show it."""
        matches = stage.matches(law)
        if not law.sporadic:
            return matches
        targets = [law.changes[number].target for number in matches.changes.tolist()]
        results = self.results(stage, matches.sites)
        return matches.take(np.array([a == b for a, b in zip(results, targets, strict=True)], bool))

    def span(self, first: int, last: int) -> Outcome:
        """What a word has for the slots from `first` to `last`, or None if any is unknown."""
        codes = self.attested[first : last + 1].tolist()
        if UNKNOWN in codes:
            return None
        return tuple(sound for code in codes for sound in self.outcomes[code] or ())


def _stress_marks(reflex: Reflex) -> list[str]:
    other = EDGE if reflex.stressed is None else UNSTRESSED
    return [STRESSED if n == reflex.stressed else other for n in range(len(reflex.proto))]
