"""Turns a file's bytes into its sources. The kind of file is told from its content."""

from collections.abc import Callable, Sequence

from engine.model.source import Source
from parsers.document import Row
from parsers.errors import UnreadableError
from parsers.formats.pdf import is_pdf
from parsers.formats.pdf.sheet import Sheet
from parsers.sources import cases
from parsers.sources.compose import compose


def read(data: bytes, ocr: list[Sheet] | None = None, beat: Callable[[], None] = lambda: None) -> list[Source]:
    """Returns each document in a file, without its id, path and digest. Raises `UnreadableError` or `NeedsOcr`."""
    if not data.strip():
        raise UnreadableError("the file is empty; download or copy it again.")
    if is_pdf(data):  # each kind of reader is slow to import, and most folders need only one
        from parsers.sources import pdf_source

        pdf = pdf_source.read(data, ocr, beat)
        return [pdf.noted(source) for source in from_rows(pdf.rows, beat, pdf.recognised)]
    from parsers.formats.text import decode
    from parsers.sources import documents, fetched

    if documents.is_text(data) and (ours := fetched.read(decode(data))):
        return [ours]
    found = documents.read(data)
    if not found:
        raise UnreadableError("it has no text; download it again, or print it to a PDF.")
    return from_rows(found, beat)


def from_rows(
    rows: Sequence[Row], beat: Callable[[], None] = lambda: None, ocr: frozenset[int] = frozenset()
) -> list[Source]:
    """Returns a source for each case or filing among some rows. `ocr` has the sheets that our OCR read."""
    pieces = cases.divide(rows)
    sources = []
    for at, piece in enumerate(pieces):
        beat()
        pages = list(dict.fromkeys(row.page for row in piece))
        # The head of a page that two cases share may be either's.
        shared = {other[edge].page for other, edge in ((pieces[at - 1], -1), (pieces[(at + 1) % len(pieces)], 0))}
        own = [page for page in pages if len(pieces) == 1 or page not in shared or not page.sheet]
        sources.append(compose(piece, own, ocr=any(page.sheet in ocr for page in pages)))
    return sources
