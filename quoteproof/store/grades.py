"""Says whether one result is more in the brief's favour than another, and what each is called."""

from typing import NamedTuple

from engine import wording
from engine.model.existence import ExistenceVerdict
from engine.model.results import CitationResult, Finding, Notice, PinResult, QuotationResult, Severity, Verdict
from quoteproof.store.identity import Item

_NAME_WORDS = 14


class Grade(NamedTuple):
    """A grade lists the respects in which a result favours the brief."""

    confirmed: bool
    pin_confirmed: bool
    no_error: bool
    no_problem: bool

    @property
    def clean(self) -> bool:
        """Says whether it is confirmed, with no error or warning to head it otherwise."""
        return self.confirmed and self.no_problem

    def falls_below(self, other: "Grade") -> bool:
        """Says whether it is worse in any respect."""
        return any(ours < theirs for ours, theirs in zip(self, other, strict=True))

    def rises_above(self, other: "Grade") -> bool:
        """Says whether it is better in some respect and worse in none."""
        return self != other and not self.falls_below(other)


def findings(item: Item) -> tuple[Finding, ...]:
    return (item.finding,) if isinstance(item, Notice) else item.findings


def grade(item: Item) -> Grade:
    confirmed = pinned = False
    if isinstance(item, QuotationResult):
        confirmed, pinned = item.verdict is Verdict.CONFIRMED, item.pin is PinResult.CONFIRMED
    elif isinstance(item, CitationResult) and item.existence:
        confirmed = item.existence.verdict is ExistenceVerdict.VERIFIED
    found = findings(item)
    return Grade(confirmed, pinned, wording.severity(found) is not Severity.ERROR, not wording.is_problem(found))


def heading(item: Item) -> str:
    if isinstance(item, QuotationResult):
        return wording.heading(item)
    if isinstance(item, Notice):
        return wording.RULE_HEADINGS[item.finding.rule]
    if item.existence and not item.findings:
        return f"CITATION {wording.EXISTENCE[item.existence.verdict]}"
    return wording.citation_heading(item) or "CITATION"


def name(item: Item) -> str:
    """Returns enough of its words to find it in the brief."""
    words = item.text.removeprefix("“").split()
    opening = " ".join(words[:_NAME_WORDS]) + (" …" if len(words) > _NAME_WORDS else "")
    if isinstance(item, CitationResult):
        return opening
    cited = f" ({item.cited_as})" if isinstance(item, QuotationResult) and item.cited_as else ""
    return f"“{opening}”{cited}"


def title(item: Item) -> str:
    return f"{heading(item)}: {name(item)}"
