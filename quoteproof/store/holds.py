"""Keeps a result from reading better than a dispute, an audit or a ruling allows."""

import sqlite3
from enum import StrEnum
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from engine.model.results import CitationResult, Finding, PinResult, QuotationResult, Severity, Verdict
from engine.model.values import Value
from quoteproof.store import database, grades, subjects
from quoteproof.store.database import Key
from quoteproof.store.identity import Item
from quoteproof.store.subjects import Subject, SubjectKind

WITHDRAWN = "confirmation-withdrawn"
_R = TypeVar("_R", QuotationResult, CitationResult)
_PLACED = ("id", "place", "story", "note", "before", "after", "citation", "cited_as", "source", "evidence", "sheets")
"""A held quotation keeps its own place in the brief, and its own evidence of where the words stand."""


class EscalationState(StrEnum):
    """A questioned result waits for a person, who finds that Quoteproof erred or that the result stands."""

    OPEN = "open"
    ERROR = "error"
    STANDS = "stands"


class Hold(Value, frozen=True):
    """Later checks may not rise above this result while its escalation is in one of these states."""

    states: tuple[EscalationState, ...]
    quotation: QuotationResult | None = None
    citation: CitationResult | None = None

    @property
    def item(self) -> QuotationResult | CitationResult | None:
        """Returns the result that is held."""
        return self.quotation or self.citation

    @property
    def withdraws(self) -> bool:
        """Says whether it takes a confirmation back on a person's word, and not on a second check's."""
        return self.item is not None and is_withdrawn(self.item) and EscalationState.ERROR in self.states


class HoldInForce(NamedTuple):
    """This hold applies now to the subjects that it covers."""

    fingerprint: str
    item: QuotationResult | CitationResult
    withdrawal: str
    """This says who withdrew the confirmation and why. It is empty for a hold that a second check made."""

    def lowers(self, subject: Subject) -> bool:
        """Says whether it changes a subject. Words ruled absent from a file stay so whatever the pin becomes."""
        if not self.withdrawal:
            return subject.fingerprint == self.fingerprint and subject.grade.rises_above(grades.grade(self.item))
        if not subject.grade.confirmed:
            return False
        evidence = self.item.evidence if isinstance(self.item, QuotationResult) else None
        if evidence and subject.kind is SubjectKind.QUOTATION and subject.source == evidence.source_sha256:
            return subject.fingerprint == self.fingerprint or subject.words == subjects.words(self.item)
        return subject.fingerprint == self.fingerprint

    def on_subject(self, subject: Subject) -> Subject:
        """Returns a subject as it stands under the hold."""
        problems = subjects.problems(self.item)
        if self.withdrawal:
            problems = subject.problems | (problems & {WITHDRAWN, Verdict.UNCONFIRMED.value})
        return replace(subject, grade=grades.grade(self.item), problems=problems, heading=grades.heading(self.item))

    def on_result(self, result: _R) -> _R:
        """Returns a result as it stands under the hold."""
        if self.withdrawal:
            return _withdrawn(result, self.withdrawal)
        if isinstance(result, QuotationResult):
            assert isinstance(self.item, QuotationResult)
            judged = (name for name in result.__struct_fields__ if name not in _PLACED)
            return replace(result, **{name: getattr(self.item, name) for name in judged})
        assert isinstance(self.item, CitationResult)
        return replace(result, findings=self.item.findings, existence=self.item.existence)


def in_force(connection: sqlite3.Connection, key: Key) -> list[HoldInForce]:
    """Returns the holds on a brief, oldest first. Only overturning its ruling ends a person's withdrawal."""
    query = "SELECT * FROM escalations WHERE folder = ? AND brief = ? AND hold IS NOT NULL ORDER BY id"
    found: list[HoldInForce] = []
    for row in connection.execute(query, key):
        hold = database.from_json(row["hold"], Hold)
        if row["state"] in hold.states and hold.item:
            found.append(HoldInForce(row["fingerprint"], hold.item, _finding(row) if hold.withdraws else ""))
        elif row["state"] == EscalationState.ERROR:  # a person agreed to an upgrade, which ends the holds before it
            found = [each for each in found if each.withdrawal or each.fingerprint != row["fingerprint"]]
    return found


def holding(item: Item, *states: EscalationState) -> Hold:
    """Returns a hold that keeps a result as it is."""
    if isinstance(item, QuotationResult):
        return Hold(states, quotation=replace(item, decision=None))
    return Hold(
        states, citation=replace(item, decision=None, support=None) if isinstance(item, CitationResult) else None
    )


def withdrawing(item: Item, *states: EscalationState) -> Hold | None:
    """Returns a hold that takes a confirmation back, or None for a result that confirms nothing."""
    if is_withdrawn(item):
        return holding(item, *states)
    if isinstance(item, QuotationResult) and grades.grade(item).confirmed:
        return holding(_withdrawn(item, ""), *states)
    if isinstance(item, CitationResult) and grades.grade(item).confirmed:
        return holding(_withdrawn(item, ""), *states)
    return None


def is_withdrawn(item: Item) -> bool:
    """Says whether a person has taken back a result's confirmation."""
    return any(finding.rule == WITHDRAWN for finding in grades.findings(item))


def _withdrawn(result: _R, message: str) -> _R:
    findings = (Finding(WITHDRAWN, Severity.ERROR, message), *result.findings)
    if isinstance(result, CitationResult):
        return replace(result, existence=None, findings=findings)
    return replace(result, verdict=Verdict.UNCONFIRMED, pin=PinResult.UNCHECKED, findings=findings)


def _finding(row: sqlite3.Row) -> str:
    """Returns the words of whoever looked at the page: the one who ruled, or until then the auditor."""
    who, found = (row["settled_by"], row["ruling"]) if row["settled_by"] else (row["who"], row["reason"])
    return f"{who} found that this was confirmed in error: {found}"
