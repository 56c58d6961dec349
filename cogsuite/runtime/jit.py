"""numba, set up to cache its code, to load that quickly, and to say when it compiles."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

log = logging.getLogger(__name__)


def dispatcher_of(function: Callable[..., Any]) -> Any:
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    try:
        dispatcher._cache = _QuickCache(function)
    except RuntimeError:
        _Announcer.how_often = "every time, until $NUMBA_CACHE_DIR names a writable folder"
    return dispatcher


class _QuickCache(FunctionCache):
    """numba's own cache first imports its whole compiler, which takes nearly half a second.

    Code that is already compiled needs only the runtime.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with suppress(OSError):
            return self._load_overload(signature, context)


class _Announcer(event.Listener):
    said = False
    how_often = "the first time only"

    def on_start(self, _: object) -> None:
        if not self.said:
            self.said = True
            log.info(f"Compiling for this machine. It takes some seconds, {self.how_often}.")

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _Announcer())
