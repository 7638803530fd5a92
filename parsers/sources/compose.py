"""Builds a source from its rows: one text, with the labels, part and note of every stretch of it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from msgspec.structs import replace

from engine.model.identity import LONGEST_CASE, Kind, ReporterCite
from engine.model.source import LINE, PAGE, UNSURE, Furniture, Mark, MarkKind, Part, Reading, Source, Stretch
from engine.model.values import Span
from parsers.document import Note, Page, Row
from parsers.sources import faults, notes, numbering, parts, stars
from parsers.sources.identity import Heading, identify
from parsers.sources.stars import Turn

_NOTE_MARK = re.compile(r"\[Footnote (?:\d+/)?(\d{1,3}|\*+)\]|(?<=[a-z.,;:”’\")])\[(\d{1,3}|\*)\]|\bFN(\d{1,3})\b")
_FUSED_MARK = re.compile(r"(?:[a-z]{2}[.,;:]?|[.,;:?][”’\")]+|\)[.,;])(\d{1,3})(?=\s)")
_HEADNOTE_KEY = re.compile(
    r"(?:^|(?<=\] ))\[\d{1,2}(?:[,–-] ?\d{1,2})*\](?= [A-Z\[“‘\"*])|(?:LEd)?HN\[?\d+\]?(?:\[\W?\]| ?\[\d+\])*", re.M
)
_SERVICE = re.compile(r"©|https?://|No claim to|Page \d+ of \d+|Scholar")


def compose(rows: Sequence[Row], pages: Sequence[Page], *, ocr: bool = False) -> Source:
    """`pages` are those whose heads speak for this source. Its id, path and digest are left blank."""
    heading = identify([row for row in rows if row.note is None], pages)
    if heading.identity.kind is not Kind.RECORD:
        notes.mark(rows)
    body = [row for row in rows if row.note is None]
    court = parts.mark(body) if heading.identity.kind is Kind.CASE else None
    by_note: dict[Note, list[Row]] = {}
    for row in rows:
        if row.note:
            by_note.setdefault(row.note, []).append(row)
    text = _JoinedRows(body, by_note)
    heading = text.paginate(heading, court or 0)
    shown = dict.fromkeys(row.page for row in rows)
    source = Source(
        "",
        "",
        "",
        heading.identity,
        Reading.OCR if ocr else Reading.TEXT_LAYER,
        text=text.text,
        stretches=text.stretches(),
        marks=text.marks(),
        furniture=tuple(Furniture(page.sheet, each) for page in shown for each in (*page.furniture, *page.aside)),
        italics=None if any(page.scanned for page in shown) else text.spans("italics") or None,
        doubts=text.spans("doubts"),
    )
    return faults.examined(source, scanned=2 * sum(page.scanned for page in shown) > len(shown) or ocr)


class _JoinedRows:
    """The body's rows and then each note's, a line apiece."""

    def __init__(self, body: list[Row], by_note: dict[Note, list[Row]]) -> None:
        self.body, self.by_note = body, by_note
        self.rows = [*body, *(row for rows in by_note.values() for row in rows)]
        self.starts = [0, *accumulate(len(row.text) + 1 for row in self.rows)]
        self.text = "".join(row.text + "\n" for row in self.rows)
        self.end = self.starts[len(body)]
        self.turns: list[Turn] = []
        self.printed: str | None = PAGE
        """The pagination that the pages' own numbers belong to."""
        self.found: list[Mark] = []
        self.note_marks = self._note_marks()

    def spans(self, kind: str) -> tuple[Span, ...]:
        placed = zip(self.rows, self.starts, strict=False)
        return tuple(Span(start + a, start + b) for row, start in placed for a, b in getattr(row, kind))

    def paginate(self, heading: Heading, court: int) -> Heading:
        """Finds every pagination that the text shows, and adds to the heading what they tell."""
        identity, pages = heading.identity, list(dict.fromkeys(row.page for row in self.rows))
        numbered = [page for page in pages if page.number]
        service = any(_SERVICE.search(text) for page in pages[:3] for text in page.furniture if "Case " not in text)
        cites = list(identity.cites)
        if identity.kind is Kind.CASE:
            reporter = None if service else _bound_reporter(heading, numbered, opens=bool(identity.dockets))
            west = reporter is not None and reporter.reporter == "S. Ct."
            series = stars.find(self.text[: self.end], paged=bool(numbered) and not service, west=west)
            tied = stars.paginations(series, [c for c in cites if c != reporter], heading.declared)
            for each in series:
                self.found += (Mark(star.span, MarkKind.STAR_PAGE) for star in each.stars)
                if each.sign in tied:
                    self.turns += stars.turns(each, tied[each.sign], self.starts[court], self.end)
            self.found += (Mark(span, MarkKind.STAR_PAGE) for span in stars.stray(self.text, 0))
            self.printed = reporter.pagination if reporter else None if tied or (service and cites) else PAGE
            known = {cite.pagination: cite for cite in (*tied.values(), *cites, *filter(None, [reporter]))}
            order = dict.fromkeys(cite.pagination for cite in (*cites, *known.values()))
            heading = Heading(replace(identity, cites=tuple(known[name] for name in order)))
            self.found += (Mark(Span(*key.span()), MarkKind.LABEL) for key in _HEADNOTE_KEY.finditer(self.text))
        else:
            starred = (each for each in stars.find(self.text[: self.end], paged=True, west=False) if each.stars[1:])
            self.found += (Mark(star.span, MarkKind.STAR_PAGE) for each in starred for star in each.stars)
            self.turns += numbering.sections(self.body, self.starts[: len(self.body)], heading.section)
        if identity.kind is not Kind.STATUTE:
            labels, turns = numbering.paragraphs(self.text, self.end, plain=identity.kind is not Kind.CASE)
            self.found += (Mark(span, MarkKind.LABEL) for span in labels)
            self.turns += turns
        self.turns.sort(key=lambda turn: turn.offset)
        return heading

    def _note_marks(self) -> list[tuple[int, str]]:
        """Where each note's mark stands in the body, and its number."""
        placed = zip(self.body, self.starts, strict=False)
        spans = [(Span(at + a, at + b), row.text[a:b].strip("[]")) for row, at in placed for a, b in row.raised]
        if "[" in self.text or "FN" in self.text:
            matches = _NOTE_MARK.finditer(self.text, 0, self.end)
            spans += [(Span(*match.span()), next(filter(None, match.groups()))) for match in matches]
        numbers = {note.number for note in self.by_note}
        spans = sorted({(span, number) for span, number in spans if not _exponent(self.text, span, number in numbers)})
        self.found += (Mark(span, MarkKind.NOTE_MARK) for span, _ in spans)
        marks = [(span.start, number) for span, number in spans]
        # The engine passes over these itself, so they are not masked. In a scan, any stray figure looks like one.
        if len(marks) < len(numbers - {""}) / 2 and not any(row.page.scanned for row in self.body):
            marks += [(match.start(1), match[1]) for match in _FUSED_MARK.finditer(self.text, 0, self.end)]
        return sorted(marks)

    def marks(self) -> tuple[Mark, ...]:
        at = len(self.body)
        for note, rows in self.by_note.items():
            if note.label:
                self.found.append(Mark(Span(self.starts[at], self.starts[at] + note.label), MarkKind.LABEL))
            at += len(rows)
        kept: list[Mark] = []
        for mark in sorted(self.found, key=lambda mark: (mark.span.start, -mark.span.end)):
            if not kept or mark.span.start >= kept[-1].span.end:
                kept.append(mark)
        return tuple(kept)

    def stretches(self) -> tuple[Stretch, ...]:
        body = _merged(self._body())
        return (*body, *_merged(self._notes(body)))

    def _own_labels(self, row: Row) -> dict[str, str]:
        page = row.page
        if page.number is None or self.printed is None:
            return page.labels
        lines = {LINE: UNSURE.join(f"{page.number}:{line}" for line in row.line)} if row.line else {}
        return page.labels | {self.printed: str(page.number)} | lines

    def _body(self) -> Iterator[Stretch]:
        running: dict[str, str] = {}
        turns, at = iter(self.turns), 0
        turn = next(turns, None)
        for _, group in groupby(self.body, lambda row: (row.page, row.line, row.part, row.opinion)):
            rows = list(group)
            start, row, at = self.starts[at], rows[0], at + len(rows)
            while start < self.starts[at]:
                while turn and turn.offset <= start:
                    running.pop(turn.pagination, None)
                    running |= {turn.pagination: turn.label} if turn.label else {}
                    turn = next(turns, None)
                end = min(turn.offset, self.starts[at]) if turn else self.starts[at]
                yield Stretch(Span(start, end), row.page.sheet, running | self._own_labels(row), row.part, row.opinion)
                start = end

    def _notes(self, body: Sequence[Stretch]) -> Iterator[Stretch]:
        """A note is of the opinion that its mark is in, and under the labels that run through the text there."""
        at, cursor = len(self.body), 0
        running = {turn.pagination for turn in self.turns}
        starts, sheets = [stretch.span.start for stretch in body], [stretch.sheet for stretch in body]
        first_court = next((stretch for stretch in body if stretch.part is Part.COURT), None)
        home = first_court
        for note, rows in self.by_note.items():
            if note.gathered and len(self.by_note) == 1 and not note.number:
                yield from self._unnumbered(rows, at, body)
                break
            sheet = rows[0].page.sheet
            near = body[bisect_left(sheets, sheet - 1) : bisect_right(sheets, sheet)]
            bounds = (near[0].span.start, near[-1].span.end) if near and sheet and not note.gathered else (0, self.end)
            mark = self._mark_of(note, max(cursor, bounds[0]), bounds[1])
            if mark is not None:
                home, cursor = body[bisect_right(starts, mark) - 1], mark + 1
            elif near and not note.gathered:
                home = near[-1]
            inherited = {k: v for k, v in home.labels.items() if k in running} if home and mark is not None else {}
            part, opinion = (home.part, home.opinion) if home else (Part.COURT, 0)
            for row in rows:
                labels = inherited if note.gathered else inherited | self._own_labels(row)
                away = note.gathered or (bool(inherited) and self.printed is None)
                span = Span(self.starts[at], self.starts[at + 1])
                yield Stretch(span, row.page.sheet, labels, part, opinion, note.number, away)
                at += 1

    def _unnumbered(self, rows: list[Row], at: int, body: Sequence[Stretch]) -> Iterator[Stretch]:
        """Every note has a paragraph at least, so counting bounds the notes that each paragraph can be part of."""
        starts = [stretch.span.start for stretch in body]
        homes = [body[bisect_right(starts, offset) - 1] for offset, _ in self.note_marks]
        paragraphs = notes.unnumbered(rows)
        spare = len(paragraphs) - len(homes)
        whole = spare >= 0 and [number for _, number in self.note_marks] == [str(n + 1) for n in range(len(homes))]
        for count, paragraph in enumerate([rows[:1], *paragraphs], -1):
            low, high = max(0, count - spare), min(max(0, count), len(homes) - 1)
            first, last = (homes[low], homes[high]) if whole and homes else (body[-1], None)
            labels = _spanning(first.labels, last.labels, {turn.pagination for turn in self.turns}) if last else {}
            number = str(low + 1) if last and low == high and count >= 0 else ""
            part = first.part if last and last.part is first.part else Part.COURT
            for row in paragraph:
                yield Stretch(
                    Span(*self.starts[at : at + 2]), row.page.sheet, labels, part, first.opinion, number, True
                )
                at += 1

    def _mark_of(self, note: Note, start: int, end: int) -> int | None:
        first = bisect_left(self.note_marks, (start, ""))
        ahead = self.note_marks[first : first + (6 if note.gathered and note.number != "1" and start else 400)]
        return next((offset for offset, number in ahead if number == note.number and offset < end), None)


def _spanning(first: dict[str, str], last: dict[str, str], names: set[str]) -> dict[str, str]:
    ends = {name: (first[name].split(UNSURE)[0], last[name].split(UNSURE)[-1]) for name in names & {*first} & {*last}}
    return {name: UNSURE.join(dict.fromkeys(pair)) for name, pair in ends.items()}


def _exponent(text: str, span: Span, has_note: bool) -> bool:
    """A raised figure that no note answers to, after a digit or a lone letter, is part of what is said."""
    return not has_note and bool(re.search(r"(?:\d|\b[a-z])$", text[max(0, span.start - 2) : span.start]))


def _bound_reporter(heading: Heading, numbered: Sequence[Page], *, opens: bool) -> ReporterCite | None:
    """The reporter whose pages these are. A slip opinion names its volume too, but counts from 1.

    `opens` says that the text begins with its caption, and so on its first page.
    """
    if not numbered or not numbered[0].number:
        return None
    first = numbered[0].number
    cited = any("Cite as" in text for page in numbered for text in page.heads)
    if not (numbered[0].number_in_head or cited):
        return None
    slip = any(re.search(r"U\. ?S\. _|Slip Op", text) for page in numbered for text in page.heads)
    for cite in () if slip else (*heading.running, *(c for c in heading.identity.cites if c.page == str(first) != "1")):
        if not cite.page:
            own = (each for each in heading.identity.cites if each.pagination == cite.pagination and each.page)
            return next(own, replace(cite, page=str(first) if opens else ""))
        if not cite.dated and cite.page.isdigit() and -1 <= first - int(cite.page) < LONGEST_CASE:
            return cite
    return None


def _merged(stretches: Iterator[Stretch]) -> list[Stretch]:
    found = []
    for _, group in groupby(stretches, lambda s: (s.sheet, s.labels, s.part, s.opinion, s.note, s.gathered)):
        first, *rest = group
        found.append(replace(first, span=Span(first.span.start, rest[-1].span.end)) if rest else first)
    return found
