"""Has a reader process draw sheets of a PDF."""

import hashlib
from collections.abc import Sequence

from parsers.errors import UnreadableError
from parsers.formats.pdf import is_pdf
from parsers.formats.pdf.pictures import Picture
from parsers.worker import Draw, DrawOutlines
from quoteproof.progress import Progress, Reporter
from quoteproof.reading import cache
from quoteproof.reading.workers import Task, Workers


def draw_sheets(digest: str, data: bytes, sheets: Sequence[int], *, rendered: bool = True) -> list[Picture]:
    """Returns pictures of those of the sheets that the file has. Raises `UnreadableError`.

    With `rendered` off, each has its glyphs and no image.
    """
    with Workers() as workers:
        workers.add(Task(digest, lambda: data, Draw(sheets=list(sheets), rendered=rendered)))
        ((_, reply),) = workers.replies(lambda: None)
    if reply.problem:
        raise UnreadableError("its page could not be drawn; open the file itself to see it.")
    return reply.pictures


def outline_sheets(data: bytes, sheets: Sequence[int], progress: Reporter) -> dict[int, bytes]:
    """Returns PNGs of these sheets, or of all if none is named, with their layout shown. Raises `UnreadableError`."""
    if not is_pdf(data):
        raise UnreadableError("it is not a PDF, and so has no sheets to draw; leave out --pictures.")
    digest = hashlib.sha256(data).hexdigest()
    request = DrawOutlines(ocr=list(cache.ocr_sheets(digest).values()), sheets=list(sheets))
    with Workers() as workers:
        workers.add(Task(digest, lambda: data, request))
        ((_, reply),) = workers.replies(lambda: progress(Progress("Drawing sheets")))
    if reply.problem:
        raise UnreadableError(reply.problem)
    return reply.outlines
