"""The cells of an alignment that break their languages' regular correspondences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from cogsuite.arrays import Flags, Ints, group_sizes
from cogsuite.cognates.alignment import SetAlignments
from cogsuite.correspondences.columns import PairColumns
from cogsuite.correspondences.inventory import NOTHING, Inventory
from cogsuite.correspondences.pairs import UNSEEN, PairTable, compared_pairs
from cogsuite.correspondences.suspects import LEAST_RULE_COUNT


class IrregularCell(NamedTuple):
    """A `column` of a `word`'s row, where the `expected` sound is not found.

    The `witness` is a word of the same set. Its `sound` there goes with the expected one in
    `count` sets.
    """

    word: int
    column: int
    expected: str
    witness: int
    sound: str
    count: int  # type: ignore[assignment]


@dataclass(frozen=True, eq=False)
class Regularities:
    """The correspondences of some pairs of languages, by which any few sets can be judged.

    Counting takes a pass over the whole list and judging takes milliseconds, so one count can
    serve through many edits.

    >>> rules = Regularities.count(analysis.inherited, nearest_pairs(distances, 2000))
    >>> rules.irregular(analysis.take(rows).alignments)
    """

    table: PairTable
    compared: Flags

    @classmethod
    def count(cls, aligned: SetAlignments, pairs: Flags) -> "Regularities":
        compared = np.triu(pairs | pairs.T, 1)
        return cls(PairTable.count(aligned, compared), compared)

    def irregular(self, aligned: SetAlignments) -> list[IrregularCell]:
        """The cells that break a rule with more of their set's words than they keep one with.

        So where one word differs from several, it alone is marked. A difference of detail, such
        as a vowel's length, breaks no rule, and nor does a gap that most of the set has.
        """
        table, (pairs, standing) = self.table, self._pairs(aligned)
        columns = self._columns(aligned, pairs)
        regular = np.append(table.regular, False)[table.entries_of(standing, columns)]
        words, sounds = pairs[columns.pair].T, np.stack([columns.a, columns.b])
        rules = np.stack([table.usual(standing, columns, 1 - side) for side in (0, 1)])
        usual = np.take_along_axis(np.pad(table.sounds, ((0, 0), (0, 1))), rules, axis=1)
        counts, classes = np.append(table.counts, 0)[rules], table.inventory.classes
        broken = (counts >= LEAST_RULE_COUNT) & ~regular & (classes[usual] != classes[sounds])
        broken &= ~((sounds == NOTHING) & _mostly_gaps(aligned, words[0], columns.place))
        keys = words * (columns.place.max(initial=0) + 1) + columns.place
        cells = np.unique(keys.ravel(), return_inverse=True)[1]
        balance = np.bincount(cells, (broken.astype(int) - regular).ravel())
        odd = np.flatnonzero(broken.ravel() & (balance[cells] > 0))
        odd = odd[np.argsort(-counts.ravel()[odd], stable=True)]
        side, column = np.divmod(
            odd[np.unique(cells[odd], return_index=True)[1]], len(regular) or 1
        )
        names = table.inventory.names
        found = (
            *(words[side, column], columns.place[column], names[usual[side, column]]),
            *(words[1 - side, column], names[sounds[1 - side, column]], counts[side, column]),
        )
        return list(map(IrregularCell, *(each.tolist() for each in found)))

    def support(
        self, languages: tuple[str, str], pair: SetAlignments, meanings: Sequence[str]
    ) -> list[int | None]:
        """For each column of a `pair` of words, the cognates of two languages with its sounds.

        Words with the given `meanings` lend no support. It is None for a boundary or an affix.
        """
        whole = self.table.aligned
        found: list[int | None] = [None] * len(pair.rows()[0].split(" "))
        known = whole.wordlist.languages
        if languages[0] == languages[1] or not set(languages) <= set(known):
            return found
        speaking = np.isin(whole.wordlist.language, list(map(known.index, languages)))
        two = whole.take(np.flatnonzero(speaking))
        words, compared = two.wordlist, np.zeros((2, 2), bool)
        first, second = map(words.languages.index, languages)
        compared[first, second] = True
        table = PairTable.count(two, compared, self.table.inventory.within(whole.wordlist, words))
        own = np.isin(words.meanings, meanings)[words.meaning[table.words]]
        elsewhere = ~(own[:, 0] | own[:, 1])[table.columns.pair]
        counts = np.bincount(table.entries[elsewhere], minlength=len(table.keys) + 1)
        columns = self._columns(pair, np.array([[0, 1]]))
        entries = table.entries_of(_speakers(table)[[[first, second]]], columns)
        for place, count in zip(columns.place, counts[entries], strict=True):
            found[place] = int(count)
        return found

    def _pairs(self, aligned: SetAlignments) -> tuple[Ints, Ints]:
        """The cognates whose languages were compared, and words of the table in those."""
        words, known = aligned.wordlist, self.table.aligned.wordlist.languages
        places = {name: place for place, name in enumerate(known)}
        language = np.array([places.get(name, UNSEEN) for name in words.languages])[words.language]
        rows = np.flatnonzero(aligned.aligned & (language != UNSEEN))
        pairs = compared_pairs(language, rows, aligned.sets, self.compared)
        return pairs, _speakers(self.table)[language[pairs]]

    def _columns(self, aligned: SetAlignments, pairs: Ints) -> PairColumns:
        """In the table's sounds. Columns with a sound that was typed since are left out."""
        own = Inventory.of(aligned.wordlist)
        codes = {name: code for code, name in enumerate(self.table.inventory.names)}
        known = np.array([codes.get(name, UNSEEN) for name in own.names])
        columns = PairColumns.of(aligned, pairs[:, 0], pairs[:, 1], own)
        columns = replace(columns, a=known[columns.a], b=known[columns.b])
        return columns.take((columns.a != UNSEEN) & (columns.b != UNSEEN))


def _speakers(table: PairTable) -> Ints:
    """A word of each language of a table, which knows a language by its words."""
    return np.unique(table.aligned.wordlist.language, return_index=True)[1]


def _mostly_gaps(aligned: SetAlignments, words: Ints, places: Ints) -> Flags:
    """Whether most of each word's set has a gap in the column at each place."""
    site_sets = np.zeros(aligned.sites.max() + 1, np.int64)
    site_sets[aligned.sites] = aligned.sets[aligned.words]
    filled = np.bincount(aligned.sites)[np.searchsorted(site_sets, aligned.sets[words]) + places]
    sparse: Flags = 2 * filled < group_sizes(aligned.sets)[words]
    return sparse
