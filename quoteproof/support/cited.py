"""Views a source through one citation: whose words count, which pages come first, and how a passage is shown."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import islice

from engine import wording
from engine.model.identity import Kind
from engine.model.pack import Citation
from engine.model.results import PinResult
from engine.model.source import PARAGRAPH, SECTION, Part, Stretch
from engine.model.support import Passage
from engine.model.values import Span
from engine.quotes.align import Alignment
from engine.quotes.cited_place import cited_place
from engine.quotes.locate import Match
from engine.quotes.pagination import ends
from engine.quotes.pins import PinCheck, check_pin
from engine.quotes.quotation import Piece
from engine.text.words import excerpt
from quoteproof.support.retrieval import Searchable, Sentence

Window = tuple[Sentence, ...]
"""Sentences that follow one another."""

PASSAGES = 3
_PIN_BONUS = 1.3
"""A sentence off the pin goes first only if its words match this much better."""
_MUCH_BETTER, _CLEAR_LEAD = 2.25, 6.0
"""The ratio and the difference of BM25 scores from which a far passage puts a pin in doubt. The difference, about two
rare words, keeps a short sentence from matching by chance. `benchmarks/facts.py pins` measures them."""
_SHOWN_WORDS = 70
_OPINIONS = frozenset({Part.COURT, Part.CONCURRENCE, Part.DISSENT})
_SEPARATE = re.compile(r"opinion of (?!the court)|separate opinion|statement of|\bJJ?\.\s*$", re.I)
_NAMED = {Part.DISSENT: r"dissent|\bdis\. opn", Part.CONCURRENCE: r"concur|\bconc\. opn", Part.SYLLABUS: r"syllabus"}


class Relation(StrEnum):
    """Says what a source's passages do with a statement."""

    STATES = "states"
    IMPLIES = "implies"
    UNCERTAIN = "uncertain"
    SILENT = "silent"
    CONTRADICTS = "contradicts"


@dataclass(frozen=True, slots=True)
class ModelView:
    """Holds one model's view. With no relation, the passages were only found."""

    windows: tuple[Window, ...]
    relation: Relation | None = None
    confidence: float = 0
    model: str = ""
    elsewhere: Window = ()
    """A passage that suits the statement better, in an opinion that the brief does not cite."""


class CitedSource:
    def __init__(self, source: Searchable, citation: Citation, proposition: str, quoted: Sequence[Span] = ()) -> None:
        """`quoted` is where the proposition's confirmed quotations stand in the source."""
        self.source, self.citation, self._proposition = source, citation, proposition
        self.quoted = distinct(source.touching(span) for span in quoted)

    @cached_property
    def parts(self) -> frozenset[Part]:
        """Returns the court's opinion, unless the brief says that it cites another."""
        if self.source.index.source.identity.kind is not Kind.CASE:
            return frozenset({Part.COURT})
        notes = [inside for inside in self.citation.parentheticals if len(inside) < 120]
        labels = " ".join(note for note in notes if re.search(r"\bJJ?\.|opin|opn|^\w+$", note))
        if named := {part for part, word in _NAMED.items() if re.search(word, labels, re.I)}:
            return frozenset(named)
        if any(_SEPARATE.search(note) for note in notes):
            return _OPINIONS
        spoken = {"dissent": Part.DISSENT, "concurrence": Part.CONCURRENCE}
        mentioned = {part for word, part in spoken.items() if re.search(rf"\b{word}\b", self._proposition, re.I)}
        return frozenset({Part.COURT, *mentioned})

    @cached_property
    def pinned(self) -> frozenset[int]:
        """Returns the numbers of the sentences that touch a pinned page."""
        if not self.citation.pins:
            return frozenset()
        stretches = self.source.index.source.stretches
        spans = [s.span for s in stretches if s.span.start < s.span.end and self._on_pin(s.span)]
        return frozenset(sentence.number for span in spans for sentence in self.source.touching(span))

    def search(self, text: str) -> list[tuple[Sentence, float]]:
        """Ranks the sentences of every opinion and summary in the file by words alone, favouring the pinned pages."""
        found = [(s, score * (_PIN_BONUS if s.number in self.pinned else 1)) for s, score in self.source.search(text)]
        return sorted((each for each in found if each[0].part is not Part.FRONT), key=lambda each: -each[1])

    def candidates(self, text: str, count: int) -> tuple[list[Sentence], Sentence | None]:
        """Returns the cited opinion's best sentences, and another judge's sentence if that matches better than any."""
        found = [sentence for sentence, _ in self.search(text) if sentence.part in self.parts | _OPINIONS]
        pinned = [self.source.sentences[number] for number in sorted(self.pinned)]
        own = (s for s in dict.fromkeys([*found, *pinned]) if s.part in self.parts and s.speaks)
        best = next((sentence for sentence in found if sentence.speaks), None)
        return list(islice(own, count)), best if best and best.part not in self.parts else None

    def pin_advice(self, text: str) -> str:
        """Returns advice if a passage far from the pin suits a text much better than any within a page of the pin."""
        index = self.source.index
        place = cited_place(self.citation, index, self.parts)
        pagination = index.pagination(place.pagination, self.citation) if place.stretches else None
        doubtful = place.absent or index.source.unread_sheets or not self.citation.source_certain
        if pagination is None or doubtful or place.pagination in (SECTION, PARAGRAPH):
            return ""

        def pages(stretches: Iterable[Stretch]) -> set[int]:
            labels = filter(None, map(pagination.label, stretches))
            return {number for label in labels for end in ends(label) for number in end.numbers[:1]}

        near = {page + step for page in pages(place.stretches) for step in (-1, 0, 1)}
        best, lead, nearest = None, 0.0, 0.0
        for sentence, score in self.source.search(text):
            if (on := pages(index.stretches(sentence.span))) & near:
                nearest = score
                break
            if best is None and on and sentence.part in self.parts and sentence.speaks:
                best, lead = sentence, score
        if best is None or lead < max(_MUCH_BETTER * nearest, nearest + _CLEAR_LEAD):
            return ""
        found = self.passage((best,))
        return (
            f"A passage at {wording.pages(found.pages, found.pagination)} shares far more words with this sentence "
            f"than any within a page of the pin: “{excerpt(found.text, _SHOWN_WORDS)}” Check the pin."
        )

    def lexical(self, text: str) -> ModelView:
        own, aside = self.candidates(text, 2 * PASSAGES)
        return ModelView(distinct([*self.quoted, *((s,) for s in own)]), elsewhere=(aside,) if aside else ())

    def passage(self, window: Window) -> Passage:
        index, span = self.source.index, Span(window[0].span.start, window[-1].span.end)
        stretches, pin = index.stretches(span), self._pin(span)
        pagination = pin.pagination or next(iter(stretches[0].labels), "")
        pages = pin.pages or tuple(dict.fromkeys(s.labels[pagination] for s in stretches if pagination in s.labels))
        touches = any(sentence.number in self.pinned for sentence in window)
        pinned = True if touches else False if pin.result is PinResult.MISMATCH else None
        sheets = tuple(dict.fromkeys(stretch.sheet for stretch in stretches if stretch.sheet))
        return Passage(index.shown(*span), pages, pagination, sheets, span, window[0].part, pinned)

    def _on_pin(self, span: Span) -> bool:
        pin = self._pin(span)
        if pin.result is PinResult.UNCHECKED:  # a label that could be any of several pages
            return pin.pin is not None and pin.pagination in pin.pin.paginations
        return pin.result is PinResult.CONFIRMED

    def _pin(self, span: Span) -> PinCheck:
        """Applies the engine's own comparison, so that a pin means here what it means for a quotation."""
        whole = Alignment(Piece("", (), 0), (), span, 0, exact=True)
        return check_pin(self.citation, Match(self.source.index, (whole,)))


def distinct(windows: Iterable[Window]) -> tuple[Window, ...]:
    """Returns the first few windows that share no sentence."""
    kept: list[Window] = []
    for window in windows:
        if window and len(kept) < PASSAGES and not any(set(window) & set(other) for other in kept):
            kept.append(window)
    return tuple(kept)


def prose(window: Sequence[Sentence]) -> str:
    return " ".join(sentence.prose for sentence in window if sentence.speaks)
