"""Defines advice on whether a source supports the proposition that it is cited for. It is never a finding."""

from enum import StrEnum

from engine.model.source import Part
from engine.model.values import Span, Value


class Assessment(StrEnum):
    SUPPORTED = "supported"
    UNCLEAR = "unclear"
    UNSUPPORTED = "unsupported"
    NOT_ASSESSED = "not_assessed"


class Passage(Value, frozen=True):
    """Holds the source's own words, never a model's."""

    text: str
    pages: tuple[str, ...] = ()
    pagination: str = ""
    """The pagination that `pages` are in."""
    sheets: tuple[int, ...] = ()
    span: Span = Span(0, 0)
    """Into the text of the citation's source."""
    part: Part = Part.COURT
    pinned: bool | None = None
    """Whether it touches a pinned page. None without a pin, or when the file does not show those pages."""


class Rederivation(Value, frozen=True):
    """Holds what a language model made of the source without being shown the proposition."""

    model: str
    question: str
    answer: str
    agrees: bool


class Support(Value, frozen=True):
    assessment: Assessment
    confidence: float
    """From 0 to 1, in the assessment given; 0 when there is none."""
    passages: tuple[Passage, ...] = ()
    """Best first."""
    proposition: str = ""
    advice: str = ""
    """What a comment should say. Empty unless the proposition appears unsupported."""
    remarks: tuple[str, ...] = ()
    """Sentences to show beside the passages: why nothing was assessed, or why the support is unclear."""
    assessed_by: tuple[str, ...] = ()
    """The models' names."""
    rederivations: tuple[Rederivation, ...] = ()

    @property
    def read_first(self) -> bool:
        """Tells whether the models could not decide. Such a citation is listed for reading, and gets no comment."""
        return self.assessment is Assessment.UNCLEAR
