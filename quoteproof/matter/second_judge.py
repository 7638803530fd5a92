"""Shares the judging of a brief with an assistant.

The two work through the same quotations from opposite ends, until they meet. The check never waits for the assistant.
Packs go as MessagePack, which is several times quicker than pickling them.
"""

from collections.abc import Callable, Iterator

from msgspec import Struct, msgpack

from engine.judging.judge import results_of
from engine.judging.ties import Weigher
from engine.model.pack import Brief, Citation, Pack, Quotation
from engine.model.results import QuotationResult, Results
from engine.model.source import Source
from engine.quotes.index import SourceIndex
from quoteproof.matter.assistant import Assistant
from quoteproof.reading.answers import KeptAnswers, News

_LOT = 4
"""Quotations that are reported together. Both processes may judge the lot at which they meet."""
_loaded: dict[str, Source] = {}
"""In the assistant, these are the sources that it was sent."""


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
    """Helps with a pack that is bound to these sources."""

    def __init__(self, assistant: Assistant, sources: list[Source]) -> None:
        self._assistant, self._sources = assistant, sources
        assistant.ask(_load, msgpack.encode(sources))

    def knows(self, pack: Pack) -> bool:
        """Tells whether a pack's sources are the very ones that it has, and not later readings."""
        return set(map(id, pack.sources)) <= set(map(id, self._sources))

    def judge(self, pack: Pack, index_of: Callable[[Source], SourceIndex]) -> Results:
        """Returns what the engine's `judge` does."""
        weigher = Weigher(pack, index_of)
        request = _Request(pack.brief, pack.quotations, pack.citations, list(weigher.indexes))
        lots = self._assistant.ask(_judge, msgpack.encode(request))
        judged: dict[str, QuotationResult | None] = {}
        for quotation in _by_source(pack):
            for lot in (msgpack.decode(each, type=_Lot) for each in lots.arrived()):
                judged |= lot.results
                for source, news in lot.news.items():
                    if isinstance(memory := weigher.indexes[source].memory, KeptAnswers):
                        memory.adopt(news)
            if quotation.id not in judged:
                judged[quotation.id] = weigher.judge(quotation)
        self._assistant.ask(_rest)
        return results_of(pack, judged)


def _by_source(pack: Pack) -> list[Quotation]:
    """Returns the quotations with those of one source together, so that only one process prepares its text."""
    sources = {citation.id: citation.source for citation in pack.citations}
    return sorted(pack.quotations, key=lambda quotation: sources.get(quotation.citation or "") or "")


def _load(sources: bytes) -> tuple[()]:
    _loaded.update((source.id, source) for source in msgpack.decode(sources, type=list[Source]))
    return ()


def _judge(request: bytes) -> Iterator[bytes]:
    asked = msgpack.decode(request, type=_Request)
    sources = tuple(_loaded[name] for name in asked.sources)
    pack = Pack(brief=asked.brief, quotations=asked.quotations, citations=asked.citations, sources=sources)
    memories = {source.id: KeptAnswers(source) for source in sources}
    weigher = Weigher(pack, lambda source: SourceIndex(source, memories[source.id]))
    waiting = _by_source(pack)[::-1]
    for first in range(0, len(waiting), _LOT):
        results = {quotation.id: weigher.judge(quotation) for quotation in waiting[first : first + _LOT]}
        news = {name: told for name, memory in memories.items() if (told := memory.news())}
        yield msgpack.encode(_Lot(results, news))


def _rest() -> tuple[()]:
    """Does nothing, and so ends the errand before it."""
    return ()
