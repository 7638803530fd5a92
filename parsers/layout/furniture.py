"""Tells running heads, footers, stamps, watermarks and margin numbers from a page's text."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from msgspec import Struct

from parsers.document import FILING_STAMP, Page, finished, is_prose
from parsers.formats.pdf.sheet import Line
from parsers.layout.columns import bands, joined
from parsers.layout.line_numbers import PrintedPage
from parsers.layout.page_numbers import BATES, PAGE_NUMBER

_DEPTH = 4
"""Lines of furniture that one edge of a page may have."""
_TELLING = 4
"""Letters that a line needs for their repetition to show that it is furniture."""
_LONGEST_ANSWER = 24
"""Letters of an answer or an objection that is made so often that it may end several pages."""
_LONG_HEAD = 40
"""Letters that no three pages open or close with by chance."""
_CAPTION_BELOW = 135
"""Points from the top of a sheet below which no running head stands."""
_CERTAIN = re.compile(
    rf"""{FILING_STAMP.pattern} | (?:^|\t|^\d+\ )\[?Cite\ as\b | \bPage\ \d+\ of\ \d+$
      | OCTOBER\ TERM,\ \d{{4}} | ^Page\ ?ID\ ?\#?:?\ ?\d+$ | ^\#:\ ?\d+$""",
    re.X,
)
_PART_HEAD = re.compile(
    r"[\d\s]*(?:Syllabus|Per Curiam|Opinion of [\w ,.]{5,30}|Statement of [\w ,.]{5,30}|Appendix to [\w ,.]{5,50}"
    r"|[\w ,'’]{3,40}, (?:C\. ?)?JJ?\., (?:concurring|dissenting)[\w ,]*)(?:\s+\d+ U\. ?S\.)?[\d\s]*"
)
_NOTE = re.compile(r"\d{1,3}\.? ?(?:Id|Ibid|See)\b")
_MARGIN_NUMBER = re.compile(r"\d{1,5}[A-Z]?")
_OWN_NUMBER = re.compile(r"(?:Page )?(\d{1,5})")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_SENTENCE_END = re.compile(r"(?:^| )[a-z]+ [a-z]{2,}[.?!][”’\")]*$")
_DIGITS = re.compile(r"\d+")


class _Edge(Struct, eq=False):
    """Holds one of the outermost lines of a page."""

    line: Line
    parts: list[Line]
    gap: float
    """To the next line inward, as a multiple of the page's usual spacing."""
    at_the_top: bool
    known: re.Pattern[str] | None
    """Finds what a publisher is known to print as its head or footer."""
    numbered: bool
    """It stands beside a line number."""
    furniture: bool = False
    _key: str | None = None
    _certain: bool | None = None
    repeated: bool | None = None
    """Its neighbours show it to be furniture. None until they are asked."""

    # Most edges are never asked about, since the search stops at the first line of text.
    @property
    def key(self) -> str:
        """Returns its letters alone, in lower case."""
        if self._key is None:
            self._key = _NOT_LETTERS.sub("", self.line.text).lower()
        return self._key

    @property
    def certain(self) -> bool:
        """Returns whether its own words show it to be furniture."""
        if self._certain is None:
            text = self.line.text
            self._certain = not (text[0].islower() and is_prose(text)) and (
                _is_certain(self.line, at_the_top=self.at_the_top)
                or bool(self.known and self.known.search(text, 0, 300))
            )
        return self._certain


class _EdgedPage(Struct):
    """Holds a page with the lines at its top and at its foot."""

    printed: PrintedPage
    page: Page
    sides: list[list[_Edge]] = []


def set_aside(printed_pages: Sequence[PrintedPage], pages: Sequence[Page], known: re.Pattern[str] | None) -> None:
    """Moves the furniture out of each page's lines. `known` finds more lines that are surely heads or footers."""
    _watermarks(printed_pages, pages)
    _margin_numbers(printed_pages, pages)
    edged_pages = [
        _EdgedPage(printed, page, _edges(printed, known)) for printed, page in zip(printed_pages, pages, strict=True)
    ]
    for test in (_evident, _placed_as_others_are):
        for at, edged in enumerate(edged_pages):
            near = [(d, edged_pages[at + d]) for d in (-2, -1, 1, 2) if 0 <= at + d < len(edged_pages)]
            for side, edges in enumerate(edged.sides):
                for depth, edge in enumerate(edges):
                    if not edge.furniture and test(edge, edged, side, near):
                        edge.furniture = True
                    # Furniture runs inward from the edge, though a line between two that are may be unlike any other.
                    if not edge.furniture and (depth or edge.numbered or is_prose(edge.line.text)):
                        break
                if len(edges) > 1 and edges[1].furniture and not edges[0].furniture:
                    edges[0].furniture = not _is_sentence(edges[0].line.text)
    for edged in edged_pages:
        taken: set[int] = set()
        for edges, kept in zip(edged.sides, (edged.page.heads, edged.page.footers), strict=True):
            for edge in edges:
                if edge.furniture and id(edge.parts[0]) not in taken:
                    kept.append(edge.line.text)
                    taken.update(map(id, edge.parts))
        edged.printed.lines = [line for line in edged.printed.lines if id(line) not in taken]


def _edges(printed: PrintedPage, known: re.Pattern[str] | None) -> list[list[_Edge]]:
    """Returns the outermost lines at the top of a page, and those at its foot."""
    rows = bands(printed.lines)
    levels = [band[-1].bottom for band in rows]
    steps = [below - above for above, below in pairwise(levels)]
    usual = (median(steps) if len(steps) > 4 else 14) or 1
    sides = []
    for order, gaps in ((rows, steps), (rows[::-1], steps[::-1])):
        edges = []
        for band, gap in zip(order[:_DEPTH], [*gaps, 1e3], strict=False):
            line = joined(band)
            # On pleading paper, the footer may stand beside the last line numbers.
            numbered = bool(printed.numbering and printed.numbering.holds(line))
            if numbered and order is rows:
                break
            edges.append(_Edge(line, band, gap / usual, order is rows, known, numbered))
        sides.append(edges)
    return sides


def _is_certain(line: Line, *, at_the_top: bool) -> bool:
    """Returns whether a line is a stamp or a citation head. A caption, lower down, also gives the Court's term."""
    text = line.text
    if not ("ite as" in text or "TERM" in text or "#" in text or "age" in text or "Pg" in text or "Filed" in text):
        return False
    return bool(_CERTAIN.search(text)) and not (at_the_top and "TERM" in text and line.bottom >= _CAPTION_BELOW)


def _level(edge: _Edge, edged: _EdgedPage, side: int, other: _EdgedPage) -> list[_Edge]:
    """Returns the lines that stand at the same height on another page."""
    tolerance, bottom = 11 if edged.page.scanned else 3, edge.line.bottom
    return [each for each in other.sides[side] if abs(each.line.bottom - bottom) < tolerance]


def _evident(edge: _Edge, edged: _EdgedPage, side: int, near: list[tuple[int, _EdgedPage]]) -> bool:
    """Returns whether a line is furniture by its own words, or because its neighbours repeat it."""
    text = edge.line.text
    if edge.numbered:
        return _is_a_numbered_footer(edge, edged, near)
    if edged.printed.numbering and (
        PAGE_NUMBER.fullmatch(text) or (side and not finished(text) and not edge.line.raised)
    ):
        return not is_prose(text)  # outside the line numbers there is no text but a note
    if edge.certain:
        return True
    if side == 0 and (named := _part_head(edged, alone=not near)):
        # All above the name of the part is the head, however many lines the case's name takes, and nothing below.
        return edge.line.bottom <= named.line.bottom
    if edge.repeated is None:
        edge.repeated = _repeated(edge, edged, side, near)
    return edge.repeated


def _repeated(edge: _Edge, edged: _EdgedPage, side: int, near: list[tuple[int, _EdgedPage]]) -> bool:
    """Returns whether the neighbouring pages repeat a line, or count on from its number."""
    text = edge.line.text
    level = [(d, each) for d, other in near for each in _level(edge, edged, side, other) if each.key == edge.key]
    if PAGE_NUMBER.fullmatch(text) or BATES.fullmatch(text):
        numbers = list(map(int, _DIGITS.findall(text[:200])))
        counted = any(_DIGITS.findall(each.line.text)[-1:] == [str(n + d)] for d, each in level for n in numbers[-1:])
        # A web page's print may happen to break at one of the page numbers that stand flush left in its text.
        indented = edge.line.left > min(line.left for line in edged.printed.lines) + 40
        if not numbers and any(
            PAGE_NUMBER.fullmatch(e.line.text) for _, o in near for e in _level(edge, edged, side, o)
        ):
            return True  # a roman numeral
        return counted or len(level) > 1 or (edge.gap > 1.4 and (indented or not near or not numbers))
    if side and (edge.line.raised or _NOTE.match(text)):
        return False
    if "\t" in text and not is_prose(text) and _counts_with_its_neighbours(edge, edged, side, near):
        return True
    if len(edge.key) < _TELLING:  # a citation is nearly all figures, and they must repeat too
        level = [(d, each) for d, each in level if each.line.text == text and len(text) > 2 * _TELLING]
    headed = side == 0 and len(text) < 90 and not is_prose(text) and not text[:4].islower()
    if headed and [abs(d) for d, _ in level] == [1]:  # two drafts of a letter may open with the same words
        words = [word for word in text.split() if word[0].isalpha()]
        headed = 2 * sum(word.islower() for word in words) <= len(words)
    repeats = 1 if len(edge.key) >= _LONG_HEAD else 2
    return len(level) > repeats or (bool(level) and (headed or edge.gap > 1.3 or len(level) == len(near)))


def _is_a_numbered_footer(edge: _Edge, edged: _EdgedPage, near: list[tuple[int, _EdgedPage]]) -> bool:
    """Returns whether a line beside the last numbers is a rule, a page's number or a title, as its neighbours show.

    A witness may end one page after another with the same short answer.
    """
    text = edge.line.text[:200]
    level = [(d, each) for d, other in near for each in _level(edge, edged, 1, other) if each.key == edge.key]
    if edge.key:
        return len(edge.key) > _LONGEST_ANSWER and len(level) > 1
    numbers = [int(number) for number in _DIGITS.findall(text)]
    return any([str(n + d) for n in numbers] == _DIGITS.findall(each.line.text[:200]) for d, each in level)


def _counts_with_its_neighbours(edge: _Edge, edged: _EdgedPage, side: int, near: list[tuple[int, _EdgedPage]]) -> bool:
    """Returns whether a line has a number at one end that goes up by one from page to page, whatever else it says."""

    def ends(line: Line) -> set[int]:
        cells = line.text.split("\t")
        return {int(found[1]) for cell in (cells[0], cells[-1]) if (found := _OWN_NUMBER.fullmatch(cell))}

    own = ends(edge.line)
    level = ((d, each) for d, other in near for each in _level(edge, edged, side, other)) if own else ()
    return any(number - d in own for d, each in level for number in ends(each.line))


def _part_head(edged: _EdgedPage, *, alone: bool) -> _Edge | None:
    """Returns the line, such as "Opinion of the Court", that ends a running head."""
    top, *rest = edged.sides[0]
    if not (top.furniture or (not alone and re.search(r"^\d+\s|\s\d+$", top.line.text))):
        return None
    return next((edge for edge in rest if edge.gap > 1.15 and _PART_HEAD.fullmatch(edge.line.text)), None)


def _placed_as_others_are(edge: _Edge, edged: _EdgedPage, side: int, near: list[tuple[int, _EdgedPage]]) -> bool:
    """Returns whether a head that no neighbour repeats stands where theirs stand."""
    if _evident(edge, edged, side, near):
        return True
    text = edge.line.text
    apart = edge.gap > 1.25 and not (side and (edge.line.raised or text.endswith(".")))
    if edge.numbered or not apart or is_prose(text) or _is_sentence(text):
        return False
    level = [any(each.furniture for each in _level(edge, edged, side, other)) for _, other in near]
    opening = all(d > 0 for d, _ in near) and not _DIGITS.search(text)
    return bool(level) and sum(level) >= min(2, len(level)) and not opening


def _is_sentence(text: str) -> bool:
    """Returns whether a line ends as a sentence does, which is furniture only where other pages repeat it."""
    return bool(_SENTENCE_END.search(text[-40:]))


def _watermarks(printed_pages: Sequence[PrintedPage], pages: Sequence[Page]) -> None:
    """Sets aside large type that lies across the text, page after page."""
    large = Counter(
        text for printed in printed_pages for text in {line.text for line in printed.lines if line.size > 17}
    )
    marks = {text for text, count in large.items() if count >= max(2, len(printed_pages) / 2) and len(text) > 3}
    for printed, page in zip(printed_pages, pages, strict=True) if marks else ():
        page.aside += [line.text for line in printed.lines if line.text in marks]
        printed.lines = [line for line in printed.lines if line.text not in marks]


def _margin_numbers(printed_pages: Sequence[PrintedPage], pages: Sequence[Page]) -> None:
    """Sets aside page numbers beside the text that repeat its star pages. A note's hanging number repeats nothing."""
    found: list[tuple[int, Line]] = []
    for at, printed in enumerate(printed_pages):
        numbers = [line for line in printed.lines if len(line.text) <= 6 and _MARGIN_NUMBER.fullmatch(line.text)]
        if numbers:
            text = [line for line in printed.lines if len(line.text) > 40 and line.size >= numbers[0].size]
            if text:
                left, right = min([line.left for line in text]), max([line.right for line in text])
                top, bottom = min([line.top for line in text]) - 20, max([line.bottom for line in text]) + 20
                found += [(at, n) for n in numbers if (n.right < left or n.left > right) and top < n.bottom < bottom]
    starred = sum(any(f"*{number.text}" in line.text for line in printed_pages[at].lines) for at, number in found)
    for at, number in found if 2 * starred > len(found) else ():
        pages[at].aside.append(number.text)
        printed_pages[at].lines = [line for line in printed_pages[at].lines if line is not number]
