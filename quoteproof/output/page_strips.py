"""Cuts strips of source pages for the report, and keeps them so that checking again draws nothing twice."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine import ENGINE_VERSION
from engine.model.pack import Pack
from engine.model.results import Results
from parsers.errors import UnreadableError
from quoteproof import files
from quoteproof.output import pages
from quoteproof.output.items import Item
from quoteproof.output.pages import PagePictures, Spot

_BATCH = pages.KEPT // 4
"""So many passages are drawn in one go."""
_KEPT = 400
"""So many passages' strips stay on disk, which is some tens of megabytes."""


class PageStrip(NamedTuple):
    """A strip is the part of one sheet on which a passage stands."""

    caption: str
    image: str = ""
    """This is a `data:` address. Without one, the caption says why."""


def cut(folder: Path, pack: Pack, results: Results, items: Sequence[Item]) -> dict[str, list[PageStrip]]:
    """Returns the strips by subject. A citation's are of its best supporting passage."""
    strips: dict[str, list[PageStrip]] = {}
    by_source: dict[str, list[tuple[str, Spot]]] = defaultdict(list)
    for item in items:
        spot = pages.spot(pack, results, item.subject, 0 if item.support else None) if item.has_pages else None
        if spot and spot.marks and spot.sheets:
            try:
                strips[item.subject] = msgspec.json.decode(_kept(spot).read_bytes(), type=list[PageStrip])
            except (OSError, msgspec.DecodeError):
                by_source[spot.index.source.id].append((item.subject, spot))
    for spots in by_source.values():
        for at in range(0, len(spots), _BATCH):
            strips.update(_drawn(folder, spots[at : at + _BATCH]))
    if by_source:
        _forget_oldest()
    return strips


def _drawn(folder: Path, batch: Sequence[tuple[str, Spot]]) -> Iterator[tuple[str, list[PageStrip]]]:
    """Yields the strips for some passages of one source."""
    from quoteproof.output import strip_pictures

    page_pictures, source = PagePictures(), batch[0][1].index.source
    with suppress(UnreadableError):  # `show` meets the same fault, and words it
        page_pictures.draw(folder, source, sorted({sheet for _, spot in batch for sheet in spot.sheets}))
    for subject, spot in batch:
        shown = page_pictures.show(folder, spot)
        if shown.notice and not shown.pages:
            yield subject, [PageStrip(shown.notice)]
            continue
        strips = []
        for page in shown.pages:
            parts = (source.path, page.label, f"sheet {page.picture.sheet}", "" if page.boxes else "not highlighted")
            strips.append(PageStrip(", ".join(filter(None, parts)), strip_pictures.draw(page)))
        with suppress(OSError):  # a strip that cannot be kept is drawn again next time
            files.write(_kept(spot), msgspec.json.encode(strips), private=True)
        yield subject, strips


def _kept(spot: Spot) -> Path:
    source = spot.index.source
    drawn = (ENGINE_VERSION, source.sha256, source.path, len(source.text), spot.sheets, spot.pagination, spot.marks)
    return _folder() / hashlib.sha256(ascii(drawn).encode()).hexdigest()[:32]


def _forget_oldest() -> None:
    with suppress(OSError):  # another check may be doing the same
        for path in sorted(_folder().iterdir(), key=lambda path: path.stat().st_mtime)[:-_KEPT]:
            path.unlink()


def _folder() -> Path:
    return files.home() / "cache" / "strips"
