"""Defines what a check found. Every surface shows these values and no others."""

from collections.abc import Iterator
from enum import StrEnum

from engine.model.existence import Existence
from engine.model.folder import FolderFile
from engine.model.identity import Identity
from engine.model.pack import Authority, Form, Place, Status, Story
from engine.model.review import Decision
from engine.model.source import Part, Reading
from engine.model.support import Support
from engine.model.values import Span, Value

RESULTS_FORMAT = 1


class Verdict(StrEnum):
    CONFIRMED = "confirmed"
    DIFFERS = "differs"
    UNCONFIRMED = "unconfirmed"
    SOURCE_UNAVAILABLE = "source_unavailable"
    UNATTRIBUTED = "unattributed"


class PinResult(StrEnum):
    CONFIRMED = "confirmed"
    MISMATCH = "mismatch"
    MISSING = "missing"
    UNCHECKED = "unchecked"


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Finding(Value, frozen=True):
    rule: str
    severity: Severity
    message: str
    also: tuple[str, ...] = ()
    """The later citations of which the same is true."""


class AlignedStep(Value, frozen=True):
    """Sets words of the quotation beside the source's words that they answer to. Either side may be empty."""

    how: str
    """`same`, `different`, or the name of the normalisation that explains them."""
    brief: Span
    """Into the quotation's text."""
    source: Span
    """Into the source's text."""


class Evidence(Value, frozen=True):
    """Records where the words stand, and every allowance that was made in matching them."""

    source_id: str
    source_sha256: str
    spans: tuple[Span, ...]
    """Into the source's text, one for each piece between ellipses."""
    normalisations: tuple[str, ...] = ()
    steps: tuple[AlignedStep, ...] = ()
    """The alignment, with neighbouring steps of one kind joined."""


class Difference(Value, frozen=True):
    """Holds words that differ. Either side may be empty."""

    brief: str
    source: str
    brief_span: Span
    """Into the quotation's text."""
    passage_span: Span
    """Into the result's `passage`."""


class Correction(Value, frozen=True):
    """Holds what the writer can paste over a mistake. A part that needs no change, or has no sure one, is empty."""

    quotation: str = ""
    """Replaces all that stands between the quotation's outer marks."""
    citation: str = ""
    """Replaces the citation's `text`."""


class NearestPassage(Value, frozen=True):
    """Shows the source's sentence that is most like a quotation that could not be found."""

    text: str
    pages: tuple[str, ...] = ()
    pagination: str = ""
    sheets: tuple[int, ...] = ()


class QuotationResult(Value, frozen=True, kw_only=True):
    id: str
    text: str
    verdict: Verdict
    pin: PinResult = PinResult.UNCHECKED
    source: str | None = None
    pages: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    place: Place
    story: Story = Story.BODY
    note: str = ""
    before: str = ""
    after: str = ""
    citation: str | None = None
    cited_as: str = ""
    """A short form of the citation, for headings."""
    pagination: str = ""
    """The pagination that `pages` are in."""
    sheets: tuple[int, ...] = ()
    part: Part | None = None
    passage: str = ""
    """The source's own words."""
    differences: tuple[Difference, ...] = ()
    explanation: str = ""
    """Why it could not be checked, or where its words were found instead."""
    evidence: Evidence | None = None
    decision: Decision | None = None
    source_note: str = ""
    """The number of the source's note in which the words stand."""
    correction: Correction | None = None
    """Given for a difference or a wrong pin."""
    nearest: NearestPassage | None = None
    """Given for words that could not be found. It is a hint for the writer, and no evidence."""

    def __post_init__(self) -> None:
        proven = self.evidence is not None and bool(self.evidence.spans and self.evidence.source_sha256)
        if not proven and (self.verdict is Verdict.CONFIRMED or self.pin is PinResult.CONFIRMED):
            raise ValueError(f"quotation {self.id} is confirmed without evidence")


class CitationResult(Value, frozen=True):
    id: str
    text: str
    place: Place
    form: Form
    authority: Authority | None = None
    source: str | None = None
    quotations: tuple[str, ...] = ()
    """Empty is NO QUOTE ATTACHED."""
    source_status: Status = Status.NO_SOURCE_FOUND
    findings: tuple[Finding, ...] = ()
    existence: Existence | None = None
    support: Support | None = None
    decision: Decision | None = None


class SourceResult(Value, frozen=True):
    id: str
    path: str
    sha256: str
    identity: Identity
    reading: Reading
    problem: str | None = None
    unread_sheets: tuple[int, ...] = ()


class MissingSource(Value, frozen=True):
    """Names an authority that is quoted and is not in the folder."""

    authority: str
    quotations: tuple[str, ...]


class Notice(Value, frozen=True):
    """Holds a finding about the brief that belongs to no quotation or citation."""

    text: str
    place: Place
    finding: Finding
    decision: Decision | None = None


class Term(Value, frozen=True):
    """Holds words in quotation marks that were taken for a defined term or scare quote, and not judged."""

    text: str
    place: Place


class WrittenFile(Value, frozen=True):
    name: str
    sha256: str


class Results(Value, frozen=True, kw_only=True):
    format: int = RESULTS_FORMAT
    engine: str
    disclaimer: str
    brief: str
    brief_sha256: str
    sources: tuple[SourceResult, ...] = ()
    citations: tuple[CitationResult, ...] = ()
    quotations: tuple[QuotationResult, ...] = ()
    notices: tuple[Notice, ...] = ()
    terms: tuple[Term, ...] = ()
    missing_sources: tuple[MissingSource, ...] = ()
    files: tuple[FolderFile, ...] = ()
    checked_copy: WrittenFile | None = None
    """The commented copy as we wrote it, so that a later check can tell whether someone has edited it."""

    def findings(self) -> Iterator[Finding]:
        for quotation in self.quotations:
            yield from quotation.findings
        for citation in self.citations:
            yield from citation.findings
        for notice in self.notices:
            yield notice.finding

    @property
    def has_errors(self) -> bool:
        return any(finding.severity is Severity.ERROR for finding in self.findings())
