"""Every kind of source is reduced to this form before it is understood: rows of text, in reading order."""

import re
from typing import NamedTuple

from msgspec import Struct

from engine.model.source import Part, Suspect
from engine.model.values import Span

FILING_STAMP = re.compile(
    r"(?:\b(?i:Case|USCA\d*|Appeal|Appellate)\b|^\d:\d\d-[a-z]{2}-\d+).{0,60}?"
    r"(?:\b(?i:Doc(?:ument)?|ECF\ No|DktEntry|Dkt|Entry)\b|\bPage:).*"
    r"\b(?:Page|Pg|PageID|Filed|page\ \d+\ of)\b"
)
"""The line that a court's electronic filing system prints on each page."""
NOTE_MARK = re.compile(r"\[?(?:(?i:fn) ?)?(?:\d{1,3}|[*†‡]{1,3})\]?")
"""What raised characters say when they are a note's mark."""
_SMALL_LETTERS = bytes.maketrans(bytes(range(ord("a"), ord("z") + 1)), b"a" * 26)
"""Makes every small letter an `a`, so that words can be counted without a pattern."""
_FINISHED = re.compile(r"[.?!:][\s\])”’\"']*(?:\d{1,3}|\[\d{1,3}\]|\*)?\s*$")


class Page(Struct, eq=False):
    """Stands for one printed page. A condensed sheet holds four, and a file with no pages is one."""

    sheet: int = 0
    heads: list[str] = []
    footers: list[str] = []
    aside: list[str] = []
    """Margin numbers, side notes and watermarks."""
    number: int | None = None
    """As printed, or as the run of its neighbours shows it. None for a roman numeral."""
    label: str = ""
    """The number as it is cited: `19`, `19a` or `iv`."""
    number_in_head: bool = False
    labels: dict[str, str] = {}
    scanned: bool = False
    extent: tuple[int, int] | None = None
    """The first and last of a reporter's pages, where a file with no pages says which it covers."""

    @property
    def furniture(self) -> list[str]:
        """Returns the heads and then the footers."""
        return [*self.heads, *self.footers]


class Container(Struct, frozen=True, eq=False):
    """Stands for an element with which a publisher's markup encloses an opinion, or the matter before one."""

    selector: str
    """The element's name or class, by which a profile knows it."""
    part: Part | None
    """None where the markup does not say whose the words are."""
    plurality: bool = False
    apart: bool = False
    """It need not follow the one before it in print."""


class PageBreak(NamedTuple):
    """Records a mark that says where a reporter's page begins."""

    span: Span
    page: int
    sign: str
    """What the marks of one series have in common: their stars, their shape, or the reporter that they name."""
    sure: bool = True
    """False where it may be a citation's pin, as in "at *2"."""


class Row(Struct, eq=False):
    """Holds a printed line, or a whole paragraph of a file that has no lines. A tab stands for a wide gap."""

    text: str
    page: Page
    opens: bool = True
    """It begins a paragraph."""
    italics: tuple[Span, ...] = ()
    raised: tuple[Span, ...] = ()
    doubts: tuple[Span, ...] = ()
    line: tuple[int, ...] = ()
    """Its number in the margin, or the two that it stands between."""
    note: "Note | None" = None
    part: Part = Part.COURT
    opinion: int = 0
    suspects: tuple[Suspect, ...] = ()
    breaks: tuple[PageBreak, ...] = ()
    """The page marks that its markup declares."""
    container: Container | None = None
    byline: bool = False
    """Its markup says that it names an opinion's author."""

    def insert(self, offset: int, text: str) -> None:
        """Puts characters into the text, and moves the spans that follow them."""

        def moved(span: Span) -> Span:
            start, end = span
            return Span(start + (len(text) if start >= offset else 0), end + (len(text) if end > offset else 0))

        self.text = self.text[:offset] + text + self.text[offset:]
        self.italics, self.raised = tuple(map(moved, self.italics)), tuple(map(moved, self.raised))
        self.doubts = tuple(map(moved, self.doubts))
        self.suspects = tuple(Suspect(moved(each.span), each.reason) for each in self.suspects)
        self.breaks = tuple(each._replace(span=moved(each.span)) for each in self.breaks)


class Note(Struct, eq=False):
    """Stands for one footnote or endnote. Its rows share it."""

    number: str
    """Empty when the file does not show it."""
    label: int = 0
    """Characters of its first row that are its number."""
    gathered: bool = False


def has_filing_stamp(text: str) -> bool:
    """Returns whether a line holds a filing stamp. Its last word is looked for first, which is far quicker."""
    return ("age" in text or "Pg" in text or "Filed" in text) and bool(FILING_STAMP.search(text))


def is_prose(text: str) -> bool:
    """Returns whether this is running text, as against a caption, heading or citation."""
    words = f" {text}".encode("ascii", "replace").translate(_SMALL_LETTERS).count(b" aa")
    return words >= 5 and 2 * words > text.count(" ")


def finished(text: str) -> bool:
    """Returns whether the text ends as a sentence does."""
    last = text[-1:]
    return last == "." or (not last.isalpha() and last not in ",-" and bool(_FINISHED.search(text[-16:])))
