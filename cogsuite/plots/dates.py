"""A dated tree, with the interval of each age. Lengths are in points."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cogsuite.dates.summary import DatedTree
from cogsuite.errors import require_type
from cogsuite.plots.canvas import INK, finished, label_of, sheet, styled, widths
from cogsuite.plots.columns import Column, columns_for
from cogsuite.plots.trees import draw_branches, rows_of, write_labels

_BAR, _GRID = "#cbe6f7", "#e4e4e4"
# A group's posterior probability is written only if it is below this.
_SURE = 0.995
# A taller tree has the times at its top too.
_TALL, _GUTTER = 700, 10
# More languages stand close, so a young group's note would push their names out of line.
_MOST_SPACIOUS = 40


def dated_figure(dated: DatedTree, title: str = "", unit: str = "Years") -> Figure:
    """Draw a tree against time, with a bar for each 95% interval and a number for each age."""
    require_type(dated, DatedTree)
    tree, size = dated.tree, len(dated.tree.languages)
    names = [label_of(name) for name in tree.languages]
    oldest = float(np.nanmax([*dated.ages, *dated.high]))
    width, line = (260, 24) if size <= 8 else (380, 18) if size <= _MOST_SPACIOUS else (300, 11.5)
    scale, y = width / oldest, -line * rows_of(tree, labelled=True)
    x = -scale * dated.ages
    with styled([*names, title, unit]):
        figure, axes = sheet()
        spread = dated.high - dated.low > 1e-6 * oldest
        notes = {n: _note(dated.ages[n], tree.support[n]) for n in range(size, len(tree))}
        if size > _MOST_SPACIOUS:
            room = dict(zip(notes, widths(list(notes.values()), 7) + 2, strict=True))
            notes = {node: note for node, note in notes.items() if room[node] < -x[node]}
        for column in columns_for(size, line, width + widths(names, 8).max() + _GUTTER):
            _draw_axis(axes, oldest, scale, column, unit)
            bars = spread & column.holds(y)
            old, young = (column.right - scale * each[bars] for each in (dated.high, dated.low))
            axes.hlines(y[bars] - column.top, old, young, color=_BAR, linewidth=7.5, zorder=1.5)
            draw_branches(axes, tree, x, y, column, 0.9 if size <= _MOST_SPACIOUS else 0.6)
            write_labels(axes, x, y, column, names, notes, 8)
        return finished(figure, title)


def _note(age: float, posterior: float) -> str:
    return f"{float(f'{age:.3g}'):,g}" + (f" ({posterior:.2f})" if posterior < _SURE else "")


def _draw_axis(axes: Axes, oldest: float, scale: float, column: Column, unit: str) -> None:
    y, now = column.bottom - column.top - 6, column.right
    axes.plot([now - scale * oldest, now], [y, y], color=INK, linewidth=0.7)
    for age in MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(0, oldest):
        if 0 <= age <= oldest:
            x = now - scale * age
            axes.plot([x, x], [y, 0], color=_GRID, linewidth=0.5, zorder=0)
            axes.plot([x, x], [y, y - 3], color=INK, linewidth=0.7)
            if y < -_TALL:
                axes.text(x, 3, f"{age:,g}", size=8, ha="center", va="bottom")
            axes.text(x, y - 5, f"{age:,g}", size=8, ha="center", va="top")
    middle = now - scale * oldest / 2
    axes.text(middle, y - 18, f"{unit} before the present", size=9, ha="center", va="top")
    if not now:
        note = "Bars: 95% intervals. In brackets: a posterior probability below 1."
        axes.text(middle, y - 32, note, size=7, ha="center", va="top", color="#555555")
