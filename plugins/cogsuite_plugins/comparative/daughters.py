"""The candidates for each proto-sound that the daughters alone offer."""

from functools import cached_property

import numpy as np

from cogsuite.plugin import EDGE_CODE, GAP_CODE, Columns, Flags, Floats, Ints
from cogsuite_plugins.comparative.contrasts import Contrasts
from cogsuite_plugins.comparative.counts import likeliest
from cogsuite_plugins.comparative.symbols import describe
from cogsuite_plugins.comparative.typology import plain_sound
from cogsuite_plugins.comparative.witnesses import Cells

# A plainer sound that no daughter has is listed after those that some have.
_PLAIN_WEIGHT = 0.05


class Daughters:
    """The `cells` of all rows, each with its share of its row's vote, by branches.

    A row's `candidates` are what the daughters have and, where their sounds differ, the `plain`
    sounds that they may stem from. `symbols` has those after the inventory of the columns.
    """

    def __init__(self, columns: Columns) -> None:
        plain = [*columns.inventory[:2]]
        plain += [plain_sound(text, columns.notation) for text in columns.inventory[2:]]
        more = sorted(set(plain) - set(columns.inventory))
        self.columns, self.symbols = (
            columns,
            describe((*columns.inventory, *more), columns.notation),
        )
        codes = {text: code for code, text in enumerate(self.symbols.texts)}
        self.plain = np.array([codes[text] for text in (*plain, *more)])
        self.cells = cells = Cells.of(columns, self.symbols)
        self.contrasts = Contrasts.of(cells, self.symbols, len(columns.languages))
        self.shares = cells.shares(self.contrasts.branches[cells.language])
        self.heard = self.shares * (cells.copied != GAP_CODE)
        self.filled = np.bincount(cells.row, self.heard)
        self.candidates = self._candidates()

    def _candidates(self) -> Ints:
        cells, count = self.cells, len(self.filled)
        own, shares = likeliest(cells.row, cells.copied, self.shares, count)
        varied = (own > EDGE_CODE).sum(axis=1, keepdims=True) > 1
        offered = np.hstack([own, self.plain[own]])
        weights = np.hstack([shares, _PLAIN_WEIGHT * shares * varied])
        return likeliest(np.arange(count)[:, None], offered, weights, count)[0]

    @property
    def valid(self) -> Flags:
        valid: Flags = self.candidates != EDGE_CODE
        return valid

    @cached_property
    def of_cells(self) -> Ints:
        """The candidates of each cell's row."""
        return self.candidates[self.cells.row]

    @cached_property
    def supports(self) -> Flags:
        """For each cell, which of its row's candidates is its own sound."""
        supports: Flags = self.of_cells == self.cells.copied[:, None]
        return supports

    @cached_property
    def support(self) -> Floats:
        """Each candidate's share of the vote."""
        return self.cells.total(self.supports, self.shares)

    def of_supporters(self, values: Floats) -> Floats:
        """For each candidate, the mean of some columns of `values` over the cells that have it."""
        from scipy.sparse import csr_array

        cells, places = np.nonzero(self.supports)
        slots = self.cells.row[cells] * self.candidates.shape[1] + places
        summing = csr_array((self.shares[cells], (slots, cells)), (self.support.size, len(values)))
        totals = (summing @ values.astype(np.float32)).reshape(*self.support.shape, -1)
        means: Floats = totals / (self.support[..., None] + 0.01)
        return means

    def of_sounds(self, values: Floats | Flags) -> Floats:
        """For each row, the mean of `values` over the cells that have a sound."""
        return self.cells.total(values, self.heard / (self.filled[self.cells.row] + 1e-6))
