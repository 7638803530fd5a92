"""Line numbers in the margin: pleading paper, transcripts, and condensed sheets that hold several pages."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from parsers.pdf.sheet import Line

_NUMBERED = re.compile(r"[·\s]*(\d{1,2})(?:[·\s]+|$)")
_FEWEST = 10
_CLOCK = r"\d\d:\d\d(?::\d\d ?(?:[AP]M)?|[AP]M)"
_TIME = re.compile(rf"^{_CLOCK}\s*|\s+{_CLOCK}$")
"""A video deposition's time beside each line."""


@dataclass(frozen=True, slots=True)
class Ruler:
    """A column of evenly spaced line numbers."""

    left: float
    zero: float
    """The height at which line 0 would stand."""
    pitch: float
    last: int

    def holds(self, line: Line) -> bool:
        return 0.55 < (line.bottom - self.zero) / self.pitch < self.last + 0.45

    def numbers(self, line: Line) -> tuple[int, ...]:
        """Single-spaced text falls between the numbers, and may be cited by either."""
        at = min(max((line.bottom - self.zero) / self.pitch, 1), self.last)
        return (round(at),) if abs(at - round(at)) < 0.34 else (int(at), int(at) + 1)


@dataclass(slots=True)
class Panel:
    lines: list[Line] = field(default_factory=list)
    ruler: Ruler | None = None
    aside: list[str] = field(default_factory=list)


def panels(lines: list[Line]) -> list[Panel]:
    """The pages on a sheet, in order, without their line numbers."""
    found = _rulers(lines)
    if not found:
        return [Panel(lines)]
    numbers = {id(line) for _, members in found for line in members}
    pages = [Panel(ruler=ruler, aside=[f"1–{ruler.last}"]) for ruler, _ in found]
    for line in lines:
        kept = line
        if id(line) in numbers and (number := _NUMBERED.match(line.text)):
            kept = line.cut(number.end())
        page = min(pages, key=lambda page: _distance(page, kept))
        if page.ruler and page.ruler.holds(kept) and (time := _TIME.search(kept.text)):
            kept = kept.cut(0, time.start()) if time.start() else kept.cut(time.end())
            page.aside.append(time[0].strip())
        if "·" in kept.text:  # reporters' software pads with these
            kept.text = kept.text.replace("·", " ")
        if kept.text.strip():
            page.lines.append(kept)
    return pages if len(pages) == 1 else sorted(pages, key=_printed_number)


def _printed_number(page: Panel) -> int:
    """Condensed pages run down the sheet or across it, and only their numbers say which."""
    outside = (line for line in page.lines if page.ruler and not page.ruler.holds(line))
    return next((int(n[1]) for line in outside if (n := re.fullmatch(r"(?:Page )?(\d{1,5})", line.text))), 0)


def _distance(page: Panel, line: Line) -> float:
    ruler = page.ruler
    assert ruler
    across = line.left - ruler.left + 12
    down = max(ruler.zero - 0.4 * ruler.pitch - line.bottom, line.bottom - ruler.zero - ruler.last * ruler.pitch, 0)
    return (across if across >= 0 else 2000 - across) + down


def _rulers(lines: list[Line]) -> list[tuple[Ruler, list[Line]]]:
    numbered = [(line, int(number[1])) for line in lines if (number := _NUMBERED.match(line.text))]
    if len(numbered) < _FEWEST:
        return []
    columns: list[list[tuple[Line, int]]] = []
    for entry in sorted(numbered, key=lambda entry: entry[0].left):
        if not columns or entry[0].left - columns[-1][0][0].left > 1.1 * entry[0].size:
            columns.append([])
        columns[-1].append(entry)
    found: list[tuple[Ruler, list[Line]]] = []
    for column in columns:
        runs: list[list[tuple[Line, int]]] = []
        for line, value in sorted(column, key=lambda entry: entry[0].bottom):
            if not runs or (value <= 2 and value < runs[-1][-1][1] and len(runs[-1]) > 2):
                runs.append([])
            runs[-1].append((line, value))
        found += filter(None, map(_fitted, runs))
    return found


def _fitted(run: list[tuple[Line, int]]) -> tuple[Ruler, list[Line]] | None:
    """OCR drops and misreads some numbers, so the ruler is fitted to those that agree."""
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
    pitch = (final.bottom - first.bottom) / (high - low)
    ruler = Ruler(min(line.left for line, _ in agreeing), first.bottom - low * pitch, pitch, high)
    return ruler, [line for line, _ in run]
