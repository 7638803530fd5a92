"""The SQLite file that keeps what people decided. Its version is the number of the last migration applied."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from importlib import resources
from pathlib import Path

from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.matter.paths import Matter

_BUSY_SECONDS = 15


def path() -> Path:
    return files.home() / "review.sqlite3"


def exists() -> bool:
    """Ask before reading, so that merely looking never makes a store."""
    return path().is_file()


def key(matter: Matter) -> tuple[str, str]:
    """What a brief is filed under: its folder and name. A checked copy, and the pane's, are the same brief."""
    folder, name = (os.path.normcase(part).encode(errors="replace").decode() for part in (matter.folder, matter.stem))
    return folder, name


@contextmanager
def connect() -> Iterator[sqlite3.Connection]:
    """One transaction on the store, which is first made or migrated. Rows are `sqlite3.Row`."""
    try:
        with closing(sqlite3.connect(path(), timeout=_BUSY_SECONDS)) as connection:
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA foreign_keys = ON")
            _migrate(connection)
            with connection:
                yield connection
    except sqlite3.Error as error:
        raise QuoteproofError(
            f"Cannot use the review store {path()} ({error}); close any other program that has it open, "
            "or restore it from a backup."
        ) from error


@cache
def migrations() -> dict[int, str]:
    """The scripts in `migrations/`, by the number that begins each name."""
    folder = resources.files("quoteproof.store").joinpath("migrations")
    scripts = sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=lambda file: file.name)
    return {int(script.name.split("_")[0]): script.read_text("utf-8") for script in scripts}


def _migrate(connection: sqlite3.Connection) -> None:
    """All the missing steps, or none of them."""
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
    """`executescript` would commit, and so leave a failed migration half done."""
    statement = ""
    for part in script.split(";"):
        statement += f"{part};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
