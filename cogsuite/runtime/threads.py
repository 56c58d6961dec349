"""Share independent pieces of work among the machine's cores."""

import functools
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from cogsuite.errors import CogError
from cogsuite.runtime.progress import track

Item = TypeVar("Item")
Result = TypeVar("Result")


def thread_count() -> int:
    """`$COG_THREADS`, else `$NUMBA_NUM_THREADS`, else every core that we may use."""
    for variable in ("COG_THREADS", "NUMBA_NUM_THREADS"):
        if setting := os.environ.get(variable):
            if not setting.isdecimal() or int(setting) < 1:
                raise CogError(f'${variable} must be a number from 1 up, not "{setting}".')
            return int(setting)
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def in_parallel(
    work: Callable[[Item], Result], items: Sequence[Item], description: str = ""
) -> Iterator[Result]:
    """Yield `work(item)` for each item in order, with only a few results waiting at a time."""
    results = _results(work, items)
    yield from track(results, description, len(items)) if description else results


def repeatable_products() -> AbstractContextManager[object]:
    """Keep matrix products on the calling thread, so that the core count cannot change a sum."""
    limits: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limits


@functools.cache
def _thread_pools() -> Any:
    import numpy  # noqa: F401  The controller sees only libraries that are already loaded.
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _results(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    threads = min(thread_count(), len(items))
    with repeatable_products():
        if threads <= 1:
            yield from map(work, items)
            return
        pool = ThreadPoolExecutor(threads)
        waiting: deque[Future[Result]] = deque()
        try:
            for item in items:
                waiting.append(pool.submit(work, item))
                if len(waiting) > 2 * threads:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)
