"""Counts what a source lists without giving a number: people by their names, and courts by a string of citations."""

import re
from collections.abc import Iterator

from engine.advice.measures import Figure, Measure
from engine.model.values import Span
from engine.quotes.lexicon import stem

_NAME = r"[A-Z][A-Za-z'’]+(?:-\s*[A-Za-z]+)?"
_NAMES = rf"(?P<names>(?:{_NAME},\s+){{1,12}}{_NAME},?\s+(?:and|AND)\s+{_NAME})"
_TITLES = "Judges|Justices|Commissioners|Officers|Deputies|Detectives|Agents|Troopers|Senators|Plaintiffs|Defendants"
_LISTS = (
    rf"{_NAMES},\s+(?:[A-Z][a-z]+\s+)?(?P<noun>{_TITLES})\b",
    rf"\b(?P<noun>{_TITLES})\s+{_NAMES}(?!\s+[A-Z])",
)
_SEE = r"\b(?P<noun>circuits|courts)\b[^.;]{0,120}\.[”’\"]*\s+See\s+(?!also|generally|e\.g)"
_CITATION = r"[^;]{3,110}?,\s+\d+\s+[A-Z][\w.\s]{1,16}?\d[^;()]{0,30}?(?:\s*\((?P<court>[^()]*?)\s*\d{4}\))?"
_REMARKS = r"(?:\s+\([^()]{1,200}\))*(?P<stop>;|\.(?=\s+[A-Z]|\s*$))"
_FEWEST = 2
_LONGEST = 1500
"""Characters that a string of citations may take up."""


def tallies(text: str, place: Span) -> list[Figure]:
    """Returns a count for each complete list at a place."""
    return [*_named(text, place), *_cited(text, place)]


def _named(text: str, place: Span) -> Iterator[Figure]:
    """Yields the count of "Ames, Bly, and Cole, Circuit Judges". The author may be counted, or left out."""
    if not re.compile(_TITLES).search(text, *place):
        return
    for pattern in _LISTS:
        for found in re.compile(pattern).finditer(text, *place):
            size = len(re.split(r",?\s+(?:and|AND)\s+|,\s+", found["names"]))
            joined = re.search(r"\b(?:joined\s+by|whom)\s+$", text[max(0, found.start() - 20) : found.start()])
            yield _count(found["noun"], Span(*found.span()), size, (0, 1) if joined else (1, 0))


def _cited(text: str, place: Span) -> Iterator[Figure]:
    """Yields the count of "Other circuits agree. See A; B; C." Two of the cases may be one court's."""
    for found in re.compile(_SEE).finditer(text, *place):
        at, size, courts = found.end(), 0, set()
        while cited := re.compile(_CITATION + _REMARKS).match(text, at, found.end() + _LONGEST):
            at, size = cited.end(), size + 1
            courts.add("".join((cited["court"] or "").split()))
            if cited["stop"] == "." and size >= _FEWEST:
                yield _count(found["noun"], Span(found.start(), at), size, (size - len(courts), 0))
            if cited["stop"] == ".":
                break


def _count(noun: str, span: Span, size: int, reach: tuple[float, float]) -> Figure:
    return Figure(Measure.COUNT, span, (size,), stem(noun.lower()), reach, listed=True)
