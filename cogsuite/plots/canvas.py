"""What all figures share: one style, fonts for the users' scripts, and the same bytes each time.

Importing this module loads matplotlib, so commands import the plots only when asked for one.
"""

import io
import logging
import math
import threading
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.textpath import TextToPath

from cogsuite.arrays import Floats
from cogsuite.errors import CogError, require_type
from cogsuite.io.files import require_writable, write_file

log = logging.getLogger(__name__)

INK, FAINT = "#222222", "#666666"
_FONT = "DejaVu Sans"
_MOST_PIXELS, _LONGEST_SIDE = 40e6, 30_000
# Only what cannot be a name is cut, such as a paragraph in the wrong column.
_LONGEST_LABEL = 300
_MARGIN, _DPI = 8, 300
_STYLE: Any = {
    "text.parse_math": False,
    "text.color": INK,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "cogsuite",
    "pdf.fonttype": 42,
}
_UNDATED = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
# matplotlib's settings are shared by all threads, and the workbench draws on several.
_style_lock = threading.RLock()


@contextmanager
def styled(texts: Iterable[str] = ()) -> Iterator[None]:
    """Draw in our style, whatever the user's matplotlibrc says, with fonts that cover `texts`."""
    with _style_lock, matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE | {"font.family": _fonts_for("".join(texts))})
        yield


def figure_bytes(figure: Figure, kind: str = "svg") -> bytes:
    """A figure as "png", "svg" or "pdf". In an SVG, text stays text."""
    require_type(figure, Figure)
    width, height = figure.get_size_inches()
    dpi = min(_DPI, math.sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
    content = io.BytesIO()
    with styled():
        figure.savefig(content, format=kind, dpi=dpi, metadata=_UNDATED[kind])
    return content.getvalue()


def require_figure_path(path: Path, replace: bool) -> None:
    if path.suffix[1:].lower() not in _UNDATED:
        raise CogError(f"cannot draw to {path}: a figure's name ends in .png, .svg or .pdf.")
    require_writable(path, replace)


def save_figure(figure: Figure, path: Path | str, replace: bool = False) -> None:
    """Save a figure as PNG, SVG or PDF, as the file's name says.

    An existing file is overwritten only with `replace`.

    >>> save_figure(tree_figure(tree), "tree.svg")
    """
    path = Path(path)
    require_figure_path(path, replace)
    write_file(path, figure_bytes(figure, path.suffix[1:].lower()), replace)


def label_of(text: str) -> str:
    """One line of bounded length, without the control characters that XML forbids."""
    line = "".join(" " if c < " " or c in "\ufffe\uffff" else c for c in text)
    return line if len(line) <= _LONGEST_LABEL else line[: _LONGEST_LABEL - 1] + "…"


def widths(labels: Sequence[str], size: float) -> Floats:
    """The points that each label takes at a font size, in the current style."""
    font = font_manager.FontProperties(size=size)
    measure = TextToPath().get_text_width_height_descent
    return np.array([measure(label, font, ismath=False)[0] for label in labels], float)


def widest(labels: Sequence[str], size: float) -> float:
    """The inches that the widest label takes."""
    return float(widths(labels, size).max(initial=0)) / 72


def round_length(most: float) -> float:
    """The longest scale bar of 1, 2 or 5 times a power of ten."""
    unit = 10.0 ** math.floor(math.log10(most))
    return max(step * unit for step in (1, 2, 5) if step == 1 or step * unit <= most)


def sheet() -> tuple[Figure, Axes]:
    """A figure to draw on without bounds, in printer's points. `finished` then cuts it to size."""
    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    return figure, axes


def finished(figure: Figure, title: str = "") -> Figure:
    """Size a `sheet` to just what is drawn on it, under any title."""
    (axes,) = figure.axes
    # Text is fitted to the pixels, so it is measured at a resolution where that makes no odds.
    figure.set(dpi=_DPI, size_inches=(1, 1))
    axes.set(xlim=(0, 72), ylim=(0, 72), aspect="auto")
    renderer = FigureCanvasAgg(figure).get_renderer()  # type: ignore[no-untyped-call]

    def include(text: Text) -> None:
        axes.update_datalim(text.get_window_extent(renderer).get_points() * 72 / _DPI)

    for text in axes.texts:
        include(text)
    if title:
        include(axes.text(axes.dataLim.x0, axes.dataLim.y1 + 8, label_of(title), size=10))
    box = axes.dataLim.padded(_MARGIN)
    axes.set(xlim=(box.x0, box.x1), ylim=(box.y0, box.y1))
    figure.set_size_inches(box.width / 72, box.height / 72)
    return figure


def _fonts_for(text: str) -> list[str]:
    """matplotlib's own font, then installed ones for whatever letters it lacks."""
    wanted, names = {ord(c) for c in text if not c.isascii() and c.isprintable()}, [_FONT]
    installed = {
        font.name
        for font in font_manager.fontManager.ttflist
        if font.weight == 400 and font.style == "normal" and "Last Resort" not in font.name
    }
    for name in sorted(installed, key=lambda name: (name != _FONT, "Sans" not in name, name)):
        if not wanted:
            break
        path = font_manager.findfont(font_manager.FontProperties(family=[name]))
        font = font_manager.get_font(path)
        if covered := {code for code in wanted if font.get_char_index(code)}:
            wanted -= covered
            names.append(name)
    if wanted:
        letters = "".join(map(chr, sorted(wanted)[:10]))
        log.warning(f"No installed font has {letters}. An SVG keeps such letters as text.")
    return [*dict.fromkeys(names), "sans-serif"]
