"""Reads an RTF file's paragraphs, with its notes, its struck words, and its heads and footers."""

import re
from collections.abc import Iterator

from engine.model.source import Suspect
from engine.model.values import Span
from parsers import limits
from parsers.document import Note, Page, Row
from parsers.errors import UnreadableError

_GROUP = re.compile(r"\{(?:\\\*)?\\(footnote|header|footer|pict|fldinst|bkmkstart|bkmkend)[lrf]?\b")
_BRACE = re.compile(r"\\[\\{}]|[{}]")
_STRIKING = re.compile(r"\\(?:(strike|striked|deleted)(\d?)|(plain))(?![a-z]) ?|\\[^a-z]|[{}]", re.S)
# The library returns bare text, so what must survive it is written as characters that no document uses.
_MARK, _STRUCK, _UNSTRUCK = "\ue000", "\ue001", "\ue002"


def read(data: bytes) -> list[Row]:
    """Returns the rows of the body and then those of each note."""
    limits.require(len(data), limits.TEXT_BYTES, "its text")
    source, page = _with_strikes(data.decode("latin-1")), Page()
    code_page = re.search(r"\\ansicpg\d+", source[:2000])
    opening = r"{\rtf1" + (code_page[0] if code_page else "") + "{"
    body: list[str] = []
    notes: list[str] = []
    at = 0
    while found := _GROUP.search(source, at):
        end = _group_end(source, found.start())
        # Pictures and links hold no text, and are most of a download, so the library is spared them.
        shown = found[1] in ("footnote", "header", "footer")
        text = _plain(opening + source[found.end() : end] + "}") if shown else ""
        body.append(source[at : found.start()] + "{}")
        if found[1] == "footnote":
            notes.append(text)
            body.append(_escaped(_MARK))
        else:
            edge = page.heads if found[1] == "header" else page.footers
            edge += (row.text for row in _rows(text.replace("|", "\n"), page, None))
        at = end
    rows = list(_rows(_plain("".join([*body, source[at:]])), page, None))
    number = 0
    for row in rows:
        while (offset := row.text.find(_MARK)) >= 0:
            number += 1
            row.insert(offset, str(number)[:-1])
            row.text = row.text.replace(_MARK, str(number)[-1], 1)
            row.raised += (Span(offset, offset + len(str(number))),)
    return rows + [row for n, text in enumerate(notes, 1) for row in _rows(text, page, Note(str(n), gathered=True))]


def _escaped(character: str) -> str:
    """Returns a character as RTF writes it."""
    return rf"{{\uc1\u{ord(character)}?}}"


def _with_strikes(source: str) -> str:
    """Returns the RTF with a character wherever striking starts or stops. A group's end undoes what it began."""
    if not re.search(r"\\(?:striked?|deleted)(?![0d])", source):
        return source
    struck = [False]

    def marked(token: re.Match[str]) -> str:
        was = struck[-1]
        if token[0] == "{":
            struck.append(was)
        elif token[0] == "}" and len(struck) > 1:
            struck.pop()
        elif token[1] or token[3]:
            struck[-1] = bool(token[1]) and token[2] != "0"
        return token[0] + ("" if struck[-1] == was else _escaped(_STRUCK if struck[-1] else _UNSTRUCK))

    return _STRIKING.sub(marked, source)


def _plain(source: str) -> str:
    """Returns the text of some RTF."""
    from striprtf.striprtf import rtf_to_text

    try:
        return str(rtf_to_text(source, errors="replace"))
    except (ValueError, LookupError, OverflowError, TypeError) as error:
        raise UnreadableError("the RTF is damaged; download it again, or open it in Word and save a .docx.") from error


def _rows(text: str, page: Page, note: Note | None) -> Iterator[Row]:
    """Yields a row for each paragraph. The library writes a bar at the end of each cell of a table."""
    struck = False
    for line in text.replace("\u00a0", " ").replace("\0", "").split("\n"):
        row = Row("", page, note=note)
        for piece in re.split(f"([{_STRUCK}{_UNSTRUCK}])", line.replace("|", " ").strip()):
            if piece in (_STRUCK, _UNSTRUCK):
                struck = piece == _STRUCK
                continue
            if struck and piece.strip():
                row.suspects += (Suspect(Span(len(row.text), len(row.text) + len(piece)), "are struck through"),)
            row.text += piece
        if row.text.strip():
            yield row


def _group_end(source: str, start: int) -> int:
    """Returns the offset after the brace that closes a group."""
    depth = 0
    for brace in _BRACE.finditer(source, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth == 0:
            return brace.end()
    return len(source)
