"""Finds where sentences begin in legal prose."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import pairwise

from engine.model.values import Span
from engine.text.words import ABBREVIATIONS, MASK

_STOP = re.compile(rf"[.?!][\])”’\"' ]*?[\])”’\"']*\d{{0,2}}[\s{MASK}]+(?=[\[(“‘\"' ]*[A-Z])")
_POSSESSIVE = re.compile(r"(?<=\w['’])s\b|(?<=[a-z]n['’])t\b")
"""The end of "Circuit's" or "can't", which is no initial."""
_ALSO_WORDS = frozenset({"no", "ill", "mass", "am", "art", "id"})
"""Abbreviations that end many a sentence when they are in lower case."""


def is_abbreviation(word: str, others: Container[str] = ()) -> bool:
    """Tells whether a stop after this word belongs to it. `others` has more abbreviations, as they are written."""
    if word in _ALSO_WORDS:
        return False
    return (len(word) == 1 and word.isalpha()) or word.lower() in ABBREVIATIONS or word in others


def sentence_starts(text: str, abbreviations: Container[str] = ()) -> list[int]:
    """Returns the offsets at which a sentence begins, other than the first."""
    return list(each_start(text, abbreviations))


def each_start(text: str, abbreviations: Container[str] = ()) -> Iterator[int]:
    """Yields the same offsets, for a caller that may not want them all."""
    for stop in _STOP.finditer(text):
        word = stop.start()  # a pattern that began with the word would be tried at every word
        while word and (text[word - 1].isalnum() or text[word - 1] == "_"):
            word -= 1
        if not is_abbreviation(text[word : stop.start()], abbreviations) or _POSSESSIVE.match(text, word):
            yield stop.end()


def sentence_spans(text: str, starts: Iterable[int]) -> list[Span]:
    """Returns spans that cover the text, each sentence with the space that follows it."""
    return [Span(start, end) for start, end in pairwise([0, *starts, len(text)]) if start < end]
