"""Joins a source's rows into one text: the body first, and then each note."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from engine.model.source import Suspect
from engine.model.values import Span
from parsers.document import Note, PageBreak, Row

_NOTE_MARK = re.compile(r"\[(?:(?:Footnote (?:\d+/)?|FN ?|\^)(\d{1,3}|\*+|a+1)|(?<=[a-z.,;:”’\")]\[)(\d{1,3}|\*))\]")
_LETTERED_MARK = re.compile(r"FN(?<![\w\[]FN)(\d{1,3})\b")
_INSERTED_MARK = re.compile(r"(?:(?<=[a-z,;:?!”’)\]])|(?<=\D\.))\d{1,3}\.\d{1,2}[a-z]?\b")
"""The mark of a note that a looseleaf treatise has put between two others, as in "based,150.14"."""
_SLASHED_MARK = r"(?<![\d/])_?(\d{1,3})_?/(?!\w)"
"""A typist's mark, as in "the loss.2/"."""
_FUSED_MARK = re.compile(r"(?:[a-z]{2}[.,;:]?|[.,;:?][”’\")]+|\)[.,;])(\d{1,3})(?=\s)")


class JoinedRows:
    """Holds the text, a line to a row, and leads from each row to its offset."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.body = [row for row in rows if row.note is None]
        self.by_note: dict[Note, list[Row]] = {}
        for row in rows:
            if row.note:
                self.by_note.setdefault(row.note, []).append(row)
        self.rows = [*self.body, *(row for each in self.by_note.values() for row in each)]
        lines = [row.text for row in self.rows]
        self.starts = [0, *accumulate([len(line) + 1 for line in lines])]
        self.text = "\n".join([*lines, ""])
        self.end = self.starts[len(self.body)]
        """The offset at which the body ends."""
        self.marked = self._marked()
        """The span and number of each note mark that is set apart from the words."""
        self.note_marks = sorted([*((span.start, number) for span, number in self.marked), *self._fused()])
        """The offset and number of each note mark in the body."""

    def _placed(self) -> Iterator[tuple[Row, int]]:
        """Yields each row with its offset."""
        return zip(self.rows, self.starts, strict=False)

    def italics(self) -> tuple[Span, ...]:
        """Returns the spans in italics."""
        return tuple(Span(at + a, at + b) for row, at in self._placed() for a, b in row.italics)

    def doubts(self) -> tuple[Span, ...]:
        """Returns the words that OCR doubted."""
        return tuple(Span(at + a, at + b) for row, at in self._placed() for a, b in row.doubts)

    def breaks(self) -> list[PageBreak]:
        """Returns the page marks that markup declares."""
        placed = ((each, at) for row, at in self._placed() for each in row.breaks)
        return [each._replace(span=Span(at + each.span.start, at + each.span.end)) for each, at in placed]

    def suspects(self) -> tuple[Suspect, ...]:
        """Returns the text that may not be what its page shows, sorted and disjoint."""
        found: list[Suspect] = []
        for row, at in self._placed():
            for each in sorted(row.suspects, key=lambda each: each.span) if row.suspects else ():
                start, end = at + each.span.start, at + each.span.end
                if found and found[-1].reason == each.reason and not self.text[found[-1].span.end : start].strip():
                    last = found.pop().span
                    start, end = last.start, max(end, last.end)
                elif found:
                    start = max(start, found[-1].span.end)
                if start < end:
                    found.append(Suspect(Span(start, end), each.reason))
        return tuple(found)

    def note_labels(self) -> Iterator[Span]:
        """Yields the span of the number that begins each note."""
        at = len(self.body)
        for note, rows in self.by_note.items():
            if note.label:
                yield Span(self.starts[at], self.starts[at] + note.label)
            at += len(rows)

    def _marked(self) -> list[tuple[Span, str]]:
        """Returns the raised and bracketed marks in the body."""
        placed = zip(self.body, self.starts, strict=False)
        spans = [(Span(at + a, at + b), row.text[a:b].strip("[]FNfn /")) for row, at in placed for a, b in row.raised]
        for pattern in (_NOTE_MARK, _LETTERED_MARK):
            matches = pattern.finditer(self.text, 0, self.end)
            spans += [(Span(*match.span()), next(filter(None, match.groups()))) for match in matches]
        numbers = {note.number for note in self.by_note}
        if any("." in number for number in numbers):
            matches = _INSERTED_MARK.finditer(self.text, 0, self.end)
            spans += [(Span(*match.span()), match[0]) for match in matches if match[0] in numbers]
        if any(rows[0].text[: note.label].endswith("/") for note, rows in self.by_note.items()):
            matches = re.compile(_SLASHED_MARK).finditer(self.text, 0, self.end)
            typed = [(Span(*match.span()), match[1]) for match in matches if match[1] in numbers]
            starts = {span.start for span, _ in typed}
            spans = [*(each for each in spans if each[0].start not in starts), *typed]
        return sorted({(span, number) for span, number in spans if number in numbers or not self._exponent(span)})

    def _exponent(self, span: Span) -> bool:
        """Returns whether a raised figure follows a digit or a lone letter, and so may be part of what is said."""
        return bool(re.search(r"(?:\d|\b[a-z])$", self.text[max(0, span.start - 2) : span.start]))

    def _fused(self) -> list[tuple[int, str]]:
        """Returns the figures that end words, in a file that does not raise its marks.

        The engine passes over these itself, so they are not masked. In a scan, any stray figure looks like one.
        """
        numbered = {note.number for note in self.by_note} - {""}
        if len(self.marked) >= len(numbered) / 2 or any(row.page.scanned for row in self.body):
            return []
        return [(match.start(1), match[1]) for match in _FUSED_MARK.finditer(self.text, 0, self.end)]
