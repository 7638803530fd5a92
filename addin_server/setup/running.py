"""Keeps track of this user's running servers through the data folder, so that the token is sent to no other program."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from parsers.errors import QuoteproofError
from quoteproof import files

_STOPPING_SECONDS = 15


class RunningServer(NamedTuple):
    process: int
    origin: str


@contextmanager
def announced(origin: str) -> Iterator[None]:
    """Lists this process as a server. The system frees its lock however it ends, so no entry outlives it."""
    entry = _folder() / f"{os.getpid()}.origin"
    with _lock(os.getpid()):
        files.write(entry, origin.encode(), private=True)
        try:
            yield
        finally:
            entry.unlink(missing_ok=True)


def servers() -> list[RunningServer]:
    """Returns the servers that are running, those that Word can use first."""
    found = []
    for entry in _folder().glob("[0-9]*.origin"):
        try:
            with _lock(int(entry.stem)).acquire(timeout=0):
                entry.unlink(missing_ok=True)
        except Timeout:
            with suppress(FileNotFoundError):
                found.append(RunningServer(int(entry.stem), entry.read_text("ascii")))
    return sorted(found, key=lambda server: not server.origin.startswith("https:"))


def stop(server: RunningServer) -> None:
    """Ends a server, and waits until it has gone."""
    with suppress(ProcessLookupError):
        os.kill(server.process, signal.SIGTERM)
    try:
        _lock(server.process).acquire(timeout=_STOPPING_SECONDS).lock.release()
    except Timeout as error:
        raise QuoteproofError(f"The server at {server.origin} did not stop; log out and in again.") from error


def _folder() -> Path:
    return files.home() / "servers"


def _lock(process: int) -> FileLock:
    return FileLock(_folder() / f"{process}.lock")
