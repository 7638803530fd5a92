"""Reads one sheet with pdfplumber, whose parser shares nothing with PDFium's. It is too slow for a first reading."""

import io
from typing import Any

from parsers.formats.pdf.sheet import Line, Sheet

_SPACE = 0.15
"""Ems of white that part two words."""
_GAP = 0.9
"""Ems of white that may be a gutter."""
_RAISED = 0.85
"""A figure in type that is smaller than this share of its neighbour's is a note's mark."""


def reread(data: bytes, number: int) -> Sheet:
    """Returns sheet `number`, counting from 1, as pieces of lines in no order. Note marks are left out."""
    import pdfplumber

    with pdfplumber.open(io.BytesIO(data), pages=[number]) as pdf:
        if not pdf.pages:
            return Sheet(number, 0, 0, [])
        page = pdf.pages[0]
        words = page.extract_words(x_tolerance_ratio=_SPACE, use_text_flow=True, extra_attrs=["size"])
        lines: list[Line] = []
        for word in words:
            if word["upright"]:
                _add(lines, word)
        return Sheet(number, float(page.width), float(page.height), lines)


def _add(lines: list[Line], word: dict[str, Any]) -> None:
    new = Line(word["text"], word["x0"], word["top"], word["x1"], word["bottom"], word["size"])
    last = lines[-1] if lines else None
    em = max(last.size, new.size) if last else 0
    if not (last and abs(new.bottom - last.bottom) < 0.6 * em and -0.5 * em < new.left - last.right < _GAP * em):
        lines.append(new)
    elif new.size < _RAISED * last.size and not any(map(str.isalpha, new.text)):
        last.right = new.right
    else:
        lines[-1] = last.joined(new, " " if new.left - last.right > _SPACE * em else "")
