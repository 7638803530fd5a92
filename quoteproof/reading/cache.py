"""Keeps readings and answers by content digest and code version. A missing or damaged entry is made again."""

import shutil
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from engine.model.source import Source
from parsers.formats.pdf.sheet import Sheet
from quoteproof import files
from quoteproof.reading.versions import ANSWERS, OCR, REREAD, SOURCES, Maker, version

_T = TypeVar("_T")
_KEPT_DAYS = 30
"""For the entries of another version, which another installation may still be using."""


def sources(digest: str) -> list[Source] | None:
    return _load(SOURCES, digest, list[Source])


def keep_sources(digest: str, found: list[Source]) -> None:
    _keep(SOURCES, digest, found)


def word_file(digest: str) -> tuple[str, bool, bool] | None:
    """Returns what a Word file beside a brief was found to be, if it has been looked at."""
    return _load(SOURCES, f"{digest}-word", tuple[str, bool, bool])


def keep_word_file(digest: str, found: tuple[str, bool, bool]) -> None:
    _keep(SOURCES, f"{digest}-word", found)


def ocr_sheet(digest: str, sheet: int) -> Sheet | None:
    """Returns one sheet of a file as our OCR read it, if it did."""
    return _load(OCR, f"{digest}/{sheet}", Sheet)


def ocr_sheets(digest: str) -> dict[int, Sheet]:
    """Returns all the sheets of a file that our OCR has read, by their numbers."""
    found = (_load(OCR, f"{digest}/{path.name}", Sheet) for path in (_folder(OCR) / digest).glob("[0-9]*"))
    return {sheet.number: sheet for sheet in found if sheet}


def keep_ocr_sheet(digest: str, sheet: Sheet) -> None:
    _keep(OCR, f"{digest}/{sheet.number}", sheet)


def reread_sheet(digest: str, sheet: int) -> Sheet | None:
    """Returns one sheet of a file as pdfplumber read it, if it did."""
    return _load(REREAD, f"{digest}/{sheet}", Sheet)


def keep_reread_sheet(digest: str, sheet: Sheet) -> None:
    _keep(REREAD, f"{digest}/{sheet.number}", sheet)


def answers(digest: str) -> dict[bytes, msgspec.Raw]:
    """Returns the answers that were given about the subject that has this digest."""
    return _load(ANSWERS, digest, dict[bytes, msgspec.Raw]) or {}


def keep_answers(digest: str, given: dict[bytes, msgspec.Raw]) -> None:
    _keep(ANSWERS, digest, given)


def _folder(kind: Maker) -> Path:
    return files.home() / "cache" / kind.name / version(kind)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "big")


def _load(kind: Maker, name: str, shape: type[_T]) -> _T | None:
    try:
        data = (_folder(kind) / name).read_bytes()
        return msgspec.msgpack.decode(data[4:], type=shape) if data[:4] == _checksum(data[4:]) else None
    except (OSError, msgspec.DecodeError):
        return None


def _keep(kind: Maker, name: str, value: object) -> None:
    folder, data = _folder(kind), msgspec.msgpack.encode(value)
    with suppress(OSError):  # a full disk makes the next check slower, and nothing worse
        for other in [] if folder.exists() else folder.parent.glob("*"):
            if time.time() - other.stat().st_mtime > _KEPT_DAYS * 86_400:
                shutil.rmtree(other, ignore_errors=True)
        files.write(folder / name, _checksum(data) + data, private=True)
