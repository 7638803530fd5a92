"""Reads the figures at the place that a citation points to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.advice.figures import figures
from engine.advice.measures import Figure, Measure
from engine.advice.spellings import signs, spellings
from engine.advice.tallies import tallies
from engine.model.pack import Citation
from engine.model.source import PARAGRAPH
from engine.model.values import Span
from engine.quotes.cited_place import cited_place
from engine.quotes.index import SourceIndex
from engine.quotes.lexicon import is_number, stem, telling
from engine.text.words import keys

_RUNS_OVER = 120
"""Characters by which a sentence or an answer may begin before its cited page or line, or end after it."""
_LONGEST_UNPINNED = 30_000
"""Characters. In a longer source, a citation with no pin points at no place."""
_READ_WHOLE = 4000
"""Characters. A longer place, such as a range of twenty pages, is read only where a figure may stand."""
LONGEST_FIGURE = 48
"""Characters that a figure may take up."""
STEM_LETTERS = 6
"""Letters of a word that are compared, so that "terminated" meets "termination"."""
_NAMED_BEFORE = r"(\w+)\s(?:of|was|is|were|are)\s$"
_MESSAGE = "\nFrom: "
"""Opens each message in a chain of e-mails."""


@dataclass(frozen=True, slots=True)
class Offered:
    """Holds what one citation points at."""

    citation: Citation
    index: SourceIndex
    spans: tuple[Span, ...]
    """The cited place."""
    figures: list[Figure]
    """Those at the place."""
    beside: list[Figure]
    """Those in a sentence that may run onto the place or off it."""
    by_paragraph: bool

    def words(self, figure: Figure, reach: int) -> set[str]:
        """Returns the stems within some characters of a figure. Another paragraph, or e-mail, is another matter."""
        start, end = max(0, figure.span.start - reach), figure.span.end + reach
        text = self.index.text
        start = max(start, text.rfind(_MESSAGE, start, figure.span.start))
        end = following if (following := text.find(_MESSAGE, figure.span.end, end)) >= 0 else end
        if self.by_paragraph:
            own = self.index.stretch(figure.span.start).labels.get(PARAGRAPH)
            same = [each.span for each in self.index.stretches(Span(start, end)) if each.labels.get(PARAGRAPH) == own]
            start, end = max(start, same[0].start), min(end, same[-1].end)
        return stems(self.index.shown(start, end))


def offered_by(citation: Citation, index: SourceIndex, stated: Sequence[Figure]) -> Offered | None:
    """Returns what a citation points at, or None unless all of that was read."""
    source, place = index.source, cited_place(citation, index)
    sheets = [stretch.sheet for stretch in place.stretches]
    unread = [each for each in source.unread_sheets if not sheets or min(sheets) - 1 <= each <= max(sheets) + 1]
    if place.absent or unread or not citation.source_certain:
        return None
    spans: list[Span] = []
    for start, end in sorted(stretch.span for stretch in place.stretches):
        joined = spans and not index.text[spans[-1].end : start].strip()
        spans.append(Span(spans.pop().start if joined else start, end))
    if not spans:
        if source.whole is False or len(source.text) > _LONGEST_UNPINNED or (citation.pins and not source.whole):
            return None
        spans = [Span(0, len(source.text))]
    by_paragraph = place.pagination == PARAGRAPH
    over = 0 if by_paragraph else _RUNS_OVER
    edges = [edge for start, end in spans for edge in (Span(max(0, start - over), start), Span(end, end + over))]
    worth_reading = [each for span in spans for each in _worth_reading(index.text, span, stated)]
    found = figures_in(index, worth_reading)
    if any(each.measure is Measure.COUNT for each in stated):
        found += [each for span in spans for each in tallies(index.text, span)]
    return Offered(citation, index, tuple(spans), found, figures_in(index, edges), by_paragraph)


def _worth_reading(text: str, place: Span, stated: Sequence[Figure]) -> list[Span]:
    """Returns a short place whole, and of a long one the parts that may hold a stated figure or one of its kind."""
    if place.end - place.start <= _READ_WHOLE:
        return [place]
    clues = re.compile("|".join(clue for each in stated for clue in (spellings(each), signs(each))))
    parts: list[Span] = []
    for hit in clues.finditer(text, *place):
        start, end = max(place.start, hit.start() - LONGEST_FIGURE), min(place.end, hit.end() + LONGEST_FIGURE // 4)
        parts.append(Span(parts.pop().start if parts and start <= parts[-1].end else start, end))
    return parts


def figures_in(index: SourceIndex, spans: Sequence[Span]) -> list[Figure]:
    """Returns the figures in some spans. They are kept with the index, since a brief cites a page many times."""
    found: list[Figure] = []
    for span in spans:
        kept = index.searches.get((Figure, span))
        if not isinstance(kept, list):
            kept = index.searches[Figure, span] = [
                each for each in figures(index.text, span) if not _a_label(index, each)
            ]
        found += kept
    return found


def _a_label(index: SourceIndex, figure: Figure) -> bool:
    """Tells whether a bare number only numbers a paragraph, an item or the page that it stands on."""
    text, (start, end) = index.text, figure.span
    if figure.measure is not Measure.NUMBER or not text[start:end].isdecimal():
        return False
    before, after = text[max(0, start - 1) : start], text[end : end + 2]
    if before == "(":
        return after.startswith(")")
    labels = index.stretch(start).labels.values()
    return before in ("", "\n") and ((after.startswith(".") and after != ".\n") or text[start:end] in labels)


def names(text: str, figure: Span) -> set[str]:
    """Returns the stems of the words that say what a figure is, as in "rent of $400" and "a $900 deposit"."""
    before = re.search(_NAMED_BEFORE, text[max(0, figure.start - LONGEST_FIGURE) : figure.start])
    after = re.match(r"\s(?:(?:in|for)\s(?:the\s)?)?([a-z]+)", text[figure.end : figure.end + LONGEST_FIGURE])
    return stems(" ".join(found[1] for found in (before, after) if found))


def stems(text: str) -> set[str]:
    """Returns the first letters of the stem of each word that tells what a text is about."""
    return {stem(word)[:STEM_LETTERS] for word in telling(keys(text)) if len(word) > 2 and not is_number(word)}
