"""Puts off compiling a pattern until a text could match it. Most briefs use few of the shapes that we know.

A pattern that is tried all through a paragraph may open with a look at its first character, such as `(?=[A-Z])`.
That only saves work: it halves the time of the search.
"""

import re
import sys
from collections.abc import Iterator
from functools import cached_property

VOLUME_NUMBER = r"(?P<volume>\d(?<![\w$§¶.:/-]\d)\d{0,3})"
"""This is a number that is no part of a word, sum or section. `re` finds it sooner with its first digit first."""


class Deferred:
    """This is a regular expression that can match only where one of the strings in `needs` stands."""

    def __init__(self, source: str, *needs: str) -> None:
        self._source, self._needs = source, needs or ("",)

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self._source)

    def match(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        """Returns the match at an offset. What the pattern needs is not looked for, as that would cost more."""
        return self._compiled.match(text, start, end)

    def search(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        """Returns the first match between two offsets."""
        return self._compiled.search(text, start, end) if self._possible(text, start, end) else None

    def finditer(self, text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[re.Match[str]]:
        """Yields every match between two offsets."""
        return self._compiled.finditer(text, start, end) if self._possible(text, start, end) else iter(())

    def _possible(self, text: str, start: int, end: int) -> bool:
        return any(map(text[start:end].__contains__, self._needs))
