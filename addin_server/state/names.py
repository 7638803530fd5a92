"""Holds the rules for the names that a request may give a file, and for where those may lead."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from parsers.errors import QuoteproofError
from quoteproof.reading.file_names import BRIEF_SUFFIXES

_LONGEST_NAME = 200
"""This is in bytes, and leaves room for what the outputs add."""
_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f\ud800-\udfff<>:"/\\|?*]')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³]) *(?:\.|$)", re.I)


def component(name: str) -> str:
    """Returns a name that means one ordinary file on every system."""
    name = unicodedata.normalize("NFC", name)
    if not name or _FORBIDDEN.search(name) or _DEVICE.match(name) or name[0] in ".~" or name[-1] in ". ":
        raise QuoteproofError(
            'That name cannot be used; begin it with a letter or digit, and leave out < > : " / \\ | ? and *.'
        )
    if len(name.encode()) > _LONGEST_NAME:
        raise QuoteproofError("That name is too long; shorten it.")
    return name


def word_file(name: str) -> str:
    """Returns the name of a Word file, and refuses any other."""
    if not name.lower().endswith(BRIEF_SUFFIXES):
        raise QuoteproofError(f"{name} is not a .docx file; open it in Word and use Save As to make one.")
    return component(name)


def inside(path: Path, folder: Path) -> Path:
    """Returns a path, unless a link leads it out of the folder."""
    if not path.resolve().is_relative_to(folder):
        raise QuoteproofError(f"{path.name} lies outside the matter, through a link; replace the link with a copy.")
    return path


def numbered(wanted: Path) -> Iterator[Path]:
    """Yields a path, and then the same with (2), (3) and so on."""
    yield wanted
    yield from (wanted.with_stem(f"{wanted.stem} ({number})") for number in count(2))
