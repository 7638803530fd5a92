"""Starts and ends the processes that share a check's work."""

import os
import subprocess
import sys
from contextlib import suppress

PYTHON = (sys.executable, "-P")
"""Runs our own Python, which then imports nothing from the current folder."""
_BUFFER = 1 << 20
"""Bytes. A thread waits its turn after each read from a pipe, so it should take all that is there."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start(arguments: list[str]) -> subprocess.Popen[bytes]:
    """Returns a process with pipes to and from it, and no window. Raises `OSError`."""
    return subprocess.Popen(
        arguments,
        bufsize=_BUFFER,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OMP_NUM_THREADS": "1"},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def stop(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    child.wait()
    for stream in filter(None, (child.stdin, child.stdout)):
        with suppress(OSError):
            stream.close()
