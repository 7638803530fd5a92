"""Says which words of a located passage were quoted, which differ, and which the brief left out."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import compress, count, groupby, pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

from engine.model.results import QuotationResult
from engine.model.values import Span, Value
from engine.quotes.align import How
from engine.quotes.index import SourceIndex

_STANDS_FOR_OTHER_WORDS = frozenset({How.CITATION, How.BRACKET})


class Emphasis(StrEnum):
    SAME = "same"
    CHANGED = "changed"
    OMITTED = "omitted"
    QUOTED = "quoted"
    CONTEXT = "context"


class MarkedSpan(NamedTuple):
    span: Span
    kind: Emphasis


class MarkedText(Value, frozen=True):
    text: str
    kind: Emphasis


def letters(text: str, start: int = 0, end: int | None = None) -> tuple[str, list[int]]:
    """Returns what survives any typesetting of a text, and the offset that each character came from."""
    folded = list(map(_folded, text[start:end]))
    kept = "".join(folded)
    offsets = list(compress(count(start), folded))
    if len(offsets) < len(kept):  # a ligature is several letters
        offsets = [at for at, each in enumerate(folded, start) for _ in each]
    return kept, offsets


def pieces(text: str, marks: Sequence[MarkedSpan], plain: Emphasis = Emphasis.SAME) -> list[MarkedText]:
    """Cuts the text at its marks. A later mark covers an earlier one; an empty one shows where words are lacking."""
    if not marks:
        return [MarkedText(text, plain)] if text else []
    kinds, gaps = [plain] * len(text), {}
    for (start, end), kind in marks:
        kinds[start:end] = [kind] * len(kinds[start:end])
        if start == end:
            gaps[start] = kind
    cut, at = [], 0
    for kind, run in groupby(kinds):
        end = at + len(list(run))
        for gap in sorted(gap for gap in gaps if at <= gap <= end):
            cut += ([MarkedText(text[at:gap], kind)] if gap > at else []) + [MarkedText("", gaps.pop(gap))]
            at = gap
        if end > at:
            cut.append(MarkedText(text[at:end], kind))
        at = end
    return cut


def may_omit(result: QuotationResult) -> bool:
    """Says whether a quotation may leave out words of its passage. Only then does `in_passage` read the source."""
    found = result.evidence
    if found is None:
        return False
    return len(found.spans) > 1 or not _STANDS_FOR_OTHER_WORDS.isdisjoint(map(attrgetter("how"), found.steps))


def in_passage(result: QuotationResult, source_text: str) -> list[MarkedSpan]:
    """Returns the marked spans of `result.passage`. `source_text` is the text of its source's index."""
    if result.evidence is None:
        return []
    marks = [MarkedSpan(span, Emphasis.OMITTED) for span in _dropped(result, source_text)]
    if len(spans := result.evidence.spans) > 1:
        origins = _origins(result, source_text)
        gaps = (_shown(origins, Span(left.end, right.start)) for left, right in pairwise(spans))
        marks += [MarkedSpan(gap, Emphasis.OMITTED) for gap in gaps if gap]
    return marks + [MarkedSpan(difference.passage_span, Emphasis.CHANGED) for difference in result.differences]


def in_source(result: QuotationResult, index: SourceIndex) -> list[MarkedSpan]:
    """Returns the marked spans of the source's text, the widest first."""
    if result.evidence is None or not (spans := result.evidence.spans):
        return []
    marks = [
        MarkedSpan(Span(min(spans).start, max(spans).end), Emphasis.OMITTED),
        *(MarkedSpan(s, Emphasis.QUOTED) for s in spans),
    ]
    origins = _origins(result, index.text)
    for (start, end), kind in in_passage(result, index.text):
        if within := [origin for offset, origin in origins if start <= offset < end]:
            marks.append(MarkedSpan(Span(within[0], within[-1] + 1), kind))
    return marks


def _origins(result: QuotationResult, source_text: str) -> list[tuple[int, int]]:
    """Returns each letter's offset in the passage, which holds only short omissions, and in the source."""
    shown, offsets = letters(result.passage)
    origins: list[int] = []
    spans = result.evidence.spans if result.evidence else ()
    for number, span in enumerate(spans):
        starts = (spans[number - 1].end, span.start) if number else (span.start,)
        readings = (letters(source_text, start, span.end) for start in starts)
        found = next((where for text, where in readings if shown.startswith(text, len(origins))), None)
        if found is None:
            break
        origins += found
    return list(zip(offsets, origins, strict=False))


def _dropped(result: QuotationResult, source_text: str) -> Iterator[Span]:
    """Yields the passage's words that the brief left out with no ellipsis: a citation, or what a bracket replaces."""
    steps = [
        step
        for step in (result.evidence.steps if result.evidence else ())
        if step.how in _STANDS_FOR_OTHER_WORDS
        and letters(result.text, *step.brief)[0] != letters(source_text, *step.source)[0]
    ]
    origins = _origins(result, source_text) if steps else []
    for step in steps:
        if shown := _shown(origins, step.source):
            yield shown


def _shown(origins: list[tuple[int, int]], span: Span) -> Span | None:
    """Returns the part of the passage that shows a span of the source, if any does."""
    first, last = (bisect_left(origins, edge, key=itemgetter(1)) for edge in span)
    return Span(origins[first][0], origins[last - 1][0] + 1) if first < last else None


@lru_cache(maxsize=1 << 12)
def _folded(char: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", char).casefold() if each.isalnum() or each in "$%&£€")
