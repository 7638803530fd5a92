"""Finds the sentence of a source that has most in common with words that the source does not have."""

import math
import re
from collections.abc import Callable
from itertools import islice

from engine.model.source import Part, Stretch
from engine.model.values import Span
from engine.quotes.index import SourceIndex
from engine.quotes.lexicon import stem, telling
from engine.text.sentences import sentence_spans, sentence_starts
from engine.text.words import MASK, keys, skeleton

_WORDS = 16
"""How many of the quotation's words are looked for, the longest first."""
_HITS = 60
"""A word that stands more often than this points nowhere."""
_WINDOW = 160
"""Letters in a sentence of ordinary length."""
_SENTENCES = 6
_REACH = 400
"""Characters read on either side of a hit for the ends of its sentence."""
_HEADING_END = re.compile(rf":\n[\s{MASK}]*(?=[A-Z])")
_PHRASE = 3
"""One word out of so few, away from the pinned page, is chance."""
_PINNED = 1.3
"""A sentence off the pinned page is shown only if it is this much nearer."""


def nearest(index: SourceIndex, text: str, pinned: Callable[[Stretch], bool]) -> Span | None:
    """Returns the sentence that has most of the quotation's rarer words. A headnote is never offered."""
    words = sorted(set(telling(keys(text))), key=lambda word: (-len(word), word))[:_WORDS]
    stems = {stem(word): skeleton(stem(word) if word.startswith(stem(word)) else word) for word in words}
    found = {each: list(islice(index.find(letters), _HITS + 1)) for each, letters in stems.items() if len(letters) > 2}
    weights = {each: 1 / math.log(2 + len(hits)) for each, hits in found.items() if hits}
    near: dict[int, dict[str, int]] = {}
    for each, hits in found.items():
        for hit in hits if len(hits) <= _HITS else ():
            for window in (2 * hit // _WINDOW, 2 * hit // _WINDOW - 1):
                near.setdefault(window, {})[each] = hit
    best = sorted(near.values(), key=lambda hits: -sum(weights[each] for each in hits))
    offsets = (index.offset(hits[max(hits, key=weights.__getitem__)]) for hits in best)
    own = (offset for offset in offsets if index.stretch(offset).part not in (Part.FRONT, Part.SYLLABUS))
    sentences = {_sentence(index, offset) for offset in islice(own, _SENTENCES)}

    def nearness(sentence: Span) -> float:
        stretch = index.stretch(sentence.start)
        common = weights.keys() & {stem(word.key) for word in index.words(*sentence)}
        if len(common) == 1 < len(stems) <= _PHRASE and not pinned(stretch):
            return 0
        shared = sum(weights[each] for each in common)
        return shared * (_PINNED if pinned(stretch) else 1)

    scores = {sentence: nearness(sentence) for sentence in sorted(sentences)}
    return max(scores, key=scores.__getitem__) if any(scores.values()) else None


def _sentence(index: SourceIndex, offset: int) -> Span:
    flow = index.flow(offset)
    start, end = max(flow.start, offset - _REACH), min(flow.end, offset + _REACH)
    part = index.stretch(offset).part
    for other in (stretch.span for stretch in index.stretches(Span(start, end)) if stretch.part is not part):
        start, end = (other.end, end) if other.end <= offset else (start, min(end, other.start))
    text = index.text[start:end]
    starts = sorted({*sentence_starts(text), *(heading.end() for heading in _HEADING_END.finditer(text))})
    span = next(span for span in sentence_spans(text, starts) if offset - start < span.end)
    words = index.words(start + span.start, start + span.end)
    if not words:
        return Span(offset, offset + 1)
    whole = span.end < len(text) or end < offset + _REACH
    return Span(words[0].start, start + len(text[: span.end].rstrip(f" \n{MASK}")) if whole else words[-1].end)
