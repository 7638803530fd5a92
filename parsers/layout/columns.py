"""Puts a page's lines in reading order: across each baseline, and down each column."""

import re
from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from parsers.formats.pdf.sheet import Line

_ROLE = re.compile(r"(?i)(?:plaintiff|defendant|petitioner|respondent)s?[,.]")
_PARTIES_WIDTH = 150
"""Points that the parties' side of a caption takes at the least."""
_TAB = 3
"""Ems of white that are a tab rather than a stretched space."""
_BOTTOM, _LEFT = attrgetter("bottom"), attrgetter("left")
_RUNNING = 22
"""Characters that a line of running text exceeds, even in a narrow column."""
_FEWEST = 3
"""Lines that must stand side by side to be columns."""


def bands(lines: Sequence[Line]) -> list[list[Line]]:
    """Returns the lines that share each baseline, from the top."""
    found: list[list[Line]] = []
    main = None
    for line in sorted(lines, key=_BOTTOM):
        if main is None or (drop := line.bottom - main.bottom) > line.size or drop > 0.5 * max(line.size, main.size):
            found.append([line])
            main = line
        else:
            found[-1].append(line)
            main = line if len(line.text) > len(main.text) else main
    return found


def joined(band: list[Line], stops: Sequence[float] = ()) -> Line:
    """Returns one baseline's lines as one, from the left. A narrow gap counts as a wide one at any of the `stops`."""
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
            wide = gap > _TAB or (gap > 0.5 and any(abs(line.left - stop) < 1.5 for stop in stops))
            whole = whole.joined(line, "\t" if wide else " " if gap > 0.12 or gap < -0.5 else "")
    assert whole
    whole.top, whole.bottom, whole.size = main.top, main.bottom, main.size
    return whole


def _caption_stops(lines: Sequence[Line]) -> list[float]:
    """Returns where the right-hand column of a caption begins, which a party's name may come very close to."""
    if not any(map(_ROLE.fullmatch, [line.text for line in lines if len(line.text) < 16])):
        return []
    margin = min(map(_LEFT, lines))
    starts = Counter(round(line.left) for line in lines if line.left > margin + _PARTIES_WIDTH)
    return [left for left, count in starts.items() if count > 2]


def gutters(lines: Sequence[Line]) -> tuple[float, ...]:
    """Returns where the white between two or three columns of running text stands, from the left."""
    long = [line for line in lines if len(line.text) > _RUNNING]
    if len(long) < 10:
        return ()
    left = min([line.left for line in long])
    width = max([line.right for line in long]) - left
    first = _gutter(long, left + width * 0.36, width / 14, width / 3)
    if first and (second := _gutter(long, left + width * 0.7, width / 14, width / 3)):
        return first, second
    middle = _gutter(long, left + width / 2, width / 10, width / 2)
    return (middle,) if middle else ()


def _gutter(long: Sequence[Line], near: float, reach: float, column: float) -> float | None:
    """Returns the left edge of a column that begins within `reach` of a place, beside another of this width."""
    seconds = [line for line in long if abs(line.left - near) < reach]
    if len(seconds) <= _FEWEST:
        return None
    lefts = Counter(round(line.left / 2) * 2 for line in seconds)
    if max(lefts[left] + lefts[left + 2] for left in lefts) < _FEWEST:
        return None
    top, bottom = min(map(_BOTTOM, seconds)) - 9, max(map(_BOTTOM, seconds)) + 9
    level = [line for line in long if top < line.bottom < bottom]

    def parted(edge: float) -> int:
        """Counts the lines that an edge puts in the second column, less those that it would cut."""
        return sum(line.left >= edge for line in seconds) - sum(_crosses(line, edge) for line in level)

    # A code indents most lines, so its column's edge is the leftmost that is clear, and not the commonest.
    edge = max((left - 3 for left in lefts), key=lambda edge: (parted(edge), edge))
    beside = sum(edge - column < line.right < edge for line in level)
    return edge if beside >= _FEWEST else None


def _crosses(line: Line, edge: float) -> bool:
    """Returns whether a line runs through a gutter."""
    return line.left < edge - 4 and line.right > edge + 2


def columns(lines: Sequence[Line], edges: Sequence[float]) -> list[list[Line]]:
    """Returns the page's columns, each a list of whole lines. What crosses a gutter is a column of its own."""
    if not edges:
        stops = _caption_stops(lines)
        return [[joined(band, stops) for band in bands(lines)]]
    edge = edges[0]
    zones: list[tuple[bool, list[Line]]] = []
    for band in bands(lines):
        crosses = any(_crosses(line, edge) for line in band)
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
            first = [line for line in zone if line.left < edge - 4]
            found += [*columns(whole, edges[1:]), *columns(first, ()), *columns(second, edges[1:])]
            whole = []
    return [column for column in (*found, *columns(whole, edges[1:])) if column]
