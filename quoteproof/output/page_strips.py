"""Cuts strips of source pages for the report. The highlights are part of the picture, so they always print."""

import base64
import io
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from engine.model.pack import Pack
from engine.model.results import Results
from parsers.errors import UnreadableError
from quoteproof.output import pages
from quoteproof.output.marks import Emphasis
from quoteproof.output.pages import PagePictures, PicturedPage, Spot
from quoteproof.output.shown import Item

_INKS = {Emphasis.QUOTED: "#ffec8f", Emphasis.CHANGED: "#ffb9ae", Emphasis.OMITTED: "#d5e3fa"}
_RULES = {Emphasis.CHANGED: "#b42318", Emphasis.OMITTED: "#2f5fb3"}
_AROUND = 0.045
"""Of the sheet's height, above and below the words."""
_WIDTH = 1000
"""Pixels."""
_BATCH = pages.KEPT // 4
"""Passages that are drawn in one go."""


class PageStrip(NamedTuple):
    """A strip is the part of one sheet on which a passage stands."""

    caption: str
    image: str = ""
    """A `data:` address. Without one, the caption says why."""


def cut(folder: Path, pack: Pack, results: Results, items: Sequence[Item]) -> dict[str, list[PageStrip]]:
    """Returns the strips by subject. A citation's is of its best supporting passage."""
    by_source: dict[str, list[tuple[str, Spot]]] = defaultdict(list)
    for item in items:
        spot = pages.spot(pack, results, item.subject, 0 if item.support else None) if item.has_pages else None
        if spot and spot.marks and spot.sheets:
            by_source[spot.index.source.id].append((item.subject, spot))
    page_pictures, strips = PagePictures(), {}
    for spots in by_source.values():
        for at in range(0, len(spots), _BATCH):
            batch = spots[at : at + _BATCH]
            with suppress(UnreadableError):  # `show` meets the same fault, and words it
                page_pictures.draw(
                    folder, batch[0][1].index.source, sorted({n for _, spot in batch for n in spot.sheets})
                )
            for subject, spot in batch:
                shown = page_pictures.show(folder, spot)
                failure = [PageStrip(shown.notice)] if shown.notice and not shown.pages else []
                strips[subject] = failure + [_strip(spot, page) for page in shown.pages]
    return strips


def _strip(spot: Spot, page: PicturedPage) -> PageStrip:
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
    parts = (spot.index.source.path, page.label, f"sheet {page.picture.sheet}", "" if page.boxes else "not highlighted")
    return PageStrip(
        ", ".join(filter(None, parts)), f"data:image/jpeg;base64,{base64.b64encode(buffer.getvalue()).decode()}"
    )
