"""Reduces a file that is not a PDF to rows: Word, RTF, HTML, XML, Markdown or plain text."""

import re
from collections.abc import Iterator

from engine.model.pack import Point, Story
from engine.model.values import Span
from parsers.document import NOTE_MARK, Note, Page, Row
from parsers.formats import html, markdown, rtf
from parsers.formats.text import decode
from parsers.formats.word import walker
from parsers.formats.word.package import Package
from parsers.layout import typed_text
from parsers.sources import profiles

_WORD = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_HTML = re.compile(r"(?is)\s*(?:<[?!].*?>\s*)*<(?:html|head|body|p\b|pre\b|[a-z][\w-]*\b[^<>]*>.*</[a-z])")


def is_text(data: bytes) -> bool:
    """Returns whether a file that is not a PDF is to be decoded as text, as Word's and RTF files are not."""
    return not (data.startswith(_WORD) or data.lstrip().startswith(b"{\\rtf"))


def read(data: bytes) -> list[Row]:
    """Returns the rows of a file that is not a PDF."""
    if is_text(data):
        return text_rows(decode(data))
    return word_rows(data) if data.startswith(_WORD) else rtf.read(data)


def text_rows(text: str) -> list[Row]:
    """Returns the rows of HTML, XML, Markdown or plain text."""
    if _HTML.match(text, 0, 20_000):
        return html.read(text, profiles.markup(), _typed)
    rows = _typed(text)
    # A transcript's rules of asterisks and underscores are not Markdown's.
    return list(markdown.read(rows)) if markdown.is_markdown(text) and not any(row.line for row in rows) else rows


def _typed(text: str) -> list[Row]:
    """Returns the rows of plain text."""
    return typed_text.rows(text, profiles.furniture())


def word_rows(data: bytes) -> list[Row]:
    """Returns a Word file's paragraphs as they print: with their automatic numbers, and the numbers of their notes."""
    package = Package(data)
    page = Page(heads=list(_edge(package, "header")), footers=list(_edge(package, "footer")))
    walked = walker.walk(package)
    notes: dict[tuple[Story, Point, str], Note] = {}
    marks: dict[int, list[tuple[int, Note, bool]]] = {}
    rows = []
    for each in walked:
        text = each.text.replace("\n", " ")
        raised = tuple(span for span in each.raised if NOTE_MARK.fullmatch(text, *span))
        rows.append(row := Row(text, page, italics=tuple(each.emphasis), raised=raised, suspects=tuple(each.suspects)))
        if each.mark and each.story in (Story.FOOTNOTE, Story.ENDNOTE):
            key = each.story, each.mark, each.note
            if key not in notes:
                # A note that Word does not number has its mark typed in the text, and again at its own head.
                typed = (
                    NOTE_MARK.match(walked[each.mark.paragraph].text, each.mark.offset) if each.note == "*" else None
                )
                number = typed[0].strip("[]") if typed else each.note
                label = len(text) - len(text.lstrip().removeprefix(typed[0])) if typed else 0
                notes[key] = Note(number, label, gathered=True)
                marks.setdefault(each.mark.paragraph, []).append((each.mark.offset, notes[key], bool(typed)))
            row.note = notes[key]
    for at, (row, each) in enumerate(zip(rows, walked, strict=True)):
        for offset, note, is_typed in reversed(marks.get(at, [])):
            row.insert(offset, "" if is_typed else note.number)
            others = (span for span in row.raised if span.start != offset)
            row.raised = tuple(sorted([*others, Span(offset, offset + len(note.number))]))
        if each.number and row.text.strip():
            row.insert(0, f"{each.number} ")
    return [row for row in rows if row.text.strip()]


def _edge(package: Package, kind: str) -> Iterator[str]:
    """Yields the lines of a Word file's header or footer, where a service may have dated the download."""
    part = package.part(kind)
    for paragraph in () if part is None else part.iter(package.w + "p"):
        if line := "".join(node.text or "" for node in paragraph.iter(package.w + "t")).strip():
            yield line
