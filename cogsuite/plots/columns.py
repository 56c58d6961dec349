"""A tall tree is cut into columns that stand side by side, so that it fits a page."""

import math
from typing import NamedTuple

from cogsuite.arrays import Flags, Floats

# The height of a page's text in points, and about how much taller than wide a page is.
_PAGE, _TALLER = 760, 1.3
_GUTTER = 14


class Column(NamedTuple):
    """The part of a drawing from `top` down to `bottom`, which is moved `right` and to the top."""

    top: float
    bottom: float
    right: float

    def holds(self, y: Floats) -> Flags:
        held: Flags = (y <= self.top) & (y > self.bottom)
        return held


def columns_for(lines: int, line: float, width: float) -> list[Column]:
    """Share out some lines, of which the first is at 0, among columns of a `width` in points."""
    height = lines * line
    count = max(2, round(math.sqrt(height / width / _TALLER))) if height > _PAGE else 1
    each = line * math.ceil(lines / count)
    # A cut lies a quarter of a line off the middle, where no branch runs.
    tops = [0.75 * line - place * each for place in range(count)]
    return [Column(top, top - each, place * (width + _GUTTER)) for place, top in enumerate(tops)]
