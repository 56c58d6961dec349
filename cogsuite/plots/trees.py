"""A tree, and the distances behind it. Lengths are in points, and grow with the languages."""

import math

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from cogsuite.arrays import Floats
from cogsuite.errors import require_type
from cogsuite.plots.canvas import (
    FAINT,
    INK,
    finished,
    label_of,
    round_length,
    sheet,
    styled,
    widths,
)
from cogsuite.plots.columns import Column, columns_for
from cogsuite.trees.distances import Distances
from cogsuite.trees.forest import NO_KINSHIP
from cogsuite.trees.tree import Tree

MOST_NAMED_TIPS = 1000
MOST_NAMED_ROWS = 700
_MOST_CELLS = 2000
_NOTE = 7
DASHES = (0, (3, 3))


def tree_figure(tree: Tree, title: str = "") -> Figure:
    """Draw a tree with its branches to scale and its support in percent.

    A tree that is taller than a page goes on in further columns. One of over 1,000
    languages goes without names.

    >>> save_figure(tree_figure(tree), "tree.svg")
    """
    require_type(tree, Tree)
    size = len(tree.languages)
    names = [label_of(name) for name in tree.languages] if size <= MOST_NAMED_TIPS else []
    points, line, width = (
        (10, 19, 250) if size <= 25 else (8, 12, 400) if size <= 63 else (8, 9.5, 200)
    )
    line, width = (line, width) if names else (860 / size, 400)
    measured = tree.depths.max() > 0
    depths = tree.depths if measured else _levels(tree)
    scale = width / depths.max()
    x, y = scale * depths, -line * rows_of(tree, labelled=not np.isnan(tree.support).all())
    with styled([*names, title]):
        figure, axes = sheet()
        columns = columns_for(size, line, width + widths(names, points).max(initial=0))
        columns = columns if names else [Column(line, -line * size, 0)]
        known = np.flatnonzero(~np.isnan(tree.support)).tolist() if names else []
        notes = {node: f"{100 * tree.support[node]:.0f}" for node in known}
        for column in columns:
            draw_branches(axes, tree, x, y, column, 0.9 if size <= 63 else 0.6 if names else 0.2)
            write_labels(axes, x, y, column, names, notes, points)
        foot = axes.dataLim.y0
        if measured:
            draw_scale(axes, 0, foot - 18, round_length(depths.max() / 4), scale)
        if tree.forest:
            explain_dashes(axes, 0, foot - 34)
        return finished(figure, title)


def distance_figure(distances: Distances, tree: Tree | None = None, title: str = "") -> Figure:
    """Draw a heat map in the tree's order, darker for nearer. Unknown distances are grey.

    >>> distance_figure(infer_tree(words, sets).distances, tree)
    """
    languages = [tree.languages[tip] for tip in tree.tip_order] if tree else distances.languages
    values = distances.of(languages[:: math.ceil(len(languages) / _MOST_CELLS)]).values
    size = len(values)
    apart = values[~np.eye(size, dtype=bool) & ~np.isnan(values)]
    names = [label_of(name) for name in languages] if size <= MOST_NAMED_ROWS else []
    points, cell = (9, 29) if size <= 15 else (8, 13) if size <= 40 else (8, 9)
    side = cell * size if names else 720
    with styled([*names, title]):
        figure, axes = sheet()
        colours = colormaps["viridis"].with_extremes(bad="#d9d9d9", under="white")
        low, high = (apart.min(), apart.max()) if len(set(apart[:99])) > 1 else (0, None)
        extent = 0, side, -side, 0
        image = axes.imshow(
            values, colours, vmin=low, vmax=high, extent=extent, interpolation="none"
        )
        for place, name in enumerate(names):
            middle = cell * (place + 0.5)
            look = {"size": points, "ha": "right", "va": "center_baseline"}
            axes.text(-4, -middle, name, look)
            axes.text(middle, -side - 4, name, look, rotation=90, rotation_mode="anchor")
        if size <= 15:
            _write_values(axes, values, np.asarray(image.norm(values)), cell)
        tall = min(side, 220)
        bar = axes.inset_axes((side + 10, -tall, 10, tall), transform=axes.transData)
        figure.colorbar(image, bar, label="Distance")
        axes.update_datalim([(side + 68, 0)])
        return finished(figure, title)


def rows_of(tree: Tree, labelled: bool) -> Floats:
    """The line that each node is drawn on, counted from the top.

    A node that is `labelled` lies between two of its subgroups, where no branch comes in the way of
    a label to its right. Otherwise it is halfway between its outermost children.
    """
    rows = tree.starts.astype(float)
    for node in range(len(tree.languages), len(tree)):
        children = tree.children[node]
        between = tree.starts[children[len(children) // 2]] - 0.5
        rows[node] = between if labelled else (rows[children[0]] + rows[children[-1]]) / 2
    return rows


def _levels(tree: Tree) -> Floats:
    """Depths for a tree without lengths, which line its languages up."""
    heights = np.zeros(len(tree))
    for node, parent in enumerate(tree.parents[:-1].tolist()):
        heights[parent] = max(heights[parent], heights[node] + 1)
    levels: Floats = heights[-1] - heights
    return levels


def draw_branches(
    axes: Axes, tree: Tree, x: Floats, y: Floats, column: Column, weight: float
) -> None:
    """Draw what lies in one column. A branch that goes on in the next runs to the edge."""
    held, x = column.holds(y), x + column.right
    y = np.clip(y, column.bottom, column.top) - column.top
    for unrelated in (False, True):
        elbows = [
            [(x[parent], y[parent]), (x[parent], y[node]), (x[node], y[node])][
                : 2 + int(held[node])
            ]
            for node, parent in enumerate(tree.parents[:-1].tolist())
            if (tree.forest and parent == tree.root) == unrelated
            and (held[node] or y[node] != y[parent])
        ]
        if unrelated and elbows:  # Dashes that lay over each other would fill the gaps.
            stem = [(x[-1], y[tree.children[-1][end]]) for end in (0, -1)]
            elbows = [*(each[1:] for each in elbows if each[2:]), stem]
        look = {"color": FAINT, "linestyle": DASHES} if unrelated else {"color": INK}
        lines = LineCollection(elbows, linewidths=weight, joinstyle="miter")
        lines.set(**look)
        axes.add_collection(lines, autolim=False)
    axes.update_datalim(np.column_stack([x, y])[held])


def write_labels(
    axes: Axes,
    x: Floats,
    y: Floats,
    column: Column,
    names: list[str],
    notes: dict[int, str],
    points: float,
) -> None:
    """Write a column's names of languages, and a note in the fork of some inner nodes."""
    held, x, y = column.holds(y), x + column.right, y - column.top
    starts, notes = x + 3, {node: note for node, note in notes.items() if held[node]}
    for (node, note), width in zip(notes.items(), widths([*notes.values()], _NOTE), strict=True):
        axes.text(x[node] + 2, y[node], note, size=_NOTE, color="#14507f", va="center_baseline")
        beside = np.abs(y - y[node]) < (points + _NOTE) / 2
        starts[beside] = np.maximum(starts[beside], x[node] + width + 4)
    for tip in np.flatnonzero(held[: len(names)]).tolist():
        axes.text(starts[tip], y[tip], names[tip], size=points, va="center_baseline")


def draw_scale(axes: Axes, x: float, y: float, length: float, scale: float) -> None:
    """A bar for a `length` of distance, at `scale` points to the unit."""
    axes.plot([x, x + length * scale], [y, y], color=FAINT, linewidth=0.9, marker="|")
    axes.text(x + length * scale + 5, y, f"{length:g}", size=8, va="center", color=FAINT)


def explain_dashes(axes: Axes, x: float, y: float) -> None:
    """The key to the lines between groups with no shown kinship."""
    axes.plot([x, x + 24], [y, y], color=FAINT, linewidth=0.9, linestyle=DASHES)
    axes.text(x + 28, y, NO_KINSHIP, size=8, color=FAINT, va="center_baseline")


def _write_values(axes: Axes, values: Floats, shades: Floats, cell: float) -> None:
    for row, column in np.argwhere(~np.isnan(values) & ~np.eye(len(values), dtype=bool)):
        colour = INK if shades[row, column] > 0.6 else "white"
        place = cell * (column + 0.5), -cell * (row + 0.5)
        axes.text(
            *place, f"{values[row, column]:.2f}", size=8, ha="center", va="center", color=colour
        )
