"""Whether a cited authority exists, as an outside index reports it."""

from enum import StrEnum

from engine.source import Value


class ExistenceVerdict(StrEnum):
    VERIFIED = "verified"
    RETRACTED = "retracted"
    NOT_FOUND = "not_found"
    UNCONFIRMED = "unconfirmed"
    OUTSIDE_COVERAGE = "outside_coverage"
    SOURCE_UNAVAILABLE = "source_unavailable"


class Existence(Value, frozen=True):
    verdict: ExistenceVerdict
    message: str
    link: str = ""
