"""Turns a PDF's sheets into rows in reading order, with furniture set aside and notes marked."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from statistics import median

from msgspec import Struct

from parsers.document import Page, Row, finished
from parsers.formats.pdf.sheet import Line, Sheet
from parsers.layout import columns, furniture, line_numbers, page_numbers, side_notes
from parsers.layout.footnotes import FootnoteFinder, is_separator
from parsers.layout.scanned_notes import can_be_measured

_WEST_ELLIPSIS = re.compile(r"(?<![A-Z])T{3,4}(?![A-Za-z])")
_NEIGHBOURS = 8
"""Pages on either side from which the size of the text is judged: a file may bind unlike documents together."""


class Laid(Struct, frozen=True):
    """Holds a row with the line that it was printed as."""

    row: Row
    line: Line
    column: tuple[float, float]
    """Its column's left and right margins."""


def lay_out(
    sheets: Sequence[Sheet], beat: Callable[[], None] = lambda: None, known: re.Pattern[str] | None = None
) -> list[Laid]:
    """Returns the sheets' rows in reading order. `known` finds the lines that are surely heads or footers."""
    owners: list[tuple[Sheet, line_numbers.PrintedPage]] = []
    for sheet in sheets:
        expected = bool(owners and owners[-1][1].numbering)
        owners += ((sheet, printed) for printed in line_numbers.printed_pages(sheet.lines, expected=expected))
    printed_pages = [printed for _, printed in owners]
    pages = [Page(s.number, aside=s.slanted + printed.aside, scanned=s.pictured or s.ocr) for s, printed in owners]
    furniture.set_aside(printed_pages, pages, known)
    for printed, page in zip(printed_pages, pages, strict=True):
        side_notes.set_aside(printed, page)
    page_numbers.number(pages, lambda at: " ".join(line.text for line in printed_pages[at].lines))
    gutters = [() if printed.numbering else columns.gutters(printed.lines) for printed in printed_pages]
    flows = [
        columns.columns(printed.lines, () if printed.numbering else _gutters(gutters, at))
        for at, printed in enumerate(printed_pages)
    ]
    sizes = [_sizes(flow, scanned=page.scanned) for flow, page in zip(flows, pages, strict=True)]
    finder, laid = FootnoteFinder(), []
    for at, ((sheet, printed), page) in enumerate(zip(owners, pages, strict=True)):
        if at % 200 == 0:
            beat()
        size = _text_size(sizes[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1], rough=page.scanned)
        finder.turn_to(flows[at], size, rough=page.scanned)
        for column in flows[at]:
            notes = finder.notes(column, sheet.rules)
            margins = min([line.left for line in column] or [0]), max([line.right for line in column] or [0])
            for line, note, opens in zip(column, notes, _openings(column, margins[1]), strict=True):
                if note and is_separator(line.text):
                    page.aside.append(line.text)
                    continue
                text = (
                    _WEST_ELLIPSIS.sub(lambda dots: "." * len(dots[0]), line.text) if "TTT" in line.text else line.text
                )
                number = printed.numbering.numbers(line) if printed.numbering and printed.numbering.holds(line) else ()
                row = Row(text, page, opens, line.italics, line.raised, line.doubts, number, note)
                row.suspects = line.suspects
                laid.append(Laid(row, line, margins))
    return laid


def _gutters(gutters: Sequence[tuple[float, ...]], at: int) -> tuple[float, ...]:
    """Returns a page's gutters, or a neighbour's: a last page may have too little text to show its own."""
    return gutters[at] or next(filter(None, gutters[max(0, at - 2) : at + 3]), ())


def _sizes(flow: Sequence[Sequence[Line]], *, scanned: bool) -> Counter[float]:
    """Returns how much text there is in each size. OCR's sizes are guesses, so a scan's lines are measured afresh."""
    sizes: dict[float, int] = {}
    lines = [line for column in flow for line in column]
    measured = next((line.apparent_size for line in lines if can_be_measured(line)), None) if scanned else None
    for line in lines:
        if measured:  # a short line is taken to be like the one before it
            line.size = measured = line.apparent_size if can_be_measured(line) else measured
        sizes[line.size] = sizes.get(line.size, 0) + len(line.text)
    rounded: Counter[float] = Counter()
    for size, characters in sizes.items():
        rounded[round(size * 4) / 4] += characters
    return rounded


def _text_size(pages: Sequence[Counter[float]], *, rough: bool) -> float:
    """Returns the largest type that is used at length. Notes and a syllabus may outweigh it."""
    total: dict[float, int] = {}
    for sizes in pages:
        for size, characters in sizes.items():
            total[size] = total.get(size, 0) + characters
    seen, enough = 0, sum(total.values()) * (0.35 if rough else 0.2)
    for size in sorted(total, reverse=True):
        seen += total[size]
        if seen >= enough:
            return size
    return 12


def _openings(lines: Sequence[Line], right: float) -> Iterator[bool]:
    """Yields whether each line begins a paragraph: by its indent, the white above it, or the short line before it."""
    if not lines:
        return
    usual = median([below.bottom - above.bottom for above, below in pairwise(lines)] or [0])
    yield len(lines) == 1 or abs(lines[0].left - lines[1].left) > 0.4 * lines[0].size or not lines[0].text[0].islower()
    for above, line in pairwise(lines):
        room = right - above.right - 4 * line.size
        yield (
            line.bottom - above.bottom > 1.25 * usual
            or (line.left - above.left > 0.4 * line.size and (not line.text[0].islower() or finished(above.text)))
            or (room > 0 and room > (line.right - line.left) * (line.text + " ").index(" ") / len(line.text))
        )
