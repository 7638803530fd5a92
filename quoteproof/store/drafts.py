"""Records each draft of a brief, so that one log follows the brief from name to name and from folder to folder."""

import os
import sqlite3
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine.model.pack import Pack
from engine.model.results import Results
from parsers.errors import QuoteproofError
from quoteproof.files import legible
from quoteproof.matter import briefs
from quoteproof.matter.paths import Matter, folder_of, locate
from quoteproof.store import database, identity, recognition
from quoteproof.store.database import Key
from quoteproof.store.likeness import Likeness, likeness
from quoteproof.store.recent import Recent
from quoteproof.store.recognition import Certainty, Kin
from quoteproof.store.subjects import Subject, subjects

_ACTS = ("decisions", "escalations", "audits", "signoffs")
_AT_PLACE = (
    "SELECT id, folder, brief, text_sha256, likeness, file, doubt FROM places JOIN drafts ON id = draft"
    " WHERE (at_folder, at_name) = (?, ?)"
)
_DRAFTS = "SELECT id, folder, brief, number, follows, name, text_sha256, engine, CAST(subjects AS BLOB) FROM drafts"
"""The subjects are long, and as bytes they are recognised without being decoded."""
_SUBJECTS: Recent[bytes, tuple[Subject, ...]] = Recent(4)
"""These are the columns last written or read. Every request about a check reads its draft and the one before."""


class RecordedDraft(NamedTuple):
    """A draft is one text of a brief, with what the engine last found in it."""

    id: int
    key: Key
    number: int
    follows: int | None
    name: str
    text_sha256: str
    engine: str
    subjects: tuple[Subject, ...]


def whose(data: bytes, name: str, folder: Path | None = None) -> Kin | None:
    """Returns the known brief that a file's bytes are a draft of, or None. It records nothing.

    `folder` is the matter that the file is being put in. Raises `QuoteproofError` for bytes that are no brief.
    """
    if not database.exists():
        return None
    with tempfile.TemporaryDirectory(dir=database.path().parent) as scratch:
        path = Path(scratch, Path(name).name or "brief.docx")
        path.write_bytes(data)
        pack = briefs.read(path)[1]
    with database.connect() as connection:
        return recognition.recognise(connection, pack, likeness(pack), folder)


def holds(brief: Path, key: Key) -> bool:
    """Says whether a file was last checked as a draft of the brief under this key."""
    with database.connect() as connection:
        draft = at(connection, locate(brief, brief.parent))
    return draft is not None and draft.key == key


def answer(matter: Matter, *, same: bool) -> None:
    """Records whether a brief is a draft of the one that it was thought to be. "No" also parts one that was joined."""
    with database.connect() as connection:
        row = connection.execute(_AT_PLACE, database.place(matter)).fetchone()
        if row is None or (same and not row["doubt"]):
            raise QuoteproofError(f"Nothing is being asked about {matter.brief.name}; check it again.")
        if same:
            _join(connection, matter, row, database.from_json(row["doubt"], Kin))
        elif not row["doubt"] and len(files(connection, (row["folder"], row["brief"]))) > 1:
            _part(connection, matter, row)
        connection.execute("UPDATE places SET doubt = NULL WHERE (at_folder, at_name) = (?, ?)", database.place(matter))


def record(
    connection: sqlite3.Connection, matter: Matter, pack: Pack, results: Results, found: Sequence[Subject], always: bool
) -> None:
    """Files a check under its brief. Unless `always` is set, a brief that is like no known one is left unrecorded."""
    connection.execute("BEGIN IMMEDIATE")
    text, place = identity.text_digest(pack.brief), database.place(matter)
    row = connection.execute(_AT_PLACE, place).fetchone()
    if row and row["text_sha256"] == text:
        key, draft, doubt = (row["folder"], row["brief"]), row["id"], row["doubt"]
    else:
        looks = likeness(pack)
        kin = _kin(connection, matter, pack, looks, found, row)
        if kin is None and not always:
            return
        if kin and kin.certainty is Certainty.SAME:
            key, follows, doubt = kin.key, kin.draft, row["doubt"] if row else None
            _note_move(connection, matter, kin)
        else:
            key, follows, doubt = database.free_key(connection, place), 0, database.as_json(kin) if kin else None
        added = connection.execute(
            "INSERT INTO drafts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, '', '')",
            (*key, *_after(connection, follows, text), _storable(matter.brief.name), text, database.as_json(looks)),
        )
        draft = added.lastrowid
    if row is None or (row["file"], row["id"]) != (_storable(matter.brief), draft):
        values = (*place, _storable(matter.brief), draft, doubt)
        connection.execute("INSERT OR REPLACE INTO places VALUES (?, ?, ?, ?, ?)", values)
        connection.execute(
            "INSERT OR REPLACE INTO briefs VALUES (?, ?, ?, ?)", (*key, text, identity.rests_on_sample(results))
        )
        _forget_old(connection, key)
    _write_subjects(connection, draft, results.engine, found)  # last, so that they fill the pages just freed


def filed(matter: Matter, pack: Pack, results: Results) -> tuple[Key, int]:
    """Returns the key and draft under which to log a person's act, first recording a brief that is not yet known."""
    with database.connect() as connection:
        if at(connection, matter) is None:
            record(connection, matter, pack, results, subjects(pack, results), always=True)
        row = connection.execute(_AT_PLACE, database.place(matter)).fetchone()
    return (row["folder"], row["brief"]), row["id"]


def at(connection: sqlite3.Connection, matter: Matter) -> RecordedDraft | None:
    """Returns the draft that was last checked under a brief's name."""
    query = f"{_DRAFTS} JOIN places ON id = draft WHERE (at_folder, at_name) = (?, ?)"
    row = connection.execute(query, database.place(matter)).fetchone()
    return _draft(row) if row else None


def numbered(connection: sqlite3.Connection, number: int | None) -> RecordedDraft | None:
    """Returns the draft with an id, if it is still kept."""
    row = connection.execute(f"{_DRAFTS} WHERE id = ?", (number,)).fetchone()
    return _draft(row) if row else None


def present(connection: sqlite3.Connection, key: Key) -> list[RecordedDraft]:
    """Returns the draft last seen under each of a brief's names, the newest first."""
    query = f"{_DRAFTS} JOIN places ON id = draft WHERE (folder, brief) = (?, ?) ORDER BY id DESC"
    return [_draft(row) for row in connection.execute(query, key)]


def files(connection: sqlite3.Connection, key: Key) -> list[Path]:
    """Returns the files in which a brief's drafts were last checked, the newest first."""
    query = "SELECT file FROM places JOIN drafts ON id = draft WHERE (folder, brief) = (?, ?) ORDER BY id DESC"
    return [Path(row["file"]) for row in connection.execute(query, key)]


def doubt(connection: sqlite3.Connection, matter: Matter) -> Kin | None:
    """Returns the brief to ask about. One in another matter is worth a question only if people have reviewed it."""
    row = connection.execute("SELECT doubt FROM places WHERE (at_folder, at_name) = (?, ?)", database.place(matter))
    found = row.fetchone()
    kin = database.from_json(found["doubt"], Kin) if found and found["doubt"] else None
    return kin if kin and (kin.folder == matter.folder or _has_acts(connection, kin.key)) else None


def _kin(
    connection: sqlite3.Connection,
    matter: Matter,
    pack: Pack,
    looks: Likeness,
    found: Sequence[Subject],
    last: sqlite3.Row | None,
) -> Kin | None:
    """Returns the brief that a new text belongs to. A file saved again is the same brief unless its parties changed."""
    if last:
        key = last["folder"], last["brief"]
        if not looks.about_others(database.from_json(last["likeness"], Likeness)):
            return Kin(Certainty.SAME, key, last["id"], last["file"], "It was saved again.")
        why = "It has the same file name, but it names other people or another case."
        return Kin(Certainty.UNSURE, key, last["id"], last["file"], why)
    place = database.place(matter)
    if database.free_key(connection, place) == place and _has_acts(connection, place):
        return Kin(Certainty.SAME, place, 0, str(matter.brief), "It was reviewed before drafts were recorded.")
    kin = recognition.recognise(connection, pack, looks, matter.folder)
    return kin or recognition.by_decisions(connection, found, matter.folder)


def _after(connection: sqlite3.Connection, earlier: int, text: str) -> tuple[int, int | None]:
    """Returns a new draft's number and the draft that it follows. The same text under another name is no later."""
    row = connection.execute("SELECT number, follows, text_sha256 FROM drafts WHERE id = ?", (earlier,)).fetchone()
    if row is None:
        return 1, None
    return (row["number"], row["follows"]) if row["text_sha256"] == text else (row["number"] + 1, earlier)


def _join(connection: sqlite3.Connection, matter: Matter, row: sqlite3.Row, kin: Kin) -> None:
    """Moves all that was logged while the question stood into the known brief's log."""
    own = row["folder"], row["brief"]
    for table in (*_ACTS, "drafts", "moves", "options", "briefs"):
        connection.execute(
            f"UPDATE OR REPLACE {table} SET folder = ?, brief = ? WHERE (folder, brief) = (?, ?)", (*kin.key, *own)
        )
    order = _after(connection, kin.draft, row["text_sha256"])
    connection.execute("UPDATE drafts SET number = ?, follows = ? WHERE id = ?", (*order, row["id"]))
    _note_move(connection, matter, kin)


def _part(connection: sqlite3.Connection, matter: Matter, row: sqlite3.Row) -> None:
    """Gives a draft a log of its own, with the decisions that were made on it."""
    key = database.free_key(connection, database.place(matter))
    connection.execute(
        "INSERT INTO briefs SELECT ?, ?, ?, sample FROM briefs WHERE (folder, brief) = (?, ?) ON CONFLICT DO NOTHING",
        (*key, row["text_sha256"], row["folder"], row["brief"]),
    )
    connection.execute(
        "UPDATE drafts SET folder = ?, brief = ?, number = 1, follows = NULL WHERE id = ?", (*key, row["id"])
    )
    connection.execute("UPDATE decisions SET folder = ?, brief = ? WHERE draft = ?", (*key, row["id"]))


def _note_move(connection: sqlite3.Connection, matter: Matter, kin: Kin) -> None:
    """Notes that a brief's folder has moved, and frees its old place for whatever is put there next."""
    old = database.normal(kin.folder)
    if old == database.normal(matter.folder):
        return
    left = [file for file in files(connection, kin.key) if folder_of(file) == kin.folder]
    if not any(map(os.path.exists, {Path(kin.file), *left})):
        connection.execute(
            "INSERT INTO moves VALUES (NULL, ?, ?, ?, ?)", (*kin.key, str(kin.folder), _storable(matter.folder))
        )
        connection.execute(
            "DELETE FROM places WHERE at_folder = ? AND draft IN"
            " (SELECT id FROM drafts WHERE (folder, brief) = (?, ?))",
            (old, *kin.key),
        )


def _forget_old(connection: sqlite3.Connection, key: Key) -> None:
    """Drops the drafts that no file holds or follows, since every save of a watched brief makes one."""
    connection.execute(
        "DELETE FROM drafts WHERE (folder, brief) = (?, ?) AND id NOT IN (SELECT draft FROM places)"
        " AND id NOT IN (SELECT coalesce(follows, 0) FROM places JOIN drafts ON id = draft)",
        key,
    )


def _has_acts(connection: sqlite3.Connection, key: Key) -> bool:
    queries = (f"SELECT 1 FROM {table} WHERE (folder, brief) = (?, ?)" for table in _ACTS)
    return any(connection.execute(query, key).fetchone() for query in queries)


def _write_subjects(connection: sqlite3.Connection, draft: int | None, engine: str, found: Sequence[Subject]) -> None:
    column = msgspec.json.encode(found)
    _SUBJECTS.get(column, lambda: tuple(found))
    connection.execute(
        "UPDATE drafts SET engine = ?1, subjects = CAST(?2 AS TEXT)"
        " WHERE id = ?3 AND (engine, CAST(subjects AS BLOB)) <> (?1, ?2)",
        (engine, column, draft),
    )


def _draft(row: sqlite3.Row) -> RecordedDraft:
    draft, folder, brief, *named, column = row
    found = _SUBJECTS.get(column, lambda: database.from_json(column, tuple[Subject, ...]))
    return RecordedDraft._make((draft, (folder, brief), *named, found))


def _storable(name: str | Path) -> str:
    return legible(str(name))
