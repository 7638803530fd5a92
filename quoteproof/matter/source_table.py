"""Keeps `sources.csv`, which says which file is each cited authority, and who says so.

A check writes `last_written` in its own rows. A row that no longer agrees with that cell is a person's, and so
is any row that a check would never have written, since Replace All changes that cell along with the status.
"""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from filelock import FileLock
from msgspec import Struct

from engine.model.pack import Status
from parsers.errors import QuoteproofError, UnreadableError
from quoteproof import files
from quoteproof.matter import spreadsheet
from quoteproof.matter.paths import Matter
from quoteproof.reading.shelf import source_bytes

TABLE_FORMAT = 1
_COLUMNS = ("authority", "file", "status", "note", "sha256", "last_written", "format")
_OUR_LAYOUT = {name: at for at, name in enumerate(_COLUMNS)}
_HEADINGS = {name.replace("_", ""): name for name in _COLUMNS} | {"filename": "file", "notes": "note"}
_STATUSES = {status.replace("_", ""): status for status in Status}


class TableRow(Struct, frozen=True):
    """A row says which file is one authority."""

    authority: str
    file: str
    status: Status
    sha256: str = ""
    note: str = ""
    number: int = 0
    """As Excel numbers it; 0 until it is in the table."""
    theirs: bool = False
    """A person wrote or changed it."""


@dataclass(slots=True)
class Table:
    """A table holds the rows as they were read, and the sheet that changes are written to."""

    path: Path
    rows: list[TableRow] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    sheet: spreadsheet.Spreadsheet | None = None
    """None when the file could not be understood, and so must not be written."""
    changed: bool = False

    def put(self, row: TableRow) -> None:
        """Adds a row, or replaces the one with its number."""
        sheet = self.sheet
        if sheet is None:
            return
        at = row.number - 1 if row.number else sheet.append()
        written = f"{'person' if row.theirs else row.status}: {row.file}".strip()
        cells = [row.authority, row.file, row.status, row.note, row.sha256, written, str(TABLE_FORMAT)]
        if sheet.rows[at] == cells and sheet.columns == _OUR_LAYOUT:  # only saves work
            return
        for column, value in zip(_COLUMNS, cells, strict=True):
            if sheet.get(at, column) != value or column not in sheet.columns:
                sheet.put(at, column, value)
                self.changed = True

    def save(self) -> None:
        """Writes any changes. Raises `OSError` if a spreadsheet program holds the file."""
        if self.sheet and self.changed:
            name = self.path.name
            if any(self.path.with_name(lock).exists() for lock in (f"~${name}", f".~lock.{name}#")):
                raise PermissionError(13, "it is open in another program")
            files.write(self.path, self.sheet.encode())


@contextmanager
def opened(matter: Matter) -> Iterator[Table]:
    """Yields the table, which no other run changes meanwhile."""
    name = hashlib.sha256(bytes(matter.table)).hexdigest()[:24]
    with FileLock(files.home() / "locks" / f"{name}.lock"):
        yield _load(matter.table)


def rows(matter: Matter) -> list[TableRow]:
    """Returns the rows of a matter's table."""
    return _load(matter.table).rows


def decide(matter: Matter, authority: str, file: str, status: Status) -> None:
    """Records what a person says of an authority's file. Raises `QuoteproofError`."""
    try:
        if status is Status.ACCEPTED and not file:
            raise UnreadableError("a row cannot be accepted without a file; choose one.")
        if file and not files.resolved(matter.sources / file).is_relative_to(matter.sources):
            raise UnreadableError("it is outside the sources folder; copy it there first.")
        digest = hashlib.sha256(source_bytes(matter.sources, file)).hexdigest() if file else ""
    except UnreadableError as error:
        raise QuoteproofError(f"{file or authority}: {error}") from error
    with opened(matter) as table:
        if table.sheet is None:
            raise QuoteproofError(table.warnings[0])
        same = [row for row in table.rows if key(row.authority) == key(authority)]
        old = next((row for row in same if row.file == file), None)
        old = old or next((row for row in same if row.status is not Status.REJECTED), None)
        note, number = (old.note if old.theirs else "", old.number) if old else ("", 0)
        table.put(TableRow(authority, file, status, digest, note, number, theirs=True))
        try:
            table.save()
        except OSError as error:
            raise QuoteproofError(
                f"Cannot write {table.path.name} ({error.strerror}); close it and try again."
            ) from error


@lru_cache(maxsize=1 << 14)
def key(authority: str) -> str:
    """Returns the same text for any spacing, punctuation and letter case."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[^\W\d_])[\W_]+(?=[^\W\d_])", "", authority.casefold())))


def _load(path: Path) -> Table:
    try:
        kept = _parse(path, files.read(path) if path.exists() else b"")
    except UnreadableError as error:
        return Table(path, warnings=[f"{path.name} was not used: {error}"])
    return Table(path, list(kept.rows), list(kept.warnings), kept.sheet and kept.sheet.copy())


@lru_cache(maxsize=4)  # most checks find the file as the last one left it
def _parse(path: Path, data: bytes) -> Table:
    """Returns the table in a file's bytes, which must not be changed. Raises `UnreadableError`."""
    sheet = spreadsheet.parse(data, _HEADINGS, _COLUMNS[:3])
    numbers = range(sheet.header + 1, len(sheet.rows))
    # A row of totals has a number in this column too, but no status.
    formats = [sheet.get(at, "format") for at in numbers if sheet.get(at, "status")]
    if any(each.isdecimal() and int(each[:9]) > TABLE_FORMAT for each in formats):
        raise UnreadableError("it was written by a later Quoteproof; upgrade to use it.")
    table = Table(path, sheet=sheet)
    for at in numbers:
        authority, file, said = (sheet.get(at, column) for column in _COLUMNS[:3])
        status = _STATUSES.get(re.sub(r"[^a-z]", "", said.lower()))
        if not (file or said) or (said.lower(), file.lower()) == ("status", "file"):
            continue  # a blank row, a title, or the headings again
        if not authority:
            table.warnings.append(f"{path.name}, row {at + 1}: it names no authority; fill in the first column.")
        elif said and status is None:
            table.warnings.append(
                f"{path.name}, row {at + 1} ({authority}): “{said}” is not a status; use one of {', '.join(Status)}."
            )
            table.rows.append(TableRow(authority, file, Status.NEEDS_REVIEW, number=at + 1, theirs=True))
        else:
            table.rows.append(_row(sheet, at, status))
    return table


def _row(sheet: spreadsheet.Spreadsheet, at: int, status: Status | None) -> TableRow:
    authority, file = sheet.get(at, "authority"), sheet.get(at, "file")
    earlier_status, _, earlier_file = sheet.get(at, "last_written").partition(":")
    same_file = file.casefold() == earlier_file.strip().casefold()
    untouched = status == earlier_status.lower() and status not in (Status.ACCEPTED, Status.REJECTED)
    if status is None or (untouched and file and not same_file):
        status = Status.PROVISIONAL  # a person filled in the file and left the status alone
    digest = sheet.get(at, "sha256").lower() if same_file or not earlier_status else ""
    ours = untouched and same_file and (status is Status.PROVISIONAL) == bool(file)
    return TableRow(authority, file, status, digest, sheet.get(at, "note"), at + 1, theirs=not ours)
