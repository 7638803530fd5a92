"""Draws a strip of a source page. The highlights are part of the picture, so they always print."""

import base64
import io

from PIL import Image, ImageChops, ImageDraw

from quoteproof.output.marks import Emphasis
from quoteproof.output.pages import PicturedPage

_INKS = {Emphasis.QUOTED: "#ffec8f", Emphasis.CHANGED: "#ffb9ae", Emphasis.OMITTED: "#d5e3fa"}
_RULES = {Emphasis.CHANGED: "#b42318", Emphasis.OMITTED: "#2f5fb3"}
_AROUND = 0.045
"""Of the sheet's height, above and below the words."""
_WIDTH = 1000
"""Pixels."""


def draw(page: PicturedPage) -> str:
    """Returns the highlighted part of a page as a `data:` address."""
    image = Image.open(io.BytesIO(page.picture.jpeg)).convert("RGB")
    width, height = image.size
    ink = Image.new("RGB", image.size, "white")
    pen = ImageDraw.Draw(ink)
    for box in page.boxes:
        left, top = box.left * width, box.top * height
        right, bottom = left + box.width * width, top + box.height * height
        pen.rectangle((left, top, right, bottom), _INKS[box.kind])
        if box.kind is Emphasis.CHANGED:  # lines as well as colours, for a printer that has none
            pen.rectangle((left, top, right, bottom), outline=_RULES[box.kind], width=3)
        elif box.kind is Emphasis.OMITTED:
            for x in range(round(left), round(right) - 4, 10):
                pen.line((x, bottom, x + 4, bottom), _RULES[box.kind], 3)
    top = min(max(0, min((box.top for box in page.boxes), default=0) - _AROUND), 1 - _AROUND)
    bottom = max(min(1, max((box.top + box.height for box in page.boxes), default=1) + _AROUND), top + _AROUND)
    strip = ImageChops.multiply(image, ink).crop((0, round(top * height), width, round(bottom * height)))
    strip.thumbnail((_WIDTH, height))
    buffer = io.BytesIO()
    strip.save(buffer, "JPEG", quality=72, optimize=True)
    return f"data:image/jpeg;base64,{base64.b64encode(buffer.getvalue()).decode()}"
