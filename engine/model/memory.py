"""Defines where a stage leaves its answers, so that a check after an edit asks only what is new."""

from collections.abc import Callable
from typing import TypeVar, cast

_T = TypeVar("_T")


class Memory:
    """A memory answers each question once. This one forgets when it is let go; a subclass may keep them on disk."""

    def __init__(self) -> None:
        self._answers: dict[bytes, object] = {}

    def recall(self, question: bytes, shape: type[_T], work_out: Callable[[], _T]) -> _T:
        """Returns the answer to a question, which must hold all that the answer depends on. Never change an answer."""
        if question not in self._answers:
            self._answers[question] = self._learn(question, shape, work_out)
        return cast("_T", self._answers[question])

    def save(self) -> None:
        """Makes the answers last, if this memory can."""

    def _learn(self, question: bytes, shape: type[_T], work_out: Callable[[], _T]) -> _T:
        return work_out()
