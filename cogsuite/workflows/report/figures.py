"""The figures that a run writes beside its report.

Loading matplotlib and drawing are a sixth of a small run. A thread would hold the interpreter's
lock meanwhile, so where there is a second core, this module does both as a second process.
"""

import json
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from cogsuite.runtime.threads import thread_count
from cogsuite.trees.inference import Phylogeny

Figures = dict[str, str]


def figures_of(phylogeny: Phylogeny | None) -> Figures:
    """The "tree" and the "distances" as SVG, or nothing if there is no tree."""
    if not phylogeny:
        return {}
    from cogsuite.plots.canvas import figure_bytes
    from cogsuite.plots.trees import distance_figure, tree_figure

    tree, distances = phylogeny.tree, phylogeny.distances
    figures = {"tree": tree_figure(tree), "distances": distance_figure(distances, tree)}
    return {name: figure_bytes(figure).decode() for name, figure in figures.items()}


@contextmanager
def drawing() -> Iterator[Callable[[Phylogeny | None], Callable[[], Figures]]]:
    """Gives a function that starts on `figures_of`. That returns one which waits for them.

    If the second process fails or has anything to say, they are drawn again in this one.
    """
    if thread_count() < 2 or "matplotlib" in sys.modules:
        yield lambda phylogeny: lambda: figures_of(phylogeny)
        return
    line, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    with (
        subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=pipe) as process,
        ThreadPoolExecutor(1) as waiting,
    ):

        def finish(phylogeny: Phylogeny | None, reply: Future[tuple[bytes, bytes]]) -> Figures:
            printed, said = reply.result()
            if process.returncode or said or not printed.startswith(b"{"):
                return figures_of(phylogeny)
            return dict(json.loads(printed))

        def start(phylogeny: Phylogeny | None) -> Callable[[], Figures]:
            reply = waiting.submit(process.communicate, pickle.dumps(phylogeny))
            return lambda: finish(phylogeny, reply)

        yield start


if __name__ == "__main__":
    import gc

    gc.disable()
    import matplotlib.backends.backend_svg  # noqa: F401  While the run finds the tree.

    import cogsuite.plots.trees  # noqa: F401

    print(json.dumps(figures_of(pickle.load(sys.stdin.buffer))))
    gc.freeze()  # Or the run would wait while matplotlib is taken apart.
