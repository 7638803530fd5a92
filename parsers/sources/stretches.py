"""Cuts a source's text into stretches, each on one sheet under one set of labels."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from msgspec.structs import replace

from engine.model.source import LINE, STAMP, UNSURE, Part, Stretch
from engine.model.values import Span
from parsers.document import Note, Row
from parsers.sources import notes
from parsers.sources.joined import JoinedRows
from parsers.sources.paginations import Paginations

_NEXT_MARKS, _ANY_MARK = 6, 400
"""Marks among which a note's own is sought: one that follows another gathered note, and any other."""
_RUNS_ON = 3
"""Pages past the last that a page mark in a note may give."""


def cut(text: JoinedRows, paginations: Paginations) -> tuple[Stretch, ...]:
    """Returns the body's stretches and then those of the notes."""
    cutter = _Cutter(text, paginations)
    body = _merged(cutter.body())
    return (*body, *_merged(cutter.notes(body)))


class _Cutter:
    """Gives each row the labels of its page, and those that run through the text where it stands."""

    def __init__(self, text: JoinedRows, paginations: Paginations) -> None:
        self._text, self._paginations = text, paginations
        self._running = {turn.pagination for turn in paginations.turns}
        self._numbered = bool(paginations.printed) and any(row.page.label for row in text.body)
        self._turning = [mark.span.start for mark, _ in paginations.in_notes]

    def _own_labels(self, row: Row) -> dict[str, str]:
        """Returns the labels of a row's page and line."""
        page, printed = row.page, self._paginations.printed
        labels = page.labels | dict.fromkeys(printed if page.label else (), page.label)
        # Where no page has a number of its own, lines are cited by the filing stamp's.
        number = page.label if self._numbered else page.labels.get(STAMP)
        return labels | {LINE: UNSURE.join(f"{number}:{line}" for line in row.line)} if number and row.line else labels

    def body(self) -> Iterator[Stretch]:
        """Yields the body's stretches."""
        running: dict[str, str] = {}
        starts, turns, at = self._text.starts, iter(self._paginations.turns), 0
        turn = next(turns, None)
        for _, group in groupby(self._text.body, lambda row: (row.page, row.line, row.part, row.opinion)):
            rows = list(group)
            start, row, at = starts[at], rows[0], at + len(rows)
            while start < starts[at]:
                while turn and turn.offset <= start:
                    running.pop(turn.pagination, None)
                    running |= {turn.pagination: turn.label} if turn.label else {}
                    turn = next(turns, None)
                end = min(turn.offset, starts[at]) if turn else starts[at]
                yield Stretch(Span(start, end), row.page.sheet, running | self._own_labels(row), row.part, row.opinion)
                start = end

    def notes(self, body: Sequence[Stretch]) -> Iterator[Stretch]:
        """Yields the notes' stretches. A note is of the opinion that its mark is in, and under the labels there."""
        text = self._text
        at, cursor = len(text.body), 0
        starts, sheets = [stretch.span.start for stretch in body], [stretch.sheet for stretch in body]
        enclosed = {row.container: row for row in text.body if row.container and row.part is not Part.FRONT}
        last_on_page = {row.page: row for row in text.body}
        home = next((stretch for stretch in body if stretch.opinion), None)
        for note, rows in text.by_note.items():
            if note.gathered and len(text.by_note) == 1 and not note.number and body:
                yield from self._unnumbered(rows, at, body)
                break
            sheet = rows[0].page.sheet
            near = body[bisect_left(sheets, sheet - 1) : bisect_right(sheets, sheet)]
            bounds = (near[0].span.start, near[-1].span.end) if near and sheet and not note.gathered else (0, text.end)
            mark = self._mark_of(note, max(cursor, bounds[0]), bounds[1])
            if mark is None and note.gathered:
                mark = self._lone_marks.get(note.number)
            elif mark is not None:
                cursor = mark + 1
            if mark is not None:
                home = body[bisect_right(starts, mark) - 1]
            elif near and sheet and not note.gathered:
                home = near[-1]
            inherited = (
                {k: v for k, v in home.labels.items() if k in self._running} if home and mark is not None else {}
            )
            if mark is None and sheet and not note.gathered:
                inherited = self._shared([stretch for stretch in near if stretch.sheet == sheet])
            owner = home if mark is not None or not rows[0].container else enclosed.get(rows[0].container, home)
            if mark is None and not sheet and not note.gathered:
                owner = last_on_page.get(rows[0].page, owner)
            part, opinion = (owner.part, owner.opinion) if owner else (Part.COURT, 0)
            away = note.gathered or (bool(inherited) and not self._paginations.printed)
            for _, group in groupby(rows, lambda row: (row.page, row.line)):
                row, *rest = group
                own, first, at = {} if note.gathered else self._own_labels(row), at, at + 1 + len(rest)
                for span in self._pieces(Span(text.starts[first], text.starts[at])):
                    inherited = self._turned(inherited, span.start)
                    yield Stretch(span, row.page.sheet, inherited | own, part, opinion, note.number, away)

    def _shared(self, page: Sequence[Stretch]) -> dict[str, str]:
        """Returns the running labels that all of a page's text is under, and so a note's mark too."""
        first = page[0].labels if page else {}
        return {k: v for k, v in first.items() if k in self._running and all(s.labels.get(k) == v for s in page)}

    def _pieces(self, span: Span) -> Iterator[Span]:
        """Yields part of a note in pieces, parted at its page marks."""
        inside = self._turning[bisect_right(self._turning, span.start) : bisect_left(self._turning, span.end)]
        return map(Span, [span.start, *inside], [*inside, span.end])

    def _turned(self, labels: dict[str, str], offset: int) -> dict[str, str]:
        """Returns a note's labels after any page mark at this offset, which says that it runs on to another page."""
        at = bisect_left(self._turning, offset)
        if self._turning[at : at + 1] != [offset]:
            return labels
        mark, names = self._paginations.in_notes[at]
        lows = {name: int(labels[name].partition(UNSURE)[0]) for name in names if name in labels}
        fitting = [name for name, low in lows.items() if 0 <= mark.page - low <= _RUNS_ON]
        return labels | {fitting[0]: str(mark.page)} if len(fitting) == 1 else labels

    def _unnumbered(self, rows: list[Row], at: int, body: Sequence[Stretch]) -> Iterator[Stretch]:
        """Yields notes that lack their numbers. Each has a paragraph at least, so counting bounds where they belong."""
        marks, starts = self._text.note_marks, [stretch.span.start for stretch in body]
        homes = [body[bisect_right(starts, offset) - 1] for offset, _ in marks]
        paragraphs = notes.unnumbered(rows)
        spare = len(paragraphs) - len(homes)
        whole = spare >= 0 and [number for _, number in marks] == [str(n + 1) for n in range(len(homes))]
        voices = {stretch.part for stretch in body if stretch.opinion and stretch.part is not Part.FRONT}
        unknown = Part.UNCERTAIN if len(voices) > 1 else next(iter(voices), Part.COURT)
        for count, paragraph in enumerate([rows[:1], *paragraphs], -1):
            low, high = max(0, count - spare), min(max(0, count), len(homes) - 1)
            first, last = (homes[low], homes[high]) if whole and homes else (body[-1], None)
            labels = _spanning(first.labels, last.labels, self._running) if last else {}
            number = str(low + 1) if last and low == high and count >= 0 else ""
            part = first.part if last and last.part is first.part else unknown
            for row in paragraph:
                span = Span(*self._text.starts[at : at + 2])
                yield Stretch(span, row.page.sheet, labels, part, first.opinion, number, gathered=True)
                at += 1

    def _mark_of(self, note: Note, start: int, end: int) -> int | None:
        """Returns the offset of a note's mark, among the next few between two offsets."""
        marks = self._text.note_marks
        first = bisect_left(marks, (start, ""))
        ahead = marks[first : first + (_NEXT_MARKS if note.gathered and note.number != "1" and start else _ANY_MARK)]
        return next((offset for offset, number in ahead if number == note.number and offset < end), None)

    @cached_property
    def _lone_marks(self) -> dict[str, int]:
        """Returns the offsets of the marks whose number no other has, by which a note out of its order is placed."""
        marks = self._text.note_marks
        uses = Counter([*(number for _, number in marks), *(note.number for note in self._text.by_note)])
        return {number: offset for offset, number in marks if uses[number] == 2}


def _spanning(first: dict[str, str], last: dict[str, str], names: set[str]) -> dict[str, str]:
    """Returns the labels of text that stands somewhere between two others."""
    ends = {name: (first[name].split(UNSURE)[0], last[name].split(UNSURE)[-1]) for name in names & {*first} & {*last}}
    return {name: UNSURE.join(dict.fromkeys(pair)) for name, pair in ends.items()}


def _merged(stretches: Iterator[Stretch]) -> list[Stretch]:
    """Returns the stretches with like neighbours made one."""
    found = []
    for _, group in groupby(stretches, lambda s: (s.sheet, s.labels, s.part, s.opinion, s.note, s.gathered)):
        first, *rest = group
        found.append(replace(first, span=Span(first.span.start, rest[-1].span.end)) if rest else first)
    return found
