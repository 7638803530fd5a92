"""Describes a sheet of a PDF as lines of text with their places, in points from the top left as displayed."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine.model.source import Suspect
from engine.model.values import Span


class Line(Struct, array_like=True, gc=False):
    """Holds words that stand together on one baseline. A gutter or a wide tab parts two lines."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    """Of most of its type."""
    italics: tuple[Span, ...] = ()
    raised: tuple[Span, ...] = ()
    """Small, raised characters: note marks."""
    doubts: tuple[Span, ...] = ()
    """Words that OCR read with little confidence."""
    suspects: tuple[Suspect, ...] = ()
    """Words that the sheet does not show as they are written here. Sorted and disjoint."""

    @property
    def span(self) -> Span:
        return Span(0, len(self.text))

    @property
    def apparent_size(self) -> float:
        """Returns the size of type at which its text would be this wide."""
        return (self.right - self.left) / (_width(self.text) or 1)

    def cut(self, start: int, end: int | None = None) -> "Line":
        """Returns part of the line. Its edges are estimated from the usual widths of its characters."""
        stop = len(self.text) if end is None else end

        def kept(spans: tuple[Span, ...]) -> tuple[Span, ...]:
            return tuple(Span(max(a, start) - start, min(b, stop) - start) for a, b in spans if a < stop and b > start)

        step = self.apparent_size
        left, right = (self.left + _width(self.text[:edge]) * step for edge in (start, stop))
        spans = kept(self.italics), kept(self.raised), kept(self.doubts)
        suspects = tuple(Suspect(span, each.reason) for each in self.suspects for span in kept((each.span,)))
        return Line(self.text[start:stop], left, self.top, right, self.bottom, self.size, *spans, suspects)

    def joined(self, other: "Line", gap: str = " ") -> "Line":
        shift = len(self.text) + len(gap)

        def both(ours: tuple[Span, ...], theirs: tuple[Span, ...]) -> tuple[Span, ...]:
            return (*ours, *(Span(a + shift, b + shift) for a, b in theirs))

        main = self if len(self.text) >= len(other.text) else other
        spans = both(self.italics, other.italics), both(self.raised, other.raised), both(self.doubts, other.doubts)
        left, right = min(self.left, other.left), max(self.right, other.right)
        moved = (Suspect(span, each.reason) for each in other.suspects for span in both((), (each.span,)))
        text = self.text + gap + other.text
        return Line(text, left, main.top, right, main.bottom, main.size, *spans, (*self.suspects, *moved))


def _width(text: str) -> float:
    return sum(0.28 if c in " ijlt.,;:'’‘()[]fr-I" else 0.7 if c.isupper() or c in "mw" else 0.48 for c in text)


class Sheet(Struct):
    number: int
    """Counts from 1."""
    width: float
    height: float
    lines: list[Line]
    slanted: list[str] = []
    """Text set at an angle, as a watermark is."""
    pictured: bool = False
    """A picture covers the sheet, so any text on it came from someone's OCR."""
    ocr: bool = False
    """Our OCR has had it. The lines are OCR's, unless it failed and `needs_ocr` still holds."""
    needs_ocr: bool = False
    """It shows something, and its text layer is absent or gibberish."""
    rules: list[tuple[float, float]] = []
    """Where each horizontal rule begins: left, then height."""

    @property
    def waiting(self) -> bool:
        """Returns whether it needs OCR, and has not had it."""
        return self.needs_ocr and not self.ocr


def illegible(number: int) -> Sheet:
    """Returns a sheet that OCR tried and could not read."""
    return Sheet(number, 0, 0, [], pictured=True, ocr=True, needs_ocr=True)


def with_recognised(sheets: Iterable[Sheet], recognised: Iterable[Sheet]) -> list[Sheet]:
    """Returns a file's sheets with what OCR made of those that need it. Where OCR failed, their own text stays."""
    by_number = {sheet.number: sheet for sheet in recognised}
    found = []
    for sheet in sheets:
        other = by_number.get(sheet.number) if sheet.needs_ocr else None
        found.append(sheet if other is None else replace(sheet, ocr=True) if other.needs_ocr else other)
    return found


class NeedsOcr(Exception):
    """Asks the caller to call again with these sheets recognised."""

    def __init__(self, sheets: list[int]) -> None:
        super().__init__(sheets)
        self.sheets = sheets
