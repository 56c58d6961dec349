"""Languages or words on a map. Lengths are in points."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from cogsuite.arrays import Floats
from cogsuite.errors import listed, require_type
from cogsuite.maps.land import within, world
from cogsuite.maps.places import unbroken_longitudes
from cogsuite.maps.points import Map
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
from cogsuite.plots.keys import COLOURS, Key, Marker, markers_for
from cogsuite.plots.labels import Room

# Up to this many points are named on the map. Up to the next, they are numbered and have a key.
_MOST_NAMED, MOST_NUMBERED = 60, 700
# Past this many sets, those of one word share a marker.
_MOST_SETS = 7
_MARKER, _TEXT, _NUMBER = 6.5, 8, 7
_DIGIT_SPACE = "\N{FIGURE SPACE}"
_KILOMETRES_PER_DEGREE = 111.2
_SEA, _LAND, _COAST, _BORDER = "#eef4f8", "#fbfaf6", "#8d99a3", "#c4c0b8"
# Coasts fade under a name, which they would otherwise strike through.
_VEIL = {"boxstyle": "round,pad=0.05", "fc": _SEA, "ec": "none", "alpha": 0.75}


@dataclass(frozen=True, eq=False)
class _Frame:
    """An equirectangular projection that is true to scale at its middle latitude."""

    low: Floats
    high: Floats
    scale: Floats

    @classmethod
    def around(cls, places: Floats, width: float) -> "_Frame":
        middle = (places.min(axis=0) + places.max(axis=0)) / 2
        squeeze = np.array([math.cos(math.radians(min(abs(middle[1]), 80))), 1])
        spans = np.ptp(places, axis=0) * squeeze
        spans = spans + max(
            (0.24 if len(places) <= _MOST_NAMED else 0.08) * spans.max(), 0.5 if spans.any() else 10
        )
        half = np.maximum(spans, spans[::-1] * [0.9, 0.5]) / squeeze / 2
        half[0] = min(half[0], 185)
        low, high = np.maximum(middle - half, [-720, -90]), np.minimum(middle + half, [720, 90])
        return cls(low, high, squeeze * width / (2 * half[0] * squeeze[0]))

    @property
    def size(self) -> Floats:
        return self.points(self.high)

    def points(self, places: Floats) -> Floats:
        points: Floats = (places - self.low) * self.scale
        return points


def map_figure(content: Map, title: str = "", borders: bool = True) -> Figure:
    """Draw a map on Natural Earth's coastlines. A family across the date line is drawn whole.

    Each group or cognate set has its own colour and shape, and a loan is hollow. Markers that would
    cover each other are moved apart, with a line to their true place.
    """
    require_type(content, Map)
    marker_of, legend = _markers(content)
    ranks = {marker: rank for rank, (marker, _) in enumerate(legend)}
    points = sorted(content.points, key=lambda p: (ranks.get(marker_of[p.group], 0), p.language))
    markers = [marker_of[point.group]._replace(hollow=point.loan) for point in points]
    names = [label_of(f"{p.language}: {p.form}" if p.form else p.language) for p in points]
    longitudes = unbroken_longitudes(np.array([point.longitude for point in points]))
    places = np.column_stack([longitudes, [point.latitude for point in points]])
    width = 330 if len(points) <= 8 else np.clip(58 * math.sqrt(len(points)), 480, 1100)
    frame = _Frame.around(places, width)
    title = title or (f"‘{content.meaning}’" if content.meaning else "")
    with styled([*names, *(text for _, text in legend), title]):
        figure, axes = sheet()
        _draw_ground(axes, frame, borders)
        # The box is for the scale bar.
        room = Room(np.ones(2), frame.size - 1).with_boxes(np.array([42, 10]), np.array([84, 20]))
        drawing, listing = (axes, room, frame.points(places), markers), []
        if len(points) <= _MOST_NAMED and _draw_named(*drawing, names):
            pass
        elif len(points) <= MOST_NUMBERED and _draw_numbered(*drawing):
            legend = [(marker._replace(shape="s"), text) for marker, text in legend]
            digits = len(str(len(names)))
            squares = [marker._replace(shape="s") if legend else None for marker in markers]
            listing = [
                (squares[at], f"{at + 1:{_DIGIT_SPACE}>{digits}}  {name}")
                for at, name in enumerate(names)
            ]
        else:
            for marker, (x, y) in zip(markers, frame.points(places), strict=True):
                marker.draw(axes, x, y, _MARKER - 2)
        key = Key(legend, width)
        key.draw(axes, 0, -14)
        Key(listing, width).draw(axes, 0, -14 - key.size[1])
        return finished(figure, title)


def _markers(content: Map) -> tuple[dict[str | None, Marker], list[tuple[Marker, str]]]:
    """Each group's marker, and the entries of the key."""
    sizes = Counter(point.group for point in content.points)
    lone = content.meaning is not None and len(sizes) > _MOST_SETS
    markers = markers_for(p.group for p in content.points if not lone or sizes[p.group] > 1)
    legend = [(marker, label_of(_group_name(content, group))) for group, marker in markers.items()]
    if len(sizes) == 1 and content.meaning is None:
        return dict.fromkeys(sizes, Marker(COLOURS[0])), []
    if any(group and group not in markers for group in sizes):
        legend.append((Marker(), "A set of one word"))
    if None in sizes:
        markers[None] = Marker("#ffffff", "h")
        legend.append((markers[None], "Uncoded" if content.meaning else "No group"))
    if any(point.loan for point in content.points):
        legend.append((Marker("#555555", hollow=True), "Hollow: a loan"))
    return {group: markers.get(group, Marker()) for group in sizes}, legend


def _group_name(content: Map, group: str | None) -> str:
    forms = Counter(point.form for point in content.points if point.group == group and point.form)
    examples = listed(form for form, _ in forms.most_common(2))
    return f"Set {group} ({examples})" if forms else group or ""


def _draw_named(
    axes: Axes, room: Room, anchors: Floats, markers: list[Marker], names: list[str]
) -> bool:
    """Draw each marker with its name, unless some name would find no room."""
    sizes = np.column_stack([widths(names, _TEXT) + 2, np.full(len(names), _TEXT + 1.5)])
    spread = room.spread(anchors, np.full(anchors.shape, _MARKER))
    labelled = spread and spread[0].label(spread[1], sizes, _MARKER / 2 + 1.5)
    if spread and labelled:
        labelled[0].draw_leaders(axes)
        for marker, name, (x, y), centre in zip(
            markers, names, spread[1], labelled[1], strict=True
        ):
            marker.draw(axes, x, y, _MARKER)
            text = axes.text(centre[0], centre[1], name, size=_TEXT, ha="center", zorder=4)
            text.set(va="center_baseline", bbox=_VEIL)
    return bool(labelled)


def _draw_numbered(axes: Axes, room: Room, anchors: Floats, markers: list[Marker]) -> bool:
    """Draw each point as its number, unless some number would find no room."""
    numbers = [str(number) for number in range(1, len(markers) + 1)]
    sizes = np.column_stack([widths(numbers, _NUMBER) + 3, np.full(len(numbers), _NUMBER + 2.8)])
    if spread := room.spread(anchors, sizes):
        spread[0].draw_leaders(axes)
        axes.plot(*anchors.T, ".", color=INK, markersize=1.5)
        for marker, number, spot in zip(markers, numbers, spread[1], strict=True):
            marker.draw_around(axes, spot[0], spot[1], number, _NUMBER)
    return bool(spread)


def _draw_ground(axes: Axes, frame: _Frame, borders: bool) -> None:
    sea = axes.add_patch(Rectangle((0, 0), *frame.size, facecolor=_SEA, zorder=0))
    view = frame.low, frame.high, 0.5 / frame.scale[1]
    if coasts := [Path(frame.points(line)) for line in within(world().coasts, *view)]:
        land = PathPatch(Path.make_compound_path(*coasts), fc=_LAND, ec=_COAST, lw=0.35)
        land.set(capstyle="round", joinstyle="round")
        axes.add_artist(land).set_clip_path(sea)
    if borders:
        lines = [frame.points(line) for line in within(world().borders, *view)]
        drawn = LineCollection(lines, colors=_BORDER, linewidths=0.35, zorder=1.5)
        axes.add_collection(drawn, autolim=False).set_clip_path(sea)
    axes.add_patch(Rectangle((0, 0), *frame.size, fill=False, ec=INK, lw=0.6, zorder=3))
    for axis in (0, 1):
        _draw_degrees(axes, frame, axis)
    _draw_scale(axes, frame)


def _draw_degrees(axes: Axes, frame: _Frame, axis: int) -> None:
    ticks = MaxNLocator(int(frame.size[axis] / 60) + 1, steps=[1, 2, 3, 5, 10])
    for degrees in ticks.tick_values(frame.low[axis], frame.high[axis]):
        if frame.low[axis] <= degrees <= frame.high[axis]:
            at = (degrees - frame.low[axis]) * frame.scale[axis]
            usual = round((degrees + 180) % 360 - 180, 6)
            side = "" if usual in (0, -180) else ("EW", "NS")[axis][int(usual < 0)]
            x, y = ([at, at], [0, -3])[:: 1 - 2 * axis]
            axes.plot(x, y, color=INK, linewidth=0.6)
            look = {"size": _NUMBER, "color": FAINT, "ha": "right" if axis else "center"}
            left, up = (-5, at) if axis else (at, -9)
            axes.text(left, up, f"{abs(usual):g}°{side}", look, va="center_baseline")


def _draw_scale(axes: Axes, frame: _Frame) -> None:
    """North and south, the scale holds everywhere. East and west, it holds at the middle."""
    per_kilometre = frame.scale[1] / _KILOMETRES_PER_DEGREE
    length = round_length(70 / per_kilometre)
    axes.plot([8, 8 + length * per_kilometre], [7, 7], color=INK, lw=0.8, marker="|", ms=4)
    axes.text(8, 11, f"{length:,g} km", size=_NUMBER, va="baseline")
