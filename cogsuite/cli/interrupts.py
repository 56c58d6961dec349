"""Make Ctrl-C end a command soon and quietly, whichever library it lands in."""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

_SECONDS_TO_TIDY_UP = 1.0
_SHOW_CURSOR = b"\x1b[?25h"
# An exception at the wrong moment crashes these, or leaves their locks held.
_FRAGILE = ("numba.", "llvmlite.")

_pressed = threading.Event()


def watch_for_interrupts() -> None:
    """Take over Ctrl-C, unless something else has done so already."""
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        return
    signal.signal(signal.SIGINT, _interrupt)
    sys.unraisablehook = _in_finaliser
    listening, ringing = socket.socketpair()
    ringing.setblocking(False)
    signal.set_wakeup_fd(ringing.detach(), warn_on_full_buffer=False)
    threading.Thread(target=_enforce, args=[listening], daemon=True).start()


@contextmanager
def interrupts_undisguised() -> Iterator[None]:
    """Raise KeyboardInterrupt again where DuckDB or an import has turned it into another error."""
    try:
        yield
    except Exception:
        if _pressed.is_set():
            raise KeyboardInterrupt from None
        raise


def _interrupt(_: int, frame: FrameType | None) -> None:
    _pressed.set()
    if frame and frame.f_globals.get("__name__", "").startswith(_FRAGILE):
        _interrupt_later()
    else:
        raise KeyboardInterrupt


def _in_finaliser(unraisable: Any) -> None:
    """Repeat an interrupt that landed in a finaliser, where Python would drop it and go on."""
    if unraisable.exc_type is KeyboardInterrupt:
        _interrupt_later()
    elif not _pressed.is_set():
        sys.__unraisablehook__(unraisable)


def _interrupt_later() -> None:
    timer = threading.Timer(0.01, signal.raise_signal, [signal.SIGINT])
    timer.daemon = True
    timer.start()


def _enforce(signals: socket.socket) -> None:
    """End the program if a long query or compiled loop lets no handler run.

    The store survives that.
    """
    while signal.SIGINT not in signals.recv(1):
        pass
    time.sleep(_SECONDS_TO_TIDY_UP)
    if os.isatty(2):
        os.write(2, _SHOW_CURSOR)  # A progress bar hides it.
    os._exit(128 + signal.SIGINT)
