"""Makes a source searchable. Building an index is cheap; the costly parts are made on first use and kept."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, groupby
from typing import TypeVar, cast

import stringzilla

from engine.model.memory import Memory
from engine.model.pack import Citation
from engine.model.source import Fault, Mark, Source, Stretch, Suspect
from engine.model.values import Span
from engine.quotes.pagination import Pagination
from engine.text.page_runs import first_page, stand_in
from engine.text.words import BROKEN_WORD, LINE_END_HYPHEN, MASK, WORD, Word, key, skeleton, skeletons

_T = TypeVar("_T")
_BLOCK = 512
"""Characters of text to each entry in the table that leads from the skeleton back to the text."""
_DIGITS = b"0123456789"
_LINE_END_HYPHEN = re.compile(LINE_END_HYPHEN)
_MARKS = re.compile(rf" ?{MASK}[ {MASK}]*")
_BROKEN = re.compile(rf"\b(\w++){LINE_END_HYPHEN}(\w+)")


class SourceIndex:
    """Finds words, stretches and pages in one source."""

    def __init__(self, source: Source, memory: Memory | None = None) -> None:
        self.source = source
        self.memory = memory or Memory()
        """The verdicts that were given against the source, and how it weighed as each authority."""
        self.scanned = Fault.SCANNED in source.faults
        self.searches: dict[object, object] = {}
        """Finished searches, so that checking an edited brief repeats none of them."""
        self._absent: set[bytes] = set()
        self._paginations: dict[tuple[str, str], Pagination] = {}
        self._stand_ins: dict[object, str] = {}

    def once(self, question: object, answer: Callable[[], _T]) -> _T:
        """Returns the answer to a question about this source, which is worked out the first time that it is asked."""
        if question not in self.searches:
            self.searches[question] = answer()
        return cast("_T", self.searches[question])

    @cached_property
    def text(self) -> str:
        """Returns the source's text with its marks masked."""
        text, at = self.source.text, 0
        parts: list[str] = []
        for mark in self.source.marks:
            start, end = mark.span
            if start < at:
                start, end = at, max(at, end)
            parts += text[at:start], MASK * (end - start)
            at = end
        return "".join([*parts, text[at:]])

    @cached_property
    def skeleton(self) -> bytes:
        """Returns the source's letters and digits alone."""
        return self._letters[0]

    @cached_property
    def _letters(self) -> tuple[bytes, list[int]]:
        """Returns the skeleton, and the offset in it at which each block of the text begins."""

        def made() -> tuple[bytes, list[int]]:
            blocks = skeletons(self.text[at : at + _BLOCK] for at in range(0, len(self.text), _BLOCK))
            return b"".join(blocks), [0, *accumulate(map(len, blocks))]

        return self.memory.recall(b"letters", tuple[bytes, list[int]], made)

    @cached_property
    def unknown(self) -> frozenset[str]:
        return frozenset(self.source.unknown_words)

    @cached_property
    def paginations(self) -> frozenset[str]:
        return frozenset(name for stretch in self.source.stretches for name in stretch.labels)

    @cached_property
    def set_aside(self) -> list[tuple[int, bytes]]:
        """Returns the sheet and letters of each piece of furniture that stands only once, and so may be text."""
        lines = [(each.sheet, skeleton(each.text)) for each in self.source.furniture]
        counts = Counter(letters.translate(None, _DIGITS) for _, letters in lines)
        return [(sheet, letters) for sheet, letters in lines if counts[letters.translate(None, _DIGITS)] == 1]

    @cached_property
    def _starts(self) -> list[int]:
        return [stretch.span.start for stretch in self.source.stretches]

    @cached_property
    def _flows(self) -> list[int]:
        """Returns where the body and each note begin. No quotation runs from one into another."""
        flows = groupby(self.source.stretches, lambda s: None if s.note is None else (s.opinion, s.note))
        return [*(next(group).span.start for _, group in flows), len(self.text)]

    def pagination(self, name: str, citation: Citation) -> Pagination | None:
        """Returns the pages that the source shows in one of a citation's paginations, or None if it shows none."""
        key = name if name in self.paginations else self._stand_in(name, citation)
        if key in self.paginations and (name, key) not in self._paginations:
            self._paginations[name, key] = Pagination(name, key, self.source.stretches)
        found = self._paginations.get((name, key))
        cites = citation.authority.cites if citation.authority else ()
        opening = next((first_page(cite) for cite in cites if cite.pagination == name), None) or 0
        # Numbers that all come before the case's first page are some other series, whatever the file calls them.
        return None if found and found.last is not None and found.last < opening else found

    def _stand_in(self, name: str, citation: Citation) -> str:
        """Returns the key of a run of pages that the file ties to no reporter, and that can only be the cited one's."""
        cites = citation.authority.cites if citation.authority else ()
        if all(cite.pagination != name for cite in cites):
            return name
        pages = (first for pin in citation.pins if name in pin.paginations for first, _ in pin.ranges)
        asked = cites, name, next((int(page) for page in pages if page.isdecimal()), None)
        if asked not in self._stand_ins:
            self._stand_ins[asked] = stand_in(self.source, *asked)
        return self._stand_ins[asked]

    def suspect(self, span: Span) -> Suspect | None:
        """Returns the first suspect text that shares a character with a span."""
        suspects = self.source.suspects
        at = bisect_right(suspects, span.start, key=lambda suspect: suspect.span.end)
        return suspects[at] if at < len(suspects) and suspects[at].span.start < span.end else None

    def has(self, needle: bytes) -> bool:
        """Tells whether some letters stand in the source. Most do not, in most sources, and are sought only once."""
        if needle and needle not in self._absent and stringzilla.find(self.skeleton, needle) < 0:
            self._absent.add(needle)
        return needle not in self._absent

    def find(self, needle: bytes) -> Iterator[int]:
        """Yields the skeleton offset of each occurrence. `bytes.find` would take five to ten times as long."""
        at = stringzilla.find(self.skeleton, needle) if needle else -1
        while at >= 0:
            yield at
            at = stringzilla.find(self.skeleton, needle, at + 1)

    def offset(self, found: int) -> int:
        """Returns the text offset of a skeleton offset."""
        starts = self._letters[1]
        block = min(bisect_right(starts, found), len(starts) - 1) - 1
        at, wanted = block * _BLOCK, found - starts[block] + 1
        while wanted > 0 and at < len(self.text):  # each letter that is wanted takes a character, ligatures aside
            at, wanted = at + wanted, wanted - len(skeleton(self.text[at : at + wanted]))
        return min(at, len(self.text)) - 1

    def flow(self, offset: int) -> Span:
        at = min(max(1, bisect_right(self._flows, offset)), len(self._flows) - 1)
        return Span(self._flows[at - 1], self._flows[at])

    def stretch(self, offset: int) -> Stretch:
        return self.source.stretches[max(0, bisect_right(self._starts, offset) - 1)]

    def stretches(self, span: Span) -> Sequence[Stretch]:
        first = max(0, bisect_right(self._starts, span.start) - 1)
        return self.source.stretches[first : max(first + 1, bisect_left(self._starts, span.end))]

    def marks(self, span: Span) -> Sequence[Mark]:
        marks = self.source.marks
        first = bisect_left(marks, span.start, key=lambda mark: mark.span.start)
        return marks[first : bisect_left(marks, span.end, key=lambda mark: mark.span.start)]

    def words(self, start: int, end: int) -> list[Word]:
        """Returns the whole words between two offsets. A word that either offset cuts is left out."""
        text, found = self.text, []
        for word in BROKEN_WORD.finditer(text, max(0, start - 40), end + 40):
            first, last = word.span()
            if first < start or last > end:
                continue
            written = word[0]
            if ("\n" in written or MASK in written) and self._compound(written):
                found += [Word(key(part[0]), *part.span()) for part in WORD.finditer(text, first, last)]
            else:
                found.append(Word(key(written), first, last))
        return found

    def shown(self, start: int, end: int) -> str:
        """Returns the source's characters for a reader: on one line, without marks or line-end hyphens."""
        text, done = self.text[start:end], 0
        parts: list[str] = []
        # A broken word is far quicker to find from the space before its hyphen.
        while (hyphen := _LINE_END_HYPHEN.search(text, done)) and (
            broken := _BROKEN.search(text, max(done, text.rfind(" ", done, hyphen.start())))
        ):
            parts += text[done : broken.start()], self._rejoined(broken)
            done = broken.end()
        text = " ".join(f"|{''.join(parts)}{text[done:]}|".split())[1:-1]  # the bars keep a space at either end
        return _MARKS.sub(_unmarked, text) if MASK in text else text

    def _rejoined(self, broken: re.Match[str]) -> str:
        keep = self._compound(broken[0]) or not (broken[1].isalpha() and broken[2].isalpha())
        return broken[1] + ("-" if keep else "") + broken[2]

    def _compound(self, written: str) -> bool:
        """Tells whether a line-end hyphen is the word's own: its halves are words, and the whole is not."""
        return key(written) in self.unknown and not any(key(part) in self.unknown for part in WORD.findall(written))


def _unmarked(marks: re.Match[str]) -> str:
    before_a_stop = marks.string[marks.end() : marks.end() + 1] in tuple(",.;:)")
    return " " if " " in marks[0] and not before_a_stop else ""


def overlaps(spans: Sequence[Span], start: int, end: int) -> bool:
    """Tells whether any of some sorted, disjoint spans shares a character with `start` to `end`."""
    at = bisect_right(spans, start, key=lambda span: span.end)
    return at < len(spans) and spans[at].start < end
