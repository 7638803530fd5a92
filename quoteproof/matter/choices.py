"""Keeps what a person has said that a file is, with the matter. Their word overrides ours."""

import hashlib
import unicodedata
from enum import StrEnum
from pathlib import Path, PurePosixPath

import msgspec
from filelock import FileLock

from parsers.errors import QuoteproofError, UnreadableError
from quoteproof import files
from quoteproof.reading.file_names import BRIEF_SUFFIXES, SOURCE_SUFFIXES

NAME = "quoteproof-files.json"
CHOICES_FORMAT = 1


class Chosen(StrEnum):
    """This is what a person may say that a file is."""

    BRIEF = "brief"
    """It is checked, and is never a source."""
    OPPOSING_BRIEF = "opposing_brief"
    """It is checked, and is also a source for the briefs that quote it."""
    SOURCE = "source"
    """It is never checked. A folder that is chosen so is searched, though it holds a brief."""


class _Choices(msgspec.Struct):
    format: int = CHOICES_FORMAT
    files: dict[str, Chosen] = {}


def key(path: str) -> str:
    """Returns the same text for a path however Windows or macOS spells it."""
    return unicodedata.normalize("NFC", files.legible(path)).replace("\\", "/").strip("/").casefold()


def read(folder: Path) -> dict[str, Chosen]:
    """Returns the choices by the `key` of each path within the matter's folder. Raises `UnreadableError`."""
    return {key(path): chosen for path, chosen in _stored(folder).items()}


def _stored(folder: Path) -> dict[str, Chosen]:
    path = folder / NAME
    if not files.unlimited(path).is_file():
        return {}
    try:
        stored = msgspec.json.decode(files.read(path).decode("utf-8-sig"), type=_Choices)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UnreadableError("it is damaged; delete it, and say again which files are briefs.") from error
    if stored.format > CHOICES_FORMAT:
        raise UnreadableError("it was written by a later Quoteproof; upgrade to use it.")
    return stored.files


def choose(folder: Path, file: str, chosen: Chosen | None) -> None:
    """Records what a file in a matter's folder is, or with None leaves that to us. Raises `QuoteproofError`."""
    relative = PurePosixPath(file.replace("\\", "/"))
    if problem := _refusal(folder, relative, chosen):
        raise QuoteproofError(f"{file}: {problem}")
    lock = hashlib.sha256(bytes(files.resolved(folder) / NAME)).hexdigest()[:24]
    with FileLock(files.home() / "locks" / f"{lock}.lock"):
        try:
            kept = {path: each for path, each in _stored(folder).items() if key(path) != key(str(relative))}
        except UnreadableError as error:
            raise QuoteproofError(f"{NAME}: {error}") from error
        kept |= {files.legible(str(relative)): chosen} if chosen else {}
        files.save(folder / NAME, msgspec.json.format(msgspec.json.encode(_Choices(files=kept))))


def _refusal(folder: Path, relative: PurePosixPath, chosen: Chosen | None) -> str:
    path = folder / relative
    if not relative.parts or not files.resolved(path).is_relative_to(files.resolved(folder)) or ".." in relative.parts:
        return "it is outside the matter's folder; copy it there first."
    if chosen is None:
        return ""
    if not files.unlimited(path).exists():
        return "there is no such file in the matter's folder; check the name."
    if chosen is Chosen.SOURCE:
        readable = path.is_dir() or path.suffix.lower() in SOURCE_SUFFIXES
        return "" if readable else "it is not a kind of source that we read; save it as a PDF."
    if path.is_dir() or path.suffix.lower() not in (*BRIEF_SUFFIXES, ".pdf"):
        return "only a Word file or a PDF can be checked; save it as one."
    return "" if len(relative.parts) == 1 else "a brief stands directly in its matter's folder; move it there first."
