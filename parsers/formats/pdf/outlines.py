"""Draws a sheet with boxes around its parts, so that a person can see how it was laid out."""

import io
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from parsers.formats.pdf.sheet import Sheet

_RESOLUTION = 110
"""Dots to the inch."""


class Outlined(StrEnum):
    """Names what a box holds. Each value is the colour in which it is drawn."""

    FURNITURE = "orange"
    COLUMN = "blue"
    NOTE = "green"
    SUSPECT = "red"


class Outline(NamedTuple):
    kind: Outlined
    left: float
    top: float
    right: float
    bottom: float


def outlined(data: bytes, sheet: Sheet, outlines: Iterable[Outline]) -> bytes:
    """Returns a PNG of a sheet with its outlines. Only a reader process may call it."""
    import pdfplumber

    with pdfplumber.open(io.BytesIO(data), pages=[sheet.number]) as pdf:
        page = pdf.pages[0]
        image = page.to_image(resolution=_RESOLUTION, antialias=True)
        left, top = image.bbox[:2]
        if (image.original.width > image.original.height) != (sheet.width > sheet.height) and sheet.width:
            # Its text lies sideways, and places are measured with the text upright.
            climbs = sum(character["matrix"][1] for character in page.chars) > 0
            image.original = image.original.rotate(-90 if climbs else 90, expand=True)
            image.reset()
        for kind, x0, y0, x1, y1 in outlines:
            box = (left + x0 - 1, top + y0 - 1, left + max(x0, x1) + 1, top + max(y0, y1) + 1)
            image.draw_rect(box, fill=(0, 0, 0, 0), stroke=kind.value, stroke_width=2)
        buffer = io.BytesIO()
        image.save(buffer, quantize=False)
        return buffer.getvalue()
