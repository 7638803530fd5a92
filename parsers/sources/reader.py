"""A file's bytes in, its sources out. The kind of file is told from its content."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.model.source import Source
from parsers.document import Row
from parsers.errors import UnreadableError
from parsers.formats.pdf import is_pdf
from parsers.formats.pdf.sheet import Sheet
from parsers.sources import cases
from parsers.sources.compose import compose


class NeedsOcr(Exception):
    """Call again with these sheets recognised."""

    def __init__(self, sheets: list[int]) -> None:
        super().__init__(sheets)
        self.sheets = sheets


def read(data: bytes, ocr: list[Sheet] | None = None, beat: Callable[[], None] = lambda: None) -> list[Source]:
    """Each case or document in a file, without its id, path and digest. Raises `UnreadableError` or `NeedsOcr`."""
    if not data.strip():
        raise UnreadableError("the file is empty; download or copy it again.")
    if is_pdf(data):
        return _from_pdf(data, ocr, beat)
    from parsers.sources import documents

    found = documents.read(data)
    if isinstance(found, Source):
        return [found]
    if not found:
        raise UnreadableError("it has no text; download it again, or print it to a PDF.")
    return from_rows(found, beat)


def from_rows(
    rows: Sequence[Row], beat: Callable[[], None] = lambda: None, ocr: frozenset[int] = frozenset()
) -> list[Source]:
    """`ocr` has the sheets that our OCR read."""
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


def _from_pdf(data: bytes, ocr: list[Sheet] | None, beat: Callable[[], None]) -> list[Source]:
    from parsers.formats.pdf import extract
    from parsers.layout import pages

    sheets = list(extract.sheets(data, beat))
    wanted = [sheet.number for sheet in sheets if sheet.needs_ocr]
    if wanted and ocr is None:
        raise NeedsOcr(wanted)
    recognised = {sheet.number: sheet for sheet in ocr or ()}
    unread = tuple(number for number in wanted if number not in recognised)
    sheets = [replace(s, lines=[]) if s.number in unread else recognised.get(s.number, s) for s in sheets]
    rows = [laid.row for laid in pages.lay_out(sheets, beat)]
    if not any(character.isalpha() for row in rows for character in row.text):
        if wanted:
            raise UnreadableError("its pages are pictures in which OCR could read no text; get a clearer copy.")
        raise UnreadableError("its pages are blank; download it again.")
    found = from_rows(rows, beat, frozenset(number for number, sheet in recognised.items() if sheet.lines))
    return [replace(source, unread_sheets=unread) for source in found]
