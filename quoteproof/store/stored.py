"""Writes and reads packs and results as JSON. Each is validated once, when it is read."""

import os
from pathlib import Path
from typing import TypeVar

import msgspec

from engine.model.pack import PACK_FORMAT, Pack
from engine.model.results import RESULTS_FORMAT, Results
from engine.model.values import Versioned
from parsers.errors import QuoteproofError, UnreadableError
from quoteproof import files

_T = TypeVar("_T")


def encode(value: Pack | Results) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1) + b"\n"


def load_pack(path: str | os.PathLike[str]) -> Pack:
    """Reads a pack that `quoteproof pack` wrote."""
    return _load(Path(path), Pack, PACK_FORMAT, "a Quoteproof pack", "make it again with `quoteproof pack`")


def load_results(path: str | os.PathLike[str]) -> Results:
    """Reads a results.json. One that confirms a quotation without its evidence is refused."""
    return _load(Path(path), Results, RESULTS_FORMAT, "Quoteproof results", "check the brief again")


def _load(path: Path, kind: type[_T], newest: int, what: str, remedy: str) -> _T:
    try:
        data = files.read(path)
        if data.startswith((b"\xff\xfe", b"\xfe\xff")):  # as PowerShell redirects it
            data = data.decode("utf-16").encode()
        data = data.removeprefix(b"\xef\xbb\xbf")
        if (version := msgspec.json.decode(data, type=Versioned).format) > newest:
            raise UnreadableError(f"it is in format {version}, from a later Quoteproof; upgrade to open it.")
        return msgspec.json.decode(data, type=kind)
    except UnreadableError as error:
        raise QuoteproofError(f"{path.name}: {error}") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise QuoteproofError(f"{path.name}: it cannot be read as {what} ({error}); {remedy}.") from error
