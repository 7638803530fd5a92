"""Sources that are not PDFs: Word, RTF, HTML and plain text."""

import re
from collections.abc import Iterator

from engine.model.identity import Kind
from engine.model.pack import Story
from engine.model.source import Source
from engine.model.values import Span
from parsers import limits
from parsers.document import Note, Page, Row
from parsers.errors import UnreadableError
from parsers.formats.text import decode
from parsers.formats.word import walker
from parsers.formats.word.package import Package
from parsers.layout import typed_text
from parsers.sources import fetched
from parsers.sources.identity import identify

_WORD = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_HTML = re.compile(r"(?is)\s*(?:<[?!].*?>\s*)*<(?:html|head|body|p\b|[a-z][\w-]*\b[^<>]*>.*</[a-z])")
_RTF_NOTE = re.compile(r"\{(?:\\\*)?\\footnote\b")
_SERVICE = re.compile(r"Thomson Reuters|End of Document|West Headnotes|Attorneys and Law Firms|LexisNexis|Opinion by:")
_ADVOCACY = re.compile(r"(?i)respectfully|table of authorities|certificate of (?:service|compliance)")


def read(data: bytes) -> list[Row] | Source:
    """The rows of a document, or the whole source for a file that we fetched ourselves."""
    if data.startswith(_WORD):
        return list(_word(data))
    if data.lstrip().startswith(b"{\\rtf"):
        return typed_text.rows(_rtf(data))
    text = decode(data)
    if ours := fetched.read(text):
        return ours
    if _HTML.match(text, 0, 20_000):
        from parsers.formats import html

        found = html.read(text)
        return typed_text.rows(found) if isinstance(found, str) else found
    return typed_text.rows(text)


def is_opinion(data: bytes) -> bool:
    """Whether a Word file is a court's opinion: it heads itself with its own citation, as no brief does."""
    rows = [row for row in _word(data) if row.note is None]
    identity = identify(rows, []).identity
    if identity.kind is Kind.STATUTE:
        return any(_SERVICE.search(row.text) for row in rows)
    if identity.kind is not Kind.CASE or not identity.cites or not identity.name:
        return False
    whole = "\n".join(row.text for row in rows)
    authored = re.search(
        r"(?m)^.{0,80}(?:delivered the opinion|(?:Judge|Justice|J\.)[.:]?$|(?i:^per curiam|^opinion$))", whole
    )
    return bool(_SERVICE.search(whole) or (authored and not _ADVOCACY.search(whole[:5000] + whole[-3000:])))


def _word(data: bytes) -> Iterator[Row]:
    page = Page()
    walked = walker.walk(Package(data))
    marked: dict[int, dict[int, str]] = {}
    for each in walked:
        if each.mark and each.story in (Story.FOOTNOTE, Story.ENDNOTE):
            marked.setdefault(each.mark.paragraph, {})[each.mark.offset] = each.note
    notes: dict[tuple[Story, object], Note] = {}
    for at, each in enumerate(walked):
        raised = tuple(span for span in each.raised if re.fullmatch(r"\[?(?:\d{1,3}|\*)\]?", each.text[slice(*span)]))
        row = Row(each.text.replace("\n", " "), page, italics=tuple(each.emphasis), raised=raised)
        for offset, number in sorted(marked.get(at, {}).items(), reverse=True):
            _insert_mark(row, offset, number)
        if each.story in (Story.FOOTNOTE, Story.ENDNOTE):
            row.note = notes.setdefault((each.story, each.mark), Note(each.note, gathered=True))
        if row.text.strip():
            yield row


def _insert_mark(row: Row, offset: int, number: str) -> None:
    """Word keeps a note's number out of the text; a source's text shows it, as a printed page does."""

    def moved(spans: tuple[Span, ...]) -> list[Span]:
        return [Span(a + (len(number) if a >= offset else 0), b + (len(number) if b > offset else 0)) for a, b in spans]

    row.text = row.text[:offset] + number + row.text[offset:]
    row.italics = tuple(moved(row.italics))
    row.raised = tuple(sorted([*moved(row.raised), Span(offset, offset + len(number))]))


def _rtf(data: bytes) -> str:
    """The text, with each note moved to the end under the number that marks its place."""
    from striprtf.striprtf import rtf_to_text

    limits.require(len(data), limits.TEXT_BYTES, "its text")
    source = data.decode("latin-1")
    body: list[str] = []
    notes: list[str] = []
    at = 0
    while found := _RTF_NOTE.search(source, at):
        end = _group_end(source, found.start())
        notes.append(rf"\par [{len(notes) + 1}] {{{source[found.end() : end]}")
        body += [source[at : found.start()], f"[Footnote {len(notes)}]"]
        at = end
    rest = source[at:].rstrip("\0 \r\n")
    whole = "".join([*body, rest[:-1], r"\par Footnotes", *notes, "}"]) if notes else source
    try:
        return str(rtf_to_text(whole, errors="replace"))
    except (ValueError, LookupError, OverflowError, TypeError) as error:
        raise UnreadableError("the RTF is damaged; download it again, or open it in Word and save a .docx.") from error


def _group_end(source: str, start: int) -> int:
    depth = 0
    for brace in re.compile(r"\\.|[{}]", re.S).finditer(source, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth == 0:
            return brace.end()
    return len(source)
