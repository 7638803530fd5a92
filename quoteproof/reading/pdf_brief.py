"""The other side's brief, which comes as a PDF."""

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
    return _read(data).paragraphs()


def annotate(data: bytes, comments: Sequence[Comment]) -> bytes:
    from parsers.brief.printed import annotations

    return annotations.annotate(data, _read(data), comments)


@lru_cache(maxsize=1)
def _read(data: bytes) -> PrintedBrief:
    reply = read_sheets(hashlib.sha256(data).hexdigest(), data, silent)
    if reply.problem:
        raise UnreadableError(reply.problem)
    if unread := [str(sheet.number) for sheet in reply.sheets if sheet.needs_ocr]:
        raise UnreadableError(f"OCR could not read sheet {', '.join(unread[:5])}; get a clearer copy.")
    brief = PrintedBrief(reply.sheets)
    if not brief.printed:
        raise UnreadableError("it has no text; download it again.")
    return brief
