"""Use a second core for the compiling that a first run needs.

numba compiles one function at a time in a process. So while the run compiles what clustering needs,
this module, as a second process, compiles its later steps into the cache that the two share.
"""

import gc
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from cogsuite.runtime.compiler import when_compiling
from cogsuite.runtime.threads import thread_count


@contextmanager
def compiling_ahead() -> Iterator[None]:
    """If the work in this block has to compile, start on the later steps beside it."""
    with ExitStack() as running:

        def start() -> None:
            line, quiet = [sys.executable, "-P", "-m", __name__], subprocess.DEVNULL
            with suppress(OSError):  # Then the run compiles everything itself.
                process = subprocess.Popen(line, stdin=quiet, stdout=quiet, stderr=quiet)
                running.callback(process.wait)
                running.callback(process.terminate)

        if thread_count() > 1:
            when_compiling.append(start)
            running.callback(when_compiling.remove, start)
        yield


def _take_the_later_steps() -> None:
    import numpy as np

    import cogsuite
    from cogsuite.conformance.samples import sample_wordlist

    words = sample_wordlist()
    # Sets of two words are aligned without the kernel of scoring, which the run is compiling now.
    two = words.take(words.meaning == 0).select(words.languages[:2])
    cogsuite.align_sets(two, cogsuite.CognateSets.expert(two))
    distances = cogsuite.Distances(words.languages, 1 - np.eye(len(words.languages)))
    cogsuite.find("tree method", "nj")(distances)
    cogsuite.infer_tree(words, cogsuite.CognateSets.expert(words))


if __name__ == "__main__":
    gc.disable()  # numba makes many objects, and this process is soon over.
    _take_the_later_steps()
