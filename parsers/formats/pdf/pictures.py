"""Draws sheets of a PDF, and says where each character stands on them."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

_LONG_SIDE = 1900
"""Pixels."""
_GUTTER = 1.5
"""Line heights. A wider gap parts two columns."""


class Glyph(NamedTuple):
    """Places a character, in fractions of the sheet from its top left. `top` and `bottom` are its whole line's."""

    char: str
    left: float
    top: float
    right: float
    bottom: float


class Picture(msgspec.Struct, frozen=True):
    sheet: int
    sheet_count: int
    width: float
    """In points."""
    height: float
    jpeg: bytes
    glyphs: list[Glyph]


def draw(
    data: bytes, sheets: Sequence[int], *, rendered: bool = True, beat: Callable[[], None] = lambda: None
) -> list[Picture]:
    """Draws those of the sheets that the file has, or only places their glyphs. Only a reader process may call it."""
    import pypdfium2

    document, drawn = pypdfium2.PdfDocument(data), []
    for sheet in sheets:
        beat()
        if 1 <= sheet <= len(document):
            drawn.append(_picture(document, sheet, rendered=rendered))
    return drawn


def _picture(document: Any, sheet: int, *, rendered: bool) -> Picture:
    page = document[sheet - 1]
    width, height = page.get_size()
    buffer = io.BytesIO()
    if rendered:
        # Someone's own boxes and highlights on the file would be taken for ours.
        bitmap = page.render(scale=_LONG_SIDE / max(width, height), draw_annots=False)
        bitmap.to_pil().convert("RGB").save(buffer, "JPEG", quality=82)
    glyphs = []
    for line in _lines(page):
        top, bottom = min(glyph.top for glyph in line), max(glyph.bottom for glyph in line)
        glyphs += [glyph._replace(top=top, bottom=bottom) for glyph in line]
    return Picture(sheet, len(document), width, height, buffer.getvalue(), glyphs)


def _lines(page: Any) -> Iterator[list[Glyph]]:
    """Yields the page's lines, told by each character's type body and measured by its ink."""
    from pypdfium2 import raw

    text = page.get_textpage()
    width, height = page.get_size()
    frame, turns = page.get_bbox(), page.get_rotation() // 90
    line: list[Glyph] = []
    last = None
    for at in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, at)
        char = chr(code) if code <= sys.maxunicode else ""
        if not char.strip() or not char.isprintable():
            continue
        body = _shown(char, text.get_charbox(at, loose=True), frame, turns)
        if last is not None:
            gap = (body.left - last.right) * width / height / max(last.bottom - last.top, body.bottom - body.top, 1e-3)
            if body.top >= last.bottom or body.bottom <= last.top or abs(gap) > _GUTTER:
                yield line
                line = []
        line.append(_shown(char, text.get_charbox(at), frame, turns))
        last = body
    if line:
        yield line


def _shown(char: str, box: Sequence[float], frame: Sequence[float], turns: int) -> Glyph:
    """Moves a box from the page's own space to the sheet as it is displayed."""
    left, right = ((box[side] - frame[0]) / (frame[2] - frame[0]) for side in (0, 2))
    top, bottom = ((frame[3] - box[side]) / (frame[3] - frame[1]) for side in (3, 1))
    for _ in range(turns):
        left, top, right, bottom = 1 - bottom, left, 1 - top, right
    return Glyph(char, left, top, right, bottom)
