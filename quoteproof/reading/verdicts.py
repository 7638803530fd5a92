"""Keeps verdicts between runs, so that a check after an edit judges only the quotations that changed.

An entry is found only under the engine's code, every field of the source, and every field of the quotation and its
citation but their places. A change to any of them is a new question.
"""

import hashlib
from functools import cached_property

import msgspec

from engine.model.results import QuotationResult
from engine.model.source import Source
from quoteproof.reading import cache

_SPARE = 200
"""Verdicts against one source that are kept though this run did not ask for them: other briefs' and earlier drafts'."""


class KeptVerdicts:
    """Holds the verdicts against one source. It reads them on first use, and joins `unsaved` when it gains one."""

    def __init__(self, source: Source, unsaved: set["KeptVerdicts"]) -> None:
        self._source, self._unsaved = source, unsaved
        self._used: dict[bytes, QuotationResult] = {}

    @cached_property
    def _digest(self) -> str:
        return hashlib.sha256(msgspec.msgpack.encode(self._source)).hexdigest()

    @cached_property
    def _earlier(self) -> dict[bytes, QuotationResult]:
        return cache.verdicts(self._digest)

    def get(self, asked: bytes) -> QuotationResult | None:
        """Returns the verdict that was given on this question, if one was."""
        if asked in self._earlier:
            self._used[asked] = self._earlier.pop(asked)
        return self._used.get(asked)

    def __setitem__(self, asked: bytes, result: QuotationResult) -> None:
        self._used[asked] = result
        self._unsaved.add(self)

    def save(self) -> None:
        """Writes the verdicts that this run used, after the latest of the others."""
        cache.keep_verdicts(self._digest, dict(list(self._earlier.items())[-_SPARE:]) | self._used)
