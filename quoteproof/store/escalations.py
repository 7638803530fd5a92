"""Keeps each result that someone has questioned, until a person settles it as our error or as standing."""

import sqlite3
from enum import StrEnum
from pathlib import Path

import msgspec
from msgspec.structs import replace

from engine import ENGINE_VERSION, wording
from engine.model.pack import Pack
from engine.model.results import QuotationResult, Results
from engine.model.review import Decision
from engine.model.values import Value
from parsers.errors import QuoteproofError
from quoteproof.matter.paths import Matter, folder_of
from quoteproof.store import database, drafts, grades, holds, identity, log, people, subjects
from quoteproof.store.database import Key, as_json, from_json
from quoteproof.store.holds import EscalationState as EscalationState
from quoteproof.store.holds import Hold
from quoteproof.store.identity import Item


class RaisedBy(StrEnum):
    """A result is questioned in one of these ways."""

    DISPUTE = "dispute"
    AUDIT = "audit"
    REDERIVATION = "rederivation"
    REPORT = "report"


class Mistake(StrEnum):
    """An error of ours is of one of these kinds."""

    FALSE_VERIFY = "false_verify"
    FALSE_ALARM = "false_alarm"
    OTHER = "other"


class Facts(Value, frozen=True):
    """A bug report may say these things. No field holds a word of a brief, a source or a person's note."""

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


class Escalation(Value, frozen=True):
    """Someone questioned a result, and a person may since have ruled on it."""

    id: int
    brief: str
    title: str
    """This names the result as it was headed when it was questioned."""
    reason: str
    who: str
    made: str
    facts: Facts
    state: EscalationState
    settled_by: str
    settled: str
    ruling: str
    sample: bool
    matter: str = ""
    name: str = ""
    """This is the title without the heading, which may no longer be true."""
    fingerprint: str = ""
    key: Key = ("", "")
    withdraws: bool = False
    """Ruling it our error takes a confirmation back."""
    alarmed: bool = False
    """That confirmation came with a warning, so our error may be the warning instead."""
    overturned: str = ""
    """This is the earlier ruling that the present one replaced."""
    also: "tuple[Escalation, ...]" = ()
    """In the errata, these are the later findings of the same mistake."""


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
    item, said = identity.item(results, subject), people.said(who, reason)
    about = (*drafts.filed(matter, pack, results)[0], subjects.fingerprints(pack, results)[subject])
    facts = as_json(_facts(results, item, origin, mistake or _mistake(item, hold)))
    held = as_json(hold) if hold else None
    with database.connect() as connection:
        same = connection.execute(
            "SELECT id FROM escalations WHERE folder = ? AND brief = ? AND fingerprint = ? AND reason = ?"
            " AND who = ? AND facts = ? AND hold IS ? AND (state = 'open' OR ?)",
            (*about, said.reason, said.who, facts, held, origin is RaisedBy.REDERIVATION),
        ).fetchone()
        if same:
            return int(same["id"])
        sample = identity.rests_on_sample(results)
        return _insert(connection, (*about, sample, grades.title(item), said.reason, said.who, said.when, facts, held))


def record_unattached(mistake: Mistake, who: str, reason: str) -> int:
    """Opens an escalation that names no result."""
    said = people.said(who, reason)
    facts = as_json(Facts(RaisedBy.REPORT, mistake, ENGINE_VERSION))
    with database.connect() as connection:
        return _insert(connection, ("", "", "", False, "", said.reason, said.who, said.when, facts, None))


def settle(number: int, *, error: bool, ruling: str, who: str = "", false_alarm: bool = False) -> Escalation:
    """Records a ruling. With `false_alarm`, our error is a warning on confirmed words, which stay confirmed."""
    said = _ruled(who, ruling)
    with database.connect() as connection:
        found = _numbered(connection, number)
        if found is None or found.state is not EscalationState.OPEN:
            raise QuoteproofError(f"No escalation {number} is open; `quoteproof errata` lists those that are.")
        if error and false_alarm and found.withdraws:
            if not found.alarmed:
                raise QuoteproofError(f"Escalation {number} is about a confirmation with no warning to call false.")
            facts = as_json(replace(found.facts, mistake=Mistake.FALSE_ALARM))
            connection.execute("UPDATE escalations SET hold = NULL, facts = ? WHERE id = ?", (facts, number))
        connection.execute(
            "UPDATE escalations SET state = ?, settled_by = ?, settled = ?, ruling = ? WHERE id = ?",
            (EscalationState.ERROR if error else EscalationState.STANDS, said.who, said.when, said.reason, number),
        )
        return _select(connection, "id = ?", number)[0]


def overturn(number: int, *, ruling: str, who: str = "") -> Escalation:
    """Gives back a confirmation that was ruled wrong. The rulings that withdrew it stay readable."""
    said = _ruled(who, ruling)
    with database.connect() as connection:
        found = _numbered(connection, number)
        if found is None or not (found.withdraws and found.state is EscalationState.ERROR):
            raise QuoteproofError(f"Erratum {number} withdrew no confirmation; `quoteproof errata` lists the errata.")
        for each in _select(connection, "state = ?", EscalationState.ERROR):
            if each.withdraws and (each.key, each.fingerprint) == (found.key, found.fingerprint):
                earlier = f"{each.settled_by} on {each.settled[:10]}: {each.ruling}"
                connection.execute(
                    "UPDATE escalations SET state = ?, settled_by = ?, settled = ?, ruling = ?, overturned = ?"
                    " WHERE id = ?",
                    (EscalationState.STANDS, said.who, said.when, said.reason, earlier, each.id),
                )
        return _select(connection, "id = ?", number)[0]


def listed(state: EscalationState, matter: Matter | None = None) -> list[Escalation]:
    """Returns the escalations in a state, oldest first, for one brief or for all."""
    if not database.exists():
        return []
    with database.connect() as connection:
        if matter:
            return _select(
                connection, "(state, folder, brief) = (?, ?, ?)", state, *database.key_in(connection, matter)
            )
        return _select(connection, "state = ?", state)


def _ruled(who: str, ruling: str) -> Decision:
    said = people.said(who, ruling)
    if not said.reason:
        raise QuoteproofError("Nothing was recorded: say what you found when you looked.")
    return said


def _mistake(item: Item, hold: Hold | None) -> Mistake:
    if hold and hold.withdraws:
        return Mistake.FALSE_VERIFY
    grade = grades.grade(item)
    return Mistake.FALSE_ALARM if not grade.no_problem else Mistake.FALSE_VERIFY if grade.confirmed else Mistake.OTHER


def _facts(results: Results, item: Item, origin: RaisedBy, mistake: Mistake) -> Facts:
    rules = tuple(finding.rule for finding in grades.findings(item))
    facts = Facts(origin, mistake, results.engine, grades.heading(item), rules)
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


def _numbered(connection: sqlite3.Connection, number: int) -> Escalation | None:
    return next(iter(_select(connection, "id = ?", number)), None) if 0 < number < 1 << 63 else None


def _select(connection: sqlite3.Connection, condition: str, *values: object) -> list[Escalation]:
    rows = connection.execute(f"SELECT * FROM escalations WHERE {condition} ORDER BY id", values).fetchall()
    now = log.present_forms(connection)
    return [_escalation(connection, row, now.get(row["fingerprint"], row["fingerprint"])) for row in rows]


def _escalation(connection: sqlite3.Connection, row: sqlite3.Row, fingerprint: str) -> Escalation:
    key, facts = (row["folder"], row["brief"]), from_json(row["facts"], Facts)
    hold = from_json(row["hold"], Hold) if row["hold"] else Hold(())
    file = next(iter(drafts.files(connection, key)), None)
    others = [each for each in hold.item.findings if each.rule != holds.WITHDRAWN] if hold.item else []
    cells = dict(row) | {
        "facts": facts,
        "sample": bool(row["sample"]),
        "brief": file.stem if file else row["brief"],
        "matter": (folder_of(file) if file else Path(row["folder"])).name,
        "name": row["title"].removeprefix(f"{facts.heading}: "),
        "fingerprint": fingerprint,
        "key": key,
        "withdraws": hold.withdraws,
        "alarmed": hold.withdraws and facts.origin is RaisedBy.DISPUTE and wording.is_problem(others),
    }
    return msgspec.convert(cells, Escalation)
