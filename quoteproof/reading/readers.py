"""Reads files that are not in the cache: in parallel, with OCR for the sheets that need it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass

from msgspec.structs import replace

from parsers.errors import UnreadableError
from parsers.formats.pdf.sheet import Sheet, illegible
from parsers.worker import ReadSheets, ReadSources, Recognise, Reply, Reread, answer
from quoteproof.progress import Progress, Reporter
from quoteproof.reading import cache
from quoteproof.reading.workers import Task, Workers

Loaders = Mapping[str, Callable[[], bytes]]
"""What gives each file's bytes, by its digest."""

_SMALL = 300_000
"""Bytes. Text files that together come to less are read sooner than a process could start."""


@dataclass(frozen=True, slots=True)
class Unread:
    load: Callable[[], bytes]
    size: int
    pdf: bool


def read_sources(unread: Mapping[str, Unread], progress: Reporter) -> Iterator[tuple[str, Reply]]:
    """Yields the reply for each digest, and caches those that will last. A scan is read only enough to identify it."""
    texts = {digest: file for digest, file in unread.items() if not file.pdf}
    here = texts if sum(file.size for file in texts.values()) < _SMALL else {}
    for digest, file in here.items():
        try:
            yield _kept(digest, answer(ReadSources(), file.load()))
        except UnreadableError as error:
            yield digest, Reply(problem=str(error))
    rest = sorted(unread.keys() - here.keys(), key=lambda digest: (-unread[digest].size, digest))
    with FileReader(progress) as reader:
        yield from reader.sources(dict.fromkeys(rest, ()), {digest: unread[digest].load for digest in rest})


def read_sheets(digest: str, data: bytes, progress: Reporter) -> Reply:
    """Returns every sheet of one PDF."""
    with FileReader(progress) as reader:
        ((_, reply),) = reader.replies(ReadSheets, "Reading the brief", {digest: ()}, {digest: lambda: data})
    return reply


def read_again(
    wanted: Mapping[str, Collection[int]], loaders: Loaders, progress: Reporter
) -> dict[tuple[str, int], Sheet]:
    """Returns sheets as they stand before any layout is decided: by pdfplumber, or for a scan as OCR gave them.

    One that pdfplumber cannot parse, is left out.
    """
    found: dict[tuple[str, int], Sheet] = {}
    with Workers() as workers:
        total = 0
        for digest, numbers in wanted.items():
            for number in sorted(numbers):
                total += 1
                if known := cache.ocr_sheet(digest, number) or cache.reread_sheet(digest, number):
                    found[digest, number] = known
                else:
                    workers.add(Task(digest, loaders[digest], Reread(sheet=number)))
        for task, reply in workers.replies(lambda: progress(Progress("Reading pages again", len(found), total))):
            for sheet in reply.sheets:
                cache.keep_reread_sheet(task.digest, sheet)
                found[task.digest, sheet.number] = sheet
    return found


def _kept(digest: str, reply: Reply) -> tuple[str, Reply]:
    if reply.lasting:
        cache.keep_sources(digest, reply.sources)
    return digest, reply


class FileReader(AbstractContextManager["FileReader"]):
    """Reads files with all that OCR has made of them. Each sheet is cached alone, so a long scan resumes.

    Its processes, which are slow to load the recogniser, serve every call within the `with` block.
    """

    def __init__(self, progress: Reporter) -> None:
        self._progress, self._workers = progress, Workers()
        self._sheets: dict[str, dict[int, Sheet]] = {}
        self._failures: dict[str, str] = {}
        self._out: Counter[str] = Counter()
        self._sent = 0

    def __exit__(self, *error: object) -> None:
        self._workers.stop()

    def sources(self, sheets: Mapping[str, Collection[int]], loaders: Loaders) -> Iterator[tuple[str, Reply]]:
        """Yields the sources in each file once these sheets of it are recognised, and caches those that will last."""
        for digest, reply in self.replies(ReadSources, "Reading sources", sheets, loaders):
            yield _kept(digest, reply)

    def replies(
        self, kind: type[ReadSources | ReadSheets], stage: str, sheets: Mapping[str, Collection[int]], loaders: Loaders
    ) -> Iterator[tuple[str, Reply]]:
        """Yields each file's reply to a kind of request. A reader that asks for more OCR is given it first."""
        done = 0

        def advance(digest: str, numbers: Collection[int]) -> None:
            if digest not in self._sheets:
                self._sheets[digest] = cache.ocr_sheets(digest)
            for number in sorted({*numbers} - self._sheets[digest].keys()):
                self._workers.add(Task(digest, loaders[digest], Recognise(sheet=number)))
                self._out[digest] += 1
                self._sent += 1
            if not self._out[digest]:
                self._workers.add(Task(digest, loaders[digest], kind(ocr=list(self._sheets[digest].values()))))

        def tick() -> None:
            out = self._out.total()
            scanning = Progress("Reading scanned pages", self._sent - out, self._sent)
            self._progress(scanning if out else Progress(stage, done, len(sheets)))

        for digest, numbers in sheets.items():
            advance(digest, numbers)
        for task, reply in self._workers.replies(tick):
            if isinstance(task.request, Recognise):
                self._recognised(task.digest, task.request.sheet, reply)
                advance(task.digest, ())
            elif reply.needs_ocr:
                advance(task.digest, reply.needs_ocr)
            else:
                done += 1
                failure = self._failures.get(task.digest)
                problem = reply.problem and (failure or reply.problem)
                yield task.digest, replace(reply, problem=problem, lasting=reply.lasting and not failure)

    def _recognised(self, digest: str, number: int, reply: Reply) -> None:
        self._out[digest] -= 1
        if reply.problem:
            self._failures[digest] = reply.problem
            self._sheets[digest][number] = illegible(number)
        for sheet in reply.sheets:
            self._sheets[digest][number] = sheet
            cache.keep_ocr_sheet(digest, sheet)
