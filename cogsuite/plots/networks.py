"""A split network. Lengths are in points."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from cogsuite.arrays import Floats
from cogsuite.errors import require_type
from cogsuite.networks.inference import FittedNetwork
from cogsuite.networks.layout import Layout, lay_out
from cogsuite.plots.canvas import (
    INK,
    finished,
    label_of,
    round_length,
    sheet,
    styled,
    widths,
)
from cogsuite.plots.keys import Key, Marker, markers_for
from cogsuite.plots.labels import Room
from cogsuite.plots.trees import DASHES, draw_scale, explain_dashes

# Up to the first number, names are written level beside their tips, and up to the second in line
# with their branches. More names, or any that find no room, stand in a ring.
_MOST_LEVEL, _MOST_IN_LINE = 20, 60
_TURNS, _FURTHEST = np.radians([0, 4, -4, 8, -8, 14, -14, 22, -22]), 160
_TEXT, _PALE = 8, "#8a8a8a"


def network_figure(
    found: FittedNetwork, groups: Mapping[str, str] | None = None, title: str = ""
) -> Figure:
    """Draw a network to scale, with a marker for each language's group if `groups` are given.

    The splits between groups with no shown kinship are dashed.
    """
    require_type(found, FittedNetwork)
    languages, groups = found.network.languages, groups or {}
    names = [label_of(name) for name in languages]
    markers = markers_for(map(groups.get, languages))
    entries = [(marker, label_of(name or "")) for name, marker in markers.items()]
    size = len(names)
    radius = max(
        min(60 + 7 * size, 240 if size <= _MOST_IN_LINE else 185),
        1.12 * size * _TEXT / (2 * math.pi),
    )
    layout, scale = _fitted(lay_out(found.network), radius)
    with styled([*names, *groups.values(), title]):
        figure, axes = sheet()
        weight = 0.8 if size < 7 else 0.45 if size <= 60 else 0.3
        dashed = found.between_strangers[layout.splits]
        for drawn, colour, style in ((dashed, _PALE, DASHES), (~dashed, INK, "solid")):
            lines = LineCollection(list(layout.edges[drawn]), colors=colour, linewidths=weight)
            lines.set(linestyle=style)
            axes.add_collection(lines)
        spots = _write_level(axes, layout, names) if size <= _MOST_LEVEL else None
        if spots is None and size <= _MOST_IN_LINE:
            spots = _write_in_line(axes, layout, names)
        if spots is None:
            spots = _write_ring(axes, layout, names, radius + 6)
        for name, (x, y) in zip(languages, spots, strict=True):
            marker = markers.get(groups.get(name), Marker() if markers else Marker(INK))
            marker.draw(axes, x, y, 5.5 if markers else 2.2)
        (left, bottom), (right, _) = axes.dataLim.get_points()
        if scale:
            draw_scale(axes, left, bottom - 16, round_length(radius / scale / 2), scale)
        if dashed.any():
            explain_dashes(axes, left, bottom - 32)
        Key(entries, max(right - left, 300)).draw(axes, left, bottom - 24 - 14 * dashed.any())
        return finished(figure, title)


def _fitted(layout: Layout, radius: float) -> tuple[Layout, float]:
    """Centre the network and scale it to a radius. Returns the points per unit of distance too."""
    points = np.vstack([layout.tips, layout.edges.reshape(-1, 2)])
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    reach = float(np.linalg.norm(points - centre, axis=1).max())
    scale = radius / reach if reach else 0
    tips, edges = ((each - centre) * scale for each in (layout.tips, layout.edges))
    return replace(layout, tips=tips, edges=edges), scale


def _write_level(axes: Axes, layout: Layout, names: list[str]) -> Floats | None:
    """Returns where the markers go, or None if some name finds no room."""
    room = Room(np.full(2, -np.inf), np.full(2, np.inf)).with_lines(layout.edges)
    sizes = np.column_stack([widths(names, _TEXT) + 2, np.full(len(names), _TEXT + 2)])
    found = room.with_boxes(layout.tips, np.full(2, 5.0)).label(layout.tips, sizes, 4)
    if found is None:
        return None
    room, centres = found
    for name, (x, y) in zip(names, centres, strict=True):
        axes.text(x, y, name, size=_TEXT, ha="center", va="center_baseline")
    axes.update_datalim(np.vstack([centres - sizes / 2, centres + sizes / 2]))
    room.draw_leaders(axes)
    return layout.tips


def _write_in_line(axes: Axes, layout: Layout, names: list[str]) -> Floats | None:
    """Each name goes on from its branch, as near as there is room. The outermost go first."""
    from scipy.spatial import KDTree

    edges = KDTree(Room(*layout.tips[:2]).with_lines(layout.edges).dots)
    written, leaders, places = np.full((1, 2), 1e9), np.full((1, 2), 1e9), {}
    for tip in np.argsort(-np.linalg.norm(layout.tips, axis=1)).tolist():
        along = np.arange(8, widths([names[tip]], _TEXT)[0] + 5, 2.0)
        texts, lines = KDTree(written), KDTree(leaders)
        for reach, turn in itertools.product(range(0, _FURTHEST, 4), _TURNS):
            angle = layout.angles[tip] + turn
            ray = np.array([np.cos(angle), np.sin(angle)])
            text, line = (
                layout.tips[tip] + np.outer(each, ray)
                for each in (reach + along, np.arange(2, reach + 3, 2.0))
            )
            clear = min(each.query(text)[0].min() for each in (edges, lines)) > _TEXT / 2 + 0.5
            if (
                clear
                and min(texts.query(text)[0].min(), 2 * texts.query(line)[0].min()) > _TEXT + 1
            ):
                break
        else:
            return None
        written, leaders = np.vstack([written, text]), np.vstack([leaders, line])
        places[tip] = angle, layout.tips[tip] + reach * ray
    angles, ends = (np.array([places[tip][n] for tip in range(len(names))]) for n in (0, 1))
    _write_outwards(axes, layout, names, ends, angles)
    return layout.tips


def _write_ring(axes: Axes, layout: Layout, names: list[str], radius: float) -> Floats:
    """Each tip leads on in its own direction to the ring, where the names are spread out."""
    from scipy.optimize import isotonic_regression

    rays = np.column_stack([np.cos(layout.angles), np.sin(layout.angles)])
    aside = rays[:, 0] * layout.tips[:, 1] - rays[:, 1] * layout.tips[:, 0]
    wanted = layout.angles + np.arcsin(aside / radius)
    # Three turns, so that the middle one is spread as on a circle.
    spacing = 1.08 * _TEXT / radius * np.arange(3 * len(names))
    turns = np.concatenate([wanted + turn * 2 * np.pi for turn in (-1, 0, 1)])
    angles = np.split(isotonic_regression(turns - spacing).x + spacing, 3)[1]
    spots: Floats = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    axes.plot(*layout.tips.T, ".", color=INK, markersize=2.5 if len(names) <= 60 else 1.2)
    _write_outwards(axes, layout, names, spots, angles)
    return spots


def _write_outwards(
    axes: Axes, layout: Layout, names: list[str], spots: Floats, angles: Floats
) -> None:
    """Write each name at an angle from its spot, to which a fine line leads from its tip."""
    leaders = list(np.stack([layout.tips, spots], axis=1))
    axes.add_collection(LineCollection(leaders, colors="#b8b8b8", linewidths=0.3, zorder=1))
    outwards = np.column_stack([np.cos(angles), np.sin(angles)])
    for name, angle, (x, y) in zip(names, angles, spots + 5 * outwards, strict=True):
        left = np.cos(angle) < 0
        turn = {"rotation": np.degrees(angle) + 180 * left, "ha": "right" if left else "left"}
        axes.text(x, y, name, size=_TEXT, va="center_baseline", rotation_mode="anchor", **turn)
    axes.update_datalim(spots + outwards * (8 + widths(names, _TEXT)[:, None]))
