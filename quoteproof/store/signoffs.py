"""Keeps the record of a sign-off: who signed which text, on which results."""

import sqlite3
from pathlib import Path

from msgspec.structs import replace

from engine.model.results import Results
from engine.model.values import Value, Versioned
from parsers.errors import QuoteproofError
from quoteproof.store import database
from quoteproof.store.database import from_json

SIGNOFF_FORMAT = 1


class SignOff(Value, frozen=True):
    """A person signed this text on these results."""

    format: int
    who: str
    when: str
    brief: str
    """This and the other paths are absolute."""
    sources: str
    certificate: str
    evidence: str
    text_sha256: str
    root: str
    """The evidence bundle's root digest."""
    sample: bool
    results: Results
    """As they were signed, with the engine version that made them, and only the sources in use."""
    fingerprints: dict[str, str]
    """By subject."""

    def __post_init__(self) -> None:
        if not (self.who.strip() and len(self.text_sha256) == len(self.root) == 64):
            raise ValueError("a sign-off needs its signer, its text's digest and its evidence's digest")


class Filed(Value, frozen=True):
    """This is a sign-off as the store holds it."""

    id: int
    key: tuple[str, str]
    signoff: SignOff
    """Its paths lead to where the matter's folder is now."""
    newest_draft: int = 0
    """A draft with a higher id was first checked after the signing."""


def latest(key: tuple[str, str]) -> Filed | None:
    return next(iter(_select("folder = ? AND brief = ?", key)), None)


def watched() -> list[Filed]:
    """Returns each brief's latest sign-off, unless it has been retired."""
    return _select("NOT retired", ())


def retire(key: tuple[str, str]) -> None:
    """Makes `recheck` pass over a brief from now on. The record stays."""
    filed = latest(key)
    if filed is None:
        raise QuoteproofError(f"{key[1]} in {key[0]} has no sign-off; give the path that `quoteproof recheck` shows.")
    with database.connect() as connection:
        connection.execute("UPDATE signoffs SET retired = 1 WHERE id = ?", (filed.id,))


def _select(condition: str, values: tuple[str, ...]) -> list[Filed]:
    if not database.exists():
        return []
    newest = "SELECT max(id) FROM signoffs GROUP BY folder, brief"
    with database.connect() as connection:
        rows = connection.execute(f"SELECT * FROM signoffs WHERE id IN ({newest}) AND {condition}", values).fetchall()
        if any(from_json(row["record"], Versioned).format > SIGNOFF_FORMAT for row in rows):
            raise QuoteproofError("A sign-off was made by a later Quoteproof; upgrade to open it.")
        return [_filed(connection, row) for row in rows]


def _filed(connection: sqlite3.Connection, row: sqlite3.Row) -> Filed:
    key, signoff = (row["folder"], row["brief"]), from_json(row["record"], SignOff)
    for old, new in connection.execute("SELECT old, new FROM moves WHERE (folder, brief) = (?, ?) ORDER BY id", key):
        paths = {name: Path(getattr(signoff, name)) for name in ("brief", "sources", "certificate", "evidence")}
        moved = {name: str(Path(new, at.relative_to(old))) for name, at in paths.items() if at.is_relative_to(old)}
        signoff = replace(signoff, **moved)
    return Filed(row["id"], key, signoff, row["newest_draft"])
