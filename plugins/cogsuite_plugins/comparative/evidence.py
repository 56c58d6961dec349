"""The candidates for each sought sound, and the features by which a network ranks them.

Nothing here is fitted. Every feature is a count from the rows that are known, so a new known
word takes effect at once.
"""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from cogsuite.plugin import ABSENT, EDGE_CODE, GAP_CODE, Columns, Flags, Floats, Ints
from cogsuite_plugins.comparative.correspondences import Correspondences
from cogsuite_plugins.comparative.counts import FLOOR, Pooled, pool
from cogsuite_plugins.comparative.neighbours import vote
from cogsuite_plugins.comparative.network import Feature, stacked
from cogsuite_plugins.comparative.regression import contexts, regress
from cogsuite_plugins.comparative.symbols import BOUNDARY, KINDS, TONE, describe
from cogsuite_plugins.comparative.typology import commonness
from cogsuite_plugins.comparative.witnesses import Cells

MOST_WITNESSES = 12
# For each of `KINDS`, a broader kind: all vowels are one, as are obstruents and sonorants.
_BROAD_KINDS = np.array([0, 1, 2, 3, 4, 4, 4, 5, 5, 6, 6, 6, 7])


class Evidence:
    """`rows` are those of the wanted sets, and `candidates` has symbols for each.

    `all`, `seen` and `asked` are the cells of all rows, of known rows and of `rows`, and `cells`
    the best of the last. The edge is no candidate, and pads a short list. The frequencies of
    the witnesses' sounds are those in the known rows, or else in the `whole` table. A `draft` has a
    symbol for each row that should be among its candidates.
    """

    def __init__(
        self, columns: Columns, whole: Columns | None = None, draft: Ints | None = None
    ) -> None:
        known = columns.known[~columns.sought]
        texts = (*columns.inventory, *sorted(set(known) - set(columns.inventory)))
        self.columns, self.symbols = columns, describe(texts, columns.notation)
        self.labels = np.full(len(columns.known), -1)
        codes = {text: code for code, text in enumerate(texts)}
        self.labels[~columns.sought] = [codes[text] for text in known]
        self.all = Cells.of(columns, self.symbols)
        self.seen = self.all.take(self.labels[self.all.row] >= 0)
        self.counts = np.bincount(self.labels[~columns.sought], minlength=len(texts))
        spoken = whole.cells[whole.cells != ABSENT] if whole else self.seen.sound
        heard = np.bincount(spoken, minlength=len(texts))
        frequencies: Floats = self.counts + 20 * heard.astype(float) / max(float(heard.sum()), 1)
        frequencies[EDGE_CODE] = 0
        self.table = table = Correspondences.of(
            self.all, self.labels, self.symbols, frequencies, len(columns.languages)
        )
        self.rows = np.flatnonzero(columns.wanted)
        self.asked = asked = self.all.take(columns.wanted[self.all.row])
        ids, even, shares = self._weighed(asked)
        rough = asked.mixture(table.chances, ids, even + shares)
        if draft is not None:
            rough[np.arange(len(rough)), draft[self.rows]] += 0.2
        self.cells = cells = asked.best(table.weights, MOST_WITNESSES)
        self.ids, self.even, self.shares = self._weighed(cells)
        self.candidates, self.votes = vote(
            columns, self.symbols, self.labels, cells, table.weights, rough
        )

    def _weighed(self, cells: Cells) -> tuple[Ints, Floats, Floats]:
        """Each cell's row in the table, and its share of the vote: nearly even, and by merit."""
        ids = np.searchsorted(self.table.keys, cells.key)
        weights = self.table.weights[cells.language]
        purity = (self.table.chances**2).sum(axis=1)[ids]
        return ids, cells.shares(weights**0.25), cells.shares(weights * purity / (1.2 - purity))

    @property
    def valid(self) -> Flags:
        valid: Flags = self.candidates != EDGE_CODE
        return valid

    def features(self) -> Floats:
        """What the witnesses say of each candidate: rows by candidates by features."""
        parts = [
            self.votes,
            *self._correspondences(),
            *self._in_context(),
            *self._by_class(),
            *self._lengths(),
            *self._likenesses(),
            *self._own(),
        ]
        return stacked(parts, self.candidates.shape)

    @cached_property
    def of_cells(self) -> Ints:
        """The candidates of each cell's row."""
        return self.candidates[self.cells.place]

    @cached_property
    def plain(self) -> Floats:
        """The chance of each candidate, given each cell's sound alone."""
        return self.table.chances[self.ids[:, None], self.of_cells]

    @cached_property
    def regressed(self) -> Floats:
        """The chance of each candidate by a regression on all the witnesses."""
        seen, cells = (each.best(self.table.weights, 8) for each in (self.seen, self.cells))
        labels = self.labels[seen.row[seen.offsets[:-1]]]
        keys = (contexts(each, self.symbols, len(self.columns.languages)) for each in (seen, cells))
        return regress(next(keys), seen.offsets, labels, next(keys), cells.offsets, self.candidates)

    def given(self, context: Callable[[Cells], Ints], prior: Floats) -> Pooled:
        """Count the target's sounds by each witness's sound together with its `context`."""
        size = len(self.symbols) ** 2 + len(KINDS) ** 2
        seen, keys = (cells.key * size + context(cells) for cells in (self.seen, self.cells))
        pairs = seen, self.labels[self.seen.row]
        return pool(pairs, keys, self.candidates, prior, self.shares, self.cells.offsets)

    def _correspondences(self) -> Iterator[Feature]:
        """What each witness's sound says alone."""
        cells, table = self.cells, self.table
        at = self.ids[:, None], self.of_cells
        yield self.given(lambda c: 0 * c.key, table.prior[at]).summary
        logs = np.log(self.plain + FLOOR) / 3
        for weights in (self.even, self.shares):
            yield cells.total(np.log(table.likelihoods[at] + FLOOR) / 3, weights)
            yield cells.total(np.log1p(table.counts[at]) / 3, weights)
        yield from (cells.total(self.plain, self.even), cells.total(logs, self.even))
        yield cells.total(np.log(table.prior[at] + FLOOR) / 3, self.shares)
        yield logs[cells.offsets[:-1]]
        # Unlike a mean, this grows with the number of witnesses that agree.
        usual = np.log((self.counts + 0.5) / (self.counts.sum() + 50))[self.of_cells] / 3
        yield cells.total(logs - usual, np.sqrt(self.shares))
        yield cells.total(self.plain**3, np.sqrt(self.shares))

    def _in_context(self) -> Iterator[Feature]:
        """The same beside its neighbours. Each narrower context is smoothed towards a wider."""
        kind, size = self.symbols.kind, len(self.symbols)
        by_kinds = self.given(lambda c: kind[c.before] * len(KINDS) + kind[c.after], self.plain)
        kind_before = self.given(lambda c: kind[c.before], self.plain)
        kind_after = self.given(lambda c: kind[c.after], self.plain)
        before = self.given(lambda c: c.before, kind_before.chances)
        after = self.given(lambda c: c.after, kind_after.chances)
        yield from (by_kinds.summary, kind_before.summary[..., :2], before.summary)
        yield from (kind_after.summary[..., :2], after.summary)
        wider = (by_kinds.chances + before.chances + after.chances) / 3
        yield self.given(lambda c: c.before * size + c.after, wider).summary
        yield self.given(lambda c: c.behind, self.plain).summary[..., :3]
        yield self.given(lambda c: c.ahead, self.plain).summary[..., :3]

    def _by_class(self) -> Iterator[Feature]:
        """The same for place and manner alone, which carries a rule over to unseen sounds."""
        symbols, size = self.symbols, len(self.symbols) + 2
        both = self.seen, self.cells
        for view, side in (
            (symbols.place, "after"),
            (symbols.manner, "after"),
            (symbols.manner, "before"),
            (symbols.first, "after"),
        ):
            own = [(c.language * 2 * size + view[c.sound]) * len(KINDS) for c in both]
            seen, values = view[self.labels[self.seen.row]], view[self.candidates]
            alike = view[self.of_cells] == view[self.cells.copied][:, None]
            rest = self.shares, self.cells.offsets
            plain = pool((own[0], seen), own[1], values, 0.03 + 0.7 * alike, *rest)
            keys = [k + symbols.kind[getattr(c, side)] for k, c in zip(own, both, strict=True)]
            yield pool((keys[0], seen), keys[1], values, plain.chances, *rest).summary[..., :2]

    def _lengths(self) -> Iterator[Feature]:
        """The same for having a sound at all, by the column's place and by how full it is."""
        columns, cells, sizes = self.columns, self.cells, np.minimum(self.symbols.size, 2)
        filled = (columns.cells > EDGE_CODE).sum(axis=1) / (columns.cells != ABSENT).sum(axis=1)
        fullness, rows = np.digitize(filled, (0.01, 0.35, 0.65, 0.99)), np.arange(len(filled))
        first = np.minimum(rows - columns.offsets[columns.sets], 3)
        last = np.minimum(columns.offsets[columns.sets + 1] - 1 - rows, 4)
        broad, both = _BROAD_KINDS[self.symbols.kind], (self.seen, cells)
        own = [((c.language * 8 + broad[c.sound]) * 2 + c.in_affix) * 64 for c in both]
        seen, values = sizes[self.labels[self.seen.row]], sizes[self.candidates]
        alike, rest = (
            sizes[self.of_cells] == sizes[cells.copied][:, None],
            (self.shares, cells.offsets),
        )
        plain = pool((own[0], seen), own[1], values, 0.05 + 0.8 * alike, *rest)
        yield plain.summary[..., :2]
        for context in (
            [fullness[c.row] for c in both],
            [2 * last[c.row] + c.after_boundary for c in both],
            [8 * broad[c.before] + broad[c.after] for c in both],
        ):
            keys = own[0] + context[0], own[1] + context[1]
            yield pool((keys[0], seen), keys[1], values, plain.chances, *rest).summary[..., :2]
        yield from (np.roll(filled, step)[self.rows] for step in (-1, 0, 1))
        yield from (first[self.rows] / 3, last[self.rows] / 4)
        yield np.log(np.diff(columns.offsets))[columns.sets[self.rows]] / 2

    def _likenesses(self) -> Iterator[Feature]:
        """How like the witnesses' sounds each candidate is."""
        cells, symbols, shares = self.cells, self.symbols, self.shares
        copies = self.of_cells == self.cells.copied[:, None]
        yield cells.total(copies, shares)
        yield cells.total(copies, cells.shares(np.ones(len(shares))))
        yield cells.total(copies, np.ones(len(shares))) > 0
        yield cells.total(copies, shares * self.table.copying[self.ids])
        yield copies[cells.offsets[:-1]]
        yield cells.total(symbols.likeness[self.cells.copied[:, None], self.of_cells], shares)
        yield cells.total(symbols.kind[cells.sound, None] == np.arange(2, len(KINDS)), shares)[
            :, None
        ]
        for view in (symbols.letter, symbols.group, symbols.manner):
            yield cells.total(view[self.of_cells] == view[self.cells.copied][:, None], shares)

    def _own(self) -> Iterator[Feature]:
        """What kind of sound the candidate is, and how much is known of its row."""
        cells, symbols, candidates, table = self.cells, self.symbols, self.candidates, self.table
        counts, known = self.counts[candidates], self.counts.sum()
        yield from (np.log1p(counts) / 4, counts == 0, np.log((counts + 0.5) / (known + 50)) / 4)
        yield from (
            candidates == GAP_CODE,
            symbols.size[candidates] > 1,
            symbols.is_vowel[candidates],
        )
        yield from (symbols.kind[candidates] == TONE, symbols.kind[candidates] == BOUNDARY)
        yield from (np.full(len(candidates), np.log1p(known) / 6), commonness(symbols)[candidates])
        yield np.log(np.diff(cells.offsets)) / 2
        weights = table.weights[cells.language]
        yield np.log(weights[cells.offsets[:-1]]) / 3
        yield (
            np.log(weights[cells.offsets[:-1]] / table.weights[self.seen.language].max(initial=0.1))
            / 3
        )
        support = np.log1p(table.counts.sum(axis=1))[self.ids] / 4
        flags = cells.sound == GAP_CODE, cells.sound == EDGE_CODE, cells.before == EDGE_CODE
        more = cells.after == EDGE_CODE, cells.in_affix, cells.after_boundary, support
        purity = (table.chances**2).sum(axis=1)[self.ids]
        each = np.column_stack([*flags, *more, purity, table.copying[self.ids]])
        yield cells.total(each, self.shares)[:, None]
        yield cells.total(cells.sound == GAP_CODE, self.even)
