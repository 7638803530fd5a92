"""What has been read before, by content digest and parser version. A missing or damaged entry is simply read again."""

import hashlib
import shutil
import time
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

import parsers
from engine.model.source import Source
from parsers.formats.pdf.sheet import Sheet
from quoteproof import files

_T = TypeVar("_T")
_CODE = {
    "sources": (
        "parsers/pdf/*.py",
        "parsers/sources/*.py",
        "parsers/word/*.py",
        "parsers/text.py",
        "parsers/citations/reporters.py",
        "parsers/citations/labels.py",
        "parsers/citations/tables.py",
        "parsers/dictionary.py",
        "engine/source.py",
        "engine/words.py",
    ),
    "ocr": ("parsers/pdf/ocr.py", "parsers/pdf/sheet.py"),
}
"""The version of each kind of entry is the digest of the code that makes it, so it cannot be forgotten."""
_KEPT_DAYS = 30
"""For the entries of another version, which another installation may still be using."""


def sources(digest: str) -> list[Source] | None:
    return _load("sources", digest, list[Source])


def keep_sources(digest: str, found: list[Source]) -> None:
    _keep("sources", digest, found)


def ocr_sheet(digest: str, sheet: int) -> Sheet | None:
    """One sheet of a file as our OCR read it, if it did."""
    return _load("ocr", f"{digest}-{sheet}", Sheet)


def keep_ocr_sheet(digest: str, sheet: Sheet) -> None:
    _keep("ocr", f"{digest}-{sheet.number}", sheet)


@cache
def _version(kind: str) -> str:
    root = Path(parsers.__file__).parents[1]
    code = b"".join(path.read_bytes() for pattern in _CODE[kind] for path in sorted(root.glob(pattern)))
    return hashlib.sha256(code).hexdigest()[:16]


def _folder(kind: str) -> Path:
    return files.home() / "cache" / kind / _version(kind)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4, "big")


def _load(kind: str, name: str, shape: type[_T]) -> _T | None:
    try:
        data = (_folder(kind) / name).read_bytes()
        return msgspec.msgpack.decode(data[4:], type=shape) if data[:4] == _checksum(data[4:]) else None
    except (OSError, msgspec.DecodeError):
        return None


def _keep(kind: str, name: str, value: object) -> None:
    folder, data = _folder(kind), msgspec.msgpack.encode(value)
    with suppress(OSError):  # a full disk makes the next check slower, and nothing worse
        for other in [] if folder.exists() else folder.parent.glob("*"):
            if time.time() - other.stat().st_mtime > _KEPT_DAYS * 86_400:
                shutil.rmtree(other, ignore_errors=True)
        files.write(folder / name, _checksum(data) + data, private=True)
