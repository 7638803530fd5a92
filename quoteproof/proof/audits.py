"""A seeded sample of a brief's confirmations, for a person to compare with the page."""

import hashlib
import sqlite3
from collections.abc import Iterable
from math import ceil

from engine.model.values import Value
from parsers.errors import QuoteproofError
from quoteproof.output.check import Check
from quoteproof.store import database, escalations, grades, identity
from quoteproof.store.escalations import EscalationState, RaisedBy

PERCENT = 5
TOLERATED_PERCENT = 10
"""With more of the draw wrong than this, the sample can no longer stand for the rest."""
_ROWS = (
    "SELECT audits.*, coalesce(state, 'stands') <> 'stands' AS wrong"
    " FROM audits LEFT JOIN escalations ON escalations.id = escalation"
)


class AuditEntry(Value, frozen=True):
    subject: str
    right: bool | None = None
    """None until a person has looked."""
    who: str = ""
    made: str = ""


class Audit(Value, frozen=True):
    seed: int
    confirmations: int
    drawn: int
    failed: bool
    """Too many were wrong, so `entries` holds every confirmation."""
    entries: tuple[AuditEntry, ...]

    @property
    def waiting(self) -> int:
        return sum(entry.right is None for entry in self.entries)


def draw(check: Check, seed: int | None = None) -> Audit:
    """The same seed draws the same confirmations, even after edits elsewhere. With none, the last one is used."""
    rows = _rows(database.key(check.matter), check.results.engine)
    seed = seed if seed is not None else next((row["seed"] for row in reversed(rows.values())), 1)
    prints = identity.fingerprints(check.pack, check.results)
    subjects: dict[str, str] = {}
    for result in check.results.quotations:
        if grades.grade(result).clean or prints[result.id] in rows:
            subjects.setdefault(prints[result.id], result.id)
    size, failed = ceil(len(subjects) * PERCENT / 100), _failed(list(rows.values()))
    shuffled = sorted(subjects, key=lambda fingerprint: hashlib.sha256(f"{seed} {fingerprint}".encode()).digest())
    chosen = {*(shuffled if failed else shuffled[:size]), *rows}
    entries = tuple(_entry(subject, rows.get(each)) for each, subject in subjects.items() if each in chosen)
    return Audit(seed, len(subjects), size, failed, entries)


def record(check: Check, audit: Audit, subject: str, *, right: bool, who: str = "", reason: str = "") -> None:
    """A wrong one loses its confirmation at once, and is escalated."""
    entry = next((entry for entry in audit.entries if entry.subject == subject), None)
    if entry is None:
        raise QuoteproofError(f"{subject} is not in the audit's sample; dispute it if you think it wrong.")
    if entry.right is False:
        raise QuoteproofError(f"{subject} is recorded as wrong; settle its escalation to change that.")
    said, results, number = identity.said(who, reason), check.results, None
    if not right:
        if not said.reason:
            raise QuoteproofError("Nothing was recorded: say what the page shows.")
        hold = escalations.withdrawing(
            identity.item(results, subject), who, reason, EscalationState.OPEN, EscalationState.ERROR
        )
        about = (check.matter, check.pack, results, subject, RaisedBy.AUDIT, who, reason)
        number = escalations.record(*about, hold, escalations.Mistake.FALSE_VERIFY)
    key = (*database.key(check.matter), results.engine, identity.fingerprints(check.pack, results)[subject])
    with database.connect() as connection:
        connection.execute(
            "INSERT OR REPLACE INTO audits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*key, identity.rests_on_sample(results), audit.seed, audit.drawn, said.who, said.when, number),
        )


def owed(key: tuple[str, str], engine: str, confirmed: Iterable[str]) -> int:
    """After a failed audit, how many of these fingerprints a person has yet to compare with the page."""
    rows = _rows(key, engine)
    return len(set(confirmed) - set(rows)) if _failed(list(rows.values())) else 0


def totals(connection: sqlite3.Connection) -> tuple[int, int]:
    """How many audited confirmations were wrong, and how many were audited, in real matters."""
    rows = connection.execute(f"{_ROWS} WHERE NOT audits.sample").fetchall()
    return sum(row["wrong"] for row in rows), len(rows)


def _rows(key: tuple[str, str], engine: str) -> dict[str, sqlite3.Row]:
    if not database.exists():
        return {}
    query = f"{_ROWS} WHERE audits.folder = ? AND audits.brief = ? AND engine = ? ORDER BY audits.rowid"
    with database.connect() as connection:
        return {row["fingerprint"]: row for row in connection.execute(query, (*key, engine))}


def _failed(rows: list[sqlite3.Row]) -> bool:
    drawn = [row["drawn"] for row in rows if row["wrong"]]
    return bool(drawn) and 100 * len(drawn) > TOLERATED_PERCENT * min(drawn)


def _entry(subject: str, row: sqlite3.Row | None) -> AuditEntry:
    return AuditEntry(subject, not row["wrong"], row["who"], row["made"]) if row else AuditEntry(subject)
