"""Keeps the options that a brief was last checked with, through a watched save, a new draft and a restart."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from engine.model.values import Value
from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.matter import briefs
from quoteproof.matter.paths import Matter, locate
from quoteproof.store import database, drafts
from quoteproof.store.database import Key
from quoteproof.store.recognition import Certainty


class BriefOptions(Value, frozen=True):
    """A person chooses these for the checks of one brief."""

    only_problems: bool = False
    support: bool = False
    online: bool | None = None
    """None follows the settings."""
    all_comments: bool = False


class LastCheck(Value, frozen=True):
    """This is all that is needed to write a brief's results again as they were last written."""

    options: BriefOptions = BriefOptions()
    pictures: bool = False
    usual_folders: bool = True
    """Its sources and results were in the folders that go with the brief, and not in ones that a command named."""


def remember(matter: Matter, options: BriefOptions, *, pictures: bool = False) -> None:
    """Records how a brief was just checked. A store that cannot be used has been reported by that check."""
    record = database.as_json(LastCheck(options, pictures, matter == locate(matter.brief)))
    with suppress(QuoteproofError), database.connect() as connection:
        key = database.key_in(connection, matter)
        if database.as_json(last_check(connection, key)) != record:
            connection.execute("INSERT OR REPLACE INTO options VALUES (?, ?, ?)", (*key, record))


def recalled(brief: Path) -> BriefOptions:
    """Returns the options of a brief, or of the brief that it is a new draft of. The check reports any fault."""
    with suppress(QuoteproofError):
        if database.exists():
            key = _key(locate(brief))
            with database.connect() as connection:
                return last_check(connection, key).options
    return BriefOptions()


def last_check(connection: sqlite3.Connection, key: Key) -> LastCheck:
    """Returns how the brief under a key was last checked."""
    row = connection.execute("SELECT record FROM options WHERE (folder, brief) = (?, ?)", key).fetchone()
    return database.from_json(row["record"], LastCheck) if row else LastCheck()


def _key(matter: Matter) -> Key:
    with database.connect() as connection:
        if draft := drafts.at(connection, matter):
            return draft.key
    with briefs.naming(matter.brief):
        kin = drafts.whose(files.read(matter.brief), matter.brief.name, matter.folder)
    return kin.key if kin and kin.certainty is Certainty.SAME else database.key(matter)
