"""Reads and writes files: whole or not at all, with errors that say what to do."""

import errno
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from parsers import limits
from parsers.errors import QuoteproofError, UnreadableError

_PARTIAL = ".quoteproof-partial"
_VERBATIM = "\\\\?\\"


def home() -> Path:
    """Returns the folder where caches and state live. Only its owner may enter, since it holds the text of sources."""
    folder = Path(os.environ.get("QUOTEPROOF_HOME") or user_data_path("Quoteproof", appauthor=False))
    try:
        if not folder.is_dir():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        remedy = "set QUOTEPROOF_HOME to a folder you can write"
        raise QuoteproofError(trouble(error, f"Cannot use the data folder {folder}", remedy)) from error
    return folder


def read(path: Path) -> bytes:
    """Returns a file's bytes. Raises `UnreadableError`, whose message reads on from the file's name."""
    try:
        limits.require(unlimited(path).stat().st_size, limits.FILE_BYTES, "its size")
        return unlimited(path).read_bytes()
    except FileNotFoundError as error:
        raise UnreadableError("there is no such file; check the name.") from error
    except OSError as error:
        raise UnreadableError(f"it cannot be opened ({error.strerror}); close it, or copy it here again.") from error


def write(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replaces the file in one step, so a run that is killed leaves the old one. Raises `OSError`."""
    path = unlimited(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=_PARTIAL)
    partial = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
        if not private:
            with suppress(OSError):  # some shared drives have no permissions to set
                partial.chmod(path.parent.stat().st_mode & 0o666)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def save(path: Path, data: bytes) -> None:
    """Writes a file that the user asked for. Raises `QuoteproofError`."""
    try:
        write(path, data)
    except OSError as error:
        remedy = "close it if it is open, or choose another place"
        raise QuoteproofError(trouble(error, f"Cannot write {path}", remedy)) from error


def trouble(error: OSError, failure: str, remedy: str) -> str:
    """Returns a sentence with the failure, its cause and the remedy. A full disk has a remedy of its own."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"{failure}: the disk is full; free some space and try again."
    return f"{failure} ({error.strerror}); {remedy}."


def unlimited(path: Path) -> Path:
    """Returns the form of a path that Windows opens whatever its length, as it otherwise stops at 260 characters."""
    if sys.platform != "win32":
        return path
    whole = os.path.abspath(path)  # noqa: PTH100
    if whole.startswith(_VERBATIM):
        return path
    return Path(_VERBATIM + (f"UNC{whole[1:]}" if whole.startswith("\\\\") else whole))


def resolved(path: Path) -> Path:
    """Returns a path with its links followed, or merely absolute on a drive that cannot say where a long one leads."""
    try:
        return path.resolve()
    except OSError:
        return Path(os.path.abspath(path))  # noqa: PTH100


def legible(name: str) -> str:
    """Returns a file's name as text that can be shown and stored, though the system's bytes for it are not UTF-8."""
    return name.encode(errors="replace").decode()
