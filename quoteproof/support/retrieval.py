"""Cuts a source into sentences, and searches them by their words."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

from engine.model.identity import Kind
from engine.model.source import Part
from engine.model.values import Span
from engine.quotes.index import SourceIndex
from engine.text.words import MASK, keys
from parsers.brief.citations.scan import plain, scan
from quoteproof import settings
from quoteproof.support.propositions import bare
from quoteproof.support.sentences import sentences_by_rule

_LONGEST = 700
"""Characters. A longer sentence, such as a statute's list or a transcript with no stops, is cut."""
_FEWEST_TERMS = 2
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.5
"""BM25's k1 and b."""
_FUNCTION_WORDS = """a an the and or but if of to in on at by for with from as into upon that this these those which
who whom whose it its he his him she her they their them we our us i you is are was were be been being has have had do
does did will would shall should may might can could must so such than then there also any not no nor see id v"""
_IGNORED = frozenset(_FUNCTION_WORDS.split())
_ENDING = re.compile(r"(?<=\w{3})(?:ation|ment|ing|ion|ies|ied|ly|ed|es|(?<!s)s|e|y)$")
_STEM = 7
_EDITORS_NOTE = re.compile(r"\([^()]{0,60}\b(?:omitted|added|supplied|in original|cleaned up)\.?\)", re.I)


@dataclass(frozen=True, eq=False)
class Sentence:
    number: int
    span: Span
    text: str
    terms: tuple[str, ...]
    part: Part
    run: int
    """Sentences of one run follow each other in one opinion or note."""

    @cached_property
    def prose(self) -> str:
        """Returns the text without citations and quotation marks. It is too costly to make for every sentence."""
        cited = [(c.lead, c.end) for c in scan(self.text, settings.labels(None)) if not c.textual and c.within is None]
        return bare(_EDITORS_NOTE.sub("", _without(self.text, cited)))

    @cached_property
    def speaks(self) -> bool:
        """Tells whether the sentence is more than citations."""
        return len(terms(self.prose)) >= _FEWEST_TERMS


def terms(text: str) -> tuple[str, ...]:
    """Returns the stems of the words that carry meaning."""
    return tuple(_stem(key) for key in keys(text) if key not in _IGNORED)


@lru_cache(maxsize=1 << 16)
def _stem(key: str) -> str:
    return _ENDING.sub("", _ENDING.sub("", key))[:_STEM]


class Searchable:
    def __init__(self, index: SourceIndex) -> None:
        self.index = index
        self.sentences: list[Sentence] = []
        self._postings: dict[str, list[tuple[int, int]]] = defaultdict(list)
        case = index.source.identity.kind is Kind.CASE
        for run, span in _spans(index):
            shown = plain(index.shown(*span))
            if len(found := terms(shown)) >= _FEWEST_TERMS:
                part = index.stretch(span.start).part if case else Part.COURT
                for term, count in Counter(found).items():
                    self._postings[term].append((len(self.sentences), count))
                self.sentences.append(Sentence(len(self.sentences), span, shown, found, part, run))
        self._usual = sum(len(each.terms) for each in self.sentences) / max(1, len(self.sentences))

    def search(self, text: str) -> list[tuple[Sentence, float]]:
        """Returns each sentence that shares a term with the text, and its BM25 score, best first."""
        scores: dict[int, float] = defaultdict(float)
        for term in dict.fromkeys(terms(text)):
            weight = self.weight(term)
            for number, count in self._postings.get(term, ()):
                length = 1 + _LENGTH_WEIGHT * (len(self.sentences[number].terms) / self._usual - 1)
                scores[number] += weight * count * (_SATURATION + 1) / (count + _SATURATION * length)
        return [(self.sentences[number], score) for number, score in sorted(scores.items(), key=lambda s: -s[1])]

    def weight(self, term: str) -> float:
        """Returns how rare a term is in this source."""
        return math.log(1 + (len(self.sentences) + 1) / (len(self._postings.get(term, ())) + 1))

    def coverage(self, text: str, window: Sequence[Sentence]) -> float:
        """Returns the share of the text's terms, the rare ones counting most, that some sentences hold."""
        weights = {term: self.weight(term) for term in terms(text)}
        held = {term for sentence in window for term in sentence.terms}
        return sum(weight for term, weight in weights.items() if term in held) / (sum(weights.values()) or 1)

    def touching(self, span: Span) -> tuple[Sentence, ...]:
        first = bisect_right(self.sentences, span.start, key=lambda sentence: sentence.span.end)
        return tuple(self.sentences[first : bisect_left(self.sentences, span.end, key=lambda s: s.span.start)])

    def around(self, sentence: Sentence, before: int = 1, after: int = 1) -> list[Sentence]:
        near = self.sentences[max(0, sentence.number - before) : sentence.number + after + 1]
        return [each for each in near if each.run == sentence.run]


def searchable(index: SourceIndex) -> Searchable:
    """Returns a source's sentences. They are kept with the index, so a source that stays on the shelf is cut once."""
    kept = index.searches.get(Searchable)
    if not isinstance(kept, Searchable):
        kept = index.searches[Searchable] = Searchable(index)
    return kept


def _spans(index: SourceIndex) -> Iterator[tuple[int, Span]]:
    text = plain(index.text).replace(MASK, " ")
    for run, (_, group) in enumerate(groupby(index.source.stretches, lambda s: (s.part, s.opinion, s.note))):
        stretches = list(group)
        offset = stretches[0].span.start
        for first, last in sentences_by_rule(text[offset : stretches[-1].span.end]):
            start, end = offset + first, offset + last
            while start < end:
                stop = end if end - start <= _LONGEST else _cut(text, start)
                piece = text[start:stop]
                if piece.strip():
                    yield run, Span(stop - len(piece.lstrip()), start + len(piece.rstrip()))
                start = stop


def _cut(text: str, start: int) -> int:
    found = (text.rfind(mark, start + _LONGEST // 3, start + _LONGEST) for mark in ("; ", ". ", ": ", ", ", " "))
    return next((at + 1 for at in found if at >= 0), start + _LONGEST)


def _without(text: str, spans: Sequence[tuple[int, int]]) -> str:
    for start, end in reversed(spans):
        text = text[:start].rstrip(" ,;") + text[end:]
    return text
