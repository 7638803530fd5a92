"""Runs checks in the background, where they report progress and can be cancelled."""

import logging
import secrets
import threading
import traceback
from collections import defaultdict
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from parsers.errors import QuoteproofError
from quoteproof import files, pipeline
from quoteproof.matter.paths import folder_of
from quoteproof.output import copies
from quoteproof.output.check import Check, current
from quoteproof.progress import Progress
from quoteproof.reading.shelf import Shelf
from quoteproof.store.options import BriefOptions

log = logging.getLogger("quoteproof.server")

FAULT = "Quoteproof failed on this, through no fault of yours. Nothing was changed; please report it."
_AT_ONCE = 2
_REMEMBERED = 32


class JobState(StrEnum):
    """A check has got so far."""

    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class CancelledError(Exception):
    """This unwinds a check that a person has cancelled."""


@dataclass(eq=False)
class Job:
    """A job is one check of one brief."""

    brief: Path
    folder: Path
    switches: BriefOptions
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    state: JobState = JobState.QUEUED
    progress: Progress = Progress("Waiting to start")  # noqa: RUF009 (a tuple)
    check: Check | None = None
    failure: QuoteproofError | None = None
    warnings: tuple[str, ...] = ()
    """These are from the last time that its files were written again."""
    stale: bool = False
    """Decisions were made since its files were written."""
    ended: threading.Event = field(default_factory=threading.Event)

    def decided(self) -> Check:
        """Returns the finished check as it stands now, after every decision, audit and ruling."""
        check = self.check
        assert check is not None
        try:
            return current(check)
        except QuoteproofError as error:
            return replace(check, warnings=(*check.warnings, f"Reviewers' decisions are not shown. {error}"))

    @property
    def commenting(self) -> dict[str, bool]:
        """Returns the switches that choose the comments, as keyword arguments."""
        return {"only_problems": self.switches.only_problems, "all_comments": self.switches.all_comments}

    def report(self, progress: Progress) -> None:
        """Notes the check's progress, or stops it if it was cancelled."""
        if self.state is JobState.CANCELLED:
            raise CancelledError
        self.progress = progress


class Jobs:
    """Checks of one matter take turns, so its sources are read once and its files written in order."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._lock = threading.Lock()
        self._jobs: dict[str, Job] = {}
        self._turns: dict[Path, threading.Lock] = defaultdict(threading.Lock)
        self._room = threading.Semaphore(_AT_ONCE)
        self._threads: list[threading.Thread] = []

    def start(self, brief: Path, switches: BriefOptions, data: bytes | None = None) -> Job:
        """Begins a check, after writing any `data` to `brief`."""
        job = Job(brief, folder_of(files.resolved(brief)), switches)
        with self._lock:
            self._jobs[job.id] = job
            self._forget()
        self._spawn(threading.Thread(target=self._run, args=(job, data), daemon=True))
        return job

    def get(self, name: str) -> Job | None:
        """Returns the check with this id, if it is remembered."""
        return self._jobs.get(name)

    def of(self, folder: Path) -> list[Job]:
        """Returns a matter's checks, oldest first."""
        with self._lock:
            return [job for job in self._jobs.values() if job.folder == folder]

    def latest(self, folder: Path, name: str) -> Job | None:
        """Returns the last check that was begun of a brief."""
        return next((job for job in reversed(self.of(folder)) if job.brief.name == name), None)

    def cancel(self, job: Job) -> None:
        """Stops a check that has not ended."""
        self._move(job, JobState.CANCELLED)

    def publish(self, job: Job) -> None:
        """Puts new decisions into the files in `checked/`, without keeping the reviewer waiting."""
        job.stale = True
        self._spawn(threading.Thread(target=self._rewrite, args=(job,), daemon=True))

    def close(self) -> None:
        """Cancels what is running, and lets what is being written finish."""
        with self._lock:
            jobs, threads = list(self._jobs.values()), list(self._threads)
        for job in jobs:
            self.cancel(job)
        for thread in threads:
            thread.join(timeout=10)

    def _spawn(self, thread: threading.Thread) -> None:
        with self._lock:
            self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
            thread.start()

    def _forget(self) -> None:
        """Drops the oldest checks, and first those that a later check of the same brief has replaced."""
        ended = [job for job in self._jobs.values() if job.ended.is_set()]
        newest = {job.brief: job for job in ended}
        for job in sorted(ended, key=lambda job: newest[job.brief] is job)[:-_REMEMBERED]:
            del self._jobs[job.id]

    def _move(self, job: Job, state: JobState) -> bool:
        with self._lock:
            if job.ended.is_set():
                return False
            job.state = state
            if state is not JobState.RUNNING:
                job.ended.set()
            return True

    def _run(self, job: Job, data: bytes | None) -> None:
        with self._turns[job.folder], self._room:
            if not self._move(job, JobState.RUNNING):
                return
            try:
                job.check = self._check(job, data)
            except CancelledError:
                return
            except QuoteproofError as error:
                job.failure = error
            except OSError as error:
                job.failure = unusable(error)
            except Exception as error:  # one strange brief must not stop the server
                log_fault("a check", error)
                job.failure = QuoteproofError(FAULT)
            self._move(job, JobState.FAILED if job.failure else JobState.DONE)

    def _check(self, job: Job, data: bytes | None) -> Check:
        if data is not None:
            files.save(job.brief, data)
        return pipeline.check(
            job.brief,
            only_problems=job.switches.only_problems,
            all_comments=job.switches.all_comments,
            support=job.switches.support,
            online=job.switches.online,
            shelf=self._shelf,
            progress=job.report,
        )

    def _rewrite(self, job: Job) -> None:
        with self._turns[job.folder]:
            if not job.stale or job.check is None:
                return
            job.stale = False
            target = job.check.matter.results
            last = [other for other in self.of(job.folder) if other.check and other.check.matter.results == target]
            job = last[-1] if last else job  # a later check's files are never replaced by an earlier one's
            try:
                job.warnings = copies.rewrite(job.decided(), **job.commenting)
            except (QuoteproofError, OSError) as error:
                cause = unusable(error) if isinstance(error, OSError) else error
                job.warnings = (f"The latest decisions are saved, but are not yet in the commented copy. {cause}",)
            except Exception as error:
                log_fault("writing decisions", error)


def unusable(error: OSError) -> QuoteproofError:
    """Returns the system's refusal of a file as an error that is fit to show."""
    failure = QuoteproofError(f"Cannot use {error.filename or 'a file'} ({error.strerror}); check it and try again.")
    failure.__cause__ = error
    return failure


def log_fault(where: str, error: BaseException) -> None:
    """Logs an exception's kind and our own lines of code, since its message may quote a document."""
    log.error("%s in %s\n%s", type(error).__name__, where, "".join(traceback.format_tb(error.__traceback__)))
