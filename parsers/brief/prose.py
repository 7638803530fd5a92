"""Indexes a brief's sentences, citations and note marks, so that what stands near a quotation is found at once."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count
from operator import attrgetter

from msgspec import Struct

from engine.model.pack import Citation, Form, Paragraph, Point, Story
from engine.model.values import Span
from engine.text.sentences import sentence_starts
from parsers.brief.citations.scan import Scanned, plain
from parsers.brief.citations.written import PlacedScan
from parsers.brief.quotations import Quoted, extents, neighbour

NEAREST = 6
"""The citations on one side of a quotation that a reader could take for its own."""
_LETTER = re.compile(r"[^\W\d_]")
_START = attrgetter("scanned.start")
_STRAIGHT, _OPENING = re.compile("[\u02ee\u2033]"), re.compile("[„‟]")

_Held = tuple[int, int, int, int]
"""Where a paragraph's quoted words start and end, and the lengths of the marks that it has before and after them."""


class Cited(Struct, frozen=True, eq=False):
    """Holds a citation with its paragraph and the way that it is written there."""

    paragraph: int
    scanned: Scanned
    citation: Citation

    def same_authority(self, other: "Cited") -> bool:
        """Tells whether both are known to refer to one thing."""
        return self.citation.authority is not None and self.citation.authority == other.citation.authority


class Trail(Struct):
    """Records what was consulted about one quotation, so that a later draft can tell whether any of it has changed."""

    paragraphs: set[int] = set()
    mentions: dict[tuple[int, Span], tuple[Span, str] | None] = {}
    """For each span that was searched for a case's name: the name's span and its citation's id, if it had one."""


def blanked(paragraphs: Sequence[Paragraph], quotations: Iterable[Quoted]) -> list[str]:
    """Returns each paragraph with its quotations reduced to a first letter and closing punctuation.

    A citation inside a quotation is the source's and not the brief's, and a stop inside one ends no sentence.
    """
    held: dict[int, list[_Held]] = defaultdict(list)
    for quoted in quotations:
        (first, _), (last, _) = quoted.place
        for at, (left, right) in extents(paragraphs, quoted.place):
            held[at].append((left, right, quoted.opening if at == first else 0, quoted.closing if at == last else 0))
    return [_blanked(paragraph.text, tuple(held.get(at, ()))) for at, paragraph in enumerate(paragraphs)]


@lru_cache(maxsize=1 << 13)
def _blanked(paragraph: str, held: tuple[_Held, ...]) -> str:
    """Returns one paragraph with its quotations blanked."""
    # Some lawyers set their record citations in braces.
    text = plain(paragraph).replace("{", "(").replace("}", ")")
    if not held:
        return text
    letters = list(_OPENING.sub("“", _STRAIGHT.sub('"', text)))
    for left, right, opening, closing in held:
        inside = text[left:right]
        if length := len(inside.rstrip(".,;:?!’'” ")):
            initial = "Q" if inside.lstrip("[‘' ")[:1].isupper() else "q"
            letters[left : left + length] = initial + "q" * (length - 1)
        # The scanner and the rules then know one kind of mark.
        letters[left - opening : left] = "“".rjust(opening) if opening else ""
        letters[right : right + closing] = "”" * closing
    return "".join(letters)


@lru_cache(maxsize=1 << 13)
def _sentence_edges(text: str, citations: tuple[tuple[int, int], ...]) -> tuple[int, ...]:
    """Returns where each of a paragraph's sentences begins, and then an offset past its end."""
    shape = list(text)
    for start, stop in citations:
        end = stop - (shape[stop - 1] == ".")
        shape[start:end] = ("C" + "c" * (end - start - 1))[: end - start]
    return (0, *sentence_starts("".join(shape)), len(shape) + 1)


class Prose:
    """Answers what stands before and after a point of a brief. `texts` are its paragraphs, blanked.

    Whatever leads from one paragraph to another must add that one to `trail`, or an edit there would go unnoticed.
    """

    def __init__(
        self, paragraphs: Sequence[Paragraph], texts: Sequence[str], citations: Sequence[tuple[PlacedScan, Citation]]
    ) -> None:
        self.paragraphs, self.texts = paragraphs, texts
        self.by_id = {c.id: Cited(placed.paragraph, placed.scanned, c) for placed, c in citations}
        self.trail = Trail()
        self._cited: dict[int, list[tuple[Scanned, Citation]]] = defaultdict(list)
        self._outer: dict[int, list[Cited]] = defaultdict(list)
        self._inner: dict[str, list[Cited]] = defaultdict(list)
        self._written: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for cited in self.by_id.values():
            self._cited[cited.paragraph].append((cited.scanned, cited.citation))
            if within := cited.citation.within:
                self._inner[within].append(cited)
                continue
            self._written[cited.paragraph].append((cited.scanned.lead, cited.scanned.end))
            # A reference to another page of the brief is the source of nothing.
            if cited.citation.authority or cited.citation.form is not Form.SUPRA:
                self._outer[cited.paragraph].append(cited)
        self._notes: dict[int, dict[int, int]] = defaultdict(dict)
        for at, paragraph in enumerate(paragraphs):
            if paragraph.mark and paragraph.story is not Story.TEXT_BOX:
                self._notes[paragraph.mark.paragraph].setdefault(paragraph.mark.offset, at)
        self._marks = {at: sorted(notes) for at, notes in self._notes.items()}
        self._starts: dict[int, tuple[int, ...]] = {}

    def changed_since(self, other: "Prose") -> set[int]:
        """Returns the paragraphs whose text, form, citations or note marks are not the same in another draft."""
        shared, most = sorted((len(self.paragraphs), len(other.paragraphs)))
        return {at for at in range(most) if at >= shared or self._contents(at) != other._contents(at)}

    def _contents(self, at: int) -> tuple[object, ...]:
        return self.paragraphs[at], self.texts[at], self._cited.get(at), self._notes.get(at)

    def neighbour(self, at: int, step: int) -> int | None:
        """Returns the next or previous paragraph that has text and is in the same story."""
        for other in count(at + step, step):
            self.trail.paragraphs.add(other)
            if not 0 <= other < len(self.paragraphs) or self.paragraphs[other].text.strip():
                break
        return neighbour(self.paragraphs, at, step)

    def sentence(self, point: Point) -> Span:
        """Returns the sentence that holds a character. A citation's stops end no sentence."""
        at = point.paragraph
        if at not in self._starts:
            self._starts[at] = _sentence_edges(self.texts[at], tuple(self._written[at]))
        starts = self._starts[at]
        index = min(bisect_right(starts, point.offset), len(starts) - 1)
        return Span(starts[index - 1], starts[index])

    def before(self, point: Point, floor: int = 0) -> list[Cited]:
        """Returns the citations that begin between `floor` and the point, nearest first."""
        outer = self._outer[point.paragraph]
        end = bisect_left(outer, point.offset, key=_START)
        start = bisect_left(outer, floor, key=_START) if floor else 0
        return outer[max(start, end - NEAREST) : end][::-1]

    def after(self, point: Point) -> list[Cited]:
        """Returns the citations that begin at the point or after it in its paragraph, nearest first."""
        outer = self._outer[point.paragraph]
        start = bisect_left(outer, point.offset, key=_START)
        return outer[start : start + NEAREST]

    def holders(self, point: Point) -> list[Cited]:
        """Returns the citations in whose text a character stands, from the outermost in."""
        found: list[Cited] = []
        level = self.before(point)[:1]
        while level:
            # History, such as "aff'd, …", belongs to its citation and stands after it.
            inner = self.inside(level[0])
            if point.offset < level[0].scanned.end:
                found.append(level[0])
            level = [cited for cited in inner if cited.scanned.start < point.offset][-1:]
        return found

    def inside(self, holder: Cited) -> list[Cited]:
        """Returns the citations in a citation's parentheticals and history."""
        return self._inner.get(holder.citation.id, [])

    def string(self, first: Cited) -> list[Cited]:
        """Returns a citation with those that are strung after it under the same signal."""
        found = [first]
        for cited in self.after(Point(first.paragraph, first.scanned.end)):
            if cited.scanned.signal or not self._strung(found[-1], cited):
                break
            found.append(cited)
        return found

    def also_meant(self, cited: Cited) -> list[Cited]:
        """Returns what else an Id. may mean: any of a string of citations, or the one that it was read past."""
        antecedent = self.by_id.get(cited.citation.antecedent or "") if cited.citation.form is Form.ID else None
        if antecedent is None:
            return []
        self.trail.paragraphs.add(antecedent.paragraph)
        found = [antecedent]
        for earlier in self.before(Point(antecedent.paragraph, antecedent.scanned.start)):
            if not self._strung(earlier, found[-1]):
                break
            found.append(earlier)
        last = [] if cited.citation.within else self.before(Point(cited.paragraph, cited.scanned.start))[:1]
        return [*found[1:], *(each for each in last if each is not antecedent and not each.same_authority(cited))]

    def _strung(self, first: Cited, second: Cited) -> bool:
        """Tells whether only a semicolon parts two citations, or a comma before a part of the record."""
        start, end = first.scanned.end, second.scanned.lead
        joints = (";", ",") if second.scanned.stated.filing else (";",)
        return end - start < 5 and self.texts[first.paragraph][start:end].strip() in joints

    def opening(self, at: int | None) -> list[Cited]:
        """Returns the citations with which a paragraph begins."""
        first = self.after(Point(at, 0))[:1] if at is not None else []
        if not first or _LETTER.search(self.texts[first[0].paragraph], 0, first[0].scanned.lead):
            return []
        return self.string(first[0])

    def below(self, at: int) -> list[Cited]:
        """Returns the citations that open the next paragraph, unless they are part of its first sentence."""
        found = self.opening(self.neighbour(at, 1))
        return [] if not found or found[0].scanned.textual else found

    def notes(self, start: Point, end: int) -> list[tuple[int, int]]:
        """Returns the offset and first paragraph of each note whose mark stands from `start` to `end`."""
        if not (marks := self._marks.get(start.paragraph)):
            return []
        first = bisect_left(marks, start.offset)
        found = [(mark, self._notes[start.paragraph][mark]) for mark in marks[first : first + NEAREST] if mark <= end]
        self.trail.paragraphs.update(note for _, note in found)
        return found
