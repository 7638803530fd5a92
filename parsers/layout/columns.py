"""Puts a page's lines in reading order: across each baseline, and down each column."""

from collections.abc import Sequence
from operator import attrgetter

from parsers.formats.pdf.sheet import Line

_TAB = 3
"""Ems of white that are a tab rather than a stretched space."""
_BOTTOM, _LEFT = attrgetter("bottom"), attrgetter("left")


def bands(lines: Sequence[Line]) -> list[list[Line]]:
    """The lines that share each baseline, from the top."""
    found: list[list[Line]] = []
    main = None
    for line in sorted(lines, key=_BOTTOM):
        if main is None or line.bottom - main.bottom > 0.5 * min(max(line.size, main.size), 2 * line.size):
            found.append([line])
            main = line
        else:
            found[-1].append(line)
            main = line if len(line.text) > len(main.text) else main
    return found


def joined(band: list[Line]) -> Line:
    """One baseline's lines as one, from the left."""
    if len(band) == 1:
        return band[0]
    main = max(band, key=lambda line: len(line.text))
    whole: Line | None = None
    for line in sorted(band, key=_LEFT):
        if len(line.text) <= 3 and line.text.isdigit() and main.bottom - line.bottom > 0.17 * main.size > 0:
            line.raised = line.raised or ((line.span,) if line.size < 0.95 * main.size else ())
        if whole is None:
            whole = line
        elif line.text != whole.text[-len(line.text) :] or line.left > whole.right - line.size:  # bold by overprinting
            gap = (line.left - whole.right) / main.size
            whole = whole.joined(line, "\t" if gap > _TAB else " " if gap > 0.12 or gap < -0.5 else "")
    assert whole
    whole.top, whole.bottom, whole.size = main.top, main.bottom, main.size
    return whole


def gutter(lines: Sequence[Line]) -> float | None:
    """Where the white between two columns of running text stands, if there is any."""
    long = [line for line in lines if len(line.text) > 22]
    if len(long) < 10:
        return None
    left, right = min(map(_LEFT, long)), max(line.right for line in long)
    middle, reach = (left + right) / 2, (right - left) / 10
    seconds = sorted(line.left for line in long if abs(line.left - middle) < reach)
    if len(seconds) < 4:
        return None
    edge = seconds[len(seconds) // 5] - 2
    firsts = [line for line in long if line.right < edge]
    flush = [line for line in long if edge <= line.left < edge + 4]
    top, bottom = min(map(_BOTTOM, flush), default=0), max(map(_BOTTOM, flush), default=0)
    beside = sum(top - 9 < line.bottom < bottom + 9 for line in firsts)
    return edge if len(flush) >= 3 and beside >= 3 else None


def columns(lines: Sequence[Line], edge: float | None) -> list[list[Line]]:
    """The page's columns, each a list of whole lines. What crosses the gutter is a column of its own."""
    if edge is None:
        return [[joined(band) for band in bands(lines)]]
    zones: list[tuple[bool, list[Line]]] = []
    for band in bands(lines):
        crosses = any(line.left < edge - 4 and line.right > edge + 2 for line in band)
        if not zones or zones[-1][0] != crosses:
            zones.append((crosses, []))
        zones[-1][1].extend(band)
    found: list[list[Line]] = []
    whole: list[Line] = []
    for crosses, zone in zones:
        second = [line for line in zone if line.left >= edge - 4]
        if crosses or (not second and len(zones) > 1):
            whole += zone
        else:
            found += [whole, [line for line in zone if line.left < edge - 4], second]
            whole = []
    return [[joined(band) for band in bands(column)] for column in (*found, whole) if column]
