"""Where sentences begin in legal prose: by spaCy's tokens, or by the engine's rule when spaCy is not installed."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from engine.model.source import Span
from engine.text.words import ABBREVIATIONS, sentence_starts

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer

_STOPS = frozenset(".?!")
_CLOSERS = frozenset("\"'”’)]")
_OPENS = re.compile(r"[\[(“‘\"' ]*(?:(?:\d{1,2}|[a-z])\) )?[A-Z]")
_LAST_WORD = re.compile(r"(\w+)\.\s*$")
_ALSO_WORDS = frozenset({"no", "ill", "mass", "am", "art", "miss", "wash", "pub", "sup", "ore", "tel", "pen", "id"})
"""Abbreviations that end many a sentence when they are in lower case."""
_AFTER_ALSO_WORD = re.compile(rf"\b(?:{'|'.join(sorted(_ALSO_WORDS))})\.[”’\"]*\s+(?=[A-Z])")


def sentences(text: str) -> list[Span]:
    """Spans that cover the text, each with the space that follows it."""
    tokenizer = _tokenizer()
    return _spans(text, _by_tokens(tokenizer, text)) if tokenizer else sentences_by_rule(text)


def sentences_by_rule(text: str) -> list[Span]:
    """For whole sources, which are too long to tokenize."""
    starts = sorted({*sentence_starts(text), *(stop.end() for stop in _AFTER_ALSO_WORD.finditer(text))})
    return _spans(text, (start for start in starts if not _abbreviated(text, start)))


def _spans(text: str, starts: Iterator[int]) -> list[Span]:
    return [Span(start, end) for start, end in pairwise([0, *starts, len(text)]) if start < end]


def _by_tokens(tokenizer: "Tokenizer", text: str) -> Iterator[int]:
    stopped, spaced = False, False
    for token in tokenizer(text):
        word = token.text
        if word.isspace():
            spaced = True
            continue
        if stopped and spaced and _OPENS.match(text, token.idx):
            yield token.idx
        if word in _STOPS:
            stopped = not _abbreviated(text, token.idx + 1)
        elif word not in _CLOSERS:
            stopped = False
        spaced = bool(token.whitespace_)


def _abbreviated(text: str, end: int) -> bool:
    """Whether the stop before `end` is an initial's, or an abbreviation's."""
    found = _LAST_WORD.search(text, max(0, end - 24), end)
    if not found or found[1] in _ALSO_WORDS:
        return False
    return (len(found[1]) == 1 and found[1].isalpha()) or found[1] in _abbreviations()


@cache
def _abbreviations() -> frozenset[str]:
    """Without their stops. Those for states and for the words of case names are reporters-db's."""
    from reporters_db import CASE_NAME_ABBREVIATIONS, STATE_ABBREVIATIONS

    listed = {name[:-1] for name in (*CASE_NAME_ABBREVIATIONS, *STATE_ABBREVIATIONS) if name.endswith(".")}
    return frozenset(listed | ABBREVIATIONS | {word.title() for word in ABBREVIATIONS})


@cache
def _tokenizer() -> "Tokenizer | None":
    try:
        from spacy.lang.en import English
    except ImportError:
        return None
    tokenizer: Tokenizer = English().tokenizer
    return tokenizer
