"""Finds the footnotes in a page of plain text, which has no raised or small type to show them."""

import re
from collections.abc import Sequence
from itertools import product

from engine.model.values import Span
from parsers.formats.pdf.sheet import Line

_SEPARATOR = re.compile(r"—{5,8}")
"""The rule above the Supreme Court's notes."""
_OPENING = re.compile(r"(\d{1,3})(?:$| ?(?=[A-Z“\"(\[§])| (?=\d+ [A-Z]))")
_BEFORE_A_MARK = (
    r"(?:(?<=[a-z)\]][.,;:)?])|(?<=[a-z”’\"])|(?<=[a-z]{4}[.,;] )|(?<=[”\")] )|(?<=[”\")]\. )|(?<=\d{4}\.))"
)
_AFTER_ANY_STOP = r"(?<=[^\d][.,;:?”’\")\]])"
_SKIPPED = 3
"""Notes that may have been missed before the next that is found."""
_A_WORD_OR_TWO = 20
"""Characters that a heading under a part's number may have, and a note's first line exceeds."""
_SMALL = 0.8
"""The size given to notes, as a share of the text's."""


def mark(lines: Sequence[Line], last: int) -> int:
    """Sets a page's notes in small type and raises their marks, as print does. Returns the last note's number.

    `last` is the number of the note before. A note counts only if it is set off, or its mark stands above it.
    """
    start = next((at for at, line in enumerate(lines[:-1]) if _SEPARATOR.fullmatch(line.text)), len(lines))
    for at, line in enumerate(lines[:-1]):
        found = _OPENING.match(line.text)
        if not found or not at or lines[at - 1].bottom == line.bottom:
            continue
        number = int(found[1])
        if not (0 < number - last <= _SKIPPED or (number == 1 and start >= at - 1)):
            continue
        body = lines[: min(start, at)]
        if (start < at or _set_off(lines, at)) and number in (1, last + 1):
            _raise_mark(body, found[1], _BEFORE_A_MARK, _AFTER_ANY_STOP)
        elif not _raise_mark(body, found[1], _BEFORE_A_MARK):
            continue
        start, last = min(start, at), number
        line.raised = (Span(0, found.end(1)),)
    for line in lines[start:]:
        line.size *= _SMALL
    return last


def _set_off(lines: Sequence[Line], at: int) -> bool:
    """Returns whether a number has a line to itself at the margin, with white above it and text directly below."""
    above, line, below = lines[at - 1 : at + 2]
    spaced = line.bottom - above.bottom > 1.5 * (below.bottom - line.bottom) > 0
    return (
        spaced
        and line.text.isdecimal()
        and line.left <= min(above.left, below.left)
        and len(below.text) > _A_WORD_OR_TWO
    )


def _raise_mark(body: Sequence[Line], number: str, *leads: str) -> bool:
    """Raises the first figure that can be a note's mark after one of `leads`, and returns whether there was one."""
    patterns = (re.compile(rf"{lead}{number}(?=\s|$)") for lead in leads)
    for pattern, (above, line) in product(patterns, zip([None, *body], body, strict=False)):
        parted = above is not None and above.bottom == line.bottom and line.text == number
        if span := line.span if parted else (found := pattern.search(line.text)) and Span(*found.span()):
            line.raised = tuple(sorted([*line.raised, span]))
            return True
    return False
