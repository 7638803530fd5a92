"""Shares the judging of a brief with a second process.

The two work through the same quotations from opposite ends, until they meet. The check never waits for the second
process, so one that is late, stuck or dead costs only the time that it would have saved.
"""

import marshal
import queue
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, TYPE_CHECKING, TypeVar

from msgspec import Struct, msgpack

from engine.judging.judge import results_of
from engine.judging.ties import Weigher
from engine.model.pack import Brief, Citation, Pack, Quotation
from engine.model.results import QuotationResult, Results
from engine.model.source import Source
from engine.quotes.index import SourceIndex
from quoteproof.reading import processes
from quoteproof.reading.answers import KeptAnswers, News

if TYPE_CHECKING:
    from subprocess import Popen

_T = TypeVar("_T")
_COMMAND = [
    *processes.PYTHON,
    "-c",
    f"from quoteproof import startup; startup.prepare(); from {__name__} import main; main()",
]
_LOT = 4
"""Quotations that are reported together. Both processes may judge the lot at which they meet."""


class _Request(Struct):
    """This is a pack, with only the ids of its sources, which were sent before."""

    brief: Brief
    quotations: tuple[Quotation, ...]
    citations: tuple[Citation, ...]
    sources: list[str]


class _Lot(Struct):
    results: dict[str, QuotationResult | None]
    news: dict[str, News]
    """The answers about each source that were used on the way, to be kept for the next check."""


class SecondJudge:
    """Helps with one pack, once it has been started and given the sources. Until then, the check judges alone."""

    def __init__(self) -> None:
        self._child: Popen[bytes] | None = None
        self._sources: list[Source] = []
        self._requests: queue.SimpleQueue[list[Source] | _Request | None] = queue.SimpleQueue()
        self._lots: queue.SimpleQueue[_Lot] = queue.SimpleQueue()

    def start(self) -> None:
        """Has the process load our code, which takes about as long as parsing a brief."""
        with suppress(OSError):
            self._child = processes.start(_COMMAND)
            threading.Thread(target=self._converse, args=(self._child,), name="second judge", daemon=True).start()

    def load(self, sources: list[Source]) -> None:
        self._sources = sources
        self._requests.put(sources)

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            self._requests.put(None)

    def judge(self, pack: Pack, index_of: Callable[[Source], SourceIndex]) -> Results:
        """Returns what the engine's `judge` does, and ends the process."""
        weigher = Weigher(pack, index_of)
        judged: dict[str, QuotationResult | None] = {}
        if set(map(id, pack.sources)) <= set(map(id, self._sources)):
            self._requests.put(_Request(pack.brief, pack.quotations, pack.citations, list(weigher.indexes)))
        for quotation in _by_source(weigher):
            while self._child and not self._lots.empty():
                lot = self._lots.get()
                judged |= lot.results
                for source, news in lot.news.items():
                    if isinstance(memory := weigher.indexes[source].memory, KeptAnswers):
                        memory.adopt(news)
            if quotation.id not in judged:
                judged[quotation.id] = weigher.judge(quotation)
        self.stop()
        return results_of(pack, judged)

    def _converse(self, child: "Popen[bytes]") -> None:
        assert child.stdin and child.stdout
        with suppress(OSError, EOFError, ValueError):
            while (request := self._requests.get()) is not None:
                _send(child.stdin, request)
                while isinstance(request, _Request):
                    self._lots.put(_receive(child.stdout, _Lot))
        processes.stop(child)


def _by_source(weigher: Weigher) -> list[Quotation]:
    """Returns the quotations with those of one source together, so that only one process prepares its text."""
    sources = {citation.id: citation.source for citation in weigher.citations.values()}
    return sorted(weigher.pack.quotations, key=lambda quotation: sources.get(quotation.citation or "") or "")


def _send(stream: IO[bytes], message: object) -> None:
    marshal.dump(msgpack.encode(message), stream)
    stream.flush()


def _receive(stream: IO[bytes], shape: type[_T]) -> _T:
    return msgpack.decode(marshal.load(stream), type=shape)


def main() -> None:
    """Judges one pack from its end, until it is killed or nobody listens."""
    sources = {source.id: source for source in _receive(sys.stdin.buffer, list[Source])}
    memories = {name: KeptAnswers(source) for name, source in sources.items()}
    asked = _receive(sys.stdin.buffer, _Request)
    held = tuple(sources[name] for name in asked.sources)
    pack = Pack(brief=asked.brief, quotations=asked.quotations, citations=asked.citations, sources=held)
    weigher = Weigher(pack, lambda source: SourceIndex(source, memories[source.id]))
    waiting = _by_source(weigher)[::-1]
    for first in range(0, len(waiting), _LOT):
        results = {quotation.id: weigher.judge(quotation) for quotation in waiting[first : first + _LOT]}
        news = {name: told for name, memory in memories.items() if (told := memory.news())}
        _send(sys.stdout.buffer, _Lot(results, news))
    sys.stdin.buffer.read()  # it must not be killed while it writes what a process leaves on its way out
