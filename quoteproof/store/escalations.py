"""Results that someone has questioned, until a person settles each as our error or as standing."""

import sqlite3
from enum import StrEnum
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from engine import ENGINE_VERSION
from engine.model.pack import Pack
from engine.model.results import CitationResult, Finding, PinResult, QuotationResult, Results, Severity, Verdict
from engine.model.values import Value
from parsers.errors import QuoteproofError
from quoteproof.matter.paths import Matter
from quoteproof.store import database, grades, identity
from quoteproof.store.identity import Item

_T = TypeVar("_T")
WITHDRAWN = "confirmation-withdrawn"


class EscalationState(StrEnum):
    OPEN = "open"
    ERROR = "error"
    STANDS = "stands"


class RaisedBy(StrEnum):
    DISPUTE = "dispute"
    AUDIT = "audit"
    REDERIVATION = "rederivation"
    REPORT = "report"


class Mistake(StrEnum):
    FALSE_VERIFY = "false_verify"
    FALSE_ALARM = "false_alarm"
    OTHER = "other"


class Facts(Value, frozen=True):
    """What a bug report may say. No field holds a word of a brief, a source or a person's note."""

    origin: RaisedBy
    mistake: Mistake
    """What kind of error it is, if it is one."""
    engine: str
    heading: str = ""
    rules: tuple[str, ...] = ()
    pin: str = ""
    normalisations: tuple[str, ...] = ()
    words: int = 0
    reading: str = ""


class Hold(Value, frozen=True):
    """A result that later checks may not rise above, while its escalation is in one of these states."""

    states: tuple[EscalationState, ...]
    quotation: QuotationResult | None = None
    citation: CitationResult | None = None

    @property
    def item(self) -> QuotationResult | CitationResult | None:
        return self.quotation or self.citation


class Escalation(Value, frozen=True):
    id: int
    brief: str
    title: str
    reason: str
    who: str
    made: str
    facts: Facts
    state: EscalationState
    settled_by: str
    settled: str
    ruling: str
    sample: bool


def open_escalation(matter: Matter, pack: Pack, results: Results, subject: str, reason: str) -> int:
    """Asks a person to look at a citation whose blind re-derivation disagrees. It changes no result."""
    return record(matter, pack, results, subject, RaisedBy.REDERIVATION, "Quoteproof", reason[:2000])


def record(
    matter: Matter,
    pack: Pack,
    results: Results,
    subject: str,
    origin: RaisedBy,
    who: str,
    reason: str,
    hold: Hold | None = None,
    mistake: Mistake | None = None,
) -> int:
    """Opens an escalation and returns its number. The same question asked again keeps its number."""
    item, said = identity.item(results, subject), identity.said(who, reason)
    about = (*database.key(matter), identity.fingerprints(pack, results)[subject])
    facts = as_json(_facts(results, item, origin, mistake))
    held = as_json(hold) if hold else None
    with database.connect() as connection:
        same = connection.execute(
            "SELECT id FROM escalations WHERE folder = ? AND brief = ? AND fingerprint = ? AND reason = ?"
            " AND facts = ? AND hold IS ? AND (state = 'open' OR ?)",
            (*about, said.reason, facts, held, origin is RaisedBy.REDERIVATION),
        ).fetchone()
        if same:
            return int(same["id"])
        sample = identity.rests_on_sample(results)
        return _insert(connection, (*about, sample, grades.title(item), said.reason, said.who, said.when, facts, held))


def record_unattached(mistake: Mistake, who: str, reason: str) -> int:
    """Opens one that names no result."""
    said = identity.said(who, reason)
    facts = as_json(Facts(RaisedBy.REPORT, mistake, ENGINE_VERSION))
    with database.connect() as connection:
        return _insert(connection, ("", "", "", False, "", said.reason, said.who, said.when, facts, None))


def settle(number: int, *, error: bool, ruling: str, who: str = "") -> Escalation:
    said = identity.said(who, ruling)
    if not said.reason:
        raise QuoteproofError("Nothing was recorded: say what you found when you looked.")
    with database.connect() as connection:
        known = 0 < number < 1 << 63 and (
            connection.execute(
                "UPDATE escalations SET state = ?, settled_by = ?, settled = ?, ruling = ?"
                " WHERE id = ? AND state = 'open'",
                (EscalationState.ERROR if error else EscalationState.STANDS, said.who, said.when, said.reason, number),
            ).rowcount
        )
        if not known:
            raise QuoteproofError(f"No escalation {number} is open; `quoteproof errata` lists those that are.")
        return _escalation(connection.execute("SELECT * FROM escalations WHERE id = ?", (number,)).fetchone())


def listed(state: EscalationState, matter: Matter | None = None) -> list[Escalation]:
    """Oldest first, for one brief or for all."""
    if not database.exists():
        return []
    with database.connect() as connection:
        rows = connection.execute("SELECT * FROM escalations WHERE state = ? ORDER BY id", (state,)).fetchall()
    return [_escalation(row) for row in rows if matter is None or (row["folder"], row["brief"]) == database.key(matter)]


def holds(connection: sqlite3.Connection, key: tuple[str, str]) -> list[tuple[str, QuotationResult | CitationResult]]:
    """Those in force on a brief, oldest first, each with its subject's fingerprint."""
    query = "SELECT * FROM escalations WHERE folder = ? AND brief = ? AND hold IS NOT NULL ORDER BY id"
    found: list[tuple[str, QuotationResult | CitationResult]] = []
    for row in connection.execute(query, key):
        hold = from_json(row["hold"], Hold)
        if row["state"] in hold.states and hold.item:
            found.append((row["fingerprint"], hold.item))
        elif row["state"] == EscalationState.ERROR:  # a person agreed to an upgrade, which ends the holds before it
            found = [earlier for earlier in found if earlier[0] != row["fingerprint"]]
    return found


def holding(item: Item, *states: EscalationState) -> Hold:
    if isinstance(item, QuotationResult):
        return Hold(states, quotation=replace(item, decision=None))
    return Hold(
        states, citation=replace(item, decision=None, support=None) if isinstance(item, CitationResult) else None
    )


def withdrawing(item: Item, who: str, reason: str, *states: EscalationState) -> Hold | None:
    """Takes back a confirmation that a person says is wrong. None for a result that confirms nothing."""
    if isinstance(item, QuotationResult | CitationResult) and grades.grade(item).clean:
        said = identity.said(who, reason)
        message = f"{said.who} found that this was confirmed in error{f': {said.reason}' if said.reason else '.'}"
        findings = (Finding(WITHDRAWN, Severity.ERROR, message), *item.findings)
        if isinstance(item, CitationResult):
            return holding(replace(item, existence=None, findings=findings), *states)
        return holding(replace(item, verdict=Verdict.UNCONFIRMED, pin=PinResult.UNCHECKED, findings=findings), *states)
    return None


def as_json(value: Value) -> str:
    return msgspec.json.encode(value).decode()


def from_json(text: str, kind: type[_T]) -> _T:
    """A record that confirms or verifies anything without its evidence, or overrides without a reason, is refused."""
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        raise QuoteproofError(
            f"A record in {database.path()} cannot be trusted ({error}); restore that file from a backup."
        ) from error


def _mistake(item: Item) -> Mistake:
    grade = grades.grade(item)
    return Mistake.FALSE_ALARM if not grade.no_problem else Mistake.FALSE_VERIFY if grade.confirmed else Mistake.OTHER


def _facts(results: Results, item: Item, origin: RaisedBy, mistake: Mistake | None) -> Facts:
    rules = tuple(finding.rule for finding in grades.findings(item))
    facts = Facts(origin, mistake or _mistake(item), results.engine, grades.heading(item), rules)
    if not isinstance(item, QuotationResult):
        return facts
    return replace(
        facts,
        pin=item.pin.value,
        normalisations=item.evidence.normalisations if item.evidence else (),
        words=len(item.text.split()),
        reading=next((source.reading.value for source in results.sources if source.path == item.source), ""),
    )


def _insert(connection: sqlite3.Connection, values: tuple[object, ...]) -> int:
    cursor = connection.execute(
        "INSERT INTO escalations (folder, brief, fingerprint, sample, title, reason, who, made, facts, hold, state)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'open')",
        values,
    )
    return cursor.lastrowid or 0


def _escalation(row: sqlite3.Row) -> Escalation:
    cells = dict(row) | {"facts": from_json(row["facts"], Facts), "sample": bool(row["sample"])}
    return msgspec.convert(cells, Escalation)
