"""Reads plain text, whether a paragraph is one line or is wrapped, and whether or not it is set in pages."""

import re
from itertools import pairwise

from parsers.document import Page, Row, finished
from parsers.formats.pdf.sheet import Line, Sheet
from parsers.layout import typed_notes
from parsers.layout.pages import lay_out

_WRAPPED = 130
"""Characters that no wrapped line exceeds."""
_NUMBERED = re.compile(r"\s{0,14}(\d{1,2})(?:\s|$)")
_CELL = re.compile(r"\S+(?: {1,2}\S+)*")
_PAGE_NUMBER = re.compile(r"\s*(?:Page )?\d{1,5}\s*")
_EM = 10


def rows(text: str, furniture: re.Pattern[str] | None = None) -> list[Row]:
    """Returns a row for each line. `furniture` finds the lines that are surely heads or footers."""
    lines = text.replace("\u00a0", " ").split("\n")
    if pages := _pages(lines):
        sheets = [_typeset(number, page) for number, page in enumerate(pages, 1)]
        note = 0
        for sheet in sheets if "\f" in text else ():
            note = typed_notes.mark(sheet.lines, note)
        laid = lay_out(sheets, known=furniture)
        for each in laid:
            each.row.page.sheet = 0
        return [each.row for each in laid]
    page = Page()
    wrapped = sum(len(line) > _WRAPPED for line in lines) * 20 < sum(len(line) > 40 for line in lines)
    return [
        Row(line.strip(), page, not wrapped or line[0].isspace() or len(above.strip()) < 45 or finished(above))
        for above, line in pairwise(["", *lines])
        if line.strip()
    ]


def _pages(lines: list[str]) -> list[list[str]]:
    """Returns the lines of each page, where form feeds part them or a transcript's line numbers start again."""
    if any("\f" in line for line in lines[1:-2]) and 50 * sum(len(line) > 2 * _WRAPPED for line in lines) < len(lines):
        return [page.split("\n") for page in "\n".join(lines).split("\f")]
    numbers = [(at, int(found[1])) for at, line in enumerate(lines) if (found := _NUMBERED.match(line))]
    firsts = [at for n, (at, _) in enumerate(numbers) if [v for _, v in numbers[n : n + 12]] == [*range(1, 13)]]
    starts = []
    for first in firsts:
        above = [at for at in range(max(0, first - 4), first) if lines[at].strip()]
        starts.append(above[-1] if above and _PAGE_NUMBER.fullmatch(lines[above[-1]]) else first)
    if starts and starts[0] == firsts[0]:  # the numbers are at the foot
        starts = firsts
    return [lines[start:end] for start, end in pairwise([0, *starts[1:], len(lines)])] if starts else []


def _typeset(number: int, lines: list[str]) -> Sheet:
    """Returns a page as it would print in a typewriter's face."""
    found = []
    for at, line in enumerate(lines):
        for cell in _CELL.finditer(line.expandtabs()):
            top = 1.2 * _EM * at
            found.append(Line(cell[0], cell.start() * 0.6 * _EM, top, cell.end() * 0.6 * _EM, top + _EM, _EM))
    return Sheet(number, 612, 1.2 * _EM * len(lines), found)
