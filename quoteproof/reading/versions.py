"""Derives the version of each kind of cache entry from the code that makes it, so none is raised by hand."""

import hashlib
import os
import sys
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from io import FileIO
from pathlib import Path
from typing import NamedTuple

from parsers.formats.pdf.sheet import Line


class Maker(NamedTuple):
    """Names the code that one kind of cache entry comes from."""

    name: str
    code: tuple[str, ...]
    """Our packages and modules. Every file in a package counts."""
    libraries: tuple[str, ...]
    unused: tuple[str, ...] = ()
    """Packages within `code` that import-linter keeps out of the reader's reach."""
    fields: tuple[str, ...] = ()
    """Those of the types that an entry is stored as, where the module that has them is not in `code`."""


OCR = Maker(
    "ocr", ("parsers.formats.pdf.ocr",), ("pypdfium2", "rapidocr", "onnxruntime"), fields=Line.__struct_fields__
)
REREAD = Maker("reread", ("parsers.formats.pdf.plumbed",), ("pdfplumber", "pdfminer_six"), fields=OCR.fields)
SOURCES = Maker(
    "sources",
    ("parsers", "engine.model", "engine.text"),
    (*OCR.libraries, "lxml", "pyspellchecker", "reporters_db", "striprtf"),
    unused=("parsers.brief", "parsers.matching"),
)
ANSWERS = Maker(
    "checks", ("engine", "parsers"), ("msgspec", "rapidfuzz", "reporters_db", "stringzilla"), fields=(sys.version,)
)


@cache
def version(maker: Maker) -> str:
    digest = hashlib.sha256(" ".join([*_releases(maker.libraries), *maker.fields]).encode())
    unused = {path for name in maker.unused for path in _files(name)}
    for path in (path for name in maker.code for path in _files(name) if path not in unused):
        digest.update(_digest(path))
    return digest.hexdigest()[:16]


@cache
def _digest(path: str) -> bytes:
    with FileIO(path) as file:
        return hashlib.sha256(file.readall()).digest()


def _location(module: str) -> Path:
    spec = find_spec(module)
    assert spec and spec.origin, f"{module} is not installed"
    return Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)


def _files(module: str) -> Iterator[str]:
    """Yields plain strings, since hundreds of `Path` objects would cost more than reading the files."""
    location = _location(module)
    if not location.is_dir():
        yield str(location)
    for folder, inner, names in os.walk(location):
        inner[:] = sorted(name for name in inner if name != "__pycache__")
        yield from (folder + os.sep + name for name in sorted(names))


def _releases(libraries: tuple[str, ...]) -> list[str]:
    """Returns the names of the libraries' dist-info folders. Importing importlib.metadata would slow every check."""
    return [name for name in _installed() if name.partition("-")[0].lower() in libraries]


@cache
def _installed() -> list[str]:
    return sorted(path.name for path in _location("pypdfium2").parent.glob("*.dist-info"))
