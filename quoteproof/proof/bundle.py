"""An evidence bundle is a zip of the inputs, their text, the results, and four chained steps."""

import hashlib
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from engine.model.results import Results
from engine.model.values import Span, Value

BUNDLE_FORMAT = 1

VALIDATE = "steps/1-validate.json"
BIND = "steps/2-bind.json"
PROJECT = "steps/3-project.json"
MAP = "steps/4-map.json"
ROOT = "root.sha256"
"""Holds the digest of the last step, which rests on every other member."""
RESULTS = "results.json"
README = "README.txt"
BRIEF_ID = "brief:B001"
_SEPARATOR = "\u2029"

NOT_VERIFIED = (
    "That any source is authentic, complete or the official version.",
    "That any authority is still good law.",
    "That any source supports what it is cited for.",
    "That the extracted text reads each file rightly, or that each verdict is right: compare them with the pages.",
)
NO_CLAIM = "Evidence records what was compared. It is not a claim that the brief is right, and it is not legal advice."


class Input(Value, frozen=True):
    id: str
    """`brief:B001` or `source:S001`."""
    name: str
    """The brief's name, or the source's path in the results."""
    sha256: str
    """As the check recorded it."""


class Validation(Value, frozen=True):
    format: int
    engine: str
    inputs: tuple[Input, ...]


class Member(Value, frozen=True):
    name: str
    size: int
    sha256: str


class BundledDocument(Value, frozen=True):
    id: str
    file: Member
    text: Member


class Binding(Value, frozen=True):
    previous: str
    """The digest of the step before, here and in each later step."""
    documents: tuple[BundledDocument, ...]
    results: Member
    readme: Member


class Cut(Value, frozen=True):
    id: str
    """`projection:U001`."""
    document: str
    start: int
    end: int
    """Half-open, in bytes of the document's extracted text."""
    sha256: str
    text: str


class Projection(Value, frozen=True):
    previous: str
    spans: tuple[Cut, ...]


class Role(StrEnum):
    QUOTATION = "quotation"
    """The words in the brief."""
    PASSAGE = "passage"
    """The words in the source that they were compared with."""


class Handle(Value, frozen=True):
    id: str
    """`evidence:E001`."""
    span: str
    quotation: str
    role: Role


class Mapping(Value, frozen=True):
    previous: str
    handles: tuple[Handle, ...]


class ClaimedSpan(NamedTuple):
    """A result rests on these characters of a document."""

    quotation: str
    role: Role
    document: str
    span: Span


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def root_line(root: str) -> bytes:
    """Returns the root digest in the form that `sha256sum -c` reads."""
    return f"{root}  {MAP}\n".encode()


def brief_text(paragraphs: Sequence[str]) -> str:
    """Returns the paragraphs, each ended by a paragraph separator, since a line feed may stand within one."""
    return "".join(f"{text.replace(_SEPARATOR, ' ')}{_SEPARATOR}" for text in paragraphs)


def claims(results: Results, inputs: Sequence[Input], brief: str) -> Iterator[ClaimedSpan]:
    """Yields what the results rest on, in order. Raises `LookupError` for a place or source that is not there."""
    starts = [0, *accumulate(len(paragraph) + 1 for paragraph in brief.split(_SEPARATOR))]
    # By the source's own id, since one file may hold two cases.
    documents = {(each.id, each.sha256): bound.id for each, bound in zip(results.sources, inputs[1:], strict=True)}
    for result in results.quotations:
        start, end = (starts[point.paragraph] + point.offset for point in result.place)
        yield ClaimedSpan(result.id, Role.QUOTATION, BRIEF_ID, Span(start, end))
        if result.evidence:
            document = documents[result.evidence.source_id, result.evidence.source_sha256]
            for span in result.evidence.spans:
                yield ClaimedSpan(result.id, Role.PASSAGE, document, span)


def byte_span(text: str, span: Span) -> Span:
    start = len(text[: span.start].encode())
    return Span(start, start + len(text[span.start : span.end].encode()))
