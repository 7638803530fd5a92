"""The pack holds everything that the engine knows about a brief and its sources."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.cited import Filing, Provision, Work
from engine.model.folder import FolderFile
from engine.model.identity import Kind, ReporterCite
from engine.model.source import Source
from engine.model.values import Span, Value

PACK_FORMAT = 1


class Story(StrEnum):
    BODY = "body"
    FOOTNOTE = "footnote"
    ENDNOTE = "endnote"
    TEXT_BOX = "text_box"


class Point(NamedTuple):
    """A character's place is an index into `Brief.paragraphs`, and an offset into that paragraph's text."""

    paragraph: int
    offset: int


class Place(NamedTuple):
    """A place runs from one point up to, and not including, another."""

    start: Point
    end: Point


NOWHERE = Place(Point(0, 0), Point(0, 0))
"""Stands for the place in a question whose answer holds wherever in the brief the words move."""


class Paragraph(Value, frozen=True):
    """A paragraph is given as it reads with tracked changes accepted. Note marks take no room in the text."""

    text: str
    story: Story = Story.BODY
    note: str = ""
    """The number of the note that it belongs to."""
    mark: Point | None = None
    """Where its note's mark, or its text box, stands."""
    emphasis: tuple[Span, ...] = ()
    block: bool = False
    """Set off by style or indentation, as a block quotation is."""
    heading: bool = False
    index: bool = False
    """An entry in a table of contents or of authorities."""
    pages: tuple[tuple[int, str], ...] = ()
    """In a PDF brief: the offset at which each printed page's text starts, and that page's number as printed."""


class Brief(Value, frozen=True):
    name: str
    sha256: str
    paragraphs: tuple[Paragraph, ...] = ()


class Authority(Value, frozen=True, cache_hash=True):
    """An authority is the thing cited, apart from any page in it."""

    kind: Kind
    name: str = ""
    """A case's name, a code's section, or a record label such as `Reyes Decl.`."""
    cites: tuple[ReporterCite, ...] = ()
    docket: str = ""
    court: str = ""
    year: str = ""
    labels: tuple[str, ...] = ()
    """Keys that tie a statute or record document to a file, as in `Identity.labels`."""
    provision: Provision | None = None
    """Set for a code, rule or constitution. A page of the Federal Register or the session laws is in `cites`."""
    filing: Filing | None = None
    """Set for the record, and for a paper filed in another case."""
    work: Work | None = None
    """Set for a secondary source."""
    date: str = ""
    """The day of decision in ISO 8601, where the citation gives it."""

    def __str__(self) -> str:
        return _written(self)


@lru_cache(maxsize=1 << 14)  # every step groups citations by it
def _written(authority: Authority) -> str:
    where = str(authority.cites[0]) if authority.cites else authority.docket and f"No. {authority.docket}"
    return ", ".join(filter(None, (authority.name, "" if where == authority.name else where)))


class Pin(Value, frozen=True, cache_hash=True):
    text: str
    """As the brief writes it."""
    paginations: tuple[str, ...]
    """The paginations that it may mean, likeliest first."""
    ranges: tuple[tuple[str, str], ...]
    """First and last label of each, written out in full."""
    notes: tuple[str, ...] = ()


class Form(StrEnum):
    FULL = "full"
    SHORT = "short"
    ID = "id"
    SUPRA = "supra"


class Status(StrEnum):
    """A status says how far a file may be trusted to be the authority that is cited."""

    ACCEPTED = "accepted"
    """A person confirmed it."""
    PROVISIONAL = "provisional"
    """Matched automatically, and used."""
    NEEDS_REVIEW = "needs_review"
    """Ambiguous, and not used."""
    REJECTED = "rejected"
    NO_SOURCE_FOUND = "no_source_found"


class Citation(Value, frozen=True):
    id: str
    text: str
    """From the name to the last parenthetical, without the signal."""
    place: Place
    form: Form
    stated: Authority
    """What this citation itself says."""
    authority: Authority | None = None
    """What it refers to, with short forms resolved. None when that cannot be told."""
    antecedent: str | None = None
    """The earlier citation that a short form leans on."""
    pins: tuple[Pin, ...] = ()
    signal: str = ""
    parentheticals: tuple[str, ...] = ()
    within: str | None = None
    """The citation in whose parenthetical or history it stands."""
    source: str | None = None
    source_status: Status = Status.NO_SOURCE_FOUND
    source_certain: bool = True
    """False when only the name ties it to the source, which then cannot prove words absent."""
    no_source: str = ""
    """Why no source is bound, where there is more to say than that none was found."""
    source_clues: tuple[str, ...] = ()
    """How the file was tied to the authority, one sentence for each clue."""
    partial: bool = False
    """Some of it was not understood, so no advice on its form can be trusted."""
    supra_note: str = ""
    """The number of the note to which `supra note 12` sends the reader."""

    def unplaced(self) -> "Citation":
        """Returns it without the fields that an edit elsewhere in the brief can change."""
        return replace(self, id="", place=NOWHERE, antecedent=None, within=None)


class Tie(StrEnum):
    """A tie says how firmly a quotation belongs to its citation."""

    DIRECT = "direct"
    """Nothing else could claim the citation."""
    SENTENCE = "sentence"
    """It shares the citation with the rest of its sentence."""
    NAMED = "named"
    """The authority is probably right, but this citation of it was written for other words."""
    LOOSE = "loose"
    """The citation is merely near. That can confirm the words but never prove them absent."""


class Quotation(Value, frozen=True):
    id: str
    text: str
    place: Place
    emphasis: tuple[Span, ...] = ()
    before: str = ""
    """Its sentence up to the opening mark."""
    after: str = ""
    block: bool = False
    term: bool = False
    """A defined term or scare quote."""
    citation: str | None = None
    tie: Tie = Tie.DIRECT
    alternatives: tuple[str, ...] = ()
    """Other citations that a reader might take it to belong to."""
    rule: str = ""
    """The name of the attribution rule that tied it to its citation."""


class Unclosed(Value, frozen=True):
    """Holds a quotation mark that has no mate, with the words beside it."""

    text: str
    place: Place
    closing: bool = False
    """It is a closing mark that nothing opens, and the words are those before it."""


class Pack(Value, frozen=True, kw_only=True):
    format: int = PACK_FORMAT
    brief: Brief
    quotations: tuple[Quotation, ...] = ()
    citations: tuple[Citation, ...] = ()
    unclosed: tuple[Unclosed, ...] = ()
    sources: tuple[Source, ...] = ()
    files: tuple[FolderFile, ...] = ()

    def __post_init__(self) -> None:
        citations = {citation.id for citation in self.citations} | {None}
        sources = {source.id for source in self.sources}
        for quotation in self.quotations:
            if quotation.citation not in citations or not citations.issuperset(quotation.alternatives):
                raise ValueError(f"quotation {quotation.id} names a citation that is not in the pack")
            if not 0 <= quotation.place.start.paragraph < len(self.brief.paragraphs):
                raise ValueError(f"quotation {quotation.id} stands outside the brief")
        for citation in self.citations:
            if citation.source is not None and citation.source not in sources:
                raise ValueError(f"citation {citation.id} names a source that is not in the pack")
        for source in self.sources:
            if source.text and not source.stretches:
                raise ValueError(f"source {source.id} has text but no stretches")
