"""Takes Markdown's signs out of a text file's rows.

A general parser would renumber paragraphs and read the text between two star pages as emphasis, so it is done here.
"""

import html
import re
from collections.abc import Iterator, Sequence

from engine.model.source import Suspect
from engine.model.values import Span
from parsers.document import Note, Row

_SIGNS = re.compile(r"^#{1,6} \S|\*\*[A-Za-z§][^*\n]*[^\s*]\*\*|\[\^\w+\]|\]\(https?://|\\\*\d", re.M)
_BLOCK = re.compile(r"(?:> ?)*(?:#{1,6} |[-+*] (?![* ]))?")
_RULE = re.compile(r"(?:[-_=] ?){3,}|```.*|\|?(?: ?:?-+:? ?\|)+ ?:?-*:?")
_NOTE = re.compile(r"\[\^(\w+)\]: ?")
_INLINE = re.compile(
    r"\\(?P<escaped>[^\w\s])|\[\^(?P<mark>\w+)\]|<sup>(?P<raised>\d{1,3})</sup>|</?(?:u|b|i|em|br|span|a)\b[^<>]{0,200}>"
    r"|!\[[^\]]{0,200}\]\([^)]{0,500}\)|\[(?P<link>(?:[^\[\]]|\[[^\]]{0,20}\]){1,300})\]\((?:https?:|[#/.])[^)]{0,500}\)"
    r"|~~(?P<struck>.{1,2000}?)~~|\*\*(?!\d+ (?!U\.?S\.?C|C\.?F))(?P<bold>[^\s*].{0,500}?(?<![\s\\]))\*\*(?![\d*])"
    r"|(?<![\w*])(?P<sign>[*_])(?P<italic>[^\s\d*_].{0,500}?(?<![\s\\_]))(?P=sign)(?![\w])|(?P<entity>&#?\w{2,8};)"
)


def is_markdown(text: str) -> bool:
    """Returns whether a text has signs that only Markdown uses."""
    return bool(_SIGNS.search(text, 0, 50_000))


def read(lines: Sequence[Row]) -> Iterator[Row]:
    """Yields the rows with their signs made italics, notes and marks."""
    note: Note | None = None
    for line in lines:
        if _RULE.fullmatch(line.text):
            continue
        block, begun = _BLOCK.match(line.text), _NOTE.match(line.text)
        assert block
        note = Note(begun[1], gathered=True) if begun else None if line.opens else note
        text = line.text[(begun or block).end() :]
        row = Row("", line.page, line.opens or bool(begun or block[0].strip("> ")), note=note)
        _add(row, text.replace("|", " ").strip() if text.startswith("|") else text)
        if row.text.strip():
            yield row


def _add(row: Row, text: str) -> None:
    """Adds some Markdown's words to a row."""
    at = 0
    for found in _INLINE.finditer(text):
        row.text += text[at : found.start()]
        start, at = len(row.text), found.end()
        if inner := found["link"] or found["struck"] or found["bold"] or found["italic"]:
            _add(row, inner)
        else:
            row.text += found["escaped"] or found["mark"] or found["raised"] or html.unescape(found["entity"] or "")
        span = Span(start, len(row.text))
        if found["italic"]:
            row.italics = (*(each for each in row.italics if each.start < start), span)
        elif found["struck"]:
            row.suspects += (Suspect(span, "are struck through"),)
        elif found["mark"] or found["raised"]:
            row.raised += (span,)
    row.text += text[at:]
