"""Draw a run's figures in a second process, which runs this module.

Loading matplotlib and drawing are a quarter of a small run, and a thread would hold the GIL.
"""

import gc
import json
import logging
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cogsuite.errors import CogError

if TYPE_CHECKING:
    from cogsuite.trees.inference import Phylogeny

log = logging.getLogger(__name__)

Figures = dict[str, str]

# multiprocessing would run the user's script again.
_START = "import runpy, sys; _, name, *sys.path = sys.argv; runpy.run_module(name, {}, '__main__')"


@contextmanager
def drawing() -> Iterator[Callable[["Phylogeny | None"], Future[Figures]]]:
    """Gives a function to call once, which starts on the "tree" and the "distances", as SVG.

    The process ends when its input does. A kill could leave matplotlib's font cache locked.
    """
    line = [sys.executable, "-P", "-X", "utf8", "-c", _START, __name__, *sys.path]
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=pipe) as process,
        ThreadPoolExecutor(1) as waiting,
    ):
        yield lambda phylogeny: waiting.submit(_figures_from, process, phylogeny)


def _figures_from(process: subprocess.Popen[bytes], phylogeny: "Phylogeny | None") -> Figures:
    if not phylogeny:
        return {}
    printed, said = process.communicate(pickle.dumps((phylogeny.tree, phylogeny.distances)))
    lines = said.decode("utf-8", "replace").splitlines()
    if process.returncode:
        cause = lines[-1] if lines else "its process was stopped."
        raise CogError(f"the run is incomplete, as the drawing failed: {cause}")
    for line in lines:
        log.warning(line)
    figures: Figures = json.loads(printed.splitlines()[-1])
    return figures


def _draw() -> None:
    import matplotlib.backends.backend_svg  # noqa: F401  While there is nothing else to do.

    from cogsuite.plots.canvas import figure_bytes
    from cogsuite.plots.trees import distance_figure, tree_figure

    tree, distances = pickle.load(sys.stdin.buffer)
    figures = {"tree": tree_figure(tree), "distances": distance_figure(distances, tree)}
    drawn = {name: figure_bytes(figure).decode() for name, figure in figures.items()}
    print(f"\n{json.dumps(drawn)}")  # On a line of its own, whatever start-up scripts printed.


if __name__ == "__main__":
    gc.disable()
    _draw()
    gc.freeze()  # Or the run would wait while matplotlib is taken apart.
