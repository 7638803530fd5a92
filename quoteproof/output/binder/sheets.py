"""Turns a tab into pages: the source's own sheets where it is a PDF, and otherwise its text."""

import io
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import pypdf

from engine import wording
from engine.model.source import LINE, Stretch
from engine.model.values import Span
from parsers.document import finished
from parsers.errors import UnreadableError
from parsers.formats.pdf import is_pdf
from quoteproof.output import highlights
from quoteproof.output.binder.contents import Tab
from quoteproof.output.binder.typesetting import SetWord, Typesetter
from quoteproof.output.marks import Emphasis
from quoteproof.reading import cache
from quoteproof.reading.drawing import draw_sheets

PDF_FAULTS = (pypdf.errors.PyPdfError, pypdf.errors.DependencyError, LookupError, ValueError, AttributeError)


class Area(NamedTuple):
    """A rectangle on a page, in points from its top left as displayed."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(slots=True)
class TabPage:
    """One page of a tab, with what is highlighted on it."""

    page: pypdf.PageObject
    spans: list[Span]
    """The source's text that it shows."""
    highlights: list[tuple[Emphasis, Area]] = field(default_factory=list)


def pages_of(tab: Tab, data: bytes, *, whole: bool) -> list[TabPage]:
    """Returns a tab's pages. A PDF whose sheets cannot be copied is set as text, as the head of each page says."""
    if is_pdf(data):
        with suppress(UnreadableError, *PDF_FAULTS):
            return _own_sheets(tab, data, whole=whole)
    return _set_as_text(tab, whole=whole)


def page_holding(pages: Sequence[TabPage], offset: int) -> int:
    """Returns the index of the page that shows a place in the source's text, or of the nearest one."""

    def distance(at: int) -> int:
        return min((max(start - offset, offset - end + 1, 0) for start, end in pages[at].spans), default=1 << 40)

    return min(range(len(pages)), key=distance)


def _kept_stretches(tab: Tab, *, whole: bool) -> list[Stretch]:
    if whole:
        return list(tab.source.stretches)
    starts = {stretch.span.start for span in tab.kept for stretch in tab.index.stretches(span)}
    return [stretch for stretch in tab.source.stretches if stretch.span.start in starts]


def _own_sheets(tab: Tab, data: bytes, *, whole: bool) -> list[TabPage]:
    source, reader = tab.source, pypdf.PdfReader(io.BytesIO(data))
    sheets = sorted({stretch.sheet for stretch in _kept_stretches(tab, whole=whole)})
    if whole:  # a sheet of pictures has no stretch
        ends = [*sheets, *source.unread_sheets]
        sheets = list(range(min(ends), max(ends) + 1))
    pages = {sheet: TabPage(reader.pages[sheet - 1], []) for sheet in sheets}
    for stretch in source.stretches:
        if stretch.sheet in pages:
            pages[stretch.sheet].spans.append(stretch.span)
    marked = sorted({stretch.sheet for span, _ in tab.marks for stretch in tab.index.stretches(span)})
    for picture in draw_sheets(source.sha256, data, marked, rendered=False) if marked else ():
        scan = cache.ocr_sheet(source.sha256, picture.sheet)
        glyphs = list(highlights.recognised(scan)) if scan else picture.glyphs
        for box in highlights.boxes(tab.index, picture.sheet, tab.marks, glyphs):
            left, top = box.left * picture.width, box.top * picture.height
            area = Area(left, top, left + box.width * picture.width, top + box.height * picture.height)
            pages[picture.sheet].highlights.append((box.kind, area))
    return list(pages.values())


def _set_as_text(tab: Tab, *, whole: bool) -> list[TabPage]:
    setter = Typesetter(f"Set as text from the file. {tab.title}")
    words: list[tuple[int, SetWord]] = []
    previous = None
    for heading, span in _passages(_kept_stretches(tab, whole=whole)):
        if previous is not None and span.start > previous + 1:
            setter.paragraph("* * *", indent=210)
        setter.heading(heading)
        for paragraph in re.compile(r"[^\n]+").finditer(tab.source.text, *span):
            words += [(paragraph.start(), word) for word in setter.paragraph(paragraph[0])]
            setter.space(5 if finished(paragraph[0]) else 0)
        previous = span.end
    pages = [TabPage(page, []) for page in pypdf.PdfReader(io.BytesIO(setter.finished())).pages]
    for number, placed in groupby(words, lambda pair: pair[1].page):
        shown = [(Span(base + word.start, base + word.end), word) for base, word in placed]
        pages[number].spans = [span for span, _ in shown]
        pages[number].highlights = list(_marked_lines(tab, shown))
    return pages


def _passages(stretches: Sequence[Stretch]) -> Iterator[tuple[str, Span]]:
    """Yields each run of text that stands under one page number or note, with a heading that names it."""
    ends: list[tuple[str, int, int]] = []
    for stretch in stretches:
        heading = _heading(stretch)
        if ends and ends[-1][0] == heading and stretch.span.start <= ends[-1][2] + 1:
            ends[-1] = heading, ends[-1][1], stretch.span.end
        else:
            ends.append((heading, *stretch.span))
    return ((heading, Span(start, end)) for heading, start, end in ends)


def _heading(stretch: Stretch) -> str:
    labels = {LINE: stretch.labels[LINE]} if LINE in stretch.labels else stretch.labels
    named = [
        f"{pagination} at {label}" if pagination[0].isdigit() else wording.pages([label], pagination)
        for pagination, label in labels.items()
    ]
    return "; ".join([*named, *([f"note {stretch.note}".strip()] if stretch.note is not None else [])])


def _marked_lines(tab: Tab, words: Sequence[tuple[Span, SetWord]]) -> Iterator[tuple[Emphasis, Area]]:
    starts = [span.start for span, _ in words]
    kinds: dict[int, Emphasis] = {}
    for (start, end), kind in tab.marks:
        reached = range(max(0, bisect_right(starts, start) - 1), bisect_right(starts, end - 1))
        kinds |= {at: kind for at in reached if words[at][0].end > start}
    for (marked, _), run in groupby(enumerate(words), lambda pair: (kinds.get(pair[0]), pair[1][1].top)):
        line = [word for _, (_, word) in run]
        if marked:
            yield marked, Area(line[0].left, line[0].top, line[-1].right, line[0].bottom)
