"""Measures a PDF brief's lines against the margins that the brief keeps."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from parsers.layout.pages import Laid

INDENT = 0.8
"""Ems by which one line must start to the right of another to count as indented."""
_NEARBY = 8
"""Sheets on either side that show a page's margins. A brief may be bound with papers of another shape."""
_DEEPEST = 110
"""Points by which a page of nothing but quotation may stand inside the margins. Further off is another column."""


@dataclass(frozen=True, slots=True)
class SetLine:
    """Holds a line with the margins that it was set between."""

    laid: Laid
    margin: float
    limit: float
    step: float | None
    """How far it stands below the line before it. None at the top of a page, a column or a note."""

    @property
    def text(self) -> str:
        """Returns the line's words."""
        return self.laid.line.text

    @property
    def size(self) -> float:
        """Returns the size of its type."""
        return self.laid.line.size

    @property
    def indent(self) -> float:
        """Returns the ems between the left margin and the line."""
        return (self.laid.line.left - self.margin) / self.size

    @property
    def inset(self) -> float:
        """Returns the ems between the line and the right margin."""
        return (self.limit - self.laid.line.right) / self.size

    @property
    def first_word(self) -> float:
        """Returns the width of its first word in ems."""
        line = self.laid.line
        return (line.right - line.left) * (line.text + " ").index(" ") / len(line.text) / self.size


def measured(laid: Sequence[Laid]) -> list[SetLine]:
    """Returns the lines with their margins, which a page that is all quotation takes from its neighbours."""
    lefts: dict[tuple[int, tuple[float, float]], list[float]] = defaultdict(list)
    for each in laid:
        lefts[each.row.page.sheet, each.column].append(each.line.left)
    # A line that has been taken out may have stood in the margin.
    own = {(sheet, column): (min(found), column[1]) for (sheet, column), found in lefts.items()}
    columns: dict[int, set[tuple[float, float]]] = defaultdict(set)
    for (sheet, _), column in own.items():
        columns[sheet].add(column)
    margins = {place: _usual(column, place[0], columns) for place, column in own.items()}
    lines = []
    for at, each in enumerate(laid):
        above = laid[at - 1]
        follows = at > 0 and above.row.page is each.row.page and each.line.bottom > above.line.bottom
        follows &= above.row.note is each.row.note  # the white over a continued note is not the note's own
        step = each.line.bottom - above.line.bottom if follows else None
        lines.append(SetLine(each, *margins[each.row.page.sheet, each.column], step))
    return lines


def _usual(own: tuple[float, float], sheet: int, columns: dict[int, set[tuple[float, float]]]) -> tuple[float, float]:
    """Returns the margins that most nearby pages share. A booklet's facing pages differ, so every other one counts."""
    near = [column for other in range(sheet - _NEARBY, sheet + _NEARBY + 1, 2) for column in columns.get(other, ())]
    alike = [column for column in near if abs(column[0] - own[0]) < _DEEPEST]
    left, count = Counter(round(column[0]) for column in alike).most_common(1)[0]
    if count < 2 or 2 * count < len(alike):
        return own
    rights = sorted(column[1] for column in alike if round(column[0]) == left)
    return left, max(own[1], rights[len(rights) // 2])
