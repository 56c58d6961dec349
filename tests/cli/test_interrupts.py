import subprocess
import sys

import pytest

PROGRAM = """
import hashlib, signal, threading, time
from cogsuite.cli import list, main

def go_on():
    try:
        for _ in range(1000):
            time.sleep(0.01)
    except KeyboardInterrupt:
        print("tidied")
        raise

def in_disguise():
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        raise RuntimeError("Query interrupted") from None

def in_native_code():
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1)

def in_numba():
    exec("signal.raise_signal(2); print('whole')", dict(__name__="numba.core", signal=signal))
    go_on()

def in_a_finaliser():
    class Doomed:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)
    Doomed()
    go_on()

list.command = {}
signal.signal(signal.SIGINT, signal.default_int_handler)
main.main()
"""


@pytest.mark.parametrize(
    ("place", "printed"),
    [
        ("in_disguise", ""),
        ("in_native_code", ""),
        ("in_a_finaliser", "tidied"),
        ("in_numba", "whole\ntidied"),
    ],
)
def test_ctrl_c_ends_a_command_quietly(place, printed):
    line = [sys.executable, "-u", "-c", PROGRAM.format(place), "list"]
    ended = subprocess.run(line, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stdout.strip(), ended.stderr.strip()) == (130, printed, "")
