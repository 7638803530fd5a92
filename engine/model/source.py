"""A source is one text, with the place and the author of each stretch of it."""

from enum import StrEnum

from engine.model.history import CitatorFlag, Treatment
from engine.model.identity import Identity
from engine.model.values import Span, Value

# Paginations that belong to no reporter. A reporter's is named by `ReporterCite.pagination`.
PAGE = "page"
"""The number printed on a slip opinion, filing or transcript."""
STAMP = "stamp"
"""The page count of a court's filing stamp."""
PARAGRAPH = "paragraph"
LINE = "line"
"""Page and line, as in `7:25`."""
SECTION = "section"
"""A section with its subsections, as in `107(a)(1)`; or `9928 note`, for what the editors print after it."""
STARRED = "star"
"""Begins the name of each pagination that `starred` returns."""

UNSURE = "–"
"""Parts the two ends of a label that could be any page between them."""


def bates(prefix: str) -> str:
    """Returns the pagination of stamps such as `ER-113`, however the prefix is punctuated."""
    return "bates " + "".join(filter(str.isalpha, prefix)).upper()


def starred(number: int) -> str:
    """Returns the pagination of a file's first, second or later series of star pages that it ties to no reporter."""
    return f"{STARRED} {number}"


class Part(StrEnum):
    """Says whose words a stretch holds."""

    FRONT = "front"
    """Caption, counsel and a publisher's notices."""
    SYLLABUS = "syllabus"
    """A syllabus, headnote or editor's summary."""
    COURT = "court"
    CONCURRENCE = "concurrence"
    DISSENT = "dissent"
    UNCERTAIN = "uncertain"
    """The file does not show whose words they are."""


class Reading(StrEnum):
    """Says how the text was got."""

    TEXT_LAYER = "text_layer"
    OCR = "ocr"
    FETCHED = "fetched"


class Fault(StrEnum):
    """Names damage that a file shows throughout."""

    SCANNED = "scanned"
    """The text came from OCR, ours or the publisher's."""
    LOST_LIGATURES = "lost_ligatures"
    LOST_HYPHENS = "lost_hyphens"


class MarkKind(StrEnum):
    """Says what a mark is."""

    STAR_PAGE = "star_page"
    NOTE_MARK = "note_mark"
    LABEL = "label"
    """A paragraph number or a headnote key."""


class Mark(Value, frozen=True):
    """A mark stands in the text without being the author's words."""

    span: Span
    kind: MarkKind


class Stretch(Value, frozen=True):
    """A stretch of text stands on one sheet under one set of labels."""

    span: Span
    sheet: int
    """Counts from 1; 0 in a file that has no sheets."""
    labels: dict[str, str]
    """By pagination. `585–586` means one of those pages, where the file does not show which."""
    part: Part = Part.COURT
    opinion: int = 0
    """Counts the parts of a case, so that one dissent is told from the next."""
    note: str | None = None
    """The note's number; empty for an unnumbered note, None outside notes."""
    gathered: bool = False
    """A note printed away from its page. Its labels are those of its mark."""


class Furniture(Value, frozen=True):
    """Holds a running head, footer, stamp or margin number that was set aside from the text."""

    sheet: int
    text: str


class Opinion(Value, frozen=True):
    """Describes one judge's writing in a case."""

    number: int
    """As in `Stretch.opinion`."""
    author: str = ""
    """The judge's surname, or "per curiam"; empty where the file does not say."""
    plurality: bool = False
    heading: str = ""
    """The words that introduce it."""
    rule: str = ""
    """The name of the rule that recognised it."""


class Suspect(Value, frozen=True):
    """Marks text that may not be what its page shows, and so neither confirms nor accuses."""

    span: Span
    reason: str
    """Reads on from "The words": "are struck through"."""


class Source(Value, frozen=True):
    """Holds one opinion or document. The body comes first in `text`, unbroken, and then each note."""

    id: str
    path: str
    """Within the sources folder, with forward slashes."""
    sha256: str
    identity: Identity = Identity()
    reading: Reading = Reading.TEXT_LAYER
    problem: str | None = None
    """Why the file could not be read, and what to do about it."""
    text: str = ""
    stretches: tuple[Stretch, ...] = ()
    marks: tuple[Mark, ...] = ()
    furniture: tuple[Furniture, ...] = ()
    italics: tuple[Span, ...] | None = None
    """None when the file does not show italics reliably."""
    doubts: tuple[Span, ...] = ()
    """Words that OCR read with little confidence."""
    unknown_words: tuple[str, ...] = ()
    """Keys of the words in the text that no dictionary lists."""
    faults: tuple[Fault, ...] = ()
    unread_sheets: tuple[int, ...] = ()
    """Sheets whose text could not be got."""
    waiting_sheets: tuple[int, ...] = ()
    """Those of the unread sheets that OCR has not tried, because no quotation has needed them."""
    opinions: tuple[Opinion, ...] = ()
    suspects: tuple[Suspect, ...] = ()
    """Sorted and disjoint."""
    whole: bool | None = None
    """Whether the file runs from the document's beginning to its end with no page missing. None if unknown."""
    profile: str = ""
    """The name of the publisher's profile that read the file; empty where none recognised it."""
    flag: CitatorFlag | None = None
    treatments: tuple[Treatment, ...] = ()
    """The sentences in it which say that a case was reversed, overruled or the like."""
