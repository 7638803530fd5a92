"""Finds the source pages that an item's words stand on, for the station, the pane and the report."""

import hashlib
import re
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from engine import wording
from engine.model.pack import Citation, Pack
from engine.model.results import Results
from engine.model.source import PAGE, UNSURE, Source, Stretch
from engine.model.support import Passage
from engine.model.values import Span
from engine.quotes.cited_place import cited_place
from engine.quotes.index import SourceIndex
from parsers.errors import UnreadableError
from parsers.formats.pdf import is_pdf
from parsers.formats.pdf.pictures import Picture
from quoteproof.output import highlights, marks
from quoteproof.output.highlights import Box
from quoteproof.output.marks import Emphasis, MarkedSpan, MarkedText
from quoteproof.reading import cache
from quoteproof.reading.drawing import draw_sheets
from quoteproof.reading.shelf import source_bytes

KEPT = 48
"""So many pictures are kept in memory."""
_MOST_SHEETS = 6
_AROUND = 400
"""Characters on each side of an excerpt."""
_LONGEST_EXCERPT = 8000
_CITED = "Nothing is highlighted. This is the page that is cited."
_ELSEWHERE = "The best passages stand on other pages."
_START = "Nothing is highlighted. This is the start of the file."


@dataclass(frozen=True, slots=True)
class Spot:
    """A spot is a place in a source that is worth a look."""

    index: SourceIndex
    sheets: tuple[int, ...]
    pagination: str
    marks: Sequence[MarkedSpan] = ()
    pinned: Span | None = None
    """This is the page that is cited, when no words were located."""
    notice: str = ""
    """This says what is shown, when that is not the brief's own words."""


@dataclass(frozen=True, slots=True)
class PicturedPage:
    picture: Picture
    label: str
    boxes: list[Box]


@dataclass(frozen=True, slots=True)
class ShownPages:
    pages: list[PicturedPage]
    excerpt: list[MarkedText]
    notice: str
    """Why a picture or highlight is missing."""


def spot(pack: Pack, results: Results, subject: str, passage: int | None = None) -> Spot | None:
    """Returns where a quotation's words or a support passage stand, or else the page that is cited."""
    sources = {source.id: source for source in pack.sources if source.text}
    quotation = next((each for each in results.quotations if each.id == subject), None)
    if quotation and quotation.evidence and passage is None and quotation.evidence.source_id in sources:
        index = SourceIndex(sources[quotation.evidence.source_id])
        return Spot(index, quotation.sheets, quotation.pagination, marks.in_source(quotation, index))
    cited = quotation.citation if quotation else subject
    citation = next((each for each in pack.citations if each.id == cited), None)
    if citation is None or citation.source not in sources:
        return None
    index = SourceIndex(sources[citation.source])
    if passage is None:
        return _cited_page(citation, index)
    support = next(each.support for each in results.citations if each.id == cited)
    if support is None or not 0 <= passage < len(support.passages):
        return None
    found = support.passages[passage]
    return Spot(index, found.sheets, found.pagination, [MarkedSpan(found.span, Emphasis.QUOTED)])


def nearest_spot(pack: Pack, results: Results, subject: str) -> Spot | None:
    """Returns where the passage stands that is most like a quotation that was not found."""
    near = next((each.nearest for each in results.quotations if each.id == subject), None)
    cited = spot(pack, results, subject)
    if near is None or cited is None:
        return None
    index = cited.index
    # Letters alone are compared, since the source's text has hyphens and furniture where the passage has none.
    letters = re.compile(r"[\W_]*".join(map(re.escape, re.findall(r"[^\W_]", near.text))))
    for found in letters.finditer(index.source.text):
        if not any(near.sheets) or index.stretch(found.start()).sheet in near.sheets:
            notice = "This is the nearest passage. It is not what the brief quotes."
            marked = [MarkedSpan(Span(*found.span()), Emphasis.QUOTED)]
            return Spot(index, near.sheets, near.pagination, marked, notice=notice)
    return Spot(index, near.sheets, near.pagination, notice="The nearest passage could not be highlighted.")


def best_spot(cited: Spot, passages: Sequence[Passage], chosen: int | None = None) -> Spot | None:
    """Returns one of a citation's best passages, or its cited page with those that stand there marked."""
    if chosen is not None and chosen >= len(passages):
        return None
    if not passages:
        return cited
    if chosen is not None or cited.pinned is None:
        found = passages[chosen or 0]
        notice = "" if chosen is not None else "The file shows no cited page, so this is the best passage."
        return Spot(
            cited.index, found.sheets, found.pagination, [MarkedSpan(found.span, Emphasis.QUOTED)], None, notice
        )
    start, end = cited.pinned
    marked = sorted(MarkedSpan(each.span, Emphasis.QUOTED) for each in passages)
    there = any(each.span.start < end and start < each.span.end for each in passages)
    notice = "This is the page that is cited. " + ("The best passages on it are marked." if there else _ELSEWHERE)
    return replace(cited, marks=marked, notice=notice)


class PagePictures:
    """Draws sheets, and keeps the last few. It may be shared between threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: OrderedDict[tuple[str, int], Picture] = OrderedDict()

    def show(self, folder: Path, place: Spot, sheet: int | None = None) -> ShownPages:
        """Returns the pictures of a place. `sheet` turns to another sheet of the same source."""
        source, wanted = place.index.source, place.sheets[:_MOST_SHEETS] if sheet is None else (sheet,)
        try:
            drawn = self.draw(folder, source, wanted)
        except UnreadableError as error:
            return ShownPages([], _excerpt(place), f"{source.path}: {error}")
        pages = [PicturedPage(picture, _label(place, picture.sheet), _boxes(place, picture)) for picture in drawn]
        if sheet is not None:
            return ShownPages(pages, [], "")
        if place.notice:
            return ShownPages(pages, [] if pages else _excerpt(place), place.notice)
        lost = any(not page.boxes for page in pages)
        return ShownPages(
            pages, _excerpt(place), "The words could not be placed on the picture. They read:" if lost else ""
        )

    def draw(self, folder: Path, source: Source, sheets: Sequence[int]) -> list[Picture]:
        """Returns the sheets, or nothing for a source that is not a PDF. Raises `UnreadableError`."""
        return self.draw_file(source.sha256, lambda: _as_checked(folder, source), sheets)

    def draw_file(self, digest: str, read: Callable[[], bytes], sheets: Sequence[int]) -> list[Picture]:
        """Returns sheets of the file with this digest, which is read only if one of them is not kept."""
        with self._lock:
            found = {sheet: self._kept.get((digest, sheet)) for sheet in sheets}
        if missing := [sheet for sheet, picture in found.items() if picture is None]:
            data = read()
            if is_pdf(data):
                found |= {picture.sheet: picture for picture in draw_sheets(digest, data, missing)}
        drawn = [picture for picture in found.values() if picture]
        with self._lock:
            for picture in drawn:
                self._kept[digest, picture.sheet] = picture
                self._kept.move_to_end((digest, picture.sheet))
            while len(self._kept) > KEPT:
                self._kept.popitem(last=False)
        return drawn


def _as_checked(folder: Path, source: Source) -> bytes:
    """Returns the very file that was judged, since a picture of any other is no evidence."""
    if not (folder / source.path).resolve().is_relative_to(folder.resolve()):
        raise UnreadableError("it is a link to a file elsewhere; copy the file itself here to see its pages.")
    data = source_bytes(folder, source.path)
    if hashlib.sha256(data).hexdigest() != source.sha256:
        raise UnreadableError("it has changed since this check; check again to see its pages.")
    return data


def _cited_page(citation: Citation, index: SourceIndex) -> Spot:
    """Returns the pages that a citation's pin covers, or else the start of its source."""
    place = cited_place(citation, index)
    if place.stretches:
        first = place.stretches[0]
        same = [s for s in place.stretches if (s.opinion, s.note) == (first.opinion, first.note)]
        pinned = Span(first.span.start, max(stretch.span.end for stretch in same))
        return Spot(index, _sheets(place.stretches), place.pagination, (), pinned, _CITED)
    body = [stretch for stretch in index.source.stretches if stretch.note is None]
    cites = citation.authority.cites if citation.authority else ()
    return Spot(index, _sheets(body[:1]), cites[0].pagination if cites else PAGE, notice=_START)


def _sheets(stretches: Sequence[Stretch]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(stretch.sheet for stretch in stretches if stretch.sheet))


def _label(place: Spot, sheet: int) -> str:
    here = [stretch for stretch in place.index.source.stretches if stretch.sheet == sheet and not stretch.gathered]
    labels = [end for s in here for end in s.labels.get(place.pagination, "").split(UNSURE) if end]
    return wording.pages(list(dict.fromkeys(labels)), place.pagination)


def _boxes(place: Spot, picture: Picture) -> list[Box]:
    scan = cache.ocr_sheet(place.index.source.sha256, picture.sheet)
    glyphs = list(highlights.recognised(scan)) if scan else picture.glyphs
    return highlights.boxes(place.index, picture.sheet, place.marks, glyphs) if place.marks else []


def _excerpt(place: Spot) -> list[MarkedText]:
    text = place.index.source.text
    first, last = place.pinned or (place.marks[0].span if place.marks else (0, 0))
    flow = place.index.flow(first)
    start, end = max(flow.start, first - _AROUND), min(flow.end, last + _AROUND, first + _LONGEST_EXCERPT)
    start = text.find(" ", start, first) + 1 or start if start > flow.start else start
    end = max(text.rfind(" ", last, end), min(last, end)) if end < flow.end else end
    moved = [MarkedSpan(Span(a - start, b - start), kind) for (a, b), kind in place.marks if b > start and a < end]
    cut = marks.pieces(text[start:end], moved, Emphasis.CONTEXT if moved and not place.pinned else Emphasis.SAME)
    return (
        ([MarkedText("… ", Emphasis.CONTEXT)] if start > flow.start else [])
        + cut
        + ([MarkedText(" …", Emphasis.CONTEXT)] if end < flow.end else [])
    )
