"""Reads `quoteproof.toml`: one in the data folder for the firm, and one beside the brief that overrides it."""

import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from parsers.authorities.labels import Labels, built_in
from parsers.errors import QuoteproofError, UnreadableError
from parsers.formats.text import decode
from quoteproof import files

NAME = "quoteproof.toml"
HEADINGS = ("titles", "stamps", "form", "online", "support", "review", "recheck")
_T = TypeVar("_T")


def section(heading: str, kind: type[_T], folder: Path | None) -> _T:
    """Returns the settings under one heading. With no folder, only the user's own file is read.

    Addresses, tokens and consent to send anything must be read that way: a matter's folder may be someone else's.
    """
    merged: dict[str, Any] = {}
    value = msgspec.convert(merged, kind)
    for path in [files.home() / NAME, *([folder / NAME] if folder else [])]:
        merged |= _load(path).get(heading, {})
        try:
            value = msgspec.convert(merged, kind)
        except msgspec.ValidationError as error:
            raise QuoteproofError(f"{path}: under [{heading}], {error}; correct it and try again.") from error
    return value


def labels(folder: Path | None) -> Labels:
    """Returns the record labels that we know, and those that the firm has added."""
    titles, stamps = (section(heading, dict[str, str], folder) for heading in ("titles", "stamps"))
    return _labels(tuple(titles.items()), tuple(stamps.items()))


@lru_cache(maxsize=16)
def _labels(titles: tuple[tuple[str, str], ...], stamps: tuple[tuple[str, str], ...]) -> Labels:
    def added(pairs: tuple[tuple[str, str], ...]) -> dict[str, str]:
        return {label.strip(): title for label, title in pairs if label.strip()}

    return Labels({**built_in().titles, **added(titles)}, {**built_in().stamps, **added(stamps)})


def _load(path: Path) -> Mapping[str, dict[str, Any]]:
    if not path.is_file():
        return {}
    try:
        text = decode(files.read(path))
    except UnreadableError as error:
        raise QuoteproofError(f"{path}: {error}") from error
    try:
        loaded = _parse(text)
    except tomllib.TOMLDecodeError as error:
        raise QuoteproofError(
            f'{path}: {error}; write each setting as "name" = "value" under its [heading].'
        ) from error
    for heading, table in loaded.items():
        if heading.lower() not in HEADINGS or not isinstance(table, dict):
            known = ", ".join(f"[{name}]" for name in HEADINGS)
            raise QuoteproofError(f"{path}: “{heading}” is not a heading that we know; use one of {known}.")
    return {heading.lower(): table for heading, table in loaded.items()}


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:  # word processors curl quotation marks and harden spaces
        return tomllib.loads(text.translate(str.maketrans("“”\u00a0", '"" ')))
