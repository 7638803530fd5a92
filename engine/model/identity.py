"""What an authority is: its kind, its citations, and what a file says that it is."""

from enum import StrEnum

from engine.model.values import Value

LONGEST_CASE = 250
"""Pages. A pin, or a file's first page, that lies farther than this past a case's first is another case's."""

SUPREME_COURT = "U.S."
"""`Identity.court` for the Supreme Court of the United States."""
HEADING = "heading "
"""Begins the label that holds a title which is not the source's name, such as "Order Granting Motion"."""


class Kind(StrEnum):
    CASE = "case"
    STATUTE = "statute"
    RECORD = "record"
    SECONDARY = "secondary"
    """An article, book, treatise, Restatement or report."""
    OTHER = "other"


class ReporterCite(Value, frozen=True):
    volume: str
    reporter: str
    """In its standard form."""
    page: str = ""
    """The first page; empty when it is unknown or not yet assigned."""

    @property
    def pagination(self) -> str:
        return f"{self.volume} {self.reporter}"

    @property
    def dated(self) -> bool:
        """Its volume is a year, and its page a serial number: `2020 WL 5991503`, `2021-Ohio-9876`."""
        return len(self.volume) == 4 and self.volume > "1900"

    def __str__(self) -> str:
        joint = "-" if self.dated and self.reporter == "Ohio" else " "
        return joint.join((self.volume, self.reporter, self.page or "___"))


class Identity(Value, frozen=True):
    """What a file says that it is."""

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
