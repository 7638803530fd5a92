"""Finds marked words of a source's text among the characters that are drawn on its sheet.

The two differ: the text has lost its running heads and margin numbers, and may be in another order. So each run of
letters is placed where the letters around it agree longest, and one that is broken on the sheet is placed in halves.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from os.path import commonprefix

from engine.model.values import Value
from engine.quotes.index import SourceIndex
from parsers.formats.pdf.pictures import Glyph
from parsers.formats.pdf.sheet import Sheet
from quoteproof.output.marks import Emphasis, MarkedSpan, letters

_SURE = 12
"""Letters that must agree, with those around them, before a place is believed."""
_MARGIN = 0.002
_NARROW, _WIDE = " .,;:'’‘ijlftrI()[]-", "mwMW—ABCDEGHKNOQRUVXY"


class Box(Value, frozen=True):
    """A box is measured in fractions of the sheet, from its top left."""

    kind: Emphasis
    left: float
    top: float
    width: float
    height: float


def boxes(index: SourceIndex, sheet: int, marks: Sequence[MarkedSpan], glyphs: Sequence[Glyph]) -> list[Box]:
    """Returns a box for each run of a kind on a line. Words that cannot be placed for certain get none."""
    parts = [letters(index.text, *stretch.span) for stretch in index.source.stretches if stretch.sheet == sheet]
    text, offsets = "".join(text for text, _ in parts), [offset for _, where in parts for offset in where]
    drawn, owners = letters("".join(glyph.char for glyph in glyphs))
    kinds = [next((kind for (a, b), kind in reversed(marks) if a <= offset < b), None) for offset in offsets]
    placed: list[tuple[Emphasis, Glyph]] = []
    for marked, run in groupby(range(len(text)), lambda at: kinds[at] is not None):
        wanted = list(run)
        for ours, theirs in _placed(text, wanted[0], wanted[-1] + 1, drawn) if marked else ():
            placed.append((kinds[ours] or Emphasis.QUOTED, glyphs[owners[theirs]]))
    lines = groupby(placed, lambda pair: (pair[0], pair[1].top, pair[1].bottom))
    return [_box(kind, [glyph for _, glyph in line]) for (kind, _, _), line in lines]


def recognised(sheet: Sheet) -> Iterator[Glyph]:
    """OCR gives a box for each line only, so a character's place in it is estimated from typical widths."""
    for line in sheet.lines:
        edges = [0.0, *accumulate(0.6 if char in _NARROW else 1.55 if char in _WIDE else 1.0 for char in line.text)]
        across = [(line.left + (line.right - line.left) * edge / (edges[-1] or 1)) / sheet.width for edge in edges]
        for char, left, right in zip(line.text, across, across[1:], strict=False):
            yield Glyph(char, left, line.top / sheet.height, right, line.bottom / sheet.height)


def _placed(text: str, start: int, end: int, drawn: str) -> Iterator[tuple[int, int]]:
    """Pairs of offsets, in `text` and in `drawn`."""
    needle, length = text[start:end], end - start

    def agreement(at: int) -> int:
        before = commonprefix([text[:start][::-1], drawn[:at][::-1]])  # noqa: RUF071 (these are not paths)
        return length + len(before) + len(commonprefix([text[end:], drawn[at + length :]]))  # noqa: RUF071

    places = sorted((agreement(at), at) for at in _occurrences(drawn, needle))
    if not places and length > 1:
        middle = (start + end) // 2
        yield from _placed(text, start, middle, drawn)
        yield from _placed(text, middle, end, drawn)
    elif places and places[-1][0] >= min(_SURE, len(text)) and (len(places) == 1 or places[-2][0] < places[-1][0]):
        yield from zip(range(start, end), range(places[-1][1], places[-1][1] + length), strict=True)


def _occurrences(text: str, needle: str) -> Iterator[int]:
    at = text.find(needle)
    while at >= 0:
        yield at
        at = text.find(needle, at + 1)


def _box(kind: Emphasis, line: Sequence[Glyph]) -> Box:
    left, right = min(glyph.left for glyph in line) - _MARGIN, max(glyph.right for glyph in line) + _MARGIN
    top, bottom = line[0].top - _MARGIN, line[0].bottom + _MARGIN
    return Box(kind, *(round(side, 4) for side in (left, top, right - left, bottom - top)))
