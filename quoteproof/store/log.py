"""Reads the log of people's acts on one brief."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.review import Action, Decision
from quoteproof.store import database, holds
from quoteproof.store.database import Key
from quoteproof.store.holds import HoldInForce
from quoteproof.store.subjects import Subject

TAKEN_BACK = "withdrawn"


class Act(NamedTuple):
    """A person decided something about a subject, or took a decision back."""

    fingerprint: str
    problems: frozenset[str]
    context: str
    ordinal: int
    twins: int
    who: str
    decision: Decision | None
    """It is None when the act takes a decision back."""
    subject: Subject | None
    """It is None for an act that was logged before drafts were recorded."""
    draft: int


class Log(NamedTuple):
    """A log holds everything that people did which bears on a brief's results, oldest first."""

    acts: Sequence[Act]
    holds: Sequence[HoldInForce]


def read(connection: sqlite3.Connection, key: Key) -> Log:
    """Returns a brief's log, with every fingerprint in its present form."""
    now = present_forms(connection)
    rows = connection.execute("SELECT * FROM decisions WHERE folder = ? AND brief = ? ORDER BY id", key)
    acts = [_act(row, now.get(row["fingerprint"], row["fingerprint"])) for row in rows]
    held = holds.in_force(connection, key)
    return Log(acts, [each._replace(fingerprint=now.get(each.fingerprint, each.fingerprint)) for each in held])


def present_forms(connection: sqlite3.Connection) -> dict[str, str]:
    """Returns the present form of each fingerprint that an earlier version of the store logged."""
    return dict(map(tuple, connection.execute("SELECT former, fingerprint FROM former_fingerprints")))


def learn_forms(connection: sqlite3.Connection, keys: Iterable[Key], found: Sequence[Subject]) -> None:
    """Notes the present form of the former fingerprints that these briefs' logs use, while the text still shows it."""
    used = {
        row["fingerprint"]
        for key in keys
        for table in ("decisions", "escalations", "audits")
        for row in connection.execute(f"SELECT fingerprint FROM {table} WHERE (folder, brief) = (?, ?)", key)
    }
    if not used:
        return
    pairs = [
        (each.former, each.fingerprint) for each in found if each.former in used and each.former != each.fingerprint
    ]
    connection.executemany("INSERT OR IGNORE INTO former_fingerprints VALUES (?, ?)", pairs)


def outcome(acts: Iterable[Act]) -> Decision | None:
    """Returns what some acts on one subject add up to. Nobody's words are dropped but by that same person."""
    settled: Decision | None = None
    notes: list[Decision] = []
    for act in acts:
        if act.decision and not act.decision.settles:
            notes.append(act.decision)
        elif act.decision:
            if settled and settled.reason and settled != replace(act.decision, when=settled.when):
                notes.append(_as_note(settled))
            settled = act.decision
        elif act.subject is None:  # in versions 1 and 2 of the store, this cleared the subject
            settled, notes = None, []
        else:
            notes += [_as_note(settled)] if settled and settled.reason else []
            settled, notes = None, [note for note in notes if note.who != act.who]
    if settled:
        return replace(settled, notes=tuple(notes))
    return replace(notes[0], notes=tuple(notes[1:])) if notes else None


def _as_note(decision: Decision) -> Decision:
    return replace(decision, action=Action.NOTED, reason=f"{decision.reason} (when it was {decision.action})")


def _act(row: sqlite3.Row, fingerprint: str) -> Act:
    taken_back = row["action"] == TAKEN_BACK
    return Act(
        fingerprint=fingerprint,
        problems=frozenset(row["problems"].split()),
        context=row["context"],
        ordinal=row["ordinal"],
        twins=row["twins"],
        who=row["who"],
        decision=None if taken_back else Decision(Action(row["action"]), row["who"], row["made"], row["reason"]),
        subject=database.from_json(row["subject"], Subject) if row["subject"] else None,
        draft=row["draft"],
    )
