"""These values say what an authority is, and what a file says that it is."""

from enum import StrEnum

from engine.model.cited import Filing, Provision
from engine.model.values import Value

LONGEST_CASE = 250
"""Pages. A pin, or a file's first page, that lies farther than this past a case's first is another case's."""

SUPREME_COURT = "U.S."
"""`Identity.court` for the Supreme Court of the United States."""


class Kind(StrEnum):
    """A kind is one of the families of things that are cited."""

    CASE = "case"
    STATUTE = "statute"
    RECORD = "record"
    SECONDARY = "secondary"
    """An article, book, treatise, Restatement or report."""
    OTHER = "other"


class ReporterCite(Value, frozen=True, cache_hash=True):
    """A reporter citation is a volume of a reporter or journal, and a first page in it."""

    volume: str
    reporter: str
    """In its standard form."""
    page: str = ""
    """The first page; empty when it is unknown or not yet assigned."""

    @property
    def pagination(self) -> str:
        """Returns the name under which this volume's pages are labelled."""
        return f"{self.volume} {self.reporter}"

    @property
    def dated(self) -> bool:
        """Returns whether its volume is a year and its page a serial number, as in `2020 WL 5991503`."""
        return len(self.volume) == 4 and self.volume > "1900"

    def __str__(self) -> str:
        joint = "-" if self.reporter == "Ohio" and self.dated else " "
        return f"{self.volume}{joint}{self.reporter}{joint}{self.page or '___'}"


class About(StrEnum):
    """This is what a clue tells of a file."""

    CITATION = "citation"
    DOCKET = "docket"
    COURT = "court"
    DATE = "date"
    """The day of the decision as `2024-03-09`, or its year alone."""
    CAPTION = "caption"
    TITLE = "title"
    PROVISION = "provision"
    """A code, with a section if one is named."""
    ENTRY = "docket entry"
    EXHIBIT = "exhibit"
    FRONT = "title page"
    """A line set off before the text, such as a work's title, author or journal."""
    AUTHOR = "judge"
    SERVICE = "sign of a research service"
    JUDICIAL = "sign of a court's own text"
    COMMENTARY = "sign of notes or a draft"
    ADVOCACY = "sign of a party's paper"
    PUBLISHED = "sign of a published work"


class Where(StrEnum):
    """This is where in a file a clue was found. Each value reads on from "Its"."""

    HEADING = "heading"
    RUNNING_HEAD = "running head"
    STAMP = "filing stamp"
    TEXT = "text"
    CLOSING = "closing"
    FILE_NAME = "file name"


class Clue(Value, frozen=True, omit_defaults=True):
    """A clue is one thing that a file shows of itself. A citation that its text merely mentions is none."""

    about: About
    text: str
    where: Where
    sheet: int = 0
    cite: ReporterCite | None = None
    provision: Provision | None = None
    filing: Filing | None = None
    """What a title says of the paper: whose it is, which version, which volume."""

    def __str__(self) -> str:
        return f"{self.about}: {self.text} ({self.where}{f', sheet {self.sheet}' if self.sheet else ''})"


class Identity(Value, frozen=True):
    """An identity sums up what a file says that it is. Matching weighs the clues themselves."""

    kind: Kind = Kind.OTHER
    name: str = ""
    """A case's name, or a document's title."""
    captions: tuple[str, ...] = ()
    """Every form of the name that the caption and running heads show."""
    cites: tuple[ReporterCite, ...] = ()
    dockets: tuple[str, ...] = ()
    court: str = ""
    year: str = ""
    labels: tuple[str, ...] = ()
    """Other names that it is cited by: `ecf 30-2`, `exhibit b`, `code 42usc 1983`."""
    clues: tuple[Clue, ...] = ()
