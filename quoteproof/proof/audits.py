"""Draws a seeded sample of a brief's confirmations, for a person to compare with the page."""

import hashlib
import sqlite3
from collections.abc import Iterable
from math import ceil

from engine.model.values import Value
from parsers.errors import QuoteproofError
from quoteproof.output.check import Check
from quoteproof.store import database, drafts, escalations, grades, holds, identity, log, people
from quoteproof.store.escalations import EscalationState, RaisedBy
from quoteproof.store.subjects import fingerprints

PERCENT = 5
TOLERATED_PERCENT = 10
"""With more of the draw wrong than this, the sample can no longer stand for the rest."""
_ROWS = (
    "SELECT audits.*, coalesce(state, 'stands') <> 'stands' AS wrong, state, settled_by, settled"
    " FROM audits LEFT JOIN escalations ON escalations.id = escalation"
)


class AuditEntry(Value, frozen=True):
    """An entry is one confirmation in the sample, with the last word that a person had on it."""

    subject: str
    right: bool | None = None
    """None until a person has looked."""
    who: str = ""
    made: str = ""
    can_undo: bool = False
    """Nobody has ruled on it, so the answer can be taken back."""


class Audit(Value, frozen=True):
    """An audit is a brief's sample, and what people have found in it."""

    seed: int
    confirmations: int
    drawn: int
    failed: bool
    """Too many were wrong, so `entries` holds every confirmation."""
    entries: tuple[AuditEntry, ...]
    wrong: int = 0
    """This counts those of earlier drafts too, since mending a quotation does not undo the finding."""

    @property
    def waiting(self) -> int:
        return sum(entry.right is None for entry in self.entries)


def draw(check: Check, seed: int | None = None) -> Audit:
    """Returns the sample. A seed draws the same one after edits elsewhere, and with none the last seed is used."""
    rows = _rows(database.key(check.matter))
    seed = seed if seed is not None else next((row["seed"] for row in reversed(rows.values())), 1)
    prints = fingerprints(check.pack, check.results)
    subjects: dict[str, str] = {}
    for result in check.results.quotations:
        if grades.grade(result).clean or prints[result.id] in rows:
            subjects.setdefault(prints[result.id], result.id)
    size, failed = ceil(len(subjects) * PERCENT / 100), _failed(list(rows.values()))
    shuffled = sorted(subjects, key=lambda fingerprint: hashlib.sha256(f"{seed} {fingerprint}".encode()).digest())
    chosen = {*(shuffled if failed else shuffled[:size]), *rows}
    withdrawn = {result.id for result in check.results.quotations if holds.is_withdrawn(result)}
    entries = tuple(
        _entry(subject, rows.get(each))
        for each, subject in subjects.items()
        if each in chosen and (subject not in withdrawn or rows[each]["wrong"])  # a ruling outranks an earlier "right"
    )
    return Audit(seed, len(subjects), size, failed, entries, sum(row["wrong"] for row in rows.values()))


def record(check: Check, audit: Audit, subject: str, *, right: bool, who: str = "", reason: str = "") -> None:
    """Records what a person saw. A wrong one loses its confirmation at once, and is escalated."""
    entry = next((entry for entry in audit.entries if entry.subject == subject), None)
    if entry is None:
        raise QuoteproofError(f"{subject} is not in the audit's sample; dispute it if you think it wrong.")
    if entry.right is False:
        raise QuoteproofError(f"{subject} is recorded as wrong; settle its escalation to change that.")
    if right and holds.is_withdrawn(identity.item(check.results, subject)):
        raise QuoteproofError(f"The confirmation of {subject} was withdrawn; overturn that ruling to change it.")
    said, results, number = people.said(who, reason), check.results, None
    if not right:
        if not said.reason:
            raise QuoteproofError("Nothing was recorded: say what the page shows.")
        hold = holds.withdrawing(identity.item(results, subject), EscalationState.OPEN, EscalationState.ERROR)
        about = (check.matter, check.pack, results, subject, RaisedBy.AUDIT, who, reason)
        number = escalations.record(*about, hold, escalations.Mistake.FALSE_VERIFY)
    brief = drafts.filed(check.matter, check.pack, results)[0]
    key = (*brief, results.engine, fingerprints(check.pack, results)[subject])
    with database.connect() as connection:
        connection.execute(
            "INSERT OR REPLACE INTO audits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*key, identity.rests_on_sample(results), audit.seed, audit.drawn, said.who, said.when, number),
        )


def undo(check: Check, subject: str, *, who: str = "") -> None:
    """Takes back an answer that nobody has ruled on, so that the confirmation is compared again."""
    identity.item(check.results, subject)
    rows = _rows(database.key(check.matter))
    row = rows.get(fingerprints(check.pack, check.results)[subject])
    if row is None or row["settled_by"]:
        raise QuoteproofError(f"{subject} has no answer to take back, or a person has ruled on it since.")
    if row["escalation"]:
        escalations.settle(row["escalation"], error=False, ruling="The answer in the audit was taken back.", who=who)
    with database.connect() as connection:
        connection.execute(
            "DELETE FROM audits WHERE (folder, brief, engine, fingerprint) = (?, ?, ?, ?)",
            (row["folder"], row["brief"], row["engine"], row["fingerprint"]),
        )


def owed(key: tuple[str, str], confirmed: Iterable[str]) -> int:
    """Returns how many of these fingerprints a person has yet to compare with the page after a failed audit."""
    rows = _rows(key)
    return len(set(confirmed) - set(rows)) if _failed(list(rows.values())) else 0


def totals(connection: sqlite3.Connection) -> tuple[int, int]:
    """Returns how many audited confirmations were wrong, and how many were audited, in real matters."""
    rows = connection.execute(f"{_ROWS} WHERE NOT audits.sample").fetchall()
    return sum(row["wrong"] for row in rows), len(rows)


def _rows(key: tuple[str, str]) -> dict[str, sqlite3.Row]:
    """Returns the last answer on each fingerprint. What a person saw on the page outlasts an engine's version."""
    if not database.exists():
        return {}
    query = f"{_ROWS} WHERE audits.folder = ? AND audits.brief = ? ORDER BY audits.rowid"
    with database.connect() as connection:
        now = log.present_forms(connection)
        return {now.get(row["fingerprint"], row["fingerprint"]): row for row in connection.execute(query, key)}


def _failed(rows: list[sqlite3.Row]) -> bool:
    drawn = [row["drawn"] for row in rows if row["wrong"]]
    return bool(drawn) and 100 * len(drawn) > TOLERATED_PERCENT * min(drawn)


def _entry(subject: str, row: sqlite3.Row | None) -> AuditEntry:
    if row is None:
        return AuditEntry(subject)
    if row["state"] == EscalationState.STANDS:  # the auditor said the opposite
        return AuditEntry(subject, True, row["settled_by"], row["settled"])
    return AuditEntry(subject, not row["wrong"], row["who"], row["made"], can_undo=not row["settled_by"])
