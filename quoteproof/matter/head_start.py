"""Reads a matter's sources in the background, so that the brief is parsed and judged while the readers run.

Nothing that is worked out here is reported. It only fills the memory of searches and verdicts that the check draws on.
"""

import queue
import threading
from contextlib import AbstractContextManager

from msgspec.structs import replace

from engine.judging.judge import judge
from engine.model.pack import Pack
from engine.model.results import Results
from quoteproof.matter import binding
from quoteproof.matter.binding import Gathered
from quoteproof.matter.paths import Matter
from quoteproof.progress import Progress, Reporter, silent
from quoteproof.reading.shelf import Shelf

_ROUNDS = 6
"""The sources are judged in about so many lots. Each lot binds the whole brief again."""


class _AbandonedError(Exception):
    """This unwinds the reading once nobody waits for it."""


class HeadStart(AbstractContextManager["HeadStart"]):
    """Starts reading at once. Leaving the `with` block stops the readers, if they still run."""

    def __init__(self, matter: Matter, shelf: Shelf) -> None:
        self._matter, self._shelf, self._abandoned = matter, shelf, False
        self._news: queue.SimpleQueue[Progress | Gathered | BaseException] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._read, name="reading sources", daemon=True)
        self._thread.start()

    def __exit__(self, *error: object) -> None:
        self._abandoned = True
        self._thread.join()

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

    def _read(self) -> None:
        try:
            self._news.put(binding.gather(self._matter, self._shelf, self._report))
        except BaseException as error:
            self._news.put(error)

    def _report(self, progress: Progress) -> None:
        if self._abandoned:
            raise _AbandonedError
        self._news.put(progress)


def so_far(matter: Matter, pack: Pack, shelf: Shelf) -> tuple[Pack, Results]:
    """Returns the pack and results of the quotations that are firmly tied to a source that has been read already."""
    pack = binding.bind(matter, pack, shelf, silent, wait=False).pack
    firm = {citation.id for citation in pack.citations if citation.source and citation.source_certain}
    pack = replace(pack, quotations=tuple(each for each in pack.quotations if each.citation in firm))
    with shelf.lock:
        return pack, judge(pack, shelf.index)
