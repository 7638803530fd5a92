"""Has a reader process draw sheets of a PDF."""

from collections.abc import Sequence

from parsers.errors import UnreadableError
from parsers.formats.pdf.pictures import Picture
from parsers.worker import Draw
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
