"""Reads the line numbers in the margin of pleading paper, transcripts and condensed sheets."""

import re
from bisect import bisect_left
from itertools import pairwise
from statistics import median

from msgspec import Struct

from parsers.formats.pdf.sheet import Line

_NUMBERED = re.compile(r"[·\s]*(\d{1,2})(?:[·\s]+|$)")
_FEWEST = 10
_CLOCK = r"\d\d:\d\d(?::\d\d ?(?:[AP]M)?|[AP]M)"
_TIME = re.compile(rf"^{_CLOCK}\s*|\s+{_CLOCK}$")
"""A video deposition's time beside each line."""
_MINUTES = re.compile(r"^\d\d:\d\d(?:\s+|$)|\s+\d\d:\d\d$")
"""A time with no seconds. A witness may say one too, so it is set aside only where many lines have it."""
_TIMED = 5
"""Lines on a sheet that show its times to be the margin's."""


class LineNumbers(Struct, frozen=True):
    """Describes a column of line numbers."""

    left: float
    heights: tuple[float, ...]
    """Of line 1 and each one after it."""
    pitch: float

    def holds(self, line: Line) -> bool:
        """Returns whether a line stands beside the numbers."""
        return self.heights[0] - 0.45 * self.pitch < line.bottom < self.heights[-1] + 0.45 * self.pitch

    def numbers(self, line: Line) -> tuple[int, ...]:
        """Returns a line's number. Single-spaced text falls between two, and may be cited by either."""
        below = min(max(1, bisect_left(self.heights, line.bottom)), len(self.heights) - 1)
        share = (line.bottom - self.heights[below - 1]) / (self.heights[below] - self.heights[below - 1])
        return (below,) if share < 0.34 else (below + 1,) if share > 0.66 else (below, below + 1)


class PrintedPage(Struct):
    """Holds one page's lines while its furniture is being set aside."""

    lines: list[Line] = []
    numbering: LineNumbers | None = None
    aside: list[str] = []


def printed_pages(lines: list[Line], *, expected: bool) -> list[PrintedPage]:
    """Returns the pages on a sheet, in order, without their line numbers.

    `expected` says that the sheet before had numbers, so that the few on a short last page are enough.
    """
    found = _numberings(lines, 2 if expected else _FEWEST)
    if not found:
        return [PrintedPage(lines)]
    numbers = {id(line) for _, members in found for line in members}
    strays = (line for line in lines if len(line.text) <= 2 and line.text.isdigit())
    numbers |= {
        id(line) for line in strays if any(abs(line.left - numbering.left) < line.size for numbering, _ in found)
    }
    pages = [PrintedPage(numbering=numbering, aside=[f"1–{len(numbering.heights)}"]) for numbering, _ in found]
    timed = sum(bool(_MINUTES.search(line.text)) for line in lines if ":" in line.text) >= _TIMED
    for line in lines:
        kept = line
        if id(line) in numbers and (number := _NUMBERED.match(line.text)):
            kept = line.cut(number.end())
        page = min(pages, key=lambda page: _distance(page, kept)) if pages[1:] else pages[0]
        time = _TIME.search(kept.text) or (timed and _MINUTES.search(kept.text)) if ":" in kept.text else None
        if time and page.numbering and page.numbering.holds(kept):
            kept = kept.cut(0, time.start()) if time.start() else kept.cut(time.end())
            page.aside.append(time[0].strip())
        if "·" in kept.text:  # reporters' software pads with these
            kept.text = kept.text.replace("·", " ")
        if kept.text.strip():
            page.lines.append(kept)
    return pages if len(pages) == 1 else sorted(pages, key=_printed_number)


def _printed_number(page: PrintedPage) -> int:
    """Returns a condensed page's number, which alone says whether the pages run down the sheet or across it."""
    outside = (line for line in page.lines if page.numbering and not page.numbering.holds(line))
    return next((int(n[1]) for line in outside if (n := re.fullmatch(r"(?:Page )?(\d{1,5})", line.text))), 0)


def _distance(page: PrintedPage, line: Line) -> float:
    """Returns how far a line stands from a page's numbers. No line belongs to numbers on its right."""
    numbering = page.numbering
    assert numbering
    across = line.left - numbering.left + 12
    down = max(numbering.heights[0] - 1.4 * numbering.pitch - line.bottom, line.bottom - numbering.heights[-1], 0)
    return (across if across >= 0 else 2000 - across) + down


def _numberings(lines: list[Line], fewest: int) -> list[tuple[LineNumbers, list[Line]]]:
    """Returns each column of line numbers on a sheet, with the lines that show them."""
    unlettered = [line for line in lines if not line.text[:1].isalpha()]
    numbered = [(line, int(number[1])) for line in unlettered if (number := _NUMBERED.match(line.text))]
    if len(numbered) < fewest:
        return []
    columns: list[list[tuple[Line, int]]] = []
    for entry in sorted(numbered, key=lambda entry: entry[0].left):
        if not columns or entry[0].left - columns[-1][0][0].left > 1.1 * entry[0].size:
            columns.append([])
        columns[-1].append(entry)
    found: list[tuple[LineNumbers, list[Line]]] = []
    for column in columns:
        runs: list[list[tuple[Line, int]]] = []
        for line, value in sorted(column, key=lambda entry: entry[0].bottom):
            if not runs or (value <= 2 and value < runs[-1][-1][1] and len(runs[-1]) > 2):
                runs.append([])
            runs[-1].append((line, value))
        found += filter(None, (_counted(run, fewest, lines) or _fitted(run) for run in runs))
    return found


def _fitted(run: list[tuple[Line, int]]) -> tuple[LineNumbers, list[Line]] | None:
    """Returns the numbering that fits the numbers which agree, since OCR drops and misreads some."""
    steps = [(b.bottom - a.bottom) / (n - m) for (a, m), (b, n) in pairwise(run) if n > m]
    if len(steps) < _FEWEST - 1 or (pitch := median(steps)) < 3:
        return None
    zero = median(line.bottom - number * pitch for line, number in run)
    agreeing = [(line, n) for line, n in run if abs(line.bottom - zero - n * pitch) < 0.4 * pitch]
    if len(agreeing) < max(_FEWEST, 0.8 * len(run)) or len(agreeing) < 0.6 * agreeing[-1][1]:
        return None
    if sum(bool(line.raised) for line, _ in agreeing) > len(agreeing) / 2:
        return None  # a page of one-line notes
    (first, low), (final, high) = agreeing[0], agreeing[-1]
    if high <= low:
        return None
    pitch = (final.bottom - first.bottom) / (high - low)
    heights = tuple(first.bottom + (number - low) * pitch for number in range(1, high + 1))
    return LineNumbers(min(line.left for line, _ in agreeing), heights, pitch), [line for line, _ in run]


def _counted(run: list[tuple[Line, int]], fewest: int, lines: list[Line]) -> tuple[LineNumbers, list[Line]] | None:
    """Returns a word processor's numbering, which is unevenly spaced, but whole and clear of the text."""
    members = [line for line, _ in run if line.text.isdigit()]
    if len(members) < fewest or [line.text for line in members] != [str(n + 1) for n in range(len(members))]:
        return None
    steps = [below.bottom - above.bottom for above, below in pairwise(members)]
    beside = [line for line in lines if members[0].top < line.bottom < members[-1].bottom + 2 and len(line.text) > 2]
    if min(steps) < 3 or len(beside) > 1.5 * len(members) + 4 or any(line.left < members[-1].right for line in beside):
        return None
    return LineNumbers(members[-1].left, tuple(line.bottom for line in members), median(steps)), members
