"""A PDF brief's paragraphs, with the way back from each character to its place on the page."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from engine.model.pack import Paragraph, Place, Point, Story
from engine.model.values import Span
from parsers import dictionary
from parsers.document import Note, finished, is_prose
from parsers.formats.pdf.sheet import Line, Sheet
from parsers.layout.pages import Laid, lay_out

_OUTLINE = re.compile(r"(?:[IVX]{1,5}|[A-Z]|\d{1,2})[.)]\s")
_INDEX = re.compile(r"(?:\t|\.{4}|(?:\. ){4})\s*(?:passim|\d[\d, –-]*)$")
_HYPHENATED = re.compile(r"([A-Za-z]+)-$")


@dataclass(slots=True)
class Printed:
    """A paragraph under construction."""

    story: Story = Story.BODY
    note: str = ""
    sheet: int = 0
    """On which its note begins."""
    block: bool = False
    text: str = ""
    pieces: list[tuple[int, int, Line]] = field(default_factory=list)
    """Where in the text each piece of a line starts, and its sheet."""
    emphasis: list[Span] = field(default_factory=list)
    marks: list[tuple[int, str, int]] = field(default_factory=list)
    """The offset, number and sheet of each note mark."""

    def add(self, laid: Laid, skip: int = 0) -> None:
        line, sheet = laid.line, laid.row.page.sheet
        broken, rest = _HYPHENATED.search(self.text[-30:]), re.match(r"[a-z]+", line.text)
        if broken and rest and dictionary.known((broken[1] + rest[0]).lower()):
            self.text = self.text[:-1]
        elif self.text and not re.search(r"\S[-–—/]$", self.text[-2:]):
            self.text += " "
        edges = [skip, *(edge for span in line.raised if span.start >= skip for edge in span), len(line.text)]
        for at, (start, end) in enumerate(pairwise(edges)):
            piece = line.cut(start, end)
            if at % 2:
                self.marks.append((len(self.text), piece.text, sheet))
            elif piece.text:
                self.pieces.append((len(self.text), sheet, piece))
                self.emphasis += (Span(len(self.text) + a, len(self.text) + b) for a, b in piece.italics)
                self.text += piece.text


class PrintedBrief:
    def __init__(self, sheets: Sequence[Sheet]) -> None:
        laid = lay_out(sheets)
        self.printed = list(_body([each for each in laid if each.row.note is None]))
        notes: dict[Note, list[Laid]] = {}
        for each in laid:
            if each.row.note:
                notes.setdefault(each.row.note, []).append(each)
        self.printed += (printed for note, rows in notes.items() for printed in _note(note, rows) if printed.pieces)

    def paragraphs(self) -> tuple[Paragraph, ...]:
        marks = {
            (number, sheet): Point(at, offset)
            for at, each in enumerate(self.printed)
            for offset, number, sheet in each.marks
            if each.story is Story.BODY
        }
        return tuple(
            Paragraph(
                each.text,
                each.story,
                each.note,
                marks.get((each.note, each.sheet)) if each.note else None,
                tuple(each.emphasis),
                each.block,
                heading=each.text.isupper() and len(each.text) < 300,
                index=bool(_INDEX.search(each.text[-60:])),
            )
            for each in self.printed
        )

    def lines(self, place: Place) -> Iterator[tuple[int, Line]]:
        """The sheet and extent of each piece of a line that a place covers."""
        for at in range(place.start.paragraph, place.end.paragraph + 1):
            start = place.start.offset if at == place.start.paragraph else 0
            end = place.end.offset if at == place.end.paragraph else len(self.printed[at].text)
            for offset, sheet, line in self.printed[at].pieces:
                if offset < end and start < offset + len(line.text):
                    yield sheet, line.cut(max(0, start - offset), min(len(line.text), end - offset))


def _body(laid: Sequence[Laid]) -> Iterator[Printed]:
    blocks = _in_blocks(laid)
    printed = Printed()
    for at, each in enumerate(laid):
        if at and (blocks[at] != blocks[at - 1] or _opens(laid[at - 1], each, block=blocks[at])):
            if printed.pieces:
                yield printed
            printed = Printed(block=blocks[at])
        printed.add(each)
    if printed.pieces:
        yield printed


def _note(note: Note, laid: Sequence[Laid]) -> Iterator[Printed]:
    printed = Printed(Story.FOOTNOTE, note.number, laid[0].row.page.sheet)
    printed.add(laid[0], skip=note.label)
    for above, each in pairwise(laid):
        if _opens(above, each):
            yield printed
            printed = Printed(Story.FOOTNOTE, note.number, printed.sheet)
        printed.add(each)
    yield printed


def _indent(laid: Laid) -> float:
    return (laid.line.left - laid.column[0]) / laid.line.size


def _opens(above: Laid, laid: Laid, *, block: bool = False) -> bool:
    line = laid.line
    first_word = (line.right - line.left) * (line.text + " ").index(" ") / len(line.text)
    inset = above.line.left - above.column[0] if block or abs(_indent(laid) - _indent(above)) < 0.3 else 0
    room = above.column[1] - above.line.right - first_word - inset
    if _INDEX.search(above.line.text[-60:]) or (above.line.text.isupper() != line.text.isupper() and room > line.size):
        return True
    if _indent(laid) > _indent(above) + 0.8:
        return True
    if line.text[0] in '“"' and _indent(laid) > 0.8 and (finished(above.line.text) or room > line.size):
        return True  # the next paragraph of a quotation
    return room > (3 if finished(above.line.text) else 12) * line.size


def _in_blocks(laid: Sequence[Laid]) -> list[bool]:
    """Whether each row is of a block quotation: running text, set in from both margins for two lines or more."""
    found = [False] * len(laid)
    start = 0
    while start < len(laid):
        end = start
        while end < len(laid) and _indent(laid[end]) > 0.8 and laid[end].line.right < laid[end].column[1] - 6:
            end += 1
        run = laid[start:end]
        flush = Counter(round(_indent(each)) for each in run).most_common(1)
        text = " ".join(each.line.text for each in run)
        if flush and flush[0][1] >= 2 and is_prose(text) and not _OUTLINE.match(text):
            first = next(at for at, each in enumerate(run) if _indent(each) > flush[0][0] - 1)
            announced = not finished(laid[start + first - 1].line.text) or laid[start + first - 1].line.text[-1] == ":"
            last = max(at for at, each in enumerate(run) if round(_indent(each)) == flush[0][0])
            found[start + first : start + last + 1] = [announced or len(text) > 250] * (last + 1 - first)
        start = end + 1
    return found
