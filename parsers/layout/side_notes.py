"""Sets aside the notes in a page's outer margin, such as those of the Statutes at Large."""

from statistics import median

from parsers.document import Page
from parsers.layout.line_numbers import PrintedPage

_FULL_LINE = 45
"""Characters that a line must exceed to show the width of the text."""
_FEWEST = 5
"""Full lines that show where the margins are."""
_SMALLER = 0.9
"""A side note's type, as a share of the text's. A hanging label or a speaker's initial is as large as the text."""
_NARROW = 0.3
"""A side note's width, as a share of the text's."""


def set_aside(printed: PrintedPage, page: Page) -> None:
    """Moves to `page.aside` the small words that stand beside the text."""
    full = [line for line in printed.lines if len(line.text) > _FULL_LINE]
    if len(full) < _FEWEST:
        return
    left, right = min([line.left for line in full]), max([line.right for line in full])
    outside = [line for line in printed.lines if line.right < left - 2 or line.left > right + 2]
    if not outside:
        return
    size = median(line.size for line in full)
    small = [
        line for line in outside if line.size < _SMALLER * size and line.right - line.left < _NARROW * (right - left)
    ]
    # Figures alone are the hanging numbers of footnotes.
    if any(sum(map(str.isalpha, line.text)) >= 3 for line in small):
        taken = set(map(id, small))
        page.aside += (line.text for line in small)
        printed.lines = [line for line in printed.lines if id(line) not in taken]
