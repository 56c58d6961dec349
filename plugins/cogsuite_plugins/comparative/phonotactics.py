"""How well each candidate suits the rest of its word, once every other row has a first guess."""

from collections.abc import Callable, Iterator

import numpy as np

from cogsuite.plugin import EDGE_CODE, GAP_CODE, Flags, Floats, Ints
from cogsuite_plugins.comparative.counts import crossed, pool, smoothed
from cogsuite_plugins.comparative.evidence import Evidence
from cogsuite_plugins.comparative.network import stacked
from cogsuite_plugins.comparative.symbols import KINDS, TONE
from cogsuite_plugins.comparative.witnesses import Cells, nearest


class Phonotactics:
    """The target's words as known, or else as the likeliest of each row's `chances` spell them."""

    def __init__(self, evidence: Evidence, chances: Floats) -> None:
        self.evidence, self.chances, rows = evidence, chances, evidence.rows
        self.known = evidence.labels >= 0
        guessed = evidence.candidates[np.arange(len(rows)), chances.argmax(axis=1)]
        self.sounds = np.maximum(evidence.labels, GAP_CODE)
        self.sounds[rows] = np.where(self.known[rows], evidence.labels[rows], guessed)
        self.starts = np.diff(evidence.columns.sets, prepend=-1) > 0
        self.ends = np.roll(self.starts, -1)
        self.before, self.after = self._around(self.sounds != GAP_CODE)
        self.vowels = self._around(evidence.symbols.is_vowel[self.sounds])

    def features(self) -> Floats:
        parts = [*self._first_guess(), *self._contexts(), *self._sequences(), *self._word()]
        return stacked(parts, self.chances.shape)

    def _around(self, wanted: Flags) -> tuple[Ints, Ints]:
        """The nearest wanted sound on either side of each row, or the edge."""
        spoken = np.where(wanted, self.sounds, EDGE_CODE)
        before, after = nearest(wanted | self.starts | self.ends, self.starts, self.ends)
        return (
            np.where(self.starts, EDGE_CODE, spoken[before]),
            np.where(self.ends, EDGE_CODE, spoken[after]),
        )

    def _first_guess(self) -> Iterator[Floats]:
        chances, candidates = self.chances, self.evidence.candidates
        yield from (chances, np.log(chances + 1e-3) / 3, chances.sum(axis=1))
        first = self.evidence.symbols.first[candidates]
        yield ((first[:, :, None] == first[:, None]) * chances[:, None]).sum(axis=2)
        for each in (chances.max(axis=1), (chances * (candidates == GAP_CODE)).sum(axis=1)):
            yield np.where(self.starts[self.evidence.rows], 1, np.roll(each, 1))
            yield np.where(self.ends[self.evidence.rows], 1, np.roll(each, -1))

    def _contexts(self) -> Iterator[Floats]:
        """The target's sound in a row, given its own neighbours, with a witness's or without."""
        evidence, before, after, known = self.evidence, self.before, self.after, self.known
        symbols, rows, candidates = evidence.symbols, evidence.rows, evidence.candidates
        kinds = symbols.last_kind[before] * len(KINDS) + symbols.kind[after]
        for context in (before, after, kinds, *self.vowels):
            yield evidence.given(_of_row(context), evidence.plain).summary[..., :2]
        alone = np.ones(len(rows), np.float32), np.arange(len(rows) + 1)
        base = (evidence.counts[candidates] + 0.2) / (evidence.counts.sum() + 10)
        for context in (before, after, before * len(symbols) + after, kinds, *self.vowels):
            seen = context[known], evidence.labels[known]
            found = pool(seen, context[rows], candidates, base, *alone)
            yield from (np.log((found.chances + 1e-4) / (base + 1e-4)) / 3, found.summary[..., 3])

    def _sequences(self) -> Iterator[Floats]:
        """The chance of the word with each candidate in it, by bigrams of sounds and of kinds."""
        symbols, rows, candidates = (
            self.evidence.symbols,
            self.evidence.rows,
            self.evidence.candidates,
        )
        heard, last = self.known & (self.sounds != GAP_CODE), self.known & self.ends
        final = np.where(self.sounds == GAP_CODE, self.before, self.sounds)[last]
        left = np.append(self.before[heard], final)
        right = np.append(self.sounds[heard], np.full(len(final), EDGE_CODE))
        before, after = self.before[rows, None], self.after[rows, None]
        for first, end in ((symbols.kind, symbols.last_kind), (symbols.first, symbols.last)):
            size = max(first.max(), end.max()) + 1
            counts = crossed(end[left], first[right], (size, size))
            usual = (counts.sum(axis=0) + 0.1) / (counts.sum() + 4)
            odds = np.log(smoothed(counts, usual, 5) / usual) / 3
            into, out = odds[end[before], first[candidates]], odds[end[candidates], first[after]]
            past = odds[end[before], first[after]]
            yield from (np.where(candidates == GAP_CODE, past, each) for each in (into, out))

    def _word(self) -> Iterator[Floats]:
        """What the rest of the word has, beside what the target's words usually have."""
        evidence, sides = self.evidence, (self.before, self.after)
        symbols, rows, candidates = evidence.symbols, evidence.rows, evidence.candidates
        yield from (candidates == side[rows, None] for side in (*sides, *self.vowels))
        yield from (symbols.is_vowel[side[rows]] for side in sides)
        yield from (side[rows] == EDGE_CODE for side in sides)
        sets, tones = evidence.columns.sets, (symbols.kind == TONE) | (symbols.last_kind == TONE)
        for size in (symbols.size, 1 * symbols.is_vowel, 1 * tones):
            totals = np.bincount(sets, size[self.sounds]).astype(np.int64)[sets]
            counts = np.bincount(totals[self.known & self.starts].clip(0, 12), minlength=13)
            with_it = (totals - size[self.sounds])[rows, None] + size[candidates]
            yield np.log((counts + 1) / (counts.sum() + 13))[with_it.clip(0, 12)] / 3


def _of_row(values: Ints) -> Callable[[Cells], Ints]:
    return lambda cells: values[cells.row]
