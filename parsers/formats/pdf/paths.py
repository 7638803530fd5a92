"""Says whether an eye could read some words straight through on a few sheets, without deciding their layout.

The first reading puts every line in one order, and may be wrong about a column, a note or a running head. Here a
line leads to each line that a reader might go on to: the one beside it, the one below it, and from the foot of a
block of type, the head of any other.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from engine.text.words import skeleton
from parsers.document import finished
from parsers.formats.pdf.sheet import Line, Sheet

_PUBLISHERS_MARK = re.compile(r"\[?\*+\d+\]?|\[\d{1,3}\]")
_ALIKE = 0.88
"""Type that is smaller than this share of another's is of another block."""
_WIDER = 1.4
"""A step down that is this many times the sheet's usual one ends a block."""
_SAME_LINE = 0.5
"""Ems."""


@dataclass(slots=True, eq=False)
class _PathPiece:
    sheet: int
    line: Line
    letters: bytes
    follows: list["_PathPiece"]
    opens: bool = True
    closes: bool = True
    """These two say that it is at the head, or at the foot, of a block."""


class ReadingPaths:
    """Holds the ways in which the lines of some sheets can be read on from each other."""

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self._pieces = [piece for sheet in sheets for piece in _linked(sheet)]

    def has(self, text: str) -> bool:
        """Returns whether some path has the letters and figures of a text, in order and with nothing between."""
        wanted = skeleton(text)
        if any(wanted in piece.letters for piece in self._pieces):
            return True
        reached = {
            (piece, len(piece.letters) - at)
            for piece in self._pieces
            for at in range(len(piece.letters))
            if wanted.startswith(piece.letters[at:])
        }
        pending = list(reached)
        while pending:
            piece, done = pending.pop()
            for following in self._after(piece):
                if following.letters.startswith(wanted[done:]):
                    return True
                state = following, done + len(following.letters)
                if wanted.startswith(following.letters, done) and state not in reached:
                    reached.add(state)
                    pending.append(state)
        return False

    def _after(self, piece: _PathPiece) -> Iterator[_PathPiece]:
        yield from piece.follows
        if piece.closes:
            heads = [other for other in self._pieces if other.opens and 0 <= other.sheet - piece.sheet <= 1]
            below = sorted((other for other in heads if _under(other, piece)), key=lambda other: other.line.bottom)
            # To pass from a full stop over the next paragraph is to leave that paragraph out.
            passed = below[1:] if finished(piece.line.text) else []
            yield from (other for other in heads if other not in passed)


def _under(lower: _PathPiece, upper: _PathPiece) -> bool:
    low, high = lower.line, upper.line
    step = low.bottom - high.bottom
    return (
        lower.sheet == upper.sheet and step > _SAME_LINE * high.size and low.left < high.right and high.left < low.right
    )


def _linked(sheet: Sheet) -> list[_PathPiece]:
    lettered = ((line, skeleton(_PUBLISHERS_MARK.sub("", line.text))) for line in sheet.lines)
    pieces = [_PathPiece(sheet.number, line, letters, []) for line, letters in lettered if letters]
    pieces.sort(key=lambda piece: piece.line.bottom)
    nearest = {
        piece: next((other for other in pieces[at + 1 :] if _under(other, piece)), None)
        for at, piece in enumerate(pieces)
    }
    usual = median([below.line.bottom - piece.line.bottom for piece, below in nearest.items() if below] or [0])
    for piece, below in nearest.items():
        line, reach = piece.line, _SAME_LINE * piece.line.size
        beside = (o for o in pieces if abs(o.line.bottom - line.bottom) <= reach and o.line.left > line.left)
        piece.follows += sorted(beside, key=lambda other: other.line.left)[:1]
        if below:
            level = below.line.bottom
            piece.follows += (o for o in pieces if abs(o.line.bottom - level) <= reach and o.line.left < line.right)
            small, large = sorted((line.size, below.line.size))
            if small > _ALIKE * large and level - line.bottom < _WIDER * usual:
                piece.closes = below.opens = False
    return pieces
