"""Cuts legal prose into sentences: by spaCy's tokens, or by the engine's rule when spaCy is not installed."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from engine.model.values import Span
from engine.text.sentences import is_abbreviation, sentence_spans, sentence_starts

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer

_STOPS = frozenset(".?!")
_CLOSERS = frozenset("\"'”’)]")
_OPENS = re.compile(r"[\[(“‘\"' ]*(?:(?:\d{1,2}|[a-z])\) )?[A-Z]")
_LAST_WORD = re.compile(r"(\w+)\.\s*$")


def sentences(text: str) -> list[Span]:
    """Returns spans that cover the text, each with the space that follows it."""
    tokenizer = _tokenizer()
    return sentence_spans(text, _by_tokens(tokenizer, text)) if tokenizer else sentences_by_rule(text)


def has_tokenizer() -> bool:
    """Tells whether `sentences` uses spaCy."""
    return _tokenizer() is not None


def sentences_by_rule(text: str) -> list[Span]:
    """Returns sentences without spaCy, which is too slow for a whole source and too heavy to load on demand."""
    return sentence_spans(text, sentence_starts(text, _abbreviations()))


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
    """Tells whether the stop before `end` is an initial's, or an abbreviation's."""
    found = _LAST_WORD.search(text, max(0, end - 24), end)
    return found is not None and is_abbreviation(found[1], _abbreviations())


@cache
def _abbreviations() -> frozenset[str]:
    """Returns reporters-db's abbreviations for states and the words of case names, without their stops."""
    from reporters_db import CASE_NAME_ABBREVIATIONS, STATE_ABBREVIATIONS

    listed = {name[:-1] for name in (*CASE_NAME_ABBREVIATIONS, *STATE_ABBREVIATIONS) if name.endswith(".")}
    return frozenset(listed)


@cache
def _tokenizer() -> "Tokenizer | None":
    try:
        from spacy.lang.en import English
    except ImportError:
        return None
    tokenizer: Tokenizer = English().tokenizer
    return tokenizer
