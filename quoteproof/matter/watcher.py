"""Checks each brief in a folder when it, its sources or its settings change.

File events only wake it. What has changed is decided by comparing the files with how they stood at the last check, so
a lost event, as on a network drive, merely delays a check until the next look.
"""

import hashlib
import os
import time
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from threading import Event

from engine import ENGINE_VERSION
from parsers.errors import QuoteproofError
from quoteproof import files, settings
from quoteproof.matter import commented_copies, folders, source_table
from quoteproof.matter.paths import OUTPUT, Matter, locate, source_files
from quoteproof.reading.file_names import BRIEF_SUFFIXES, ignored

QUIET_SECONDS = 1.0
"""How long a matter's files must stand unchanged."""
PATIENCE_SECONDS = 20.0
"""The same, while one of them looks half copied. After that it is checked, and reported as damaged."""
RETRY_SECONDS = 30.0
"""After a check that failed on a file that was locked or could not be written."""
_LOOK_SECONDS = 10.0
"""Between looks when nothing stirs."""
_TICK_MILLISECONDS = 250

_Stamps = dict[Path, object]


@dataclass(slots=True)
class _Watched:
    seen: _Stamps
    since: float
    checked: _Stamps | None = None
    retry: float | None = None


class Watcher:
    """A watcher checks the briefs under a folder, and any commented copy that a person has mended."""

    def __init__(
        self,
        root: Path,
        check: Callable[[Path], bool],
        *,
        fault: Callable[[Exception], None],
        switches: Sequence[str] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`check` returns False if it was cancelled, or raises `QuoteproofError`. `fault` hears of any other error."""
        self._root, self._check, self._fault, self._switches = root, check, fault, switches
        self._clock = clock
        self._watched: dict[Path, _Watched] = {}

    def run(self, stop: Event) -> None:
        due = 0.0
        for stirred in self._ticks(stop):
            if stirred or self._clock() >= due:
                try:
                    due = self._clock() + (0 if self.look(stop) else _LOOK_SECONDS)
                except Exception as error:  # nobody would notice that it had stopped
                    self._fault(error)
                    due = self._clock() + _LOOK_SECONDS

    def look(self, stop: Event | None = None) -> bool:
        """Checks what is ready, and says whether anything is still settling."""
        briefs = [
            brief
            for folder, found in folders.walk(self._root)
            for brief in (*found, *commented_copies.mended(folder, found))  # the later draft's results are written last
        ]
        self._watched = {brief: self._watched[brief] for brief in briefs if brief in self._watched}
        waiting = False
        for brief in briefs:
            if stop and stop.is_set():
                break
            try:
                waiting |= self._attend(locate(brief))
            except OSError:  # a file went while we looked, and its event brings us back
                continue
            except Exception as error:
                self._fault(error)
        return waiting

    def _attend(self, matter: Matter) -> bool:
        stamps, now = _stamps(matter), self._clock()
        watched = self._watched.get(matter.brief)
        if watched is None:
            current = matter.results.exists() and _receipt(matter).is_file()
            current = current and _receipt(matter).read_bytes() == self._digest(stamps)
            watched = self._watched[matter.brief] = _Watched(stamps, now, stamps if current else None)
        if stamps != watched.seen:
            watched.seen, watched.since = stamps, now
        if stamps == watched.checked and (watched.retry is None or now < watched.retry):
            return False
        quiet = now - watched.since
        changed = (path for path, stamp in stamps.items() if stamp != (watched.checked or {}).get(path))
        if quiet < QUIET_SECONDS or (quiet < PATIENCE_SECONDS and any(map(_half_copied, changed))):
            return True
        watched.checked, watched.retry = stamps, None
        self._run(matter, watched)
        return False

    def _run(self, matter: Matter, watched: _Watched) -> None:
        """Checks a brief, and leaves a note of any failure for whoever only drops files in the folder."""
        note = matter.out / f"{matter.stem}.could-not-check.txt"
        _receipt(matter).unlink(missing_ok=True)
        try:
            if self._check(matter.brief):
                note.unlink(missing_ok=True)
                files.write(_receipt(matter), self._digest(watched.seen), private=True)
            return
        except QuoteproofError as error:
            cause, locked = str(error), any(isinstance(each, OSError) for each in _causes(error))
        except Exception as error:  # one strange brief must not stop the others
            self._fault(error)
            cause, locked = f"Quoteproof failed on it ({type(error).__name__}).", isinstance(error, OSError)
        watched.retry = self._clock() + RETRY_SECONDS if locked else None
        text = (
            f"{matter.brief.name} could not be checked on {datetime.now():%Y-%m-%d at %H:%M}.\r\n\r\n{cause}\r\n\r\n"
            "Any results for it in this folder may be from an earlier draft. It is checked again when you save it.\r\n"
        )
        if matter.brief.exists() and matter.out.resolve() == matter.out:
            files.write(note, text.encode("utf-8-sig", "replace"))

    def _digest(self, stamps: _Stamps) -> bytes:
        return hashlib.sha256(ascii((ENGINE_VERSION, *self._switches, stamps)).encode()).digest()

    def _ticks(self, stop: Event) -> Iterator[bool]:
        """Yields whether a file stirred, a few times a second. Where the system sends no events, none ever has."""
        from watchfiles import watch

        yield True
        with suppress(OSError, RuntimeError):
            for changes in watch(
                self._root,
                watch_filter=lambda _, path: self._concerns_us(Path(path)),
                stop_event=stop,
                rust_timeout=_TICK_MILLISECONDS,
                debounce=_TICK_MILLISECONDS,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                yield bool(changes)
        while not stop.wait(_TICK_MILLISECONDS / 1000):
            yield False

    def _concerns_us(self, path: Path) -> bool:
        written = ignored(path.name) or OUTPUT in path.parts[len(self._root.parts) :]
        return not written or commented_copies.is_copy(path.name)


def _stamps(matter: Matter) -> _Stamps:
    """Returns how a matter's files stand. Of the source table, only what a person wrote counts."""
    stamps: _Stamps = {}
    for path in (matter.brief, *source_files(matter), matter.folder / settings.NAME, files.home() / settings.NAME):
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_size, status.st_mtime_ns, status.st_ino
    stamps[matter.table] = [(row.authority, row.file, row.status) for row in source_table.rows(matter) if row.theirs]
    return stamps


def _receipt(matter: Matter) -> Path:
    """Returns the record of how the files stood at the last check, so that starting again repeats nothing."""
    return files.home() / "cache" / "watched" / hashlib.sha256(os.fsencode(matter.brief)).hexdigest()[:24]


def _half_copied(path: Path) -> bool:
    """Says whether a copy is unfinished. On Windows it has its full size, and is locked, from the start."""
    suffix = path.suffix.lower()
    try:
        if suffix in (".zip", *BRIEF_SUFFIXES):
            with path.open("rb") as file:
                return file.read(2) in (b"", b"PK", b"\0\0") and not zipfile.is_zipfile(file)
        if suffix == ".pdf":
            with path.open("rb") as file:
                file.seek(max(0, path.stat().st_size - 2048))
                return b"%%EOF" not in file.read()
    except OSError:
        return True
    return False


def _causes(error: BaseException) -> Iterator[BaseException]:
    while error.__cause__:
        error = error.__cause__
        yield error
