"""Finds where a scanned column's notes begin. OCR garbles their numbers, so the type's size and spacing must tell."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median

from parsers.formats.pdf.sheet import Line

_SMALLER = 0.91
_WHITE = 1.45
"""Spacing, as a multiple of the usual, that is left above notes."""


def can_be_measured(line: Line) -> bool:
    """Returns whether a scanned line has enough small letters for its width to show the size of its type."""
    long = len(line.text) >= 28 and line.right > line.left
    return long and 2 * sum(map(str.islower, line.text)) > len(line.text) and "\t" not in line.text


def start(lines: Sequence[Line], size: float, numbered: Callable[[Line], bool]) -> int | None:
    """Returns the index of the notes' first line: past the end if there are none, and None if there is little text."""
    sizes = {at: line.size for at, line in enumerate(lines) if can_be_measured(line)}
    steps = [0, *(below.bottom - above.bottom for above, below in pairwise(lines))]
    large = [at for at in sizes if sizes[at] >= _SMALLER * size]
    # One stretched line among the notes is not the text's last; two together may be.
    pairs = [b for a, b in pairwise(large) if not any(a < at < b for at in sizes)]
    if not pairs:
        return None
    usual, last = median(steps[at] for at in pairs), pairs[-1]
    for at in range(pairs[0] + 1, len(lines)):
        if steps[at] > _WHITE * usual and _turns_small(sizes, at, size):
            return at
    first = next((at for at in sizes if at > last), None)
    if first is None:
        begun = (at for at in range(last + 1, len(lines)) if numbered(lines[at]) and steps[at] > 1.2 * usual)
        return next(begun, len(lines))
    widest = max(range(first, last, -1), key=lambda at: round(steps[at] / size, 1))
    # Narrow letters alone prove nothing: notes also stand apart, lie closer together, or begin with a number.
    closer = widest + 1 < len(lines) and steps[widest + 1] < 0.93 * usual
    return widest if closer or numbered(lines[widest]) or steps[widest] > 1.15 * usual else len(lines)


def _turns_small(sizes: dict[int, float], at: int, size: float) -> bool:
    """Returns whether the type is smaller from one line on than it is above."""
    above = [sizes[each] for each in sizes if each < at][-3:]
    below = [sizes[each] for each in sizes if each >= at]
    if len(below) < 2 or median(above) < _SMALLER * size:
        return False
    return max(median(below[:3]), median(below), median(below[-3:])) < _SMALLER * median(above)
