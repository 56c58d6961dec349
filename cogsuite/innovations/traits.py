"""What languages may have in common: a word for a meaning, or a sound change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Flags, Ints, numbered, offsets_of
from cogsuite.cognates.sets import CognateSets
from cogsuite.laws.history import History
from cogsuite.laws.law import Change, Law
from cogsuite.wordlist.coding import UNCODED

# The first two states of a sound change in `Traits`. The third is any other reflex.
KEPT, CHANGED = range(2)
# A language has a state if so many of its words show it, and most of those that could.
_LEAST_WORDS = 2


@dataclass(frozen=True, eq=False)
class Traits:
    """The states that the languages of a tree have, in the order of its `languages`.

    `present` is languages by states. `trait` rises, and numbers the trait of each state. A language
    may have several states of a trait, or none if nothing is known. `ancestral` flags the states
    that the ancestor is known to have had.
    """

    present: Flags
    trait: Ints
    ancestral: Flags

    @cached_property
    def starts(self) -> Ints:
        """Where each trait's states start, followed by the number of states."""
        return offsets_of(np.bincount(self.trait))


class SharedLaw(NamedTuple):
    """A law of one change. For each language, `words` has the rows of the words that show it."""

    law: Law
    words: list[Ints]


def word_traits(
    sets: CognateSets, languages: Sequence[str], ancestor: str | None
) -> tuple[Traits, Ints]:
    """Each meaning is a trait, and its sets are the states. Loans count as missing.

    Also returns, for each language and then the ancestor, its word in each state, or -1.
    """
    wordlist, numbers = sets.wordlist, sets.inherited
    places = {name: place for place, name in enumerate([*languages, ancestor])}
    language = np.array([places.get(name, -1) for name in wordlist.languages])[wordlist.language]
    rows = np.flatnonzero((numbers != UNCODED) & (language >= 0))[::-1]
    meanings = np.unique(wordlist.meaning[rows], return_inverse=True)[1]
    size = numbers.max(initial=0) + 1
    states, state = np.unique(meanings * size + numbers[rows], return_inverse=True)
    words = np.full((len(languages) + 1, len(states)), -1, np.int32)
    words[language[rows], state] = rows
    return Traits(words[:-1] >= 0, states // size, words[-1] >= 0), words


def sound_traits(
    histories: Sequence[History], languages: Sequence[str]
) -> tuple[Traits, list[SharedLaw]]:
    """Try each regular law of each language on the words of all the others.

    So a language shares a change even if its own law is worded differently, or was too poorly
    attested to be listed. Of the laws that describe the same sounds, the most widespread is kept.
    """
    table = _Outcomes(histories, languages)
    covered = np.zeros(table.codes.shape, bool)
    states, shared = [], []
    for law, slots in table.candidates():
        changed, kept, known = table.compared(law.changes[0], slots)
        counts = np.stack([kept, changed, known & ~kept & ~changed], axis=1).sum(axis=2)
        state = (2 * counts > known.sum(axis=1, keepdims=True)) & (counts >= _LEAST_WORDS)
        shown = changed & state[:, [CHANGED]]
        shared_well = state[:, CHANGED].sum() > 1 and counts[:, CHANGED].max() > _LEAST_WORDS
        if shared_well and 2 * covered[:, slots][shown].sum() < shown.sum():
            covered[:, slots] |= shown
            states.append(state)
            words = [table.words[n, slots[own]] for n, own in enumerate(shown)]
            shared.append(SharedLaw(law, words))
    trait, kind = np.divmod(np.arange(3 * len(shared)), 3)
    present = np.hstack([np.zeros((len(languages), 0), bool), *states])
    return Traits(present, trait, kind == KEPT), shared


class _Outcomes:
    """What each language (rows) has for each slot of each distinct proto-form (columns)."""

    def __init__(self, histories: Sequence[History], languages: Sequence[str]) -> None:
        self._histories = [each for each in histories if each.language in languages]
        evidence = [each.evidence for each in self._histories]
        protos, _ = numbered(r.proto for each in evidence for r in each.descent.reflexes)
        starts = offsets_of(np.array([2 * len(proto) + 2 for proto in protos], int))
        first = dict(zip(protos, starts.tolist(), strict=False))
        outcomes, _ = numbered([None, *(outcome for each in evidence for outcome in each.outcomes)])
        self._numbers = {outcome: number for number, outcome in enumerate(outcomes)}
        self.codes = np.zeros((len(languages), starts[-1] + 1), np.int32)
        self.words = np.zeros_like(self.codes)
        self._columns = []
        for each in evidence:
            reflexes, sizes = each.descent.reflexes, np.diff(each.starts)
            shifts = np.array([first[reflex.proto] for reflex in reflexes], int) - each.starts[:-1]
            columns = np.arange(each.starts[-1]) + np.repeat(shifts, sizes)
            row = languages.index(each.descent.language)
            table = np.array([self._numbers[outcome] for outcome in each.outcomes])
            self.codes[row, columns] = table[each.attested[:-1]]
            self.words[row, columns] = np.repeat([reflex.word for reflex in reflexes], sizes)
            self._columns.append(columns)

    def candidates(self) -> Iterator[tuple[Law, Ints]]:
        """Each distinct law of one change, with the slots that it applies to in any language."""
        found: dict[Law, list[Ints]] = {}
        for history, columns in zip(self._histories, self._columns, strict=True):
            steps = zip(history.laws, history.stages, history.matches, strict=False)
            for law, stage, (sites, changes) in steps:
                slots = columns[stage.slots_of(sites)]
                for number, change in enumerate(() if law.sporadic else law.changes):
                    single = Law((change,), law.environment, law.unless)
                    found.setdefault(single, []).append(slots[changes == number])
        for law in sorted(found, key=lambda law: (-sum(map(len, found[law])), str(law))):
            yield law, np.unique(np.concatenate(found[law]))

    def compared(self, change: Change, slots: Ints) -> tuple[Flags, Flags, Flags]:
        """Where each language has the change's target, where its source, and where anything."""
        width = 2 if len(change.source) > 1 else 1
        cells = [self.codes[:, slots + 2 * step] for step in range(width)]

        def having(sounds: tuple[str, ...]) -> Flags:
            cuts = [(sounds[:n], sounds[n:]) for n in range(len(sounds) + 1)]
            ways = [[self._numbers.get(part, -1) for part in cut] for cut in cuts]
            if width == 1:
                return np.asarray(cells[0] == ways[-1][0])
            return np.asarray(np.any([(cells[0] == a) & (cells[1] == b) for a, b in ways], axis=0))

        return having(change.target), having(change.source), np.asarray(np.all(cells, axis=0))
