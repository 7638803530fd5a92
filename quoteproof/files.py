"""Reading and writing files: whole or not at all, with errors that say what to do."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from parsers import limits
from parsers.errors import QuoteproofError, UnreadableError

_PARTIAL = ".quoteproof-partial"


def home() -> Path:
    """Where caches and state live. Only its owner may enter, since it holds the text of sources."""
    folder = Path(os.environ.get("QUOTEPROOF_HOME") or user_data_path("Quoteproof", appauthor=False))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise QuoteproofError(
            f"Cannot use the data folder {folder} ({error.strerror}); set QUOTEPROOF_HOME to a folder you can write."
        ) from error
    return folder


def read(path: Path) -> bytes:
    """Raises `UnreadableError`, whose message reads on from the file's name."""
    try:
        limits.require(path.stat().st_size, limits.FILE_BYTES, "its size")
        return path.read_bytes()
    except FileNotFoundError as error:
        raise UnreadableError("there is no such file; check the name.") from error
    except OSError as error:
        raise UnreadableError(f"it cannot be opened ({error.strerror}); close it, or copy it here again.") from error


def write(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replaces the file in one step, so a run that is killed leaves the old one. Raises `OSError`."""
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
    """`write`, for a file that the user asked for."""
    try:
        write(path, data)
    except OSError as error:
        raise QuoteproofError(
            f"Cannot write {path} ({error.strerror}); close it if it is open, or choose another place."
        ) from error
