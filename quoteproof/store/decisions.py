"""Records what a person decides, and lays the decisions that still stand on a set of results."""

import getpass
import sqlite3
import unicodedata
from datetime import datetime

import msgspec
from msgspec.structs import replace

from engine.model.pack import Pack
from engine.model.results import Results
from engine.model.review import Action, Decision
from parsers.errors import QuoteproofError
from quoteproof import settings
from quoteproof.matter.paths import Matter
from quoteproof.store import database
from quoteproof.store.subjects import Subject, subjects

_WITHDRAWN = "withdrawn"
_LONGEST_NAME = 120
_LONGEST_REASON = 2000


class _Settings(msgspec.Struct):
    name: str = ""


def reviewer() -> str:
    """`name` under `[review]` in the user's own settings, or else the log-in name."""
    try:
        return settings.section("review", _Settings, None).name or getpass.getuser()
    except (OSError, KeyError, ImportError):  # what `getuser` raises for an account with no name
        return ""


def decide(
    matter: Matter, pack: Pack, results: Results, subject: str, action: Action, *, who: str = "", reason: str = ""
) -> None:
    """`subject` is the id of a quotation or citation, or `n1`, `n2` and so on for notices."""
    _append(matter, pack, results, subject, action.value, made(action, who, reason))


def withdraw(matter: Matter, pack: Pack, results: Results, subject: str, *, who: str = "") -> None:
    """Takes back the decision and notes on a subject. The log keeps them."""
    _append(matter, pack, results, subject, _WITHDRAWN, made(Action.ACCEPTED, who, ""))


def applied(matter: Matter, pack: Pack, results: Results) -> Results:
    """The results with the decisions that stand now, in place of any that they had."""
    in_force = _in_force(matter, pack, results)
    return replace(
        results,
        quotations=tuple(replace(each, decision=in_force.get(each.id)) for each in results.quotations),
        citations=tuple(replace(each, decision=in_force.get(each.id)) for each in results.citations),
        notices=tuple(replace(each, decision=in_force.get(f"n{n}")) for n, each in enumerate(results.notices, 1)),
    )


def made(action: Action, who: str, reason: str) -> Decision:
    """A decision made now, in words that are fit to store. Raises `QuoteproofError`."""
    who, reason = _one_line(who) or _one_line(reviewer()), _one_line(reason)
    if len(who) > _LONGEST_NAME or len(reason) > _LONGEST_REASON:
        raise QuoteproofError(f"Keep the name to {_LONGEST_NAME} characters and the reason to {_LONGEST_REASON:,}.")
    try:
        return Decision(action, who, datetime.now().astimezone().isoformat(timespec="seconds"), reason)
    except ValueError as error:
        raise QuoteproofError(f"Nothing was recorded: {error}.") from error


def _one_line(text: str) -> str:
    """It goes into a Word comment, which can hold no control character."""
    kept = (" " if unicodedata.category(char) in ("Cc", "Cs") or char in "\ufffe\uffff" else char for char in text)
    return " ".join("".join(kept).split())


def _append(matter: Matter, pack: Pack, results: Results, subject: str, action: str, said: Decision) -> None:
    twins = next((group for group in subjects(pack, results).values() if any(s.id == subject for s in group)), None)
    if twins is None:
        raise QuoteproofError(f"These results have nothing called {subject}; check the brief again.")
    ordinal = [twin.id for twin in twins].index(subject)
    about = twins[ordinal]
    with database.connect() as connection:
        connection.execute(
            "INSERT INTO decisions (folder, brief, fingerprint, problems, context, ordinal, twins,"
            " action, who, made, reason, engine) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *database.key(matter),
                *(about.fingerprint, " ".join(sorted(about.problems)), about.context, ordinal, len(twins)),
                *(action, said.who, said.when, said.reason, results.engine),
            ),
        )


def _in_force(matter: Matter, pack: Pack, results: Results) -> dict[str, Decision]:
    if not database.exists():
        return {}
    with database.connect() as connection:
        query = "SELECT * FROM decisions WHERE folder = ? AND brief = ? ORDER BY id"
        log = connection.execute(query, database.key(matter)).fetchall()
    present = subjects(pack, results) if log else {}
    in_force: dict[str, Decision] = {}
    for row in log:
        subject = _meant(row, present.get(row["fingerprint"], []))
        if subject and row["action"] == _WITHDRAWN:
            in_force.pop(subject.id, None)
        elif subject and subject.problems <= set(row["problems"].split()):
            later = Decision(Action(row["action"]), row["who"], row["made"], row["reason"])
            in_force[subject.id] = _after(in_force.get(subject.id), later)
    return in_force


def _meant(row: sqlite3.Row, twins: list[Subject]) -> Subject | None:
    """Which of some identical subjects a row was about. When that cannot be told, it lapses."""
    alike = [twin for twin in twins if twin.context == row["context"]]
    if len(alike) == 1:
        return alike[0]
    ordinal: int = row["ordinal"]
    return twins[ordinal] if len(twins) == row["twins"] else None


def _after(earlier: Decision | None, later: Decision) -> Decision:
    """A note joins what is there. An acceptance or dismissal replaces the last one, and keeps the notes."""
    if earlier is None:
        return later
    if not later.settles:
        return replace(earlier, notes=(*earlier.notes, later))
    return replace(later, notes=earlier.notes if earlier.settles else (replace(earlier, notes=()), *earlier.notes))
