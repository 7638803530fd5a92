"""Tells our comments from other people's, and sees when someone has typed in one.

Word lets anyone edit any comment and can rename every author, so each of ours ends in a checksum of its own words.
The task pane's word/seal.js reads and writes the same seal.
"""

import re
import zlib

from msgspec import Struct

AUTHOR = "Quoteproof"
PANE_PREFIX = "Quoteproof · "
"""This begins a comment made through Word itself, which puts the lawyer's name on it instead of ours."""
ANONYMOUS = "Author"
"""Word's "remove personal information" gives every author this name."""

_SEAL = re.compile(r"\[QP [0-9a-f]{6}\]")
_UNSEALED = re.compile(r"[\s\x00-\x1f\xad\u2011\ufeff]")
"""Word changes line ends, spaces and special hyphens when it stores a comment, so a seal leaves them out."""
_HEADING = re.compile(r"[A-Z]{2,} [A-Z]{2,}")
"""Every heading of ours begins with two words in capitals."""


class Sealed(Struct, frozen=True):
    """This is what we wrote of a comment."""

    seal: str
    """It stands for the words that we wrote, whatever was typed in since."""
    untouched: bool
    """Nobody has typed in it."""


def seal_of(text: str) -> str:
    """Returns the seal of a comment's words."""
    return _printed(_checksum(text))


def origin_of(author: str, content: str) -> Sealed | None:
    """Returns what we wrote of a comment, or None if it is someone else's."""
    words = " ".join(content.split())
    text = words.removeprefix(PANE_PREFIX)
    if (seals := _SEAL.findall(text)) and (author in (AUTHOR, ANONYMOUS) or PANE_PREFIX in words):
        seal = seals[-1]
        return Sealed(seal, text.endswith(seal) and seal_of(text.removesuffix(seal)) == seal)
    # Earlier versions wrote no seal. Part of one shows that it was typed over.
    signed = (author == AUTHOR or text != words) and _HEADING.match(text)
    return Sealed(seal_of(text), "[QP" not in text) if signed else None


def our_offsets(content: str, seal: str) -> set[int]:
    """Returns where our characters stand in a comment with a note after them, or nothing if the two are mingled."""
    start, checksum = len(PANE_PREFIX) if content.startswith(PANE_PREFIX) else 0, 0
    sealed = content.rfind(seal)
    for at in range(start, sealed):
        checksum = _checksum(content[at], checksum)
        if _printed(checksum) == seal:
            return {*range(at + 1), *range(sealed, sealed + len(seal))}
    return set()


def _checksum(text: str, earlier: int = 0) -> int:
    return zlib.crc32(_UNSEALED.sub("", text).encode(), earlier)


def _printed(checksum: int) -> str:
    return f"[QP {checksum & 0xFFFFFF:06x}]"
