"""Reads files that are not in the cache: in parallel, with OCR for the sheets that need it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from parsers.errors import UnreadableError
from parsers.formats.pdf.sheet import Sheet
from parsers.worker import ReadSheets, ReadSources, Recognise, Reply, answer
from quoteproof.progress import Progress, Reporter
from quoteproof.reading import cache
from quoteproof.reading.workers import Task, Workers

_SMALL = 300_000
"""Bytes. Text files that together come to less are read sooner than a process could start."""


@dataclass(frozen=True, slots=True)
class Unread:
    load: Callable[[], bytes]
    size: int
    pdf: bool


def read_sources(unread: Mapping[str, Unread], progress: Reporter) -> Iterator[tuple[str, Reply]]:
    """The reply for each digest. Those that will last are cached."""
    texts = {digest: file for digest, file in unread.items() if not file.pdf}
    here = texts if sum(file.size for file in texts.values()) < _SMALL else {}
    for digest, file in here.items():
        try:
            yield _kept(digest, answer(ReadSources(), file.load()))
        except UnreadableError as error:
            yield digest, Reply(problem=str(error))
    with Workers() as workers:
        for digest, file in sorted(unread.items(), key=lambda item: -item[1].size):
            if digest not in here:
                workers.add(Task(digest, file.load, ReadSources()))
        ocr, done = _Ocr(workers), len(here)

        def tick() -> None:
            progress(ocr.progress() or Progress("Reading sources", done, len(unread)))

        for task, reply in workers.replies(tick):
            if ocr.takes(task, reply):
                if ocr.finished(task.digest):
                    workers.add(Task(task.digest, task.load, ReadSources(ocr=ocr.sheets.pop(task.digest, []))))
            else:
                done += 1
                yield _kept(task.digest, replace(reply, lasting=reply.lasting and task.digest not in ocr.failed))


def read_sheets(digest: str, data: bytes, progress: Reporter) -> Reply:
    """Every sheet of one PDF."""
    with Workers() as workers:
        workers.add(Task(digest, lambda: data, ReadSheets()))
        ocr = _Ocr(workers)
        replies = [
            reply
            for task, reply in workers.replies(lambda: progress(ocr.progress() or Progress("Reading the brief")))
            if not ocr.takes(task, reply) or isinstance(task.request, ReadSheets)
        ]
    recognised = {sheet.number: sheet for sheet in ocr.sheets[digest]}
    return replace(replies[0], sheets=[recognised.get(sheet.number, sheet) for sheet in replies[0].sheets])


def _kept(digest: str, reply: Reply) -> tuple[str, Reply]:
    if reply.lasting:
        cache.keep_sources(digest, reply.sources)
    return digest, reply


class _Ocr:
    """The sheets that are out for OCR. Each is cached alone, so a long scan resumes where it stopped."""

    def __init__(self, workers: Workers) -> None:
        self.sheets: dict[str, list[Sheet]] = defaultdict(list)
        self.failed: set[str] = set()
        self._workers = workers
        self._out: dict[str, int] = defaultdict(int)
        self._total = 0

    def takes(self, task: Task, reply: Reply) -> bool:
        """Whether a reply asks for OCR or is OCR's answer."""
        digest = task.digest
        if isinstance(task.request, Recognise):
            self._out[digest] -= 1
            self.sheets[digest] += reply.sheets
            self.failed |= {digest} if reply.problem else set()
            for sheet in reply.sheets:
                cache.keep_ocr_sheet(digest, sheet)
            return True
        for number in reply.needs_ocr:
            if known := cache.ocr_sheet(digest, number):
                self.sheets[digest].append(known)
            else:
                self._workers.add(Task(digest, task.load, Recognise(sheet=number)))
                self._out[digest] += 1
                self._total += 1
        return bool(reply.needs_ocr)

    def finished(self, digest: str) -> bool:
        return not self._out[digest]

    def progress(self) -> Progress | None:
        out = sum(self._out.values())
        return Progress("Reading scanned pages", self._total - out, self._total) if out else None
