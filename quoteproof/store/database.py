"""One SQLite file keeps what people decided. Its version is the number of the last migration applied."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from importlib import resources
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec

from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.matter.paths import Matter

_BUSY_SECONDS = 15
_DAMAGED = "it is damaged; restore it from a backup, or move it aside to start afresh"
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full; free some space and try again",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}
_T = TypeVar("_T")

Key = tuple[str, str]


def path() -> Path:
    return files.home() / "review.sqlite3"


def exists() -> bool:
    """Says whether there is a store, so that merely looking never makes one."""
    return path().is_file()


def place(matter: Matter) -> Key:
    """Returns a brief's folder and name. Its commented copy, and the pane's, have the same place."""
    return normal(matter.folder), normal(matter.stem)


def normal(name: str | Path) -> str:
    """Returns a name as the store compares it."""
    return files.legible(os.path.normcase(name))


def key(matter: Matter) -> Key:
    """Returns what a brief's log is filed under, which all its drafts share whatever their names."""
    if not exists():
        return place(matter)
    with connect() as connection:
        return key_in(connection, matter)


def key_in(connection: sqlite3.Connection, matter: Matter) -> Key:
    """Returns a brief's key from a store that is already open."""
    row = connection.execute(
        "SELECT folder, brief FROM places JOIN drafts ON drafts.id = draft WHERE (at_folder, at_name) = (?, ?)",
        place(matter),
    ).fetchone()
    return (row["folder"], row["brief"]) if row else free_key(connection, place(matter))


def free_key(connection: sqlite3.Connection, wanted: Key) -> Key:
    """Returns a key that no recorded draft has. A place may have held another brief before."""
    folder, name = wanted
    keys = ((folder, f"{name}/{number}" if number > 1 else name) for number in count(1))
    query = "SELECT 1 FROM drafts WHERE (folder, brief) = (?, ?)"
    return next(each for each in keys if not connection.execute(query, each).fetchone())


def as_json(value: object) -> str:
    """Returns a value as the text of a column."""
    return msgspec.json.encode(value).decode()


def from_json(text: str | bytes, kind: type[_T]) -> _T:
    """Reads a column's value, and refuses one that confirms without evidence or overrides without a reason."""
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise QuoteproofError(
            f"A record in {path()} cannot be trusted ({error}); restore that file from a backup."
        ) from error


@contextmanager
def connect() -> Iterator[sqlite3.Connection]:
    """Opens one transaction on the store, which is first made or migrated. Rows are `sqlite3.Row`."""
    try:
        with closing(sqlite3.connect(path(), timeout=_BUSY_SECONDS)) as connection:
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA foreign_keys = ON")
            _migrate(connection)
            with connection:
                yield connection
    except sqlite3.Error as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        cause = cause or f"{error}; close any other program that has it open, or restore it from a backup"
        raise QuoteproofError(f"Cannot use the review store {path()}: {cause}.") from error


@cache
def migrations() -> dict[int, str]:
    """Returns the scripts in `migrations/`, by the number that begins each name."""
    folder = resources.files("quoteproof.store").joinpath("migrations")
    scripts = sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=lambda file: file.name)
    return {int(script.name.split("_")[0]): script.read_text("utf-8") for script in scripts}


def _migrate(connection: sqlite3.Connection) -> None:
    """Applies all the missing steps, or none of them."""
    newest = max(migrations())
    if _version(connection, newest) == newest:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for number in range(_version(connection, newest) + 1, newest + 1):  # read again: another process may have won
            for statement in _statements(migrations()[number]):
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {newest}")


def _version(connection: sqlite3.Connection, newest: int) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > newest:
        raise QuoteproofError(f"The review store {path()} is from a later Quoteproof; upgrade to open it.")
    return version


def _statements(script: str) -> Iterator[str]:
    """Yields each statement, since `executescript` would commit and so leave a failed migration half done."""
    statement = ""
    for part in script.split(";"):
        statement += f"{part};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
