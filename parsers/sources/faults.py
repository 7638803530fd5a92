"""Looks for damage that a source's text shows throughout."""

import re

from msgspec.structs import replace

from engine.model.source import Fault, Source
from parsers import dictionary

_LINE_END = re.compile(r"\n([a-z]{2,})")
_LAST_WORD = re.compile(r"[A-Za-z]{2,}$")
_PROOF = 3
"""Different words that must show a fault before it is taken to be the file's."""


def examined(source: Source, *, scanned: bool) -> Source:
    unknown = dictionary.unknown_words(source.text)
    shown = {
        Fault.SCANNED: scanned,
        Fault.LOST_LIGATURES: _lost_ligatures(source.text, unknown),
        Fault.LOST_HYPHENS: _lost_hyphens(source.text, frozenset(unknown)),
    }
    return replace(source, unknown_words=unknown, faults=tuple(fault for fault in shown if shown[fault]))


def _lost_ligatures(text: str, unknown: tuple[str, ...]) -> bool:
    """`frst` and `offce`, in a text that hardly has an "fi"."""
    restored = (word for word in unknown if "f" in word and len(word) > 3)
    damaged = sum(
        any(dictionary.known(word[: at + 1] + "i" + word[at + 1 :]) for at, letter in enumerate(word) if letter == "f")
        for word in restored
    )
    return damaged >= _PROOF - 1 and text.count("fi") < damaged * 2


def _lost_hyphens(text: str, unknown: frozenset[str]) -> bool:
    """Words broken at line ends, with nothing to show it."""
    if text.count("-\n") * 4000 > len(text):
        return False
    broken = set()
    for start in _LINE_END.finditer(text):
        end = _LAST_WORD.search(text, max(0, start.start() - 20), start.start())
        if end and unknown & {end[0].lower(), start[1]} and dictionary.known(end[0].lower() + start[1]):
            broken.add(end[0] + start[1])
    return len(broken) >= _PROOF
