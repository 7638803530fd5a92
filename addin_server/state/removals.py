"""Keeps the files that were removed from a matter or replaced in it, so that each can be put back."""

import os
import secrets
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from werkzeug.exceptions import NotFound

from addin_server.state.names import inside
from engine.model.values import Value
from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.matter.paths import OUTPUT

_KEPT_IN = ".removed"
"""It is under `checked/`, where nothing is taken for a source or a brief."""
_STAMP = "%Y%m%d-%H%M%S-%f"


class Removal(Value, frozen=True):
    """A file was taken out of its matter."""

    id: str
    path: str
    """This is where it stood in the matter's folder."""
    when: str


def remove(folder: Path, path: Path) -> Removal:
    """Moves a file out of the matter's use."""
    name = f"{datetime.now(UTC):{_STAMP}}.{secrets.token_hex(2)}"
    move(path, _kept(folder) / name / path.relative_to(folder))
    return next(removal for removal, _ in _held(folder) if removal.id == name)


def replace(folder: Path, old: Path, new: Path, data: bytes) -> Removal:
    """Writes a file in place of another, which is put back if the writing fails."""
    removal = remove(folder, old)
    try:
        files.save(new, data)
    except QuoteproofError:
        restore(folder, removal.id)
        raise
    return removal


def restore(folder: Path, name: str) -> Path:
    """Puts a file back where it stood. One that has taken its place is removed in its turn."""
    for removal, kept in _held(folder):
        if removal.id == name:
            path = inside(folder / kept.relative_to(_kept(folder) / name), folder)
            if files.unlimited(path).is_file():
                remove(folder, path)
            move(kept, path)
            with suppress(OSError):
                os.removedirs(files.unlimited(kept.parent))
            return path
    raise NotFound("That file has been put back already, or is no longer kept.")


def listed(folder: Path) -> list[Removal]:
    """Returns what can be put back, the latest first."""
    return [removal for removal, _ in _held(folder)]


def move(path: Path, to: Path) -> None:
    """Moves a file within a matter. Raises `QuoteproofError`."""
    try:
        files.unlimited(to.parent).mkdir(parents=True, exist_ok=True)
        files.unlimited(path).rename(files.unlimited(to))
    except OSError as error:
        failure = f"Cannot move {files.legible(path.name)}"
        raise QuoteproofError(files.trouble(error, failure, "close it if it is open, and try again")) from error


def _kept(folder: Path) -> Path:
    return inside(folder / OUTPUT / _KEPT_IN, folder)


def _held(folder: Path) -> list[tuple[Removal, Path]]:
    top, found = files.unlimited(_kept(folder)), []
    for path in sorted(top.glob("*/**/*"), reverse=True):
        name, *parts = path.relative_to(top).parts
        if path.is_file() and not path.name.startswith("."):
            with suppress(ValueError):  # someone else's folder
                when = datetime.strptime(name.partition(".")[0], _STAMP).replace(tzinfo=UTC)
                removal = Removal(name, files.legible("/".join(parts)), when.isoformat(timespec="seconds"))
                found.append((removal, _kept(folder).joinpath(name, *parts)))
    return found
