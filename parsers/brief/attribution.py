"""Ties each quotation to its citation, as a lawyer reads it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from engine.model.pack import Citation, Form, Paragraph, Place, Point, Story, Tie
from engine.model.values import Span
from engine.text.sentences import sentence_starts
from parsers.brief.citations.resolve import PlacedScan
from parsers.brief.citations.scan import Scanned
from parsers.brief.quotations import neighbour

_WORDS = re.compile(r"[^\W\d_]")
_UNKNOWN_SOURCE = re.compile(
    r"[.?!][”’\"']+ (?:(?:[A-Z][\w’'.-]*|von|van|de|&|and),? ){1,6}(?:at |§ ?|pp?\. )?\d[\d–-]*[.;]"
)
"""A name and a page just after a quotation, as a treatise's short form is: `Wright & Miller 386.`"""
_PARENTHESIS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@dataclass(frozen=True, slots=True)
class Cited:
    scanned: Scanned
    citation: Citation


@dataclass(frozen=True, slots=True)
class Attribution:
    citation: str | None = None
    tie: Tie = Tie.DIRECT
    alternatives: tuple[str, ...] = ()


class Attributor:
    def __init__(
        self, paragraphs: Sequence[Paragraph], blanked: Sequence[str], citations: Sequence[tuple[PlacedScan, Citation]]
    ) -> None:
        """`blanked` is each paragraph's text with the inside of its quotations blanked."""
        self.paragraphs, self.blanked = paragraphs, blanked
        self.cited: dict[int, list[Cited]] = defaultdict(list)
        self.by_id: dict[str, tuple[int, Cited]] = {}
        for located, citation in citations:
            if citation.within is None:
                cited = Cited(located.scanned, citation)
                self.cited[located.paragraph].append(cited)
                self.by_id[citation.id] = located.paragraph, cited
        self.notes: dict[int, dict[int, int]] = defaultdict(dict)
        """By paragraph: the offset of each note mark, and the note's first paragraph."""
        for at, paragraph in enumerate(paragraphs):
            if paragraph.mark and paragraph.story is not Story.TEXT_BOX:
                self.notes[paragraph.mark.paragraph].setdefault(paragraph.mark.offset, at)
        self._starts: dict[int, list[int]] = {}

    def sentence(self, point: Point) -> Span:
        """The sentence that holds a character. A citation's stops end no sentence."""
        at = point.paragraph
        if at not in self._starts:
            shape = list(self.blanked[at])
            for cited in self.cited[at]:
                start, end = cited.scanned.lead, cited.scanned.end - (shape[cited.scanned.end - 1] == ".")
                shape[start:end] = ("C" + "c" * (end - start - 1))[: end - start]
            self._starts[at] = [0, *sentence_starts("".join(shape)), len(shape) + 1]
        starts = self._starts[at]
        index = min(bisect_right(starts, point.offset), len(starts) - 1)
        return Span(starts[index - 1], starts[index])

    def holder(self, point: Point) -> Cited | None:
        """The citation in whose parenthetical a character stands."""
        return next((c for c in self.cited[point.paragraph] if c.scanned.start < point.offset < c.scanned.end), None)

    def inline(self, place: Place) -> Attribution:
        if holder := self.holder(place.start):
            return self._tied(holder, Tie.DIRECT, [])
        at, end = place.end
        sentence = self.sentence(Point(at, end - 1))
        opening = self.sentence(place.start).start
        earlier = [c for c in self.cited[place.start.paragraph] if c.scanned.end <= place.start.offset]
        later = [c for c in self.cited[at] if c.scanned.start >= end]
        introducing = [c for c in earlier if c.scanned.start >= opening][::-1]
        mentioned = [c for c in later if c.scanned.textual and c.scanned.start < sentence.end]
        # A citation clause within the sentence, or the citation sentence that follows it.
        closing = next((c for c in later if not c.scanned.textual and c.scanned.lead <= sentence.end + 1), None)
        until = closing.scanned.lead if closing else sentence.end
        noted = self._in_note(at, end, until)
        named = [c for c in introducing if c.scanned.textual] or self._lead_in(place.start, opening)
        others = [*noted, *introducing, *mentioned]
        aside = closing is not None and closing.scanned.signal.startswith(("see also", "cf", "but", "accord"))
        if closing and not (named and aside):
            between = _PARENTHESIS.sub("", self.blanked[at][end:until])
            if (aside and between.strip(" .,;”’\"'")) or _UNKNOWN_SOURCE.search(self.blanked[at], end - 1, until):
                return self._tied(
                    closing, Tie.LOOSE, others
                )  # the words have a source of their own that we do not know
            if not _WORDS.search(between):
                return self._tied(closing, Tie.DIRECT, self._string(at, closing) + noted)
            return self._tied(closing, Tie.SENTENCE, self._string(at, closing) + others)
        if noted and not noted[0].scanned.textual:
            return self._tied(noted[0], Tie.SENTENCE, others)
        if sentence.end > len(self.blanked[at]) and (below := self._below(at)):
            return self._tied(below[0], Tie.SENTENCE, below + others)
        if named or mentioned:
            return self._tied((named or mentioned)[0], Tie.SENTENCE, others)
        near = [*introducing, *later[:1], *earlier[-1:], *noted]
        return self._tied(near[0], Tie.LOOSE, near) if near else Attribution()

    def block(self, place: Place) -> Attribution:
        at, end = place.end
        trailing = [c for c in self.cited[at] if c.scanned.start >= end]
        lead_in = self._lead_in(place.start, 0)
        for candidates in (trailing, self._below(at), self._in_note(at, end - 1, len(self.blanked[at]))):
            if candidates:
                return self._tied(candidates[0], Tie.DIRECT, candidates + lead_in)
        if lead_in:
            return self._tied(lead_in[0], Tie.SENTENCE, lead_in)
        above = neighbour(self.paragraphs, place.start.paragraph, -1)
        near = self.cited[above][-1:] if above is not None else []
        return self._tied(near[0], Tie.LOOSE, []) if near else Attribution()

    def _tied(self, cited: Cited, tie: Tie, others: list[Cited]) -> Attribution:
        if cited.citation.form is Form.ID and (antecedent := self.by_id.get(cited.citation.antecedent or "")):
            others = others + self._string_before(*antecedent)
            at, earlier = antecedent
            same = self.by_id[cited.citation.id][0] == at
            if same and _UNKNOWN_SOURCE.search(self.blanked[at], earlier.scanned.end, cited.scanned.lead):
                tie = Tie.LOOSE
        alternatives = dict.fromkeys(other.citation.id for other in others if other is not cited)
        return Attribution(cited.citation.id, tie, tuple(alternatives))

    def _string(self, at: int, first: Cited) -> list[Cited]:
        """The citations strung after this one under the same signal."""
        string = [first]
        for cited in self.cited[at][self.cited[at].index(first) + 1 :]:
            if cited.scanned.signal or self.blanked[at][string[-1].scanned.end : cited.scanned.lead].strip() != ";":
                break
            string.append(cited)
        return string

    def _string_before(self, at: int, last: Cited) -> list[Cited]:
        """After a string of citations, a writer's Id. may mean any of them."""
        string = [last]
        for cited in reversed(self.cited[at][: self.cited[at].index(last)]):
            if self.blanked[at][cited.scanned.end : string[-1].scanned.lead].strip() != ";":
                break
            string.append(cited)
        return string[1:]

    def _opening(self, at: int) -> list[Cited]:
        """The citations with which a paragraph begins."""
        first = self.cited[at][0] if self.cited[at] else None
        if first is None or first.scanned.textual or _WORDS.search(self.blanked[at][: first.scanned.lead]):
            return []
        return self._string(at, first)

    def _below(self, at: int) -> list[Cited]:
        below = neighbour(self.paragraphs, at, 1)
        return [] if below is None else self._opening(below)

    def _in_note(self, at: int, start: int, end: int) -> list[Cited]:
        note = next((note for offset, note in sorted(self.notes[at].items()) if start <= offset <= end), None)
        return [] if note is None else self._opening(note)

    def _lead_in(self, start: Point, opening: int) -> list[Cited]:
        """The citations in a sentence that ends the paragraph before and announces this one's quotation."""
        above = neighbour(self.paragraphs, start.paragraph, -1)
        if above is None or opening or _WORDS.search(self.blanked[start.paragraph][: start.offset]):
            return []
        text = self.blanked[above].rstrip()
        if not text.endswith((":", ",", "—")) and not text[-1].isalpha():
            return []
        sentence = self.sentence(Point(above, len(text) - 1))
        return [c for c in self.cited[above] if c.scanned.start >= sentence.start][::-1]
