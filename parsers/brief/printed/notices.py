"""Takes out of a PDF brief the lines that its word processor added, and that the layout of its pages has left in."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from parsers.document import Note, finished
from parsers.layout.pages import Laid

_GOES_ON = re.compile(
    r"(?i)[(\[. …]*(?:(?:footnote|fn\.?) ?\d{0,3} ?|(?<=[(\[.…]) ?)(?:continued|cont['’]d)"
    r"(?: (?:on|from|to) [a-z ]{4,18})?[)\]. …]*"
)
_RULE = "_" * 60
_FEWEST_PAGES = 3
"""A last line that this many pages share, but for its figures, is a footer."""
_HEADING_LINES = 3
"""Within this many lines of the top of a page, "(continued)" is part of a table's heading."""
_TELLING = 12
"""Letters that a line needs for its repetition to show anything."""


def without_notices(laid: Sequence[Laid]) -> list[Laid]:
    """Returns the lines less rules, footers and notices that a note goes on. What follows a notice is that note's."""
    pages = [list(lines) for _, lines in groupby(laid, key=lambda each: each.row.page.sheet)]
    feet = Counter(_foot(lines[-1]) for lines in pages)
    kept: list[Laid] = []
    for lines in pages:
        last = lines[-1]
        footed = feet[_foot(last)] >= _FEWEST_PAGES and len(_foot(last)[1]) >= _TELLING and not finished(last.line.text)
        kept += _of_page(lines[:-1] if footed else lines, kept[-1].row.note if kept else None)
    return kept


def _foot(last: Laid) -> tuple[int, str]:
    """Returns where a page's last line stands, and its letters."""
    return round(last.line.bottom), "".join(filter(str.isalpha, last.line.text))


def _of_page(lines: Sequence[Laid], unended: Note | None) -> Iterator[Laid]:
    """Yields a page's lines. `unended` is the note with which the page before it ends."""
    resumed = None
    for at, each in enumerate(lines):
        text = each.line.text
        if _GOES_ON.fullmatch(text):
            resumed = unended if at >= _HEADING_LINES else None
        elif not (text.startswith(_RULE) and not text.strip("_")):
            astray = resumed is not None and each.row.note is None
            yield Laid(replace(each.row, note=resumed), each.line, each.column) if astray else each
