"""Draw a run's figures in a second process, which runs this module.

Loading matplotlib and drawing are a quarter of a small run, and a thread would hold the GIL.
"""

import gc
import logging
import os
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


@contextmanager
def drawing() -> Iterator[Callable[["Phylogeny | None"], Future[Figures]]]:
    """Gives a function to call once, which starts on the "tree" and the "distances", as SVG."""
    # multiprocessing would run the user's script again. This process ends when its input does.
    line = [sys.executable, "-P", "-X", "utf8", "-m", __name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=pipe, env=environment) as process,
        ThreadPoolExecutor(1) as waiting,
    ):
        yield lambda phylogeny: waiting.submit(_figures_from, process, phylogeny)


def _figures_from(process: subprocess.Popen[bytes], phylogeny: "Phylogeny | None") -> Figures:
    if not phylogeny:
        return {}
    drawn, said = process.communicate(pickle.dumps((phylogeny.tree, phylogeny.distances)))
    lines = said.decode("utf-8", "replace").splitlines()
    if process.returncode:
        cause = lines[-1] if lines else "the process for that was stopped"
        raise CogError(f"cannot draw the figures: {cause}. The results are stored.")
    for line in lines:
        log.warning(line)
    figures: Figures = pickle.loads(drawn)
    return figures


def _draw() -> None:
    import matplotlib.backends.backend_svg  # noqa: F401  While there is nothing else to do.

    from cogsuite.plots.canvas import figure_bytes
    from cogsuite.plots.trees import distance_figure, tree_figure

    tree, distances = pickle.load(sys.stdin.buffer)
    figures = {"tree": tree_figure(tree), "distances": distance_figure(distances, tree)}
    drawn = {name: figure_bytes(figure).decode() for name, figure in figures.items()}
    sys.stdout.buffer.write(pickle.dumps(drawn))


if __name__ == "__main__":
    gc.disable()
    _draw()
    gc.freeze()  # Or the run would wait while matplotlib is taken apart.
