"""Reads a brief that comes as a PDF, as the other side's does."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache

from engine.comments import Comment
from engine.model.pack import Paragraph
from parsers.brief.printed.paragraphs import PrintedBrief
from parsers.errors import UnreadableError
from quoteproof.progress import silent
from quoteproof.reading.readers import read_sheets


def paragraphs(data: bytes) -> tuple[Paragraph, ...]:
    """Returns the brief's paragraphs. Raises `UnreadableError`."""
    return printed_brief(data).paragraphs()


def annotate(data: bytes, comments: Sequence[Comment]) -> bytes:
    """Returns a copy of the PDF with these comments as highlights."""
    from parsers.brief.printed import annotations

    return annotations.annotate(data, printed_brief(data), comments)


@lru_cache(maxsize=1)
def printed_brief(data: bytes) -> PrintedBrief:
    """Returns the brief as it is laid out, and keeps the last one for writing on. Raises `UnreadableError`."""
    reply = read_sheets(hashlib.sha256(data).hexdigest(), data, silent)
    if reply.problem:
        raise UnreadableError(reply.problem)
    if unread := [str(sheet.number) for sheet in reply.sheets if sheet.needs_ocr]:
        raise UnreadableError(f"OCR could not read sheet {', '.join(unread[:5])}; get a clearer copy.")
    brief = PrintedBrief(reply.sheets)
    if not brief.printed:
        raise UnreadableError("it has no text; download it again.")
    return brief
