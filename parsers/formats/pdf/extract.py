"""Reads a PDF's text layer into sheets of lines, and says which sheets need OCR instead."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from engine.model.values import Span
from parsers import limits
from parsers.dictionary import is_gibberish
from parsers.document import FILING_STAMP
from parsers.errors import UnreadableError
from parsers.formats.pdf.runs import LINE_END_HYPHEN, Run, TextPage, rules
from parsers.formats.pdf.sheet import Line, Sheet

_GUTTER = 1.1
"""Ems of white that part two lines on one baseline."""
_STAMP_ONLY = 260
"""A picture with fewer characters than this has at most a filing stamp and a Bates number for text."""
_OUTLINED = 150
"""A sheet with no text and this many shapes has had its letters turned into drawings."""
_PLAIN = str.maketrans({LINE_END_HYPHEN: "-", "\u00a0": " ", "\t": " "} | dict.fromkeys(map(chr, range(9)), "\ufffd"))
_NOTE_MARK = re.compile(r"\[?(?:\d{1,3}(?:, ?\d{1,3})*|[*†‡]{1,3})\]?")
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
    """Each sheet in turn. `beat` is called now and then, to show that the reader has not hung."""
    with closing(document(data)) as pdf:
        for at in range(len(pdf)):
            if at % 8 == 0:
                beat()
            try:
                with closing(pdf[at]) as page, closing(page.get_textpage()) as text:
                    sheet = _sheet(at + 1, page, TextPage(text.raw))
            except pypdfium2.PdfiumError:
                sheet = Sheet(at + 1, 0, 0, [], needs_ocr=True)
            yield sheet


def _sheet(number: int, page: Any, text: TextPage) -> Sheet:
    runs = text.runs()
    turns = Counter(run.turn for run in runs)
    turn = max((0, 1, 2, 3), key=lambda turn: turns[turn] and sum(len(run.text) for run in runs if run.turn == turn))
    left, bottom, right, top = page.get_bbox()
    x, y = ((left, -top), (bottom, left), (-right, bottom), (-top, -right))[turn]
    width, height = (top - bottom, right - left) if turn % 2 else (right - left, top - bottom)
    lines = [_line(group, x, y) for group in _baselines([run for run in runs if run.turn == turn])]
    aside = "".join((" " if run.spaced else "") + run.text for run in runs if run.turn != turn).translate(_PLAIN)
    sparse = len(text.text.strip()) < _STAMP_ONLY
    # A small picture under a running head is a figure. Under no text but a stamp, it is the page itself.
    headed = not sparse or any(_WORDS.search(line.text) and not FILING_STAMP.search(line.text) for line in lines)
    pictured = text.invisible or _covered(page, width * height * (0.55 if headed else 0.15), thorough=sparse)
    drawn = sparse and pdfium.FPDFPage_CountObjects(page.raw) > _OUTLINED + len(runs)
    needs_ocr = (sparse and not text.invisible and (pictured or drawn)) or is_gibberish(text.text)
    ruled = [] if turn else [(start - left, top - level) for start, level in rules(page.raw)]
    slanted = [aside.strip()] if aside else []
    return Sheet(number, width, height, lines, slanted, pictured, needs_ocr=needs_ocr, rules=ruled)


def _covered(page: Any, area: float, *, thorough: bool) -> bool:
    """Whether pictures take up this much of the page. Under a full text layer, a scan is the first or last object."""
    if thorough:
        objects = list(page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE]))
        return any(picture.level for picture in objects) or sum(_area(o.raw) for o in objects) > area
    ends = (pdfium.FPDFPage_GetObject(page.raw, at) for at in (0, pdfium.FPDFPage_CountObjects(page.raw) - 1))
    return any(pdfium.FPDFPageObj_GetType(end) == pdfium.FPDF_PAGEOBJ_IMAGE and _area(end) > area * 1.4 for end in ends)


def _area(handle: Any) -> float:
    box = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(handle, box)
    return float(abs(box.a * box.d - box.b * box.c))


def _baselines(runs: list[Run]) -> Iterator[list[Run]]:
    if not runs:
        return
    main = last = runs[0]
    group = [last]
    for run in runs[1:]:
        em = main.size if main.size > run.size else run.size
        gap = run.start - last.end
        level = run.baseline == main.baseline or abs(run.baseline - main.baseline) < 0.62 * em
        margin_number = gap > 0.5 * em and len(group) == 1 and last.text[0].isdigit() and " " not in last.text
        beside = gap <= _GUTTER * em and run.start >= last.start - 0.3 * em and not margin_number
        if not (level and beside and em < 2.4 * run.size and em < 2.4 * main.size):
            yield group
            group, main = [], run
        elif run.size > main.size:
            main = run
        group.append(run)
        last = run
    yield group


def _main(runs: list[Run]) -> Run:
    """A run in the largest type that is more than a letter or two, so that small capitals do not look like a note."""
    if len({run.size for run in runs}) == 1:
        return runs[0] if len(runs[0].text) > 3 else max(runs, key=lambda run: len(run.text))
    weights: Counter[int] = Counter()
    for run in runs:
        weights[round(run.size * 4)] += len(run.text)
    step = max(step for step, weight in weights.items() if weight * 7 >= max(weights.values()))
    return max((run for run in runs if round(run.size * 4) == step), key=lambda run: len(run.text))


def _line(runs: list[Run], x: float, y: float) -> Line:
    main = _main(runs)
    size, high = main.size, main.baseline - 0.17 * main.size
    text, end = "", runs[0].start
    italics: list[Span] = []
    raised: list[Span] = []
    for run in runs:
        if run.start - end > size * (0.04 if run.spaced else 0.3):
            text += " "
        if run.italic:
            _extend(italics, Span(len(text), len(text) + len(run.text)), gap=1)
        if run.baseline < high and run.size < 1.02 * size:
            _extend(raised, Span(len(text), len(text) + len(run.text)), gap=0)
        text += run.text
        end = run.end
    text = text if text.isprintable() else text.translate(_PLAIN)
    marks = tuple(span for span in raised if _NOTE_MARK.fullmatch(text, *span)) if raised else ()
    bottom = main.baseline - y + 0.2 * size
    return Line(text, runs[0].start - x, bottom - size, end - x, bottom, size, tuple(italics), marks)


def _extend(spans: list[Span], span: Span, gap: int) -> None:
    if spans and span.start - spans[-1].end <= gap:
        span = Span(spans.pop().start, span.end)
    spans.append(span)
