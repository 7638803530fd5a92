"""Reads a PDF's text layer into sheets of lines, and says which sheets need OCR instead."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import pairwise
from statistics import median
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from engine.model.source import Suspect
from engine.model.values import Span
from parsers import limits
from parsers.dictionary import is_garbled
from parsers.document import has_filing_stamp
from parsers.errors import UnreadableError
from parsers.formats.pdf import visibility
from parsers.formats.pdf.drawings import Drawings, Edges, annotation_kinds
from parsers.formats.pdf.runs import LINE_END_HYPHEN, Fonts, Run, TextPage, turned
from parsers.formats.pdf.sheet import Line, Sheet

_BATCH = 16
"""Pages that are open at once, for which PDFium loads each font only once."""
_GUTTER = 1.1
"""Ems of white that part two lines on one baseline."""
_STAMP_ONLY = 260
"""A picture with fewer characters than this has at most a filing stamp and a Bates number for text."""
_OUTLINED = 150
"""A sheet with no text and this many shapes has had its letters turned into drawings."""
_WHOLE_PAGE, _FIGURE, _SLIP = 0.77, 0.55, 0.15
"""The share of a sheet that pictures must fill to be a scan: under a full text, a running head, or only a stamp."""
_GARBLED = "are garbled in the file's text, though the page may show them rightly"
_SHIFTED = 40
"""Characters in garbled lines that show a font with the wrong table, and not just a formula or a serial number."""
_KEPT_ANNOTATIONS = (pdfium.FPDF_ANNOT_WATERMARK, pdfium.FPDF_ANNOT_STRIKEOUT)
"""The rest are a reviewer's, whose notes must not become the page's words."""
_UNNAMED_SPACE = "\x01"
_LEVEL = 0.002
"""A slope that moves a line by about a point from end to end."""
_PLAIN = str.maketrans({LINE_END_HYPHEN: "-", "\u00a0": " ", "\t": " "} | dict.fromkeys(map(chr, range(9)), "\ufffd"))
_NOTE_MARK = re.compile(r"\[?(?:\d{1,3}(?:, ?\d{1,3})*|[*†‡]{1,3})[\]/]?")
_WORDS = re.compile(r"[A-Za-z]{2,} [A-Za-z]{2,} [A-Za-z]{2,}")


def document(data: bytes) -> Any:
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise UnreadableError("it is password-protected; open it and save a copy with no password.") from error
        raise UnreadableError("the PDF is damaged or incomplete; download it again.") from error
    limits.require(len(pdf), limits.PAGES, "its number of pages")
    return pdf


def sheets(data: bytes, beat: Callable[[], None] = lambda: None) -> Iterator[Sheet]:
    """Yields each sheet in turn. `beat` is called now and then, to show that the reader has not hung."""
    with closing(document(data)) as pdf:
        places = range(len(pdf))
        for first in places[::_BATCH]:
            yield from _batch(pdf.raw, places[first : first + _BATCH], beat)


def _batch(pdf: Any, places: range, beat: Callable[[], None]) -> list[Sheet]:
    """Returns a few sheets. It goes by bare handles, since pypdfium2's objects add a tenth to the cost of a page."""
    beat()
    with ExitStack() as opened:
        pages = []
        for at in places:
            pages.append(_loaded(pdf, at))
            opened.callback(pdfium.FPDF_ClosePage, pages[-1])
        beat()
        fonts: Fonts = {}
        return [_read(at + 1, page, fonts) for at, page in zip(places, pages, strict=True)]


def _read(number: int, page: Any, fonts: Fonts) -> Sheet:
    """Returns an open page's sheet. Its text is closed at once, so that the next page's can use the same memory."""
    text, box = pdfium.FPDFText_LoadPage(page), pdfium.FS_RECTF()
    try:
        if text and pdfium.FPDF_GetPageBoundingBox(page, box):
            return _sheet(number, (box.left, box.bottom, box.right, box.top), TextPage(text, fonts), page)
        return Sheet(number, 0, 0, [], needs_ocr=True)
    finally:
        pdfium.FPDFText_ClosePage(text)


def _loaded(pdf: Any, at: int) -> Any:
    """Returns the handle of a page with its watermarks made part of it, which is null if the page is damaged."""
    page = pdfium.FPDF_LoadPage(pdf, at)
    if not (page and _flatten_watermarks(page)):
        return page
    pdfium.FPDF_ClosePage(page)
    return pdfium.FPDF_LoadPage(pdf, at)


def shown_page(pdf: Any, at: int) -> Any:
    """Returns a page with its watermark annotations made part of it."""
    page = pdf[at]
    if not _flatten_watermarks(page.raw):
        return page
    page.close()
    return pdf[at]


def _flatten_watermarks(page: Any) -> bool:
    """Makes a page's watermarks part of it, since some makers put its number there. Returns whether to reload it."""
    kinds = annotation_kinds(page)
    if pdfium.FPDF_ANNOT_WATERMARK not in kinds:
        return False
    for other in reversed([at for at, kind in enumerate(kinds) if kind not in _KEPT_ANNOTATIONS]):
        pdfium.FPDFPage_RemoveAnnot(page, other)
    pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)
    return True


def has_words(sheet: Sheet) -> bool:
    """Returns whether a sheet's text says anything, beyond a filing stamp or a number."""
    return _worded([line for line in sheet.lines if not line.suspects])


def _worded(lines: list[Line]) -> bool:
    return any(_WORDS.search(line.text) and not has_filing_stamp(line.text) for line in lines)


def _sheet(number: int, frame: Edges, text: TextPage, page: Any) -> Sheet:
    runs = text.runs()
    turn, runs, aside = _upright(runs) if text.has_turned_runs else (0, runs, "")
    drawings = Drawings(page, text.owners)
    x, y, right, bottom = turned(frame, turn)
    width, height = right - x, bottom - y
    pictures = drawings.pictured_area() / (width * height or 1)
    drawn = len(drawings.shapes) > _OUTLINED
    layered = (pictures > 0 or drawn) and text.invisible
    sparse = len(text.text.strip()) < _STAMP_ONLY
    pictured = layered or pictures > (_FIGURE if sparse else _WHOLE_PAGE)
    visibility.mark(runs, text, drawings, frame, scanned=pictured)
    if pictured:
        _level(runs)
    if _UNNAMED_SPACE in text.text or min([run.size for run in runs], default=2) < 2:
        runs = [run for run in runs if not _is_blank(run)]
    lines = [_line(group, x, y) for group in _baselines(runs)]
    # A small picture under a running head is a figure. Under no text but a stamp, it is the page itself.
    pictured = pictured or (sparse and pictures > _SLIP and not _worded(lines))
    garbled = _mark_garbled(lines, least=len(text.text) / 2 if pictured else _SHIFTED)
    needs_ocr = (sparse and not layered and (pictured or drawn)) or garbled
    ruled = [] if turn else [(start - frame[0], frame[3] - level) for start, level in drawings.rules()]
    return Sheet(number, width, height, lines, [aside] if aside else [], pictured, needs_ocr=needs_ocr, rules=ruled)


def _upright(runs: list[Run]) -> tuple[int, list[Run], str]:
    """Returns the way in which most of a page's text is turned, the runs that lie so, and the text of the rest."""
    turn = max((0, 1, 2, 3), key=lambda turn: sum(len(run.text) for run in runs if run.turn == turn))
    aside = "".join((" " if run.spaced else "") + run.text for run in runs if run.turn != turn)
    return turn, [run for run in runs if run.turn == turn], aside.translate(_PLAIN).strip()


def _is_blank(run: Run) -> bool:
    """Returns whether a run is a maker's leftover: unnamed spaces, or a bookmark's name (`12F`) in a speck of type."""
    if run.text[0] == _UNNAMED_SPACE:
        return not run.text.strip(_UNNAMED_SPACE + " ")
    return run.size < 2 and visibility.is_speck(run) and not re.search(r"[^\W\d]{2}", run.text)


def _level(runs: list[Run]) -> None:
    """Undoes the tilt of a scan's text layer, whose words climb or sink along each line."""
    steps = [
        (after.baseline - run.baseline) / (after.start - run.start)
        for run, after in pairwise(runs)
        if after.start - run.start > 0 and after.start - run.end < run.size > 2 * abs(after.baseline - run.baseline)
    ]
    slope = median(steps) if len(steps) > len(runs) / 2 else 0
    if abs(slope) > _LEVEL:
        across, down = median(run.start for run in runs), median(run.baseline for run in runs)
        for run in runs:
            shift, drop = slope * (run.baseline - down), slope * (run.start - across)
            run.start, run.end, run.baseline = run.start + shift, run.end + shift, run.baseline - drop


def _mark_garbled(lines: list[Line], least: float) -> bool:
    """Marks the lines that are in a private encoding, if they come to `least` characters. Returns whether they do."""
    garbled = [line for line in lines if is_garbled(line.text)]
    if not garbled or sum(len(line.text) for line in garbled) < least:
        return False
    for line in garbled:
        line.suspects = (Suspect(line.span, _GARBLED),)
    return True


def _baselines(runs: list[Run]) -> Iterator[list[Run]]:
    if not runs:
        return
    main = last = runs[0]
    group = [last]
    for run in runs[1:]:
        size, largest, gap = run.size, main.size, run.start - last.end
        em = largest if largest > size else size
        if not (
            run.start >= last.start - 0.3 * em
            and gap <= _GUTTER * em
            and (run.baseline == main.baseline or abs(run.baseline - main.baseline) < 0.62 * em)
            and (size == largest or (em < 2.4 * size and em < 2.4 * largest))
        ) or (gap > 0.5 * em and len(group) == 1 and _is_margin_number(last)):
            yield group
            group, main = [], run
        elif size > largest:
            main = run
        group.append(run)
        last = run
    yield group


def _is_margin_number(run: Run) -> bool:
    return run.text[0].isdigit() and " " not in run.text


def _main(runs: list[Run]) -> Run:
    """Returns a run in the largest type that is more than a letter or two, lest small capitals look like a note."""
    first = runs[0]
    for run in runs:
        if run.size != first.size:
            break
    else:
        return first if len(first.text) > 3 else max(runs, key=lambda run: len(run.text))
    weights: dict[int, int] = {}
    longest: dict[int, Run] = {}
    for run in runs:
        step = round(run.size * 4)
        weights[step] = weights.get(step, 0) + len(run.text)
        if len(run.text) > len(longest.setdefault(step, run).text):
            longest[step] = run
    most = max(weights.values())
    return longest[max([step for step, weight in weights.items() if weight * 7 >= most])]


def _line(runs: list[Run], x: float, y: float) -> Line:
    """Returns the runs on one baseline as a line, placed from a sheet's corner."""
    main = _main(runs)
    size, high = main.size, main.baseline - 0.17 * main.size
    text, end = "", runs[0].start
    italics: list[Span] = []
    raised: list[Span] = []
    suspects: dict[str, list[Span]] = {}
    for run in runs:
        if run.start - end > size * (0.04 if run.spaced else 0.3):
            text += " "
        if run.italic:
            _extend(italics, len(text), len(text) + len(run.text), 1)
        if run.baseline < high and run.size < 1.02 * size:
            _extend(raised, len(text), len(text) + len(run.text), 0)
        if run.suspects:
            for each in run.suspects:
                _extend(suspects.setdefault(each.reason, []), len(text) + each.span.start, len(text) + each.span.end, 1)
        text += run.text
        end = run.end
    text = text.replace(LINE_END_HYPHEN, "-")
    if not text.isprintable():
        text = text.translate(_PLAIN)
    marks = tuple(span for span in raised if _NOTE_MARK.fullmatch(text, *span)) if raised else ()
    bottom = main.baseline - y + 0.2 * size
    return Line(
        text,
        runs[0].start - x,
        bottom - size,
        end - x,
        bottom,
        size,
        tuple(italics),
        marks,
        (),
        _in_order(suspects) if suspects else (),
    )


def _in_order(spans: dict[str, list[Span]]) -> tuple[Suspect, ...]:
    found = sorted((span, reason) for reason in spans for span in spans[reason])
    return tuple(Suspect(span, reason) for span, reason in found)


def _extend(spans: list[Span], start: int, end: int, gap: int) -> None:
    """Adds a span, or lengthens the last if it ends within `gap` characters of this one."""
    spans.append(Span(spans.pop().start if spans and start - spans[-1].end <= gap else start, end))
