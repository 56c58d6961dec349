"""A survey's table of lexical similarity, as a shaded triangle. Lengths are in points."""

import math

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, ListedColormap, Normalize
from matplotlib.figure import Figure

from cogsuite.errors import require_type
from cogsuite.plots.canvas import FAINT, finished, label_of, sheet, styled
from cogsuite.surveys.similarity import SimilarityTable

# Up to this many languages, a cell has its interval and its counts. Up to the next, a percentage.
_MOST_DETAILED, _MOST_WRITTEN = 12, 60
_SHADES = colormaps["Blues"]
# Under figures only the paler shades are used, on which black is easy to read.
_PALE_SHADES = ListedColormap(_SHADES(np.linspace(0, 0.58, 256)))
# Where a line for each name would make the triangle taller than a page is wide, names share lines.
_LINE, _TALLEST, _MOST_IN_A_LINE = 9, 560, 4


def similarity_figure(table: SimilarityTable, title: str = "") -> Figure:
    """Draw the percentages under a diagonal of names, darker where more words are alike."""
    require_type(table, SimilarityTable)
    size, names = len(table.languages), [label_of(name) for name in table.languages]
    written = size <= _MOST_WRITTEN
    in_a_line = min(math.ceil(size * _LINE / _TALLEST), _MOST_IN_A_LINE)
    cell = 40 if size <= _MOST_DETAILED else 15 if written else _LINE / in_a_line
    shades = _PALE_SHADES if written else _SHADES
    shown = np.where(np.tri(size, k=-1, dtype=bool), table.percent, np.nan)
    known = shown[~np.isnan(shown)]
    least, most = 10 * (known.min(initial=99) // 10), 10 * np.ceil(known.max(initial=0) / 10)
    # A few languages get the whole scale, so that small differences do not look large.
    scale = Normalize(0, 100) if size <= 5 or least >= most else Normalize(least, most)
    with styled([*names, title]):
        figure, axes = sheet()
        if written:
            edges = cell * np.arange(size + 1)
            axes.pcolormesh(edges, -edges, shown, cmap=shades, norm=scale, ec="white", lw=0.5)
            _write_cells(axes, table, cell)
        else:
            extent = 0, cell * size, -cell * size, 0
            axes.imshow(shown, shades, norm=scale, extent=extent, interpolation="none")
        points = 9 if size <= _MOST_DETAILED else 8 if written else 7
        for place in range(0, size, in_a_line):
            line = " | ".join(names[place : place + in_a_line])
            x, y = cell * (place + in_a_line - 1) + 3, -cell * (place + in_a_line / 2)
            axes.text(x, y, line, size=points, va="center_baseline")
        _draw_key(axes, -cell * size - 10, _caption(table, in_a_line), shades, scale)
        return finished(figure, title)


def _write_cells(axes: Axes, table: SimilarityTable, cell: float) -> None:
    percents, (low, high) = table.percent, table.interval
    for at in zip(*np.tril_indices(len(percents), -1), strict=True):
        lines = [(0.0, 7, "–" if np.isnan(percents[at]) else f"{percents[at]:.0f}")]
        if len(percents) <= _MOST_DETAILED and table.compared[at]:
            lines = [
                (9.5, 11, f"{percents[at]:.0f}"),
                (-2.5, 7, f"{low[at]:.0f}–{high[at]:.0f}"),
                (-11.5, 7, f"n = {table.compared[at]}"),
            ]
        for rise, size, text in lines:
            x, y = cell * (at[1] + 0.5), rise - cell * (at[0] + 0.5)
            axes.text(x, y, text, size=size, color="black", ha="center", va="center_baseline")


def _caption(table: SimilarityTable, in_a_line: int) -> str:
    if len(table.languages) <= _MOST_DETAILED:
        return "Under each percentage: its 95% interval,\nand the number of items compared."
    shared = f"\nEach line of names stands for {in_a_line} rows, from the top down."
    return table.precision + shared * (in_a_line > 1)


def _draw_key(axes: Axes, top: float, caption: str, shades: Colormap, scale: Normalize) -> None:
    ramp = np.linspace(0, 100, 101)[None]
    axes.imshow(ramp, shades, extent=(0, 100, top - 7, top), interpolation="bilinear")
    for x, align in ((0, "left"), (50, "center"), (100, "right")):
        axes.text(x, top - 10, f"{scale.inverse(x / 100):g}", size=7, ha=align, va="top")
    axes.text(106, top - 3.5, "% of items alike", size=8, va="center_baseline")
    axes.text(0, top - 24, caption, size=8, va="top", color=FAINT)
