"""Builds a PDF brief's paragraphs, with the way back from each character to its place on the page."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse, pairwise

from engine.model.pack import Paragraph, Place, Point, Story
from engine.model.values import Span
from parsers import dictionary
from parsers.brief.printed import passages
from parsers.brief.printed.lines import SetLine, measured
from parsers.brief.printed.notices import without_notices
from parsers.document import Note
from parsers.formats.pdf.sheet import Line, Sheet
from parsers.layout.pages import Laid, lay_out

_WORD = re.compile(r"[A-Za-z]+")
_HYPHENATED = re.compile(r"([A-Za-z]+)-$")
_PAGE_NUMBER = re.compile(r"[-– ]*\d{1,3}[-– ]*")
_CENTRED = 10
"""Ems on either side of a number that stands alone in the middle of its line."""


@dataclass(slots=True)
class Printed:
    """Holds a paragraph while its lines are joined."""

    story: Story = Story.BODY
    note: str = ""
    sheet: int = 0
    """On which its note begins."""
    block: bool = False
    index: bool = False
    text: str = ""
    pieces: list[tuple[int, int, Line]] = field(default_factory=list)
    """Where in the text each piece of a line starts, and its sheet."""
    emphasis: list[Span] = field(default_factory=list)
    marks: list[tuple[int, str, int]] = field(default_factory=list)
    """The offset, number and sheet of each note mark."""
    pages: list[tuple[int, str]] = field(default_factory=list)
    """Where each page's text starts, and the number printed on that page."""

    def add(self, laid: Laid, words: Container[str], skip: int = 0) -> None:
        """Adds a line, less its first `skip` characters, and mends a word that was broken at the line's end.

        `words` are those that the brief has unbroken, which include the names that no dictionary has.
        """
        line, sheet = laid.line, laid.row.page.sheet
        broken, rest = _HYPHENATED.search(self.text[-30:]), re.match(r"[a-z]+|[A-Z]{2,}", line.text)
        whole = broken[1] + rest[0] if broken and rest and (rest[0].islower() or broken[1].isupper()) else ""
        # What follows the hyphen in a name is a word or has a capital, unless the name was only broken there.
        name = bool(rest and whole.istitle() and not dictionary.known(rest[0]))
        if whole and (whole in words or name or dictionary.known(whole.lower())):
            self.text = self.text[:-1]
        elif self.text and not re.search(r"\S[-–—/]$", self.text[-2:]):
            self.text += " "
        if not self.pages or self.pages[-1][1] != laid.row.page.label:
            self.pages.append((len(self.text), laid.row.page.label))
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
    """Reads a PDF's sheets as a brief: the text first, then its notes."""

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        body: list[SetLine] = []
        notes: dict[Note, list[SetLine]] = {}
        for line in filterfalse(_is_page_number, measured(without_notices(lay_out(sheets)))):
            (notes.setdefault(line.laid.row.note, []) if line.laid.row.note else body).append(line)
        words = {word for sheet in sheets for line in sheet.lines for word in _WORD.findall(line.text)}
        printed = [_printed(passage, words) for passage in passages.of_body(body)]
        for note, lines in notes.items():
            printed += (_printed(passage, words, note, lines[0]) for passage in passages.of_note(lines))
        self.printed = [each for each in printed if each.pieces]

    def paragraphs(self) -> tuple[Paragraph, ...]:
        """Returns the paragraphs as the pack keeps them."""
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
                index=each.index,
                pages=tuple(each.pages),
            )
            for each in self.printed
        )

    def lines(self, place: Place) -> Iterator[tuple[int, Line]]:
        """Yields the sheet and extent of each piece of a line that a place covers."""
        for at in range(place.start.paragraph, place.end.paragraph + 1):
            start = place.start.offset if at == place.start.paragraph else 0
            end = place.end.offset if at == place.end.paragraph else len(self.printed[at].text)
            for offset, sheet, line in self.printed[at].pieces:
                if offset < end and start < offset + len(line.text):
                    yield sheet, line.cut(max(0, start - offset), min(len(line.text), end - offset))


def _is_page_number(line: SetLine) -> bool:
    """Tells whether a line is a page's number that the layout has left."""
    centred = min(line.indent, line.inset) > _CENTRED and abs(line.indent - line.inset) < _CENTRED
    return bool(centred and _PAGE_NUMBER.fullmatch(line.text))


def _printed(
    passage: passages.ParagraphLines, words: Container[str], note: Note | None = None, first: SetLine | None = None
) -> Printed:
    """Returns a paragraph with its lines joined. `first` is the line of its note that bears the number."""
    printed = Printed(block=passage.block, index=passage.index)
    if note and first:
        printed.story, printed.note, printed.sheet = Story.FOOTNOTE, note.number, first.laid.row.page.sheet
    for line in passage.lines:
        printed.add(line.laid, words, skip=note.label if note and first and line.laid is first.laid else 0)
    return printed
