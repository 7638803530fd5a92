"""Sets text as PDF pages: the binder's index, and sources that are not PDFs."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT, MARGIN = 612.0, 792.0, 72.0
_LEADING = 1.35
_HEAD_SIZE = 8.5
_HEADING_ROOM = 50
_WORD = re.compile(r"\S{1,60}\s*")
"""A longer run of characters, as in a web address, may break anywhere."""


@dataclass(frozen=True, slots=True)
class SetWord:
    """A word as it was placed, in points from the page's top left."""

    page: int
    start: int
    """Its offset in the text that was set."""
    end: int
    left: float
    top: float
    right: float
    bottom: float


@dataclass(slots=True)
class Typesetter:
    """Flows paragraphs down letter pages. Text is only ever drawn, so none of it can act as markup."""

    head: str
    page: int = 0
    _buffer: io.BytesIO = field(default_factory=io.BytesIO)
    _canvas: Canvas = field(init=False)
    _top: float = MARGIN
    _heading: str = ""

    def __post_init__(self) -> None:
        self._canvas = Canvas(self._buffer, pagesize=(WIDTH, HEIGHT), invariant=True)
        self._draw_head()

    def paragraph(
        self, text: str, *, font: str = "Times-Roman", size: float = 11, indent: float = 0, aside: str = ""
    ) -> list[SetWord]:
        """Sets a paragraph, and returns where its words fell. `aside` stands at the right of its first line."""
        placed = []
        room = WIDTH - 2 * MARGIN - indent - (36 if aside else 0)
        for number, line in enumerate(_lines(text, font, size, room)):
            if self._top + size > HEIGHT - MARGIN:
                self.turn()
            self._canvas.setFont(font, size)
            baseline, left = HEIGHT - self._top - size, MARGIN + indent
            self._canvas.drawString(left, baseline, "".join(shown for _, shown in line))
            if aside and number == 0:
                self._canvas.drawRightString(WIDTH - MARGIN, baseline, aside)
            for word, shown in line:
                right = left + stringWidth(shown, font, size)
                placed.append(SetWord(self.page, *word.span(), left, self._top + 1, right, self._top + size * 1.25))
                left = right
            self._top += size * _LEADING
        return placed

    def heading(self, text: str) -> None:
        """Sets a heading, never as the last line of a page. It is repeated on each page that its text runs on to."""
        self._heading = ""
        if self._top > HEIGHT - MARGIN - _HEADING_ROOM:
            self.turn()
        self.space(4)
        self.paragraph(text, font="Helvetica-Bold", size=9)
        self._heading = text

    def space(self, points: float) -> None:
        self._top += points

    def turn(self) -> None:
        """Begins a new page."""
        self._canvas.showPage()
        self.page, self._top = self.page + 1, MARGIN
        self._draw_head()
        if self._heading:
            self.paragraph(f"{self._heading}, continued", font="Helvetica-Bold", size=9)

    def finished(self) -> bytes:
        self._canvas.showPage()
        self._canvas.save()
        return self._buffer.getvalue()

    def _draw_head(self) -> None:
        self._canvas.setFont("Helvetica", _HEAD_SIZE)
        first = next(_lines(self.head, "Helvetica", _HEAD_SIZE, WIDTH - 2 * MARGIN), [])
        self._canvas.drawString(MARGIN, HEIGHT - MARGIN / 1.6, "".join(shown for _, shown in first))


def _lines(text: str, font: str, size: float, room: float) -> Iterator[Sequence[tuple[re.Match[str], str]]]:
    line: list[tuple[re.Match[str], str]] = []
    used = 0.0
    for word in _WORD.finditer(text):
        shown = _drawable(word[0].rstrip()) + (" " if word[0][-1].isspace() else "")
        width = stringWidth(shown, font, size)
        if line and used + width > room:
            yield line
            line, used = [], 0.0
        line.append((word, shown))
        used += width
    if line:
        yield line


def _drawable(word: str) -> str:
    """Returns a word in the letters that every PDF viewer has. Any other is named, and never swapped for another."""
    if word.isascii():
        return word
    return "".join(map(_letter, unicodedata.normalize("NFC", word)))


def _letter(character: str) -> str:
    if unicodedata.category(character) in ("Cf", "Co"):  # soft hyphens, joiners and the like
        return ""
    spelled = unicodedata.normalize("NFKC", character) if "ﬀ" <= character <= "ﬆ" else _ALIKE.get(character, character)
    # ReportLab takes what Windows-1252 lacks from the Symbol font, which has Greek and the signs of mathematics.
    if spelled.encode("cp1252", "ignore") or spelled.encode("symbol", "ignore"):
        return spelled
    return f"[U+{ord(character):04X}]"


_ALIKE = {"‐": "-", "‑": "-", "‒": "–", "―": "—", "ʼ": "’", "ˮ": "”"}
