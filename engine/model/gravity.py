"""Orders results as every surface shows them: fabrications first, then changed words, then pins."""

from collections.abc import Iterable
from enum import IntEnum, auto

from engine.model.results import PinResult, QuotationResult, Severity, Verdict


class Gravity(IntEnum):
    """Says what kind of trouble a quotation is in. The gravest sorts first."""

    FABRICATION = auto()
    """The words are not in the cited source."""
    CHANGED_WORDS = auto()
    WRONG_PIN = auto()
    WARNING = auto()
    """The words and the page are right, and something else needs a look."""
    UNCHECKED = auto()
    NOTE = auto()
    NONE = auto()


def gravity(result: QuotationResult) -> Gravity:
    """Returns the gravest kind of trouble that a quotation is in."""
    if result.verdict is Verdict.UNCONFIRMED:
        return Gravity.FABRICATION
    if result.verdict is Verdict.DIFFERS:
        return Gravity.CHANGED_WORDS
    if result.pin is PinResult.MISMATCH:
        return Gravity.WRONG_PIN
    if any(finding.severity is not Severity.NOTE for finding in result.findings):
        return Gravity.WARNING
    if result.verdict is not Verdict.CONFIRMED:
        return Gravity.UNCHECKED
    return Gravity.NOTE if result.findings else Gravity.NONE


def worst_first(results: Iterable[QuotationResult]) -> list[QuotationResult]:
    """Returns results by gravity. Within one kind, errors come before warnings, and the order is otherwise kept."""
    return sorted(
        results, key=lambda result: (gravity(result), all(f.severity is not Severity.ERROR for f in result.findings))
    )
