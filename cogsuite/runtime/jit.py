"""numba, set up to cache its code and to say when it compiles."""

import logging
import time
from collections.abc import Callable
from typing import Any

import numba
from numba.core import event
from numba.extending import typeof_impl

from cogsuite.runtime.compiler import Compiled, when_compiling

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_NOTES = 4
_EVERY_TIME = "every time, until $NUMBA_CACHE_DIR names a writable folder"


def dispatcher_of(function: Callable[..., Any]) -> Any:
    try:
        return numba.njit(nogil=True, error_model="numpy", cache=True)(function)
    except RuntimeError:  # There is no folder that the cache could be written to.
        _Announcer.cached = False
        return numba.njit(nogil=True, error_model="numpy")(function)


@typeof_impl.register(Compiled)
def _type_of(function: Compiled, _: object) -> Any:
    """Give numba the type of one compiled function that another calls."""
    return numba.typeof(function.dispatcher())


class _Announcer(event.Listener):
    """Says when compiling starts, and every few seconds how far it has come."""

    cached = True

    def __init__(self) -> None:
        self._said: float | None = None
        self._done = 0

    def on_start(self, _: object) -> None:
        if self._said is None:
            self._said = time.monotonic()
            how_often = "the first time only" if self.cached else _EVERY_TIME
            log.info(f"Compiling for this machine. It takes some seconds, {how_often}.")
            for react in when_compiling if self.cached else ():
                react()

    def on_end(self, ended: Any) -> None:
        self._done += not ended.data["dispatcher"].py_func.__module__.startswith("numba.")
        if time.monotonic() - (self._said or 0) > _SECONDS_BETWEEN_NOTES:
            self._said = time.monotonic()
            log.info(f"Still compiling: {self._done} routines are done.")


event.register("numba:compile", _Announcer())
