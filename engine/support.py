"""Advice on whether a source supports the proposition that it is cited for."""

from enum import StrEnum

from engine.source import Value


class Assessment(StrEnum):
    SUPPORTED = "supported"
    UNCLEAR = "unclear"
    UNSUPPORTED = "unsupported"
    NOT_ASSESSED = "not_assessed"


class Passage(Value, frozen=True):
    text: str
    pages: tuple[str, ...] = ()


class Support(Value, frozen=True):
    assessment: Assessment
    confidence: float
    passages: tuple[Passage, ...] = ()
    proposition: str = ""
    advice: str = ""
    """What a comment should say. Empty unless the support is doubtful."""
