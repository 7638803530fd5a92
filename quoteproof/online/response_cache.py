"""Keeps answers on disk until they expire. Each is saved as it comes, so a check that stops resumes there."""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from quoteproof import files
from quoteproof.online.transport import Transport

_T = TypeVar("_T")
_FORMAT = 1
DAY = 86_400
SETTLED = 30 * DAY
"""For what a printed volume holds."""
WEEK = 7 * DAY
"""For a search or a miss. A day's quota renews sooner, so a long check gets further each day."""
CHANGEABLE = DAY
"""For a code's text, and whether an article has been retracted."""


class Dated(NamedTuple, Generic[_T]):
    value: _T
    when: str
    """When the service said so, in ISO 8601."""


class _CachedAnswer(msgspec.Struct):
    when: float
    expires: float
    value: msgspec.Raw


class ResponseCache:
    def __init__(self, transport: Transport) -> None:
        self.transport = transport
        self.folder = files.home() / "cache" / "online" / str(_FORMAT)
        self._asked: dict[str, Dated[Any]] = {}

    def recall(self, key: str, shape: type[_T]) -> Dated[_T] | None:
        if key in self._asked:
            return self._asked[key]
        if self.transport.session.fresh:
            return None
        try:
            entry = msgspec.json.decode(self._path(key).read_bytes(), type=_CachedAnswer)
            if entry.when <= time.time() < entry.expires:
                self._asked[key] = found = Dated(msgspec.json.decode(entry.value, type=shape), _iso(entry.when))
                return found
        except (OSError, ValueError):
            pass  # asked again
        return None

    def keep(self, key: str, value: _T, lifetime: float) -> Dated[_T]:
        """Saves an answer. An empty one is kept for a week at most, since the service may soon have it."""
        moment = time.time()
        entry = _CachedAnswer(
            moment, moment + (lifetime if value else min(lifetime, WEEK)), msgspec.Raw(msgspec.json.encode(value))
        )
        with suppress(OSError):  # a full disk costs a request next time, and nothing worse
            files.write(self._path(key), msgspec.json.encode(entry), private=True)
        self._asked[key] = kept = Dated(value, _iso(moment))
        return kept

    def get(self, key: str, shape: type[_T], lifetime: float, ask: Callable[[], _T]) -> Dated[_T]:
        return self.recall(key, shape) or self.keep(key, ask(), lifetime)

    def _path(self, key: str) -> Path:
        # The address is part of the key, so that a replayed answer is never taken for the service's own.
        return self.folder / hashlib.sha256(f"{self.transport.base} {key}".encode()).hexdigest()[:32]


def sweep() -> None:
    """Deletes what can no longer be used: the cache shows which authorities the user has cited."""
    for path in (files.home() / "cache" / "online").glob("*/*"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > SETTLED:
                path.unlink()


def now() -> str:
    return _iso(time.time())


def _iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
