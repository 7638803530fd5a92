"""Finds the footnotes in a page of plain text, which has no raised or small type to show them."""

import re
from collections.abc import Sequence

from engine.model.values import Span
from parsers.formats.pdf.sheet import Line

_SEPARATOR = re.compile(r"—{5,8}")
"""The rule above the Supreme Court's notes."""
_OPENING = re.compile(r"(\d{1,3})(?:$| ?(?=[A-Z“\"(\[§])| (?=\d+ [A-Z]))")
_BEFORE_A_MARK = (
    r"(?:(?<=[a-z)\]][.,;:)?])|(?<=[a-z”’\"])|(?<=[a-z]{4}[.,;] )|(?<=[”\")] )|(?<=[”\")]\. )|(?<=\d{4}\.))"
)
_SKIPPED = 3
"""Notes that may have been missed before the next that is found."""
_SMALL = 0.8


def mark(lines: Sequence[Line], last: int) -> int:
    """Sets a page's notes in small type and raises their marks, as print does. Returns the last note's number.

    `last` is the number of the note before. A note counts only if it is under a rule, or its mark stands above it.
    """
    start = next((at for at, line in enumerate(lines[:-1]) if _SEPARATOR.fullmatch(line.text)), len(lines))
    for at, line in enumerate(lines[:-1]):
        found = _OPENING.match(line.text)
        if not found or not at or lines[at - 1].bottom == line.bottom:
            continue
        number = int(found[1])
        if not (0 < number - last <= _SKIPPED or (number == 1 and start >= at - 1)):
            continue
        if _raise_mark(lines[: min(start, at)], found[1]) or (start < at and number in (1, last + 1)):
            start, last = min(start, at), number
            line.raised = (Span(0, found.end(1)),)
    for line in lines[start:]:
        line.size *= _SMALL
    return last


def _raise_mark(body: Sequence[Line], number: str) -> bool:
    """Raises the first figure that can be this note's mark, and returns whether there was one."""
    pattern = re.compile(rf"{_BEFORE_A_MARK}{number}(?=\s|$)")
    for above, line in zip([None, *body], body, strict=False):
        parted = above is not None and above.bottom == line.bottom and line.text == number
        if span := line.span if parted else (found := pattern.search(line.text)) and Span(*found.span()):
            line.raised = tuple(sorted([*line.raised, span]))
            return True
    return False
