"""Markers for groups, and the key under a figure that explains them. Lengths are in points."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from colorsys import hls_to_rgb, rgb_to_hls
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb

from cogsuite.arrays import Floats
from cogsuite.plots.canvas import INK, widths

# Okabe and Ito's colours, which colour-blind readers can tell apart, and then paler tints of them.
# The shapes repeat sooner than the colours, so that 56 groups each have a marker of their own.
COLOURS = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#f0e442",
    "#c9c0f0",
    "#f7e2b3",
    "#a6ddce",
    "#f3dce9",
    "#d5ecfa",
    "#8c5a2b",
    "#443a83",
)
_SHAPES = "os^DvPpX"
_TEXT, _LINE, _INDENT, _GUTTER = 8, 11, 11, 12


class Marker(NamedTuple):
    colour: str = "#999999"
    shape: str = "o"
    hollow: bool = False

    @property
    def _paints(self) -> tuple[str, str]:
        """The fill and the rim. A pale colour is deepened where it is only a rim."""
        if not self.hollow:
            return self.colour, INK
        hue, lightness, saturation = rgb_to_hls(*to_rgb(self.colour))
        return "white", to_hex(hls_to_rgb(hue, min(lightness, 0.7), saturation))

    def draw(self, axes: Axes, x: float, y: float, size: float = 6.5) -> None:
        fill, rim = self._paints
        size *= 0.85 if self.shape in "sD" else 1
        look = {"mfc": fill, "mec": rim, "mew": 1.4 if self.hollow else 0.4, "ms": size}
        axes.plot(x, y, self.shape, zorder=5, clip_on=False, **look)  # type: ignore[arg-type]

    def draw_around(self, axes: Axes, x: float, y: float, text: str, size: float) -> None:
        """Draw a short text on a patch of this colour."""
        fill, rim = self._paints
        patch = {
            "boxstyle": "round,pad=0.13",
            "fc": fill,
            "ec": rim,
            "lw": 1.1 if self.hollow else 0.3,
        }
        ink = "white" if np.dot(to_rgb(fill), (0.3, 0.59, 0.11)) < 0.5 else "black"
        axes.text(x, y, text, size=size, color=ink, ha="center", va="center", bbox=patch, zorder=5)


def markers_for(groups: Iterable[str | None]) -> dict[str | None, Marker]:
    """A marker for each group, with the largest groups first."""
    sizes = Counter(filter(None, groups))
    return {
        name: Marker(COLOURS[place % len(COLOURS)], _SHAPES[place % len(_SHAPES)])
        for place, (name, _) in enumerate(sizes.most_common())
    }


@dataclass(frozen=True)
class Key:
    """Texts with any markers, in as many columns as fit a width."""

    entries: Sequence[tuple[Marker | None, str]]
    width: float

    def _columns(self) -> tuple[int, Floats]:
        """The number of rows, and where each column starts, followed by where the last ends."""
        sizes = widths([text for _, text in self.entries], _TEXT) + _INDENT + _GUTTER
        for columns in range(min(len(sizes), 12), 0, -1):
            rows = math.ceil(len(sizes) / columns)
            starts = np.append(0, np.maximum.reduceat(sizes, range(0, len(sizes), rows)).cumsum())
            if starts[-1] - _GUTTER <= self.width or columns == 1:
                return rows, starts
        return 0, np.zeros(1)

    @property
    def size(self) -> tuple[float, float]:
        rows, starts = self._columns()
        return starts[-1], rows and (rows + 0.6) * _LINE

    def draw(self, axes: Axes, left: float, top: float) -> None:
        rows, starts = self._columns()
        for place, (marker, text) in enumerate(self.entries):
            x, y = left + starts[place // rows], top - (place % rows + 1.1) * _LINE
            if marker:
                marker.draw(axes, x + 3.5, y)
            axes.text(x + _INDENT * bool(marker), y, text, size=_TEXT, va="center_baseline")
