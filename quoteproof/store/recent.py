"""Keeps the last few answers to a question that is too large to hash, or that was answered in passing."""

from collections.abc import Callable
from typing import Generic, TypeVar

_K = TypeVar("_K")
_V = TypeVar("_V")


class Recent(Generic[_K, _V]):
    """This holds a few values under keys that are only compared. Threads that race can only lose one of them."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: tuple[tuple[_K, _V], ...] = ()

    def get(self, key: _K, make: Callable[[], _V]) -> _V:
        """Returns the value that is kept under an equal key, or makes it and keeps it."""
        for known, value in self._kept:
            if known == key:
                return value
        value = make()
        self._kept = ((key, value), *self._kept)[: self._size]
        return value
