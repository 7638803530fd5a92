"""What every kind of source is reduced to before it is understood: rows of text, in reading order."""

import re
from dataclasses import dataclass, field

from engine.model.source import Part
from engine.model.values import Span

FILING_STAMP = re.compile(
    r"\b(?i:Case|USCA\d*|Appeal|Appellate)\b.{0,60}?(?:\b(?:Doc(?:ument)?|ECF\ No|DktEntry|Dkt|Entry)\b|\bPage:).*"
    r"\b(?:Page|Pg|PageID|Filed)\b"
)
"""The line that a court's electronic filing system prints on each page."""
_LOWER_WORD = re.compile(r"(?<!\S)[a-z]{2,}")
_FINISHED = re.compile(r"[.?!:][\s\])”’\"']*(?:\d{1,3}|\[\d{1,3}\]|\*)?\s*$")


@dataclass(slots=True, eq=False)
class Page:
    """One printed page. A condensed sheet holds four, and a file with no pages is one."""

    sheet: int = 0
    heads: list[str] = field(default_factory=list)
    footers: list[str] = field(default_factory=list)
    aside: list[str] = field(default_factory=list)
    """Margin numbers and watermarks."""
    number: int | None = None
    """As printed, or as the run of its neighbours shows it."""
    number_in_head: bool = False
    labels: dict[str, str] = field(default_factory=dict)
    scanned: bool = False

    @property
    def furniture(self) -> list[str]:
        return [*self.heads, *self.footers]


@dataclass(slots=True, eq=False)
class Row:
    """A printed line, or a whole paragraph of a file that has no lines. A tab stands for a wide gap."""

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


@dataclass(slots=True, eq=False)
class Note:
    number: str
    """Empty when the file does not show it."""
    label: int = 0
    """Characters of its first row that are its number."""
    gathered: bool = False


def is_prose(text: str) -> bool:
    """Running text, as against a caption, heading or citation."""
    return len(words := _LOWER_WORD.findall(text)) >= 5 and 2 * len(words) > text.count(" ")


def finished(text: str) -> bool:
    """Whether the text ends as a sentence does."""
    return bool(_FINISHED.search(text[-16:]))
