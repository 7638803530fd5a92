"""Puts the other cores to work on a check: reading its sources or, when those are in the cache, judging.

The brief is parsed and judged while the readers run. Nothing of that is reported: it only fills the memory of searches
and verdicts that the check draws on.
"""

import queue
import threading
from contextlib import AbstractContextManager, ExitStack

from msgspec.structs import replace

from engine.judging.judge import judge
from engine.model.pack import Brief, Pack
from engine.model.results import Results
from engine.model.source import Source
from quoteproof.matter import binding, second_judge
from quoteproof.matter.assistant import Assistant
from quoteproof.matter.binding import Gathered
from quoteproof.matter.paths import Matter, survey
from quoteproof.progress import Progress, Reporter, silent
from quoteproof.reading import processes
from quoteproof.reading.shelf import Shelf

_ROUNDS = 6
"""The sources are judged in about so many lots. Each lot binds the whole brief again."""
_WORTH_A_PROCESS = 8
"""Sources. A brief that has fewer is judged about as soon as a second process could start."""


class _AbandonedError(Exception):
    """This unwinds the reading once nobody waits for it."""


class HeadStart(AbstractContextManager["HeadStart"]):
    """Starts reading at once. Leaving the `with` block stops the processes that it started."""

    def __init__(self, matter: Matter, shelf: Shelf, assistant: Assistant | None = None) -> None:
        self._matter, self._shelf, self._abandoned = matter, shelf, False
        self._news: queue.SimpleQueue[Progress | Gathered | BaseException] = queue.SimpleQueue()
        self._assistant, self._own, self._under_way = assistant, ExitStack(), threading.Event()
        self._second: second_judge.SecondJudge | None = None
        self._thread = threading.Thread(target=self._read, name="reading sources", daemon=True)
        self._thread.start()
        # A thread that opens many files hardly moves while another computes, and the other cores would stand idle.
        self._under_way.wait()

    def __exit__(self, *error: object) -> None:
        self._abandoned = True
        self._thread.join()
        self._own.close()

    def prepare(self) -> None:
        """Does the part of binding that needs no brief, if the sources were all in the cache."""
        if self._second:
            self._shelf.read_answers()
            binding.bind(self._matter, Pack(brief=Brief("", "")), self._shelf, silent, wait=False)

    def sources(self, pack: Pack, progress: Reporter) -> Gathered:
        """Returns the sources once all are read. Progress and errors come in the thread that calls this."""
        judged = 0
        while isinstance(news := self._news.get(), Progress):
            progress(news)
            if news.done < news.total and (news.done - judged) * _ROUNDS >= news.total and self._news.empty():
                judged = news.done
                so_far(self._matter, pack, self._shelf)
        if isinstance(news, BaseException):
            raise news
        return news

    def judge(self, pack: Pack) -> Results:
        """Returns the engine's results for a pack that is bound to these sources."""
        judging = self._second.judge if self._second and self._second.knows(pack) else judge
        with self._shelf.lock:
            return judging(pack, self._shelf.index)

    def _read(self) -> None:
        try:
            found = survey(self._matter)
            cold = self._shelf.is_cold(found.sources)
            sources = self._shelf.read(self._matter.sources, found.sources, self._report)
            # An assistant would repeat what a warm shelf has searched, or what was judged while files were read.
            if cold and not self._under_way.is_set():
                self._share(sources)
            self._news.put(Gathered(found, sources))
        except BaseException as error:
            self._news.put(error)
        self._under_way.set()

    def _share(self, sources: list[Source]) -> None:
        if not self._assistant and len(sources) >= _WORTH_A_PROCESS and processes.cores() > 1:
            self._assistant = self._own.enter_context(Assistant(second_judge.__name__))
        if self._assistant:
            self._second = second_judge.SecondJudge(self._assistant, sources)

    def _report(self, progress: Progress) -> None:
        if self._abandoned:
            raise _AbandonedError
        self._news.put(progress)
        self._under_way.set()


def so_far(matter: Matter, pack: Pack, shelf: Shelf) -> tuple[Pack, Results]:
    """Returns the pack and results of the quotations that are firmly tied to a source that has been read already."""
    pack = binding.bind(matter, pack, shelf, silent, wait=False).pack
    firm = {citation.id for citation in pack.citations if citation.source and citation.source_certain}
    pack = replace(pack, quotations=tuple(each for each in pack.quotations if each.citation in firm))
    with shelf.lock:
        return pack, judge(pack, shelf.index)
