"""Keeps answers between runs: the verdicts and weighings of each source, and the citations of each paragraph.

An answer is found only under our code, every field of its subject, and its whole question. A change to any is new.
"""

import hashlib
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from msgspec import Raw, Struct, msgpack

from engine.model.memory import Memory
from quoteproof.reading import cache

_T = TypeVar("_T")
_SPARE = 1000
"""Answers on one subject that are kept though this run did not ask for them: other briefs' and earlier drafts'."""


class News(Struct):
    """Says what one process has used of its answers about a subject, by the digests of the questions."""

    learned: dict[bytes, Raw] = {}
    reused: list[bytes] = []

    def __bool__(self) -> bool:
        return bool(self.learned or self.reused)


class KeptAnswers(Memory):
    """Holds the answers about one subject. It reads them on first use."""

    def __init__(self, subject: object) -> None:
        super().__init__()
        self._subject, self._news = subject, News()
        self._used: dict[bytes, Raw] = {}

    @cached_property
    def _digest(self) -> str:
        return hashlib.sha256(msgpack.encode(self._subject)).hexdigest()

    @cached_property
    def _earlier(self) -> dict[bytes, Raw]:
        return cache.answers(self._digest)

    def load(self) -> None:
        """Reads the answers that are kept, unless it has already."""
        _ = self._earlier

    def _learn(self, question: bytes, shape: type[_T], work_out: Callable[[], _T]) -> _T:
        name = hashlib.sha256(question).digest()
        self._reuse(name)
        if name in self._used:
            return msgpack.decode(self._used[name], type=shape)
        answer = work_out()
        self._used[name] = self._news.learned[name] = Raw(msgpack.encode(answer))
        return answer

    def _reuse(self, name: bytes) -> None:
        if (kept := self._earlier.pop(name, None)) is not None:
            self._used[name] = kept
            self._news.reused.append(name)

    def news(self) -> News:
        """Returns what has been used since the last call, which whoever takes it must keep."""
        news, self._news = self._news, News()
        return news

    def adopt(self, news: News) -> None:
        """Takes another process's answers about the same subject as if it had used them itself."""
        for name in news.reused:
            self._reuse(name)
        self._used |= news.learned
        self._news.learned |= news.learned

    def save(self) -> None:
        """Writes the answers that this run used, after the latest of the others, if any is new."""
        if self.news().learned:
            cache.keep_answers(self._digest, dict(list(self._earlier.items())[-_SPARE:]) | self._used)
